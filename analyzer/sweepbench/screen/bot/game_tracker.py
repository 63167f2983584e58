"""One game on the display: sends the clicks, and accepts a clue once it can be trusted.

No delay is assumed. A click is answered when its tile shows a number, and an opening is complete
when every empty tile has only revealed neighbours. Until then those tiles are *pending*, and are
read again whenever their pixels change. Limits count polls, so they stretch on a busy machine.
"""

from collections.abc import Callable

import numpy as np
from scipy import ndimage

from sweepbench.screen.bot.board_watcher import MAX_UNREADABLE_POLLS, BoardWatcher, paced_polls
from sweepbench.screen.bot.devices import Mouse, PlayStopped
from sweepbench.screen.vision.skin import FLAG_SYMBOL, HIDDEN_SYMBOL, MINE_SYMBOL, UNSURE
from sweepbench.screen.vision.tile_grid import SQUARE_3X3, Mask, points_in
from sweepbench.text import list_points

_RETRY_POLLS = 150  # With no change in the image, after which a click is sent again.
_MAX_UNCHANGED_POLLS = 450
_OUTCOME_INTERVAL = 8  # Polls between checks for the end of the game.


class GameTracker:
    def __init__(self, watcher: BoardWatcher, mouse: Mouse, mines: int) -> None:
        """`watcher` has just been read in full."""
        self.watcher, self.mouse, self.mines = watcher, mouse, mines
        self.revealed: Mask = np.strings.isdigit(watcher.symbols)
        self.clues = np.where(self.revealed, watcher.symbols, HIDDEN_SYMBOL)
        self.flagged: Mask = watcher.symbols == FLAG_SYMBOL
        self.pending = np.zeros_like(self.revealed)
        self.safe_tiles = self.revealed.size - mines
        self.outcome: str | None = None
        self.clicks: list[tuple[int, int, str]] = []
        self._guessed = False  # Whether a pending tile may be a mine.
        self._last_outcome: str | None = None

    def rows(self) -> tuple[str, ...]:
        return tuple(map("".join, self.clues))

    def click(self, x: int, y: int, is_safe: bool) -> None:
        """Returns before the answer is in: see `wait_for_clicks`."""
        self.set_flag(x, y, False)
        if self._is_clickable(x, y, HIDDEN_SYMBOL):
            self._press(x, y, "left")
            self.pending[y, x] = True
            self._guessed |= not is_safe

    def set_flag(self, x: int, y: int, wanted: bool) -> None:
        symbol = HIDDEN_SYMBOL if wanted else FLAG_SYMBOL
        if self.flagged[y, x] != wanted and self._is_clickable(x, y, symbol):
            self._press(x, y, "right")
            self.flagged[y, x] = wanted

    def wait_for_clicks(self) -> None:
        """Wait for the answer to every click, or for the end of the game."""
        if self.pending.any():
            self._wait(lambda: not self.pending.any(), lambda: self.pending)
        self._guessed = False

    def _is_clickable(self, x: int, y: int, symbol: str) -> bool:
        """Whether to click: only a tile that a new capture shows in its place, and as expected."""
        target = np.zeros_like(self.revealed)
        target[y, x] = True
        symbols = self.watcher.symbols
        self._wait(lambda: self.revealed[y, x] or symbols[y, x] == symbol, lambda: target)
        return not (self.outcome or self.revealed[y, x])

    def _press(self, x: int, y: int, button: str) -> None:
        self.mouse.click(self.watcher.grid.centre(x, y), right=button == "right")
        self.clicks.append((x, y, button))

    def _wait(self, is_done: Callable[[], bool], wanted: Callable[[], Mask]) -> None:
        watcher, unchanged = self.watcher, 0
        for polls in paced_polls():
            if self.outcome:
                return
            self._poll(wanted(), confirm=polls > 0)
            if watcher.is_aligned and is_done():
                return
            may_be_over = self._guessed or not watcher.is_aligned
            if may_be_over and (polls + 1) % _OUTCOME_INTERVAL == 0:
                self._check_outcome()
            unchanged = unchanged + 1 if watcher.unchanged_polls else 0
            if unchanged >= (_MAX_UNCHANGED_POLLS if watcher.is_aligned else MAX_UNREADABLE_POLLS):
                break
            if unchanged == _RETRY_POLLS:
                self._click_again()
        if not self.outcome:
            watcher.require_aligned()
            raise PlayStopped(self._stuck_message(wanted()))

    def _poll(self, wanted: Mask, confirm: bool) -> None:
        """A reading is accepted once two polls in a row agree on it."""
        self.mouse.check_interrupt()
        before = self.watcher.symbols.copy()
        self.watcher.poll(self._may_change(wanted))
        if not (confirm and self.watcher.is_aligned):
            return
        symbols = self.watcher.symbols
        agreed = symbols == before
        if (agreed & self.pending & (symbols == MINE_SYMBOL)).any():
            self.outcome = "lost"
        shows_number = np.strings.isdigit(symbols) | self.revealed
        # A tile that is held down, or whose number is yet to be drawn, looks empty too.
        surrounded = ndimage.binary_erosion(shows_number, SQUARE_3X3, border_value=1)
        empty = (symbols == "0") & ~self.revealed
        new = agreed & shows_number & ~self.revealed & (surrounded | ~empty)
        self.clues[new] = symbols[new]
        self.revealed |= new
        self.pending |= ndimage.binary_dilation(new & empty, SQUARE_3X3)
        self.pending &= ~self.revealed
        if self.revealed.sum() == self.safe_tiles:
            self.outcome = "won"

    def _may_change(self, wanted: Mask) -> Mask:
        """The tiles that can still change. Only an opening changes one that was not clicked."""
        opening = ((self.watcher.symbols == "0") & ~self.revealed).any()
        return ~self.revealed if opening else (wanted | self.pending) & ~self.revealed

    def _check_outcome(self) -> None:
        """The game's closing animation may hide the last tile before it is read."""
        all_clicked = (self.revealed | self.pending).sum() == self.safe_tiles
        seen = "won" if all_clicked and not self._guessed else self.watcher.outcome(self.mines)
        if seen == self._last_outcome:
            self.outcome = self.outcome or seen
        self._last_outcome = seen

    def _click_again(self) -> None:
        """A window may swallow the click that gives it the focus."""
        for x, y in points_in(self.pending & (self.watcher.symbols == HIDDEN_SYMBOL)):
            self.watcher.poll(self.pending)
            if self.watcher.is_aligned and self.watcher.symbols[y, x] == HIDDEN_SYMBOL:
                self._press(x, y, "left")

    def _stuck_message(self, wanted: Mask) -> str:
        if unsure := points_in(~self.revealed & (self.watcher.symbols == UNSURE)):
            listed = list_points(unsure)
            return f"Stopped, because these tiles cannot be read: {listed}. Uncover them."
        return (
            f"Stopped, because the game does not answer at {list_points(points_in(wanted))}. "
            "Check that it is not paused, and that it takes clicks."
        )
