"""Load a position, and settle all that single clues decide.

That is most of a position met in play, and it cuts the frontier into small regions. The board gets
a border, so that every square has eight neighbours; `square_at` numbers them.
"""

from sweepbench.games.minesweeper.odds.workspace import (
    IMPOSSIBLE,
    MAX_FRONTIER,
    MAX_SIDE,
    MINE,
    OK,
    OPEN,
    OVER_BUDGET,
    SAFE,
    UNDECIDED,
    Clues,
    Record,
    Workspace,
)
from sweepbench.jit import kernel

NO_CLUE = -100  # as a square's `need`: far enough below zero that counting down never matters


@kernel
def square_at(work: Record, x: int, y: int) -> int:
    return int((y + 1) * (work.width + 2) + x + 1)


@kernel
def index_of(work: Record, square: int) -> int:
    """The place of a square in the flat array of clues."""
    stride = work.width + 2
    return int((square // stride - 1) * work.width + square % stride - 1)


@kernel
def clue_at_fault(workspace: Workspace) -> int:
    """After IMPOSSIBLE: the index of a clue that cannot be met, or -1 for the mine count."""
    work = workspace[0]
    return index_of(work, work.fault) if work.fault >= 0 else -1


@kernel
def load(work: Record, clues: Clues, width: int, height: int, mines: int) -> int:
    """Leave in `work.clues` those that still have undecided neighbours. Returns a status."""
    if width > MAX_SIDE or height > MAX_SIDE:
        return OVER_BUDGET
    work.width, work.height, work.mines_left, work.fault = width, height, mines, -1
    _lay_out(work, clues)
    if not _settle(work, _queue_clues(work)):
        return IMPOSSIBLE
    return _list_clues(work)


@kernel
def _lay_out(work: Record, clues: Clues) -> None:
    stride = work.width + 2
    for i in range(8):
        place = i + (i >= 4)
        work.around[i] = (place // 3 - 1) * stride + place % 3 - 1
    squares = work.squares
    for square in range(stride * (work.height + 2)):
        here = squares[square]
        here.known, here.need, here.room, here.queued = OPEN, NO_CLUE, 0, False
    undecided = 0
    for y in range(work.height):
        for x in range(work.width):
            here, clue = squares[square_at(work, x, y)], clues[y * work.width + x]
            here.known = UNDECIDED if clue < 0 else OPEN
            here.need = NO_CLUE if clue < 0 else clue
            undecided += clue < 0
    work.undecided = undecided


@kernel
def _queue_clues(work: Record) -> int:
    squares = work.squares
    waiting = 0
    for square in range((work.width + 2) * (work.height + 2)):
        here = squares[square]
        if here.need >= 0:
            room = 0
            for i in range(8):
                room += squares[square + work.around[i]].known == UNDECIDED
            here.room = room
            here.queued = here.need >= room or here.need == 0
            work.queue[waiting] = square
            waiting += here.queued
    return waiting


@kernel
def _settle(work: Record, waiting: int) -> bool:
    """Apply each clue that is full or empty, until none is left. False on a contradiction."""
    while waiting:
        waiting -= 1
        square = work.queue[waiting]
        clue = work.squares[square]
        if not 0 <= clue.need <= clue.room:
            work.fault = square
            return False
        is_mine = clue.need > 0
        if clue.room:
            for i in range(8):
                if work.squares[square + work.around[i]].known == UNDECIDED:
                    waiting = _decide(work, square + work.around[i], is_mine, waiting)
    return True


@kernel
def _decide(work: Record, square: int, is_mine: bool, waiting: int) -> int:
    work.squares[square].known = MINE if is_mine else SAFE
    work.undecided -= 1
    work.mines_left -= is_mine
    for i in range(8):
        clue = work.squares[square + work.around[i]]
        clue.room -= 1
        clue.need -= is_mine
        if not clue.queued and clue.need >= 0 and (clue.need == 0 or clue.need == clue.room):
            clue.queued = True
            work.queue[waiting] = square + work.around[i]
            waiting += 1
    return waiting


@kernel
def _list_clues(work: Record) -> int:
    work.clue_count = 0
    for square in range((work.width + 2) * (work.height + 2)):
        here = work.squares[square]
        if here.need > 0:
            if work.clue_count == MAX_FRONTIER:
                return OVER_BUDGET
            clue = work.clues[work.clue_count]
            clue.square, clue.need = square, here.need
            work.clue_count += 1
    return OK
