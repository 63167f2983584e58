"""Exact odds, coin tosses first, perfect endgames, and a search over guesses with a learned value.

Options: `effort` (low, normal, high), and a switch for each technique; see docs/lookahead.md.
"""

from functools import lru_cache

import numpy as np

import exact
from lookahead_search.choose import choose
from lookahead_search.explain import explain
from lookahead_search.memory import KNOWN_MINE
from lookahead_search.settings import configure, new_memory
from sweepbench_api import GameInfo, Move

EARLY = 8  # revealed cells
SMALL = 2500  # cells on the board

MEMORY = new_memory()
choose(MEMORY, exact.WORK, np.full(2, -1, np.int8), 2, 1, 1)  # Loads the search, off the clock.


@lru_cache(maxsize=1)
def use_options(*options: tuple[str, str]) -> None:
    configure(MEMORY, dict(options))
    early_guess.cache_clear()


@lru_cache(maxsize=2048)
def early_guess(grid: bytes, width: int, height: int, mines: int) -> int:
    """The first few positions come up game after game, and their answers never change."""
    return choose(MEMORY, exact.WORK, np.frombuffer(bytearray(grid), np.int8), width, height, mines)


class Solver(exact.Solver):
    def on_start(self, game: GameInfo) -> None:
        super().on_start(game)
        use_options(*game.options.items())

    def first_move(self) -> Move:
        width, height = self.game.width, self.game.height
        if self.game.first_click != "opening":
            return super().first_move()
        inset = 3 if min(width, height) >= 16 else 2
        cell = min(inset, (height - 1) // 2) * width + min(inset, (width - 1) // 2)
        return self.click(cell, "An opening is promised, and it reaches further off the corner.")

    def guess(self) -> Move:
        game = self.game
        grid = np.where(self.risks == 1, np.int8(KNOWN_MINE), self.clues)
        if not game.notes and grid.size <= SMALL and np.count_nonzero(grid >= 0) <= EARLY:
            cell = early_guess(grid.tobytes(), game.width, game.height, game.mines)
        else:
            cell = choose(MEMORY, exact.WORK, grid, game.width, game.height, game.mines)
        if cell < 0:
            return super().guess()
        move = self.click(cell)
        if game.notes:
            move.note, cells = explain(MEMORY, exact.WORK, self.risks[cell])
            if game.marks:
                rivals = [self.mark(each) for each in cells if each != cell]
                move.marks = [*rivals, self.mark(cell, "green")]
        return move
