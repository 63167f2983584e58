"""Finds a board on the display, and reads it again as it changes."""

import math
import time
from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image

from sweepbench.errors import InputError
from sweepbench.screen.bot.devices import Box, Display, PlayStopped
from sweepbench.screen.vision.board_reader import BoardReading, read_board
from sweepbench.screen.vision.skin import UNSURE, Skin
from sweepbench.screen.vision.tile_grid import Mask, Pixel, TileGrid, TileImages

MAX_UNREADABLE_POLLS = 100  # Of an image that does not change.
_STABLE_POLLS, _MAX_POLLS = 5, 1500
_POLL_INTERVAL, _SEARCH_INTERVAL = 0.02, 0.3  # seconds


def paced_polls() -> Iterator[int]:
    """Counts the polls of one wait, with a pause after each."""
    for polls in range(_MAX_POLLS):
        yield polls
        time.sleep(_POLL_INTERVAL)


class BoardWatcher:
    """The part of the display that holds the board. `grid` is in the mouse's units."""

    def __init__(self, display: Display, skin: Skin, grid: TileGrid) -> None:
        self.display, self.skin, self.grid = display, skin, grid
        bounds = display.bounds
        left, top = max(round(grid.left), bounds.left), max(round(grid.top), bounds.top)
        right = min(round(grid.right), bounds.left + bounds.width)
        bottom = min(round(grid.bottom), bounds.top + bounds.height)
        self.box = Box(left, top, right - left, bottom - top)
        self.symbols = np.full((grid.rows, grid.columns), UNSURE)
        self.is_aligned = False
        self.unchanged_polls = 0
        self._frame = Image.new("RGB", (1, 1))
        self._tiles: TileImages | None = None
        self._stale = np.ones(self.symbols.shape, np.bool_)

    def poll(self, wanted: Mask) -> None:
        """Capture the board, and read those of the wanted tiles whose pixels have changed."""
        frame = self.display.capture(self.box)
        self.unchanged_polls += 1
        if self._tiles is None or frame.tobytes() != self._frame.tobytes():
            grid = self.grid.moved(-self.box.left, -self.box.top)
            grid = grid.scaled(frame.width / self.box.width)
            tiles = grid.cut_tiles(frame)
            if self._tiles is not None:
                self._stale |= (tiles != self._tiles).any(axis=(2, 3, 4))
            self._frame, self._tiles, self.unchanged_polls = frame, tiles, 0
            self.is_aligned = self.skin.is_aligned(frame, grid)
        if self.is_aligned:
            for y, x in np.argwhere(self._stale & wanted):
                self.symbols[y, x] = self.skin.read_tile(self._tiles[y, x].astype(np.float32))
            self._stale &= ~wanted

    def poll_all(self) -> None:
        self.poll(np.ones(self.symbols.shape, np.bool_))

    def wait_until_stable(self, check_interrupt: Callable[[], None] = lambda: None) -> None:
        """Read the whole board once it has stopped changing."""
        for polls in paced_polls():
            check_interrupt()
            self.poll_all()
            readable = self.is_aligned and UNSURE not in self.symbols
            needed = _STABLE_POLLS if readable else MAX_UNREADABLE_POLLS
            if polls >= _STABLE_POLLS and self.unchanged_polls >= needed:
                break
        self.require_aligned()

    def require_aligned(self) -> None:
        if not self.is_aligned:
            raise PlayStopped("Stopped, because the board has moved or is covered.")

    def reading(self) -> BoardReading:
        return BoardReading(self.skin, self.grid, tuple(map("".join, self.symbols)))

    def outcome(self, mines: int) -> str | None:
        return None if self._tiles is None else self.skin.outcome(self._tiles, mines)

    def find_restart_button(self) -> Pixel | None:
        found = self.skin.find_restart_button and self.skin.find_restart_button(self._frame)
        if not found:
            return None
        shrink = self.box.width / self._frame.width
        return self.box.left + int(found[0] * shrink), self.box.top + int(found[1] * shrink)


def find_board(
    display: Display, region: Box | None, timeout: float, on_miss: Callable[[], None]
) -> BoardWatcher:
    """Wait for a board that is found in the same place twice, so not one that is sliding in."""
    if region and not display.bounds.contains(region):
        raise InputError(
            "The region is not all on the display, which is {},{},{},{}.".format(*display.bounds)
        )
    deadline = time.monotonic() + timeout
    last: tuple[Skin, TileGrid] | None = None
    while True:
        found = _search(display, [region] if region else display.monitors)
        if found and last and math.dist(found[1], last[1]) < 0.1 * found[1].pitch:
            return BoardWatcher(display, *found)
        if not (found and last is None) and time.monotonic() >= deadline:
            raise InputError(
                f"No board was found {'in that region' if region else 'on the display'}. Show "
                "the whole of a Google or classic grey Minesweeper board, with nothing over it."
            )
        if not found:
            on_miss()
        last = found
        time.sleep(_SEARCH_INTERVAL)


def _search(display: Display, boxes: list[Box]) -> tuple[Skin, TileGrid] | None:
    for box in boxes:
        image = display.capture(box)
        if (reading := read_board(image)) and reading.extent != "cut":
            return reading.skin, reading.grid.scaled(box.width / image.width).moved(*box[:2])
    return None
