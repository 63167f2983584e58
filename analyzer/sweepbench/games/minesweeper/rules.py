"""The rules of Minesweeper: a field of cells, and what a move does to it."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from sweepbench.games.minesweeper.board import CLICK, FLAG, BoardSize

# What a player sees of a cell, beside the numbers 0 to 8.
HIDDEN, FLAGGED, OUTSIDE = 9, 10, 11
MINE = 12


@lru_cache(maxsize=16)
def _places(width: int, height: int) -> Sequence[int]:
    starts = ((width + 2) * (y + 1) + 1 for y in range(height))
    return array("i", chain.from_iterable(range(start, start + width) for start in starts))


class BoardState:
    """Cells are kept with a border around them, so that a neighbour is always a fixed step away.

    A `place` is an index into that larger grid; a `cell` is y * width + x.
    """

    def __init__(self, board: BoardSize, lay_mines: Callable[[int], list[int]]) -> None:
        self.board = board
        self.stride = stride = board.width + 2
        self.steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        edge = bytes([OUTSIDE])
        row = edge + bytes([HIDDEN]) * board.width + edge
        self.seen = bytearray(edge * stride + row * board.height + edge * stride)
        self.places = _places(board.width, board.height)
        self.changed: list[int] = []  # Places, for whoever reports changes to empty.
        self.mines: list[int] | None = None
        self.safe_left = board.cells - board.mines
        self.flags_placed: list[int] = []
        self.exploded: int | None = None
        self._lay_mines = lay_mines
        self._truth = b""

    def rows(self) -> list[bytearray]:
        """What a player sees, without the border."""
        starts = (self.stride * (y + 1) + 1 for y in range(self.board.height))
        return [self.seen[start : start + self.board.width] for start in starts]

    def act(self, cell: int, action: int) -> bool:
        """Click, flag or unflag a cell, and tell whether anything changed."""
        place = self.places[cell]
        seen = self.seen
        if seen[place] < HIDDEN:
            return False
        if action != CLICK:
            wanted = FLAGGED if action == FLAG else HIDDEN
            if seen[place] == wanted:
                return False
            seen[place] = wanted
            if action == FLAG:
                self.flags_placed.append(cell)
            self.changed.append(place)
            return True
        if self.mines is None:
            self._lay(cell)
        value = self._truth[place]
        if value == MINE:
            self.exploded = cell
            return True
        seen[place] = value
        self.changed.append(place)
        self.safe_left -= 1
        if value == 0:
            self._flood(place)
        return True

    def _flood(self, start: int) -> None:
        seen, truth, steps, changed = self.seen, self._truth, self.steps, self.changed
        before = len(changed)
        zeros = [start]
        while zeros:
            centre = zeros.pop()
            for step in steps:
                place = centre + step
                if HIDDEN <= seen[place] <= FLAGGED:
                    seen[place] = value = truth[place]
                    changed.append(place)
                    if value == 0:
                        zeros.append(place)
        self.safe_left -= len(changed) - before

    def _lay(self, first: int) -> None:
        self.mines = self._lay_mines(first)
        places = list(map(self.places.__getitem__, self.mines))
        mined = bytearray(len(self.seen))
        for place in places:
            mined[place] = 1
        # As one long number with a byte to a cell, the eight neighbours are a few shifts away.
        bits = int.from_bytes(mined, "little")
        across = bits + (bits << 8) + (bits >> 8)
        counts = across + (across << 8 * self.stride) + (across >> 8 * self.stride)
        truth = bytearray(counts.to_bytes(len(mined), "little"))
        for place in places:
            truth[place] = MINE
        self._truth = bytes(truth)
