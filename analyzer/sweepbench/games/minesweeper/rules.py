"""The rules of Minesweeper: what a move does to the board.

Here and in every kernel, cells are kept in a grid with a border, so that a neighbour is always a
fixed step away. A cell's index in that grid is its *padded* index. The border is two cells wide,
and one row's right border is the next row's left border.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from sweepbench.games.minesweeper.board import CLICK, FLAG, BoardSize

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


def solution_of(board: BoardSize, mines: Sequence[int]) -> bytes:
    """By padded index: MINE, or the clue that the cell would show."""
    indices, cells = padded_indices(board.width, board.height), board.cells
    padded_mines = [indices[cell] for cell in mines if 0 <= cell < cells]
    mined = bytearray(padded_size(board.width, board.height))
    for padded in padded_mines:
        mined[padded] = 1
    if mined.count(1) != len(mines):
        raise ValueError("The mines must be on different cells of the board.")
    # As one long number with a byte to a cell, the eight neighbours are a few shifts away.
    bits, row = int.from_bytes(mined, "little"), 8 * (board.width + BORDER)
    across = bits + (bits << 8) + (bits >> 8)
    codes = bytearray((across + (across << row) + (across >> row)).to_bytes(len(mined), "little"))
    for padded in padded_mines:
        codes[padded] = MINE
    return bytes(codes)


class BoardState:
    """A board in play. `place_mines` gives the mined cells, once the first click is known."""

    def __init__(self, board: BoardSize, place_mines: Callable[[int], list[int]]) -> None:
        self.board = board
        self.stride = stride = board.width + BORDER
        self.around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        self.padded = padded_indices(board.width, board.height)
        edge = bytes([OUTSIDE]) * BORDER
        row = edge + bytes([HIDDEN]) * board.width
        self.visible = bytearray(edge * stride + row * board.height + edge * (stride + 1))
        self.changed: list[int] = []  # Padded indices. The match empties it as it reports them.
        self.mines: list[int] | None = None
        self.solution = b""
        self.safe_left = board.cells - board.mines
        self.flags_placed: list[int] = []
        self.exploded: int | None = None
        # The log that the grader follows: each cell as it was uncovered, and where each move began.
        self.uncovered: list[int] = []
        self.move_starts: list[int] = []
        self._place_mines = place_mines

    def rows(self) -> list[bytearray]:
        """What a player sees, without the border."""
        width = self.board.width
        return [self.visible[start : start + width] for start in self.padded[::width]]

    def apply(self, cell: int, action: int) -> bool:
        """Click, flag or unflag a cell, and tell whether anything changed."""
        self.move_starts.append(len(self.uncovered))
        padded, visible = self.padded[cell], self.visible
        if visible[padded] < HIDDEN:
            return False
        if action != CLICK:
            wanted = FLAGGED if action == FLAG else HIDDEN
            if visible[padded] == wanted:
                return False
            visible[padded] = wanted
            if action == FLAG:
                self.flags_placed.append(cell)
            self.changed.append(padded)
            return True
        if self.mines is None:
            self.mines = self._place_mines(cell)
            self.solution = solution_of(self.board, self.mines)
        self.uncovered.append(padded)
        code = self.solution[padded]
        if code == MINE:
            self.exploded = cell
            return True
        visible[padded] = code
        self.changed.append(padded)
        self.safe_left -= 1
        if code == 0:
            self._flood_fill(padded)
        return True

    def _flood_fill(self, start: int) -> None:
        visible, solution, around = self.visible, self.solution, self.around
        zeros, revealed = [start], []
        while zeros:
            centre = zeros.pop()
            for step in around:
                padded = centre + step
                if HIDDEN <= visible[padded] <= FLAGGED:
                    visible[padded] = clue = solution[padded]
                    revealed.append(padded)
                    if clue == 0:
                        zeros.append(padded)
        self.changed += revealed
        self.uncovered += revealed
        self.safe_left -= len(revealed)
