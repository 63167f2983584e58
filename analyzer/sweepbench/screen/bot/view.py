"""Finds a board on the display, and keeps an eye on it."""

import math
import time
from collections.abc import Callable

import numpy as np
from PIL import Image

from sweepbench.errors import InputError
from sweepbench.screen.bot.desktop import Box, Display
from sweepbench.screen.vision.grid import UNSURE, Grid, Mask, Skin, Spot, Tiles
from sweepbench.screen.vision.reading import Reading, read_board

_SEARCH_PAUSE = 0.3  # seconds


class View:
    """The part of the display that holds the board. `grid` is in the mouse's units."""

    def __init__(self, display: Display, skin: Skin, grid: Grid) -> None:
        self.display, self.skin, self.grid = display, skin, grid
        left, top = (max(round(at), low) for at, low in zip(grid[:2], display.whole, strict=False))
        right = min(round(grid.right), display.whole.left + display.whole.width)
        bottom = min(round(grid.bottom), display.whole.top + display.whole.height)
        self.box = Box(left, top, right - left, bottom - top)
        self.letters = np.full((grid.rows, grid.columns), UNSURE)
        self.in_place = False
        self.still = 0  # Looks since the picture last changed.
        self._frame = Image.new("RGB", (1, 1))
        self._tiles: Tiles | None = None
        self._stale = np.ones(self.letters.shape, np.bool_)

    def look(self, wanted: Mask) -> None:
        """Capture the board, and read those of the wanted tiles whose pixels have changed."""
        frame = self.display.capture(self.box)
        self.still += 1
        if self._tiles is None or frame.tobytes() != self._frame.tobytes():
            grid = self.grid.moved(-self.box.left, -self.box.top)
            grid = grid.scaled(frame.width / self.box.width)
            tiles = grid.tiles(frame)
            if self._tiles is not None:
                self._stale |= (tiles != self._tiles).any(axis=(2, 3, 4))
            self._frame, self._tiles, self.still = frame, tiles, 0
            self.in_place = self.skin.in_place(frame, grid)
        if self.in_place:
            for y, x in np.argwhere(self._stale & wanted):
                self.letters[y, x] = self.skin.read_tile(self._tiles[y, x].astype(np.float32))
            self._stale &= ~wanted

    def look_at_all(self) -> None:
        self.look(np.ones(self.letters.shape, np.bool_))

    def reading(self) -> Reading:
        return Reading(self.skin, self.grid, tuple(map("".join, self.letters)))

    def ending(self, mines: int) -> str | None:
        return None if self._tiles is None else self.skin.ending(self._tiles, mines)

    def restart_button(self) -> Spot | None:
        found = self.skin.restart_button and self.skin.restart_button(self._frame)
        if not found:
            return None
        shrink = self.box.width / self._frame.width
        return self.box.left + int(found[0] * shrink), self.box.top + int(found[1] * shrink)


def find_view(
    display: Display, region: Box | None, patience: float, on_miss: Callable[[], None]
) -> View:
    """Wait for a board that is found in the same place twice, so not one that is sliding in."""
    if region and not display.whole.holds(region):
        raise InputError(
            "The region is not all on the display, which is {},{},{},{}.".format(*display.whole)
        )
    give_up = time.monotonic() + patience
    last: tuple[Skin, Grid] | None = None
    while True:
        found = _search(display, [region] if region else display.monitors)
        if found and last and math.dist(found[1], last[1]) < 0.1 * found[1].pitch:
            return View(display, *found)
        if not (found and last is None) and time.monotonic() >= give_up:
            raise InputError(
                f"No board was found {'in that region' if region else 'on the display'}. Show "
                "the whole of a Google or classic grey Minesweeper board, with nothing over it."
            )
        if not found:
            on_miss()
        last = found
        time.sleep(_SEARCH_PAUSE)


def _search(display: Display, boxes: list[Box]) -> tuple[Skin, Grid] | None:
    for box in boxes:
        image = display.capture(box)
        if reading := read_board(image):
            return reading.skin, reading.grid.scaled(box.width / image.width).moved(*box[:2])
    return None
