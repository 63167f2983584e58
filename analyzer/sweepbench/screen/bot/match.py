"""A match whose hidden layout is the screen's, so that the ordinary trial loop can play it."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from sweepbench.games.base import Point
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import CLICK, FLAG
from sweepbench.games.minesweeper.layout import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.padded_grid import FLAGGED, HIDDEN
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.bot.devices import PlayStopped
from sweepbench.screen.bot.game_tracker import GameTracker
from sweepbench.screen.vision.tile_grid import SQUARE_3X3, points_in


class ScreenMatch(MinesweeperMatch):
    """Only proved flags go on the screen, since a wrong one would block an opening there."""

    def __init__(self, layout: SeededLayout, tracker: GameTracker) -> None:
        super().__init__("", layout)
        self.tracker = tracker
        self._safe = self._mined = np.zeros_like(tracker.revealed)
        self._copied = np.zeros_like(tracker.revealed)
        self._sync()
        for x, y in points_in(tracker.flagged):
            if self._mined[y, x]:
                self.state.show({y * self.board.width + x: FLAGGED})
            else:
                tracker.set_flag(x, y, False)

    def turn_fields(self, full: bool) -> bytes:
        self._sync()
        return super().turn_fields(full)

    def compact_fields(self) -> bytes:
        self._sync()
        return super().compact_fields()

    def play_all(self, moves: Sequence[int]) -> None:
        for move in moves:
            x, y = self.target(move)
            if move & 3 == FLAG and self._mined[y, x]:
                self.tracker.set_flag(x, y, True)
            if move & 3 == CLICK and self._click(x, y):
                self.moves.append(move)
            else:
                super().play_all((move,))
            self.outcome = self.tracker.outcome or self.outcome
            if self.outcome:
                return

    def _click(self, x: int, y: int) -> bool:
        """False if the cell has turned out to be revealed."""
        if not self._safe[y, x] or self.tracker.pending[y, x]:
            self._sync()
        if self.state.code(y * self.board.width + x) < HIDDEN:
            return False
        self.tracker.click(x, y, bool(self._safe[y, x]))
        if not self._safe[y, x] or self._may_be_won():
            self._sync()
        return True

    def _sync(self) -> None:
        """Wait for the screen, and copy what is new on it."""
        tracker = self.tracker
        tracker.wait_for_clicks()
        new = points_in(tracker.revealed & ~self._copied)
        self.state.show({y * self.board.width + x: int(tracker.clues[y, x]) for x, y in new})
        self._copied = tracker.revealed.copy()
        self.outcome = tracker.outcome or self.outcome
        if new and not tracker.outcome:
            self._find_certain_cells()

    def _find_certain_cells(self) -> None:
        position = Position(*self.board, self.tracker.rows())
        try:
            risks = odds.exact_odds(position.clues(), position.mines)
        except odds.NoLayoutFits as error:
            raise PlayStopped(_contradiction_message(position, error.clue)) from None
        except odds.OverBudget:
            return
        self._safe, self._mined = risks == 0, risks == 1

    def _may_be_won(self) -> bool:
        """Safe clicks need not wait for each other, unless those under way could end the game."""
        revealed, pending = self.tracker.revealed, self.tracker.pending
        may_be_empty = ~revealed & ~ndimage.binary_dilation(self._mined, SQUARE_3X3)
        opening = ndimage.binary_propagation(pending & may_be_empty, SQUARE_3X3, may_be_empty)
        left = ~(revealed | pending | ndimage.binary_dilation(opening, SQUARE_3X3))
        return not (left & self._safe).any() and left.sum() <= self.board.mines


def _contradiction_message(position: Position, clue: Point | None) -> str:
    if clue is None:
        return f"Stopped, because {position.mines} mines do not fit this board. Pass --mines N."
    x, y = clue
    return (
        f"Stopped, because the {position.rows[y][x]} read at ({x}, {y}) contradicts the tiles "
        "around it. Try a larger zoom, and see what is read with --dry-run."
    )
