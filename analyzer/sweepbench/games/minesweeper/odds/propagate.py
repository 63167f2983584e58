"""A position in the padded grid, and all that single clues decide in it.

That is most of a position met in play, and it cuts the frontier into small regions. A clue needs
another look only when a cell beside it is decided, so a grid can also follow a game as it goes.
"""

from sweepbench.games.minesweeper.odds.workspace import Clues
from sweepbench.games.minesweeper.padded_grid import (
    BORDER,
    HIDDEN,
    MINE,
    OUTSIDE,
    SAFE,
    padded_point,
)
from sweepbench.jit import Struct, kernel


@kernel
def padded_at(work: Struct, x: int, y: int) -> int:
    return int((y + BORDER) * work.stride + x + BORDER)


point_of = kernel(padded_point)


@kernel
def touches(work: Struct, a: int, b: int) -> bool:
    """Whether two cells of the board are neighbours, or the same."""
    return bool(abs(a - b) <= 1 or abs(abs(a - b) - work.stride) <= 1)


@kernel
def are_twins(work: Struct, a: int, b: int) -> bool:
    """Two cells are *twins* if no clue, now or later, can touch one and not the other."""
    for step in work.around:
        for near, other in ((a + step, b), (b + step, a)):
            if work.grid[near].code < OUTSIDE and not touches(work, near, other):
                return False
    return True


@kernel
def load(work: Struct, clues: Clues, mines: int) -> None:
    """Start on a position, with nothing deduced yet."""
    height, width = clues.shape
    work.width, work.height, work.stride = width, height, width + BORDER
    work.size = padded_at(work, width + BORDER, height + BORDER - 1)
    work.pending_count = work.trail_count = 0
    for i in range(8):
        row, column = divmod(i + (i >= 4), 3)
        work.around[i] = (row - 1) * work.stride + column - 1
    for padded in range(work.size):
        cell = work.grid[padded]
        cell.code, cell.need, cell.undecided, cell.compared_at = OUTSIDE, 0, 0, 0
    undecided = 0
    for y in range(height):
        first = padded_at(work, 0, y)
        for x in range(width):
            work.grid[first + x].code = code = clues[y, x]
            undecided += code == HIDDEN
            mines -= code == MINE
    work.undecided, work.mines_left = undecided, mines
    for padded in range(work.size):
        if work.grid[padded].code < HIDDEN:
            read_clue(work, padded)


@kernel
def read_clue(work: Struct, padded: int) -> None:
    clue = work.grid[padded]
    need, undecided = clue.code, 0
    for i in range(8):
        code = work.grid[padded + work.around[i]].code
        need -= code == MINE
        undecided += code == HIDDEN
    clue.need, clue.undecided = need, undecided
    if 0 < need < undecided:
        _add_to_trail(work, padded)
    elif need or undecided:
        _add_pending(work, padded)


@kernel
def reveal(work: Struct, padded: int, clue: int) -> None:
    """Add a clue, on a cell that is undecided or safe."""
    if work.grid[padded].code == HIDDEN:
        decide(work, padded, False)
    work.grid[padded].code = clue
    read_clue(work, padded)


@kernel
def decide(work: Struct, padded: int, is_mine: bool) -> None:
    """Mark an undecided cell as a mine or as safe, and tell the clues around it."""
    work.grid[padded].code = MINE if is_mine else SAFE
    work.undecided -= 1
    work.mines_left -= is_mine
    _add_to_trail(work, padded)
    for i in range(8):
        near = padded + work.around[i]
        clue = work.grid[near]
        was_open = 0 < clue.need < clue.undecided
        clue.need -= is_mine
        clue.undecided -= 1
        if was_open and not 0 < clue.need < clue.undecided:
            _add_pending(work, near)


@kernel
def apply_one_clue_rule(work: Struct) -> bool:
    """Apply each clue that is full or empty, until none is left. False on a contradiction."""
    while work.pending_count:
        work.pending_count -= 1
        padded = work.pending[work.pending_count]
        clue = work.grid[padded]
        if not 0 <= clue.need <= clue.undecided:
            work.unmet_clue = padded
            return False
        is_mine = clue.need > 0
        for i in range(8 if clue.undecided else 0):
            if work.grid[padded + work.around[i]].code == HIDDEN:
                decide(work, padded + work.around[i], is_mine)
    return True


@kernel
def _add_pending(work: Struct, padded: int) -> None:
    work.pending[work.pending_count] = padded
    work.pending_count += 1


@kernel
def _add_to_trail(work: Struct, padded: int) -> None:
    work.trail[work.trail_count] = padded
    work.trail_count += 1
