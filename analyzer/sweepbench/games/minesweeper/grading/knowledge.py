"""What one clue, and two clues together, prove about a position, kept up as cells are revealed.

Both rules only ever gain from more knowledge, so the order in which they are applied does not
matter, and each clue needs another look only when a cell beside it has been decided.

The board has a border two squares wide, so that every clue has a full 5x5 window around it.
"""

import numpy as np

from sweepbench.games.minesweeper.board import MAX_SIDE
from sweepbench.games.minesweeper.odds.workspace import Clues, Record, record
from sweepbench.jit import kernel

BORDER = 2
MAX_SQUARES = (MAX_SIDE + 2 * BORDER) ** 2
OUTSIDE, UNDECIDED, PROVED_SAFE, PROVED_MINE, REVEALED = range(5)

# A set of squares is a mask with eight bits to a row, so moving it about the window is a shift.
# Opposite neighbours have the indices i and 7 - i.
_BITS = np.array([1 << 8 * (place // 3) + place % 3 for place in range(9) if place != 4])

KNOWLEDGE = record(
    width="i8",
    height="i8",
    stride="i8",
    around=("i8", 8),  # from a square to its neighbours
    safe_count="i8",  # squares that are proved safe and not yet revealed
    ripe_count="i8",
    changed_count="i8",
    squares=(
        record(
            known="i1",
            # The rest describe a revealed square's undecided neighbours.
            need="i1",
            room="i1",
            is_changed="?",
            mask="i4",
        ),
        MAX_SQUARES,
    ),
    ripe=("i4", MAX_SQUARES),  # clues that decide all their cells alone
    changed=("i4", MAX_SQUARES),  # clues not compared with others since they last changed
)


@kernel
def square_of(mind: Record, cell: int) -> int:
    y, x = divmod(cell, mind.width)
    return int((y + BORDER) * mind.stride + x + BORDER)


@kernel
def cell_of(mind: Record, square: int) -> int:
    y, x = divmod(square, mind.stride)
    return int((y - BORDER) * mind.width + x - BORDER)


@kernel
def forget(mind: Record, width: int, height: int) -> None:
    """Start on a board with nothing revealed."""
    mind.width, mind.height, mind.stride = width, height, width + 2 * BORDER
    mind.safe_count = mind.ripe_count = mind.changed_count = 0
    for i in range(8):
        place = i + (i >= 4)
        mind.around[i] = (place // 3 - 1) * mind.stride + place % 3 - 1
    for y in range(-BORDER, height + BORDER):
        for x in range(-BORDER, width + BORDER):
            here = mind.squares[(y + BORDER) * mind.stride + x + BORDER]
            here.known = UNDECIDED if 0 <= x < width and 0 <= y < height else OUTSIDE
            here.room, here.is_changed = 0, False


@kernel
def study(mind: Record, clues: Clues, width: int, height: int) -> None:
    """Start on a position, with nothing proved yet."""
    forget(mind, width, height)
    for cell in range(width * height):
        if clues[cell] >= 0:
            mind.squares[square_of(mind, cell)].known = REVEALED
    for cell in range(width * height):
        if clues[cell] >= 0:
            _read_clue(mind, square_of(mind, cell), clues[cell])


@kernel
def reveal(mind: Record, square: int, number: int) -> None:
    prove(mind, square, False)
    mind.squares[square].known = REVEALED
    mind.safe_count -= 1
    _read_clue(mind, square, number)


@kernel
def _read_clue(mind: Record, square: int, number: int) -> None:
    need, room, mask = number, 0, 0
    for i in range(8):
        known = mind.squares[square + mind.around[i]].known
        need -= known == PROVED_MINE
        room += known == UNDECIDED
        mask += _BITS[i] * (known == UNDECIDED)
    clue = mind.squares[square]
    clue.need, clue.room, clue.mask = need, room, mask
    _notice(mind, square, False)


@kernel
def prove(mind: Record, square: int, is_mine: bool) -> None:
    """Decide a square, unless that has been done."""
    if mind.squares[square].known != UNDECIDED:
        return
    mind.squares[square].known = PROVED_MINE if is_mine else PROVED_SAFE
    mind.safe_count += not is_mine
    for i in range(8):
        clue = mind.squares[square + mind.around[i]]
        if clue.room:
            was_ripe = clue.need == 0 or clue.need == clue.room
            clue.need -= is_mine
            clue.room -= 1
            clue.mask -= _BITS[7 - i]
            _notice(mind, square + mind.around[i], was_ripe)


@kernel
def _notice(mind: Record, square: int, was_ripe: bool) -> None:
    clue = mind.squares[square]
    if was_ripe or clue.room == 0:
        return
    if clue.need == 0 or clue.need == clue.room:
        mind.ripe[mind.ripe_count] = square
        mind.ripe_count += 1
    elif not clue.is_changed:
        clue.is_changed = True
        mind.changed[mind.changed_count] = square
        mind.changed_count += 1


@kernel
def apply_one_clue(mind: Record) -> None:
    """Prove all that follows from one clue at a time."""
    while mind.ripe_count:
        mind.ripe_count -= 1
        square = mind.ripe[mind.ripe_count]
        clue = mind.squares[square]
        if clue.room:
            _prove_all(mind, square, clue.mask, clue.need > 0)


@kernel
def apply_two_clues(mind: Record) -> None:
    """Prove all that follows from one or two clues at a time."""
    apply_one_clue(mind)
    while mind.changed_count:
        mind.changed_count -= 1
        square = mind.changed[mind.changed_count]
        mind.squares[square].is_changed = False
        for place in range(25):
            if mind.squares[square].room == 0:
                break
            _compare(mind, square, place // 5, place % 5)
        apply_one_clue(mind)


@kernel
def _compare(mind: Record, square: int, row: int, column: int) -> None:
    """Set a clue against the one at this place in its window.

    If one needs as many more mines than the other as it has cells of its own, those are mines, and
    the other's own cells are safe.
    """
    other = square + (row - 2) * mind.stride + column - 2
    a, b = mind.squares[square], mind.squares[other]
    if b.room == 0 or other == square:
        return
    a_shift, b_shift = 8 * 2 + 2, 8 * row + column
    shared = rest = np.int64(a.mask) << a_shift & np.int64(b.mask) << b_shift
    size = 0
    while rest:
        rest &= rest - 1
        size += 1
    a_is_full = a.need - b.need == a.room - size
    if shared and (a_is_full or b.need - a.need == b.room - size):
        only_a, only_b = a.mask - (shared >> a_shift), b.mask - (shared >> b_shift)
        _prove_all(mind, square, only_a, a_is_full)
        _prove_all(mind, other, only_b, not a_is_full)


@kernel
def _prove_all(mind: Record, square: int, mask: int, is_mine: bool) -> None:
    for i in range(8):
        if mask & _BITS[i]:
            prove(mind, square + mind.around[i], is_mine)
