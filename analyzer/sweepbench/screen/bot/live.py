"""One game on the display: clicks go out, and numbers come back once they can be trusted.

No delay is assumed. A click is answered when its tile shows a number, and an opening is complete
when every empty tile has only open neighbours. Until then those tiles are *awaited*, and are read
again whenever their pixels change. Patience is counted in looks, so it stretches on a busy machine.
"""

import time
from collections.abc import Callable

import numpy as np
from scipy import ndimage

from sweepbench.screen.bot.desktop import Hand, Stopped
from sweepbench.screen.bot.view import View
from sweepbench.screen.vision.grid import FLAG, HIDDEN, MINE, UNSURE, Mask, Spot
from sweepbench.screen.vision.reading import named

PAUSE = 0.02  # Seconds between looks.
AROUND = np.ones((3, 3), np.bool_)

# In looks at a picture that does not change.
_SETTLED, _GONE, _CLICK_AGAIN, _NO_ANSWER = 5, 100, 150, 450
_RESTLESS = 1500  # In looks at one that does.
_ENDING_EVERY = 8


def spots_in(mask: Mask) -> list[Spot]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def steady(view: View, check: Callable[[], None] = lambda: None) -> None:
    """Read the whole board once it is at rest."""
    for looks in range(_RESTLESS):
        check()
        view.look_at_all()
        legible = view.in_place and UNSURE not in view.letters
        if looks >= _SETTLED and view.still >= (_SETTLED if legible else _GONE):
            break
        time.sleep(PAUSE)
    if not view.in_place:
        raise Stopped("Stopped, because the board has moved or is covered.")


class LiveGame:
    def __init__(self, view: View, hand: Hand, mines: int) -> None:
        """`view` has just been read in full."""
        self.view, self.hand, self.mines = view, hand, mines
        self.is_open: Mask = np.strings.isdigit(view.letters)
        self.numbers = np.where(self.is_open, view.letters, HIDDEN)
        self.flagged: Mask = view.letters == FLAG
        self.awaited = np.zeros_like(self.is_open)
        self.safe_tiles = self.is_open.size - mines
        self.ending: str | None = None
        self.clicks: list[tuple[int, int, str]] = []
        self._guessed = False  # Whether an awaited tile may be a mine.
        self._glimpse: str | None = None

    def rows(self) -> list[str]:
        return ["".join(row) for row in self.numbers]

    def click(self, x: int, y: int, is_safe: bool) -> None:
        """Returns before the answer is in: see `settle`."""
        self.set_flag(x, y, False)
        if self._aim(x, y, HIDDEN):
            self._press(x, y, "left")
            self.awaited[y, x] = True
            self._guessed |= not is_safe

    def set_flag(self, x: int, y: int, wanted: bool) -> None:
        if self.flagged[y, x] != wanted and self._aim(x, y, HIDDEN if wanted else FLAG):
            self._press(x, y, "right")
            self.flagged[y, x] = wanted

    def settle(self) -> None:
        """Wait for the answer to every click, or for the end of the game."""
        if self.awaited.any():
            self._wait(lambda: not self.awaited.any(), lambda: self.awaited)
        self._guessed = False

    def _aim(self, x: int, y: int, letter: str) -> bool:
        """Whether to click: only a tile that a new capture shows in its place, and as expected."""
        target = np.zeros_like(self.is_open)
        target[y, x] = True

        def is_plain() -> bool:
            return bool(self.is_open[y, x] or self.view.letters[y, x] == letter)

        self._wait(is_plain, lambda: target)
        return not (self.ending or self.is_open[y, x])

    def _press(self, x: int, y: int, button: str) -> None:
        self.hand.click(self.view.grid.centre(x, y), right=button == "right")
        self.clicks.append((x, y, button))

    def _wait(self, is_done: Callable[[], bool], wanted: Callable[[], Mask]) -> None:
        view, still = self.view, 0
        for looks in range(_RESTLESS):
            if self.ending:
                return
            self._look(wanted(), confirm=looks > 0)
            if view.in_place and is_done():
                return
            if looks % _ENDING_EVERY == _ENDING_EVERY - 1 and (self._guessed or not view.in_place):
                self._look_for_ending()
            still = still + 1 if view.still else 0
            if still >= (_NO_ANSWER if view.in_place else _GONE):
                break
            if still == _CLICK_AGAIN:
                self._click_again()
            time.sleep(PAUSE)
        if not self.ending:
            raise Stopped(self._why_stuck(wanted()))

    def _look(self, wanted: Mask, confirm: bool) -> None:
        """A reading stands once two looks, a pause apart, agree on it."""
        self.hand.check()
        before = self.view.letters.copy()
        self.view.look(self._within_reach(wanted))
        if not (confirm and self.view.in_place):
            return
        letters = self.view.letters
        agreed = letters == before
        if (agreed & self.awaited & (letters == MINE)).any():
            self.ending = "lost"
        shows_number = np.strings.isdigit(letters) | self.is_open
        # A tile that is held down, or whose number is yet to be drawn, looks empty too.
        in_the_open = ndimage.binary_erosion(shows_number, AROUND, border_value=1)
        empty = (letters == "0") & ~self.is_open
        new = agreed & shows_number & ~self.is_open & (in_the_open | ~empty)
        self.numbers[new] = letters[new]
        self.is_open |= new
        self.awaited |= ndimage.binary_dilation(new & empty, AROUND)
        self.awaited &= ~self.is_open
        if self.is_open.sum() == self.safe_tiles:
            self.ending = "won"

    def _within_reach(self, wanted: Mask) -> Mask:
        """The tiles that can still change. Only an opening changes one that was not clicked."""
        opening = ((self.view.letters == "0") & ~self.is_open).any()
        return ~self.is_open if opening else (wanted | self.awaited) & ~self.is_open

    def _look_for_ending(self) -> None:
        """The game's own show may hide the last tile before it is read."""
        all_clicked = (self.is_open | self.awaited).sum() == self.safe_tiles
        seen = "won" if all_clicked and not self._guessed else self.view.ending(self.mines)
        if seen == self._glimpse:
            self.ending = self.ending or seen
        self._glimpse = seen

    def _click_again(self) -> None:
        """A window may swallow the click that gives it the focus."""
        for x, y in spots_in(self.awaited & (self.view.letters == HIDDEN)):
            self.view.look(self.awaited)
            if self.view.in_place and self.view.letters[y, x] == HIDDEN:
                self._press(x, y, "left")

    def _why_stuck(self, wanted: Mask) -> str:
        if not self.view.in_place:
            return "Stopped, because the board has moved or is covered."
        if unsure := spots_in(~self.is_open & (self.view.letters == UNSURE)):
            return f"Stopped, because these tiles cannot be read: {named(unsure)}. Uncover them."
        return (
            f"Stopped, because the game does not answer at {named(spots_in(wanted))}. "
            "Check that it is not paused, and that it takes clicks."
        )
