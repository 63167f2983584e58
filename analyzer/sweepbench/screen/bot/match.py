"""A match whose truth is the screen, so that the ordinary trial loop can play it."""

import numpy as np
from scipy import ndimage

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import CLICK, FLAG
from sweepbench.games.minesweeper.generator import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.rules import FLAGGED, HIDDEN, BoardState
from sweepbench.screen.bot.desktop import Stopped
from sweepbench.screen.bot.live import AROUND, LiveGame, spots_in


class ScreenState(BoardState):
    """Only proved flags go on the screen, since a wrong one would dam an opening there."""

    def __init__(self, layout: SeededLayout, live: LiveGame) -> None:
        super().__init__(layout.board, lambda _: [])
        self.live = live
        self._safe = self._mined = np.zeros_like(live.is_open)
        self._copied = np.zeros_like(live.is_open)
        self.catch_up()
        for x, y in spots_in(live.flagged):
            if self._mined[y, x]:
                self.visible[self.padded[y * self.board.width + x]] = FLAGGED
            else:
                live.set_flag(x, y, False)

    def apply(self, cell: int, action: int) -> bool:
        y, x = divmod(cell, self.board.width)
        live = self.live
        if action != CLICK:
            if action == FLAG and self._mined[y, x]:
                live.set_flag(x, y, True)
            return super().apply(cell, action)
        if not self._safe[y, x]:
            self.catch_up()
        if self.visible[self.padded[cell]] < HIDDEN or live.awaited[y, x]:
            return False
        live.click(x, y, bool(self._safe[y, x]))
        if not self._safe[y, x] or self._may_be_won():
            self.catch_up()
        if live.ending == "lost":
            self.exploded = cell
        return True

    def catch_up(self) -> None:
        """Wait for the screen, and copy what is new on it."""
        live = self.live
        live.settle()
        new = spots_in(live.is_open & ~self._copied)
        for x, y in new:
            padded = self.padded[y * self.board.width + x]
            self.visible[padded] = int(live.numbers[y, x])
            self.changed.append(padded)
        self._copied = live.is_open.copy()
        self.safe_left = 0 if live.ending == "won" else self.safe_left - len(new)
        if new and not live.ending:
            self._prove()

    def _prove(self) -> None:
        position = Position(*self.board, tuple(self.live.rows()))
        try:
            risks = odds.exact_odds(position.clues(), position.mines)
        except odds.NoLayoutFits as error:
            raise Stopped(_why_impossible(position, error.clue)) from None
        except odds.OverBudget:
            return
        self._safe, self._mined = risks == 0, risks == 1

    def _may_be_won(self) -> bool:
        """Safe clicks need not wait for each other, unless those under way could end the game."""
        live = self.live
        may_be_empty = ~live.is_open & ~ndimage.binary_dilation(self._mined, AROUND)
        opening = ndimage.binary_propagation(live.awaited & may_be_empty, AROUND, may_be_empty)
        left = ~(live.is_open | live.awaited | ndimage.binary_dilation(opening, AROUND))
        return not (left & self._safe).any() and left.sum() <= self.board.mines


def _why_impossible(position: Position, clue: tuple[int, int] | None) -> str:
    if clue is None:
        return f"Stopped, because {position.mines} mines do not fit this board. Pass --mines N."
    x, y = clue
    return (
        f"Stopped, because the {position.rows[y][x]} read at ({x}, {y}) contradicts the tiles "
        "around it. Try a larger zoom, and see what is read with --dry-run."
    )


class ScreenMatch(MinesweeperMatch):
    state: ScreenState

    def __init__(self, layout: SeededLayout, live: LiveGame) -> None:
        super().__init__("", layout)
        self.live = live
        self.state = ScreenState(layout, live)

    def turn_fields(self, full: bool) -> bytes:
        self.state.catch_up()
        self.result = self.live.ending or self.result
        return super().turn_fields(full)

    def play(self, move: int) -> None:
        super().play(move)
        self.result = self.live.ending or self.result
