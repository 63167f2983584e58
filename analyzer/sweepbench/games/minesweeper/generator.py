"""Game ids, and the layout that each one stands for."""

import re
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.minesweeper.board import FIRST_CLICK_RULES, BoardSize, check_fits, parse_board

_ID = re.compile(
    rf"([0-9]+x[0-9]+x[0-9]+)-({'|'.join(FIRST_CLICK_RULES)})-(t?[0-9]{{1,20}})-([0-9]{{1,20}})"
)


class SeededLayout(NamedTuple):
    """Game `number` of `seed`. Its mines are settled by the first click."""

    board: BoardSize
    first_click: str
    seed: str
    number: int

    @property
    def solver_seed(self) -> int:
        return rng.solver_seed(self.seed, self.number)

    def mines(self, first: int) -> list[int]:
        """The mined cells, in order, when the first click is on this cell."""
        protected = self._protected(first)
        keys = rng.random_u64(rng.stream("mines", self.seed, self.number), self.board.cells)
        shuffle: list[int] = keys.argsort()[: self.board.mines + len(protected)].tolist()
        # Skip the protected cells instead of reshuffling, so that solvers that start apart
        # still share most mines.
        return sorted([cell for cell in shuffle if cell not in protected][: self.board.mines])

    def _protected(self, first: int) -> set[int]:
        if self.first_click == "opening":
            return {first, *neighbours(self.board, first)}
        return {first} if self.first_click == "safe" else set()


def neighbours(board: BoardSize, cell: int) -> list[int]:
    y, x = divmod(cell, board.width)
    return [
        ny * board.width + nx
        for ny in range(max(y - 1, 0), min(y + 2, board.height))
        for nx in range(max(x - 1, 0), min(x + 2, board.width))
        if (nx, ny) != (x, y)
    ]


def parse_id(game_id: str) -> SeededLayout:
    if not (match := _ID.fullmatch(game_id.strip().lower())):
        raise InputError(
            f"{game_id[:60]!r} is not a game id. One looks like 30x16x99-safe-0-17; "
            "`sweepbench export` lists those of a run."
        )
    board = parse_board(match[1])
    check_fits(board, match[2])
    return SeededLayout(board, match[2], match[3], int(match[4]))
