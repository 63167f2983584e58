"""The cells of a solved position that are worth a look, and how they hang together.

The *view* is the frontier without its certain mines, then the nooks. A *pocket* is a group of cells
that touch each other or share a clue. It is *open* if it touches the interior; a closed one can
learn nothing from outside but its number of mines.
"""

from lookahead_search.board import INTERIOR
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel


@kernel
def open_view(search: Record, work: Record) -> None:
    """Copy the engine's risks to the spots, and list the cells. `close_view` must follow."""
    search.view_count = 0
    for index in range(work.clue_count):
        search.clue_masks[index] = 0
    for index in range(work.cell_count):
        cell = work.cells[index]
        spot = search.spots[cell.square]
        spot.risk = work.boxes[cell.box].risk
        if spot.risk < 1:
            add_to_view(search, cell.square, index)
        if 0 < spot.risk < 1:
            for i in range(cell.degree):
                search.clue_masks[cell.clues[i]] |= spot.bit
    for index in range(search.nook_count):
        if search.spots[search.nooks[index]].risk == INTERIOR:
            add_to_view(search, search.nooks[index], -1)


@kernel
def close_view(search: Record, work: Record) -> None:
    for index in range(work.cell_count):
        search.spots[work.cells[index].square].risk = INTERIOR


@kernel
def add_to_view(search: Record, square: int, cell: int) -> None:
    seen = search.viewed[search.view_count]
    seen.square, seen.cell, seen.pocket, seen.pocket_size = square, cell, search.view_count, 0
    seen.pocket_is_open = seen.pocket_has_news = seen.dead = False
    search.spots[square].seen = search.view_count
    search.view_count += 1


@kernel
def in_view(search: Record, square: int) -> bool:
    index = search.spots[square].seen
    return bool(index < search.view_count and search.viewed[index].square == square)


@kernel
def widen_view(search: Record, work: Record) -> None:
    """Add the other cells that could be the best guess: those by the frontier, and one far off."""
    for index in range(search.view_count):
        if search.viewed[index].cell >= 0:
            for i in range(8):
                _add_interior(search, search.viewed[index].square + work.around[i])
    if search.far_square >= 0:
        _add_interior(search, search.far_square)


@kernel
def _add_interior(search: Record, square: int) -> None:
    if search.spots[square].risk == INTERIOR and not in_view(search, square):
        add_to_view(search, square, -1)


@kernel
def risk_of(search: Record, work: Record, square: int) -> float:
    risk = search.spots[square].risk
    return float(work.interior_risk if risk == INTERIOR else risk)


@kernel
def pocket_of(search: Record, index: int) -> int:
    """The view's entry that stands for a whole pocket, by union-find."""
    view = search.viewed
    while view[index].pocket != index:
        view[index].pocket = view[view[index].pocket].pocket
        index = view[index].pocket
    return index


@kernel
def join(search: Record, a: int, b: int) -> None:
    a, b = pocket_of(search, a), pocket_of(search, b)
    search.viewed[max(a, b)].pocket = min(a, b)


@kernel
def gather_pockets(search: Record, work: Record) -> None:
    """Once neighbours are joined: join the cells of each clue, and total up each pocket."""
    for index in range(work.clue_count):
        clue, first = work.clues[index], -1
        for i in range(clue.size):
            spot = search.spots[work.cells[clue.cells[i]].square]
            if 0 < spot.risk < 1:
                if first < 0:
                    first = spot.seen
                elif search.viewed[first].pocket != search.viewed[spot.seen].pocket:
                    join(search, first, spot.seen)
    for index in range(search.view_count):
        seen = search.viewed[index]
        seen.pocket = pocket_of(search, index)
        pocket = search.viewed[seen.pocket]
        pocket.pocket_size += 1
        pocket.pocket_is_open |= seen.pocket_is_open
        pocket.pocket_has_news |= seen.pocket_has_news
