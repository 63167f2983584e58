"""What a player knows of a board."""

from typing import NamedTuple

from sweepbench.games.minesweeper.board import BoardSize

_TO_CLUE = bytes.maketrans(b"012345678HF", bytes([*range(9), 0xFF, 0xFF]))


class Position(NamedTuple):
    """`rows` has a digit for a revealed cell, H for a hidden one and F for a flag."""

    width: int
    height: int
    mines: int
    rows: tuple[str, ...]

    @property
    def board(self) -> BoardSize:
        return BoardSize(self.width, self.height, self.mines)

    def clues(self) -> bytearray:
        """A signed byte a cell, row by row, as the odds engine takes them: -1 unless revealed."""
        return bytearray("".join(self.rows), "ascii").translate(_TO_CLUE)
