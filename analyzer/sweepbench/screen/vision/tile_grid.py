"""Where a board's tiles lie in an image."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sweepbench.games.base import Point

PixelArray = NDArray[np.float32]
Mask = NDArray[np.bool_]
TileImages = NDArray[np.uint8]  # By row, column, y, x and channel.
Pixel = tuple[int, int]  # x and y in an image or on the display

TILE_SIZE = 24  # Tiles are resampled to this many pixels, so nothing later depends on the zoom.
MIN_TILES = 4  # along a side
MIN_PITCH = 7.5  # pixels from one tile to the next
SQUARE_3X3 = np.ones((3, 3), np.bool_)  # A tile and its neighbours.


def points_in(mask: Mask) -> list[Point]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def border_means(good: Mask) -> list[float]:
    """The share that is true in the left, top, right and bottom line."""
    return [float(line.mean()) for line in (good[:, 0], good[0], good[:, -1], good[-1])]


class TileGrid(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    columns: int
    rows: int

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def pitch(self) -> float:
        return (self.right - self.left) / self.columns

    def centre(self, x: int, y: int) -> Pixel:
        offset = (self.bottom - self.top) * (y + 0.5) / self.rows
        return int(self.left + self.pitch * (x + 0.5)), int(self.top + offset)

    def moved(self, x: float, y: float) -> "TileGrid":
        return TileGrid(self.left + x, self.top + y, self.right + x, self.bottom + y, *self[4:])

    def scaled(self, by: float) -> "TileGrid":
        return TileGrid(self.left * by, self.top * by, self.right * by, self.bottom * by, *self[4:])

    def cut_tiles(self, image: Image.Image) -> TileImages:
        right, bottom = min(self.right, image.width), min(self.bottom, image.height)
        box = (max(self.left, 0), max(self.top, 0), right, bottom)
        size = (self.columns * TILE_SIZE, self.rows * TILE_SIZE)
        pixels = np.asarray(image.resize(size, Image.Resampling.BILINEAR, box))
        return pixels.reshape(self.rows, TILE_SIZE, self.columns, TILE_SIZE, 3).swapaxes(1, 2)
