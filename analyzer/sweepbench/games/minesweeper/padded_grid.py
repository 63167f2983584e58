"""How the rules and every kernel keep a board: a code for each cell, in a grid with a border.

The border makes a neighbour always a fixed step away. A cell's index in that grid is its *padded*
index. The border is two cells wide, and one row's right border is the next row's left border.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

# A cell's code is its clue, 0 to 8, or one of these. A SAFE cell is proved safe and not revealed.
HIDDEN, FLAGGED, SAFE, OUTSIDE, MINE = range(9, 14)
LETTERS = "012345678HF"  # of the codes that a player can see
BORDER = 2


def padded_size(width: int, height: int) -> int:
    return (width + BORDER) * (height + 2 * BORDER) + BORDER


def padded_point(stride: int, padded: int) -> tuple[int, int]:
    return padded % stride - BORDER, padded // stride - BORDER


@lru_cache(maxsize=16)
def padded_indices(width: int, height: int) -> Sequence[int]:
    """The padded index of each cell."""
    starts = ((width + BORDER) * (y + BORDER) + BORDER for y in range(height))
    return array("i", chain.from_iterable(range(start, start + width) for start in starts))
