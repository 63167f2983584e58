"""What a player knows of a board."""

from typing import TYPE_CHECKING, NamedTuple

from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.padded_grid import HIDDEN, LETTERS

if TYPE_CHECKING:
    from sweepbench.games.minesweeper.odds import Clues

_TO_CLUE = bytes.maketrans(f"{LETTERS}hf".encode(), bytes([*range(9), *[HIDDEN] * 4]))


class Position(NamedTuple):
    """`rows` has a digit for a revealed cell, H for a hidden one and F for a flag."""

    width: int
    height: int
    mines: int
    rows: tuple[str, ...]

    @property
    def board(self) -> BoardSize:
        return BoardSize(self.width, self.height, self.mines)

    def clues(self) -> "Clues":
        """As the odds engine takes them. A flag proves nothing, so it is HIDDEN."""
        import numpy as np

        codes = bytearray("".join(self.rows), "ascii").translate(_TO_CLUE)
        return np.frombuffer(codes, np.int8).reshape(self.height, self.width)
