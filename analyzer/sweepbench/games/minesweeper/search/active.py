"""The cells of a solved position that are worth a look, and how they are connected.

The *active* cells are the frontier without its certain mines, then the enclosed cells. A *pocket*
is a group of cells that touch each other or share a clue. It is *open* if it touches the interior;
a closed one can learn nothing from outside but its number of mines.
"""

from sweepbench.games.minesweeper.search.position import INTERIOR
from sweepbench.jit import Struct, kernel


@kernel
def list_cells(search: Struct, work: Struct) -> None:
    """Copy the engine's risks to our grid, and list the cells. `forget_risks` must follow."""
    search.active_count = 0
    for index in range(work.clue_count):
        search.clue_masks[index] = 0
    for index in range(work.frontier_count):
        cell = work.frontier[index]
        risk = search.grid[cell.padded].risk = work.boxes[cell.box].risk
        if risk < 1:
            _activate(search, cell.padded, index)
        if 0 < risk < 1:
            for i in range(cell.degree):
                search.clue_masks[cell.clues[i]] |= search.grid[cell.padded].bit
    for index in range(search.enclosed_count):
        if search.grid[search.enclosed[index]].risk == INTERIOR:
            _activate(search, search.enclosed[index], -1)


@kernel
def forget_risks(search: Struct, work: Struct) -> None:
    for index in range(work.frontier_count):
        search.grid[work.frontier[index].padded].risk = INTERIOR


@kernel
def _activate(search: Struct, padded: int, frontier: int) -> None:
    item = search.active[search.active_count]
    item.padded, item.frontier = padded, frontier
    item.pocket, item.pocket_size = search.active_count, 0
    item.pocket_is_open = item.pocket_has_info = item.dead = False
    search.grid[padded].active_index = search.active_count
    search.active_count += 1


@kernel
def is_active(search: Struct, padded: int) -> bool:
    index = search.grid[padded].active_index
    return bool(index < search.active_count and search.active[index].padded == padded)


@kernel
def add_guesses(search: Struct, work: Struct) -> None:
    """Add the other cells that could be the best guess: those by the frontier, and one far off."""
    for index in range(search.active_count):
        if search.active[index].frontier >= 0:
            for i in range(8):
                _add_interior(search, search.active[index].padded + work.around[i])
    if search.far_cell >= 0:
        _add_interior(search, search.far_cell)


@kernel
def _add_interior(search: Struct, padded: int) -> None:
    if search.grid[padded].risk == INTERIOR and not is_active(search, padded):
        _activate(search, padded, -1)


@kernel
def risk_of(search: Struct, work: Struct, padded: int) -> float:
    risk = search.grid[padded].risk
    return float(work.interior_risk if risk == INTERIOR else risk)


@kernel
def _pocket_of(search: Struct, index: int) -> int:
    """The active cell that stands for a whole pocket, by union-find."""
    active = search.active
    while active[index].pocket != index:
        active[index].pocket = active[active[index].pocket].pocket
        index = active[index].pocket
    return index


@kernel
def join(search: Struct, a: int, b: int) -> None:
    a, b = _pocket_of(search, a), _pocket_of(search, b)
    search.active[max(a, b)].pocket = min(a, b)


@kernel
def finish_pockets(search: Struct, work: Struct) -> None:
    """Once neighbours are joined: join the cells of each clue, and total up each pocket."""
    for index in range(work.clue_count):
        clue, first = work.clues[index], -1
        for i in range(clue.size):
            cell = search.grid[work.frontier[clue.cells[i]].padded]
            if 0 < cell.risk < 1:
                if first < 0:
                    first = cell.active_index
                elif search.active[first].pocket != search.active[cell.active_index].pocket:
                    join(search, first, cell.active_index)
    for index in range(search.active_count):
        item = search.active[index]
        item.pocket = _pocket_of(search, index)
        pocket = search.active[item.pocket]
        pocket.pocket_size += 1
        pocket.pocket_is_open |= item.pocket_is_open
        pocket.pocket_has_info |= item.pocket_has_info
