"""Link the clues to their cells, and walk along them to build the graph.

Cells that touch the same clues form a *box*: only the number of mines in it matters. Boxes joined
by clues form a *region*. A clue is *open* from its first box to its last, and the graph grows with
the number that are open at once, so the walk always finishes the one with the fewest cells to go.
"""

from sweepbench.games.minesweeper.odds import workspace
from sweepbench.games.minesweeper.odds.graph import add_layer, add_state
from sweepbench.games.minesweeper.odds.workspace import IMPOSSIBLE, OK, OVER_BUDGET
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.jit import Struct, kernel


@kernel
def frontier_index(work: Struct, padded: int) -> int:
    """The index of a cell in `work.frontier`, or -1 if it is not there."""
    index = work.grid[padded].frontier
    return index if index < work.frontier_count and work.frontier[index].padded == padded else -1


@kernel
def list_clues(work: Struct) -> bool:
    """After the one-clue rule: list those that still need a mine. False if they are too many."""
    work.clue_count = 0
    for padded in range(work.size):
        if work.grid[padded].need > 0:
            if work.clue_count == workspace.MAX_FRONTIER:
                return False
            add_clue(work, padded, work.grid[padded].need)
    return True


@kernel
def add_clue(work: Struct, padded: int, need: int) -> None:
    clue = work.clues[work.clue_count]
    clue.padded, clue.need = padded, need
    work.clue_count += 1


@kernel
def build_graph(work: Struct) -> int:
    """Walk every region of the frontier that `work.clues` describes. Returns a status."""
    work.frontier_count = work.box_count = work.region_count = 0
    work.state_count = work.edge_count = 0
    for clue in range(work.clue_count):
        _link(work, clue)
        if work.frontier_count > workspace.MAX_FRONTIER:
            return OVER_BUDGET
        if not 0 <= work.clues[clue].need <= work.clues[clue].size:
            work.unmet_clue = work.clues[clue].padded
            return IMPOSSIBLE
    for clue in range(work.clue_count):
        if work.clues[clue].unboxed:
            status = _walk_region(work, clue)
            if status != OK:
                return status
    return OK


@kernel
def _link(work: Struct, index: int) -> None:
    clue = work.clues[index]
    # The clues around two cells of one clue lie in a 5x5 window, so there these bits all differ.
    row, column = divmod(clue.padded, work.stride)
    bit = 1 << (row % 5 * 5 + column % 5)
    size = 0
    for i in range(8):
        padded = clue.padded + work.around[i]
        if work.grid[padded].code != HIDDEN:
            continue
        found = frontier_index(work, padded)
        if found < 0:
            found = work.grid[padded].frontier = work.frontier_count
            work.frontier_count += 1
            new = work.frontier[found]
            new.padded, new.box, new.signature, new.degree = padded, -1, 0, 0
        cell = work.frontier[found]
        cell.signature |= bit
        cell.clues[cell.degree] = index
        cell.degree += 1
        clue.cells[size] = found
        size += 1
    clue.size, clue.unboxed, clue.slot = size, size, -1


@kernel
def _walk_region(work: Struct, clue: int) -> int:
    if work.state_count == workspace.MAX_STATES:
        return OVER_BUDGET
    region = work.regions[work.region_count]
    layer = region.first_state = add_state(work, 0, 0, 0)
    work.open_count, work.free_slots = 0, (1 << workspace.SLOTS) - 1
    while clue >= 0:
        cell = _next_box(work, work.clues[clue])
        next_layer = work.state_count
        if not _open_clues(work, cell) or not add_layer(work, cell, layer):
            return OVER_BUDGET
        if work.state_count == next_layer:
            work.unmet_clue = work.clues[clue].padded
            return IMPOSSIBLE
        layer = next_layer
        clue = _close_clues(work)
    region.last_state = layer
    work.region_count += 1
    return OK


@kernel
def _next_box(work: Struct, clue: Struct) -> Struct:
    """Make a box from cells of this clue that have none yet, and return one of them."""
    box = work.boxes[work.box_count]
    box.size = 0
    chosen = work.frontier[0]
    for i in range(clue.size):
        cell = work.frontier[clue.cells[i]]
        if cell.box < 0 and (box.size == 0 or cell.signature == chosen.signature):
            chosen = cell
            cell.box = work.box_count
            box.size += 1
    work.box_count += 1
    return chosen


@kernel
def _open_clues(work: Struct, cell: Struct) -> bool:
    """Give each clue of a new box a slot in the states' keys. False if there are too few."""
    for i in range(cell.degree):
        clue = work.clues[cell.clues[i]]
        clue.unboxed -= work.boxes[cell.box].size
        if clue.slot < 0:
            if work.open_count == workspace.SLOTS:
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
def _close_clues(work: Struct) -> int:
    """Free the slots of finished clues. Returns the clue to go on with, or -1 if none is open."""
    kept, best, min_unboxed = 0, -1, 9
    for i in range(work.open_count):
        index = work.open_clues[i]
        clue = work.clues[index]
        if clue.unboxed == 0:
            work.free_slots |= 1 << clue.slot
            continue
        work.open_clues[kept] = index
        kept += 1
        if clue.unboxed < min_unboxed:
            best, min_unboxed = index, clue.unboxed
    work.open_count = kept
    return best
