"""Link the clues to their cells, and walk along them to build the graph.

Cells that touch the same clues form a *box*: only the number of mines in it matters. Boxes joined
by clues form a *region*. A clue is *open* from its first box to its last, and the graph grows with
the number that are open at once, so the walk always finishes the one with the fewest cells to go.
"""

from sweepbench.games.minesweeper.odds.graph import add_layer, add_state
from sweepbench.games.minesweeper.odds.workspace import (
    IMPOSSIBLE,
    MAX_FRONTIER,
    MAX_STATES,
    OK,
    OVER_BUDGET,
    SLOTS,
    UNDECIDED,
    Record,
)
from sweepbench.jit import kernel


@kernel
def cell_at(work: Record, square: int) -> int:
    """The index of a square in `work.cells`, or -1 if it is not on the frontier."""
    cell = work.squares[square].cell
    return cell if cell < work.cell_count and work.cells[cell].square == square else -1


@kernel
def build_graph(work: Record) -> int:
    """Walk every region of the frontier that `work.clues` describes. Returns a status."""
    work.cell_count = work.box_count = work.region_count = 0
    work.state_count = work.edge_count = 0
    for clue in range(work.clue_count):
        _link(work, clue)
        if work.cell_count > MAX_FRONTIER:
            return OVER_BUDGET
        if not 0 <= work.clues[clue].need <= work.clues[clue].size:
            work.fault = work.clues[clue].square
            return IMPOSSIBLE
    for clue in range(work.clue_count):
        if work.clues[clue].room:
            status = _walk_region(work, clue)
            if status != OK:
                return status
    work.regions[work.region_count].first_box = work.box_count
    return OK


@kernel
def _link(work: Record, index: int) -> None:
    clue = work.clues[index]
    # The clues around two cells of one clue lie in a 5x5 window, so there these bits all differ.
    row, column = divmod(clue.square, work.width + 2)
    bit = 1 << (row % 5 * 5 + column % 5)
    size = 0
    for i in range(8):
        square = clue.square + work.around[i]
        if work.squares[square].known != UNDECIDED:
            continue
        found = cell_at(work, square)
        if found < 0:
            found = work.squares[square].cell = work.cell_count
            work.cell_count += 1
            new = work.cells[found]
            new.square, new.box, new.signature, new.degree = square, -1, 0, 0
        cell = work.cells[found]
        cell.signature |= bit
        cell.clues[cell.degree] = index
        cell.degree += 1
        clue.cells[size] = found
        size += 1
    clue.size, clue.room, clue.slot = size, size, -1


@kernel
def _walk_region(work: Record, clue: int) -> int:
    if work.state_count == MAX_STATES:
        return OVER_BUDGET
    region = work.regions[work.region_count]
    region.first_box = work.box_count
    layer = region.first_state = add_state(work, 0, 0, 0)
    work.open_count, work.free_slots = 0, (1 << SLOTS) - 1
    while clue >= 0:
        cell = _next_box(work, work.clues[clue])
        next_layer = work.state_count
        if not _open_clues(work, cell) or not add_layer(work, cell, layer):
            return OVER_BUDGET
        if work.state_count == next_layer:
            work.fault = work.clues[clue].square
            return IMPOSSIBLE
        layer = next_layer
        clue = _close_clues(work)
    region.last_state = layer
    work.region_count += 1
    return OK


@kernel
def _next_box(work: Record, clue: Record) -> Record:
    """Make a box from cells of this clue that have none yet, and return one of them."""
    box = work.boxes[work.box_count]
    box.size, box.region = 0, work.region_count
    chosen = work.cells[0]
    for i in range(clue.size):
        cell = work.cells[clue.cells[i]]
        if cell.box < 0 and (box.size == 0 or cell.signature == chosen.signature):
            chosen = cell
            cell.box = work.box_count
            box.size += 1
    work.box_count += 1
    return chosen


@kernel
def _open_clues(work: Record, cell: Record) -> bool:
    """Give each clue of a new box a slot in the states' keys. False if there are too few."""
    for i in range(cell.degree):
        clue = work.clues[cell.clues[i]]
        clue.room -= work.boxes[cell.box].size
        if clue.slot < 0:
            if work.open_count == SLOTS:
                return False
            slot = 0
            while not work.free_slots >> slot & 1:
                slot += 1
            clue.slot = slot
            work.free_slots ^= 1 << slot
            work.open_clues[work.open_count] = cell.clues[i]
            work.open_count += 1
    return True


@kernel
def _close_clues(work: Record) -> int:
    """Free the slots of finished clues. Returns the clue to go on with, or -1 if none is open."""
    kept, best, least = 0, -1, 9
    for i in range(work.open_count):
        index = work.open_clues[i]
        clue = work.clues[index]
        if clue.room == 0:
            work.free_slots |= 1 << clue.slot
            continue
        work.open_clues[kept] = index
        kept += 1
        if clue.room < least:
            best, least = index, clue.room
    work.open_count = kept
    return best
