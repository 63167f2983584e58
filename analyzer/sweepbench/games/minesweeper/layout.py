"""A board whose mines are fixed, and the game id that holds it whole."""

import base64
import re
import zlib
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.minesweeper.board import BoardSize, check_fits, parse_board
from sweepbench.games.minesweeper.generator import neighbours

LAYOUT_ID = re.compile(
    r"([0-9]+x[0-9]+x[0-9]+)-file-([0-9]{1,20})-(?:at([0-9]{1,7})-)?m([a-z2-7]+)", re.I
)


class FixedLayout(NamedTuple):
    """It serves wherever a `SeededLayout` does."""

    board: BoardSize
    cells: tuple[int, ...]  # Those with a mine, in order.
    start: int | None = None  # A cell that is opened for the solver.
    seed: int = 0

    @property
    def first_click(self) -> str:
        """What the solver can count on. Nothing moves a mine out of its way."""
        if self.start is None:
            return "unprotected"
        return "safe" if set(neighbours(self.board, self.start)) & set(self.cells) else "opening"

    @property
    def solver_seed(self) -> int:
        return rng.solver_seed(f"file{self.seed}", zlib.crc32(self._bits()))

    def mines(self, first: int) -> list[int]:
        return list(self.cells)

    @property
    def id(self) -> str:
        width, height, mines = self.board
        start = "" if self.start is None else f"at{self.start}-"
        bits = base64.b32encode(self._bits()).decode().rstrip("=").lower()
        return f"{width}x{height}x{mines}-file-{self.seed}-{start}m{bits}"

    def _bits(self) -> bytes:
        bits = bytearray((self.board.cells + 7) // 8)
        for cell in self.cells:
            bits[cell >> 3] |= 1 << (cell & 7)
        return bytes(bits)


def layout_of_id(match: re.Match[str]) -> FixedLayout:
    board = parse_board(match[1])
    check_fits(board, "unprotected")
    size = (board.cells + 7) // 8
    cells: tuple[int, ...] | None = None
    if len(match[4]) == (8 * size + 4) // 5:
        bits = base64.b32decode(match[4].upper() + "=" * (-len(match[4]) % 8))
        cells = tuple(cell for cell in range(board.cells) if bits[cell >> 3] >> (cell & 7) & 1)
    start = int(match[3]) if match[3] else None
    if cells is None or len(cells) != board.mines or start in cells or (start or 0) >= board.cells:
        raise InputError(f"The game id {match[0][:40]}… is cut off or mistyped. Copy all of it.")
    return FixedLayout(board, cells, start, int(match[2]))
