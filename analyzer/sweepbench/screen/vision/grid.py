"""Where a board lies in a picture, and what a skin must be able to tell about one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.float32]
Mask = NDArray[np.bool_]
Tiles = NDArray[np.uint8]  # By row, column, y, x and channel.
Spot = tuple[int, int]

SIDE = 24  # Every tile is resampled to this many pixels, so nothing later depends on the zoom.
FEWEST_TILES = 4  # along a side
SMALLEST_TILE = 7.5  # pixels

# What a tile can read as, beside the digits.
HIDDEN, FLAG, MINE, UNSURE = "H", "F", "*", "?"

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def brightness(colours: Pixels) -> Pixels:
    return colours @ _LUMA


class Grid(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    columns: int
    rows: int

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def pitch(self) -> float:
        return (self.right - self.left) / self.columns

    def centre(self, x: int, y: int) -> Spot:
        down = (self.bottom - self.top) * (y + 0.5) / self.rows
        return int(self.left + self.pitch * (x + 0.5)), int(self.top + down)

    def moved(self, x: float, y: float) -> "Grid":
        return Grid(self.left + x, self.top + y, self.right + x, self.bottom + y, *self[4:])

    def scaled(self, by: float) -> "Grid":
        return Grid(self.left * by, self.top * by, self.right * by, self.bottom * by, *self[4:])

    def tiles(self, image: Image.Image) -> Tiles:
        box = (
            max(self.left, 0),
            max(self.top, 0),
            min(self.right, image.width),
            min(self.bottom, image.height),
        )
        even = image.resize((self.columns * SIDE, self.rows * SIDE), Image.Resampling.BILINEAR, box)
        return np.asarray(even).reshape(self.rows, SIDE, self.columns, SIDE, 3).swapaxes(1, 2)


class Skin(NamedTuple):
    """One look of the game."""

    name: str
    first_click: str
    find: Callable[[Image.Image], list[Grid]]
    read_tile: Callable[[Pixels], str]
    in_place: Callable[[Image.Image, Grid], bool]  # Whether the grid still fits the picture.
    ending: Callable[[Tiles, int], str | None]  # "won" or "lost", given the mine count.
    restart_button: Callable[[Image.Image], Spot | None] | None  # None where F2 restarts.


def sides_hold(good: Pixels | Mask, share: float) -> bool:
    """Whether all four outer lines are good enough. A board moved by whole tiles fails here."""
    return all(line.mean() >= share for line in (good[0], good[-1], good[:, 0], good[:, -1]))
