"""A match whose hidden layout is the screen's, so that the ordinary trial loop can play it."""

import numpy as np
from scipy import ndimage

from sweepbench.games.base import Match, Point
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import CLICK, FLAG
from sweepbench.games.minesweeper.layout import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.rules import FLAGGED, HIDDEN, BoardState
from sweepbench.screen.bot.devices import PlayStopped
from sweepbench.screen.bot.game_tracker import GameTracker
from sweepbench.screen.vision.tile_grid import SQUARE_3X3, points_in


class ScreenBoardState(BoardState):
    """Only proved flags go on the screen, since a wrong one would block an opening there."""

    def __init__(self, layout: SeededLayout, tracker: GameTracker) -> None:
        super().__init__(layout.board, lambda _: [])
        self.tracker = tracker
        self._safe = self._mined = np.zeros_like(tracker.revealed)
        self._copied = np.zeros_like(tracker.revealed)
        self.sync()
        for x, y in points_in(tracker.flagged):
            if self._mined[y, x]:
                self.visible[self.padded[y * self.board.width + x]] = FLAGGED
            else:
                tracker.set_flag(x, y, False)

    def apply(self, cell: int, action: int) -> bool:
        y, x = divmod(cell, self.board.width)
        tracker = self.tracker
        if action != CLICK:
            if action == FLAG and self._mined[y, x]:
                tracker.set_flag(x, y, True)
            return super().apply(cell, action)
        if not self._safe[y, x]:
            self.sync()
        if self.visible[self.padded[cell]] < HIDDEN or tracker.pending[y, x]:
            return False
        tracker.click(x, y, bool(self._safe[y, x]))
        if not self._safe[y, x] or self._may_be_won():
            self.sync()
        if tracker.outcome == "lost":
            self.exploded = cell
        return True

    def sync(self) -> None:
        """Wait for the screen, and copy what is new on it."""
        tracker = self.tracker
        tracker.wait_for_clicks()
        new = points_in(tracker.revealed & ~self._copied)
        for x, y in new:
            padded = self.padded[y * self.board.width + x]
            self.visible[padded] = int(tracker.clues[y, x])
            self.changed.append(padded)
        self._copied = tracker.revealed.copy()
        self.safe_left = 0 if tracker.outcome == "won" else self.safe_left - len(new)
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


class ScreenMatch(MinesweeperMatch):
    state: ScreenBoardState

    def __init__(self, layout: SeededLayout, tracker: GameTracker) -> None:
        super().__init__("", layout)
        self.tracker = tracker
        self.state = ScreenBoardState(layout, tracker)

    def turn_fields(self, full: bool) -> bytes:
        self._look()
        return super().turn_fields(full)

    def compact_fields(self) -> bytes:
        self._look()
        return super().compact_fields()

    def _look(self) -> None:
        self.state.sync()
        self.outcome = self.tracker.outcome or self.outcome

    play_all = Match.play_all  # One by one, through `play`.

    def play(self, move: int) -> None:
        super().play(move)
        self.outcome = self.tracker.outcome or self.outcome
