"""A board's size and mine count, the first-click rules, and how a move is stored."""

import re
from typing import NamedTuple

from sweepbench.errors import InputError

MAX_SIDE = 1000
FIRST_CLICK_RULES = ("safe", "opening", "unprotected")

# A move is one number: 4 * (y * width + x) + its action.
CLICK, FLAG, UNFLAG = 0, 1, 2
ACTIONS = ("click", "flag", "unflag")


class BoardSize(NamedTuple):
    width: int
    height: int
    mines: int

    @property
    def cells(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


PRESETS = {
    "beginner": BoardSize(9, 9, 10),
    "intermediate": BoardSize(16, 16, 40),
    "expert": BoardSize(30, 16, 99),
}
SIZE_PATTERN = re.compile(r"([0-9]{1,30})\s*[x×]\s*([0-9]{1,30})\s*[x×/]\s*(-?[0-9]{1,30})", re.I)


def parse_board(text: str) -> BoardSize:
    """Read a preset's name or `WxH/M`."""
    name = text.strip().lower()
    if name in PRESETS:
        return PRESETS[name]
    if "-" in name or not (match := SIZE_PATTERN.fullmatch(name)):
        raise InputError(
            f"{text[:60]!r} is not a board. Use {', '.join(PRESETS)}, "
            "or WIDTHxHEIGHT/MINES as in 30x16/99."
        )
    board = BoardSize(*map(int, match.groups()))
    if not sides_in_range(board.width, board.height):
        raise InputError(f"The board {board} is out of range: use sides from 1 to {MAX_SIDE}.")
    return board


def sides_in_range(width: int, height: int) -> bool:
    return 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE


def check_fits(board: BoardSize, first_click: str) -> None:
    """Refuse a board whose mines would not fit around some first click."""
    kept_free = min(board.width, 3) * min(board.height, 3) if first_click == "opening" else 1
    if board.mines > (most := board.cells - kept_free):
        why = f"the {kept_free} cells of an opening" if kept_free > 1 else "one cell"
        raise InputError(
            f"The board {board} has too many mines: {why} must stay free. "
            f"Use at most {most:,} mines, or a larger board."
        )


def middle_cell(board: BoardSize) -> int:
    return board.height // 2 * board.width + board.width // 2


def neighbours(board: BoardSize, cell: int) -> list[int]:
    y, x = divmod(cell, board.width)
    return [
        ny * board.width + nx
        for ny in range(max(y - 1, 0), min(y + 2, board.height))
        for nx in range(max(x - 1, 0), min(x + 2, board.width))
        if (nx, ny) != (x, y)
    ]
