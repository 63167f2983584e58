"""Tells from what lies around a classic grid whether it is the whole board."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from sweepbench.screen.vision.skin import Extent
from sweepbench.screen.vision.tile_grid import PixelArray, TileGrid

LEVELS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99}  # The mines, by size.

_DEPTHS = np.array([0.16, 0.22, 0.28])  # How far from a side to look, in tiles.
_SAMPLES = 16  # along a tile
_FRAME = np.linspace(0.05, 0.45, 9).reshape(3, 3)  # The depths of three bands of the frame.


def extent(image: Image.Image, grid: TileGrid) -> Extent:
    """Sides are numbered as in a box: left, top, right and bottom."""
    luma = np.asarray(image.convert("L"))
    margins = (grid.left, grid.top, image.width - grid.right, image.height - grid.bottom)
    seen = [side for side in range(4) if margins[side] > _DEPTHS[-1] * grid.pitch]
    for side in seen:
        # A frame is even along its length, but a strip of more tiles repeats as the board does.
        outside, inside = (_rise(_strip(luma, grid, side, way * _DEPTHS)) for way in (1, -1))
        if outside > max(0.3 * inside, 5):
            return "cut"
    is_standard = (grid.columns, grid.rows) in LEVELS
    if not seen:  # The image was cut to the board, or to a part of it.
        return "whole" if is_standard else "unsure"
    if len(seen) < 4:
        return "unsure"
    # A frame is lit as a tile is, so it has two pairs of like sides. Another window spoils one.
    shades = np.array(
        [[np.median(_strip(luma, grid, side, depths)) for depths in _FRAME] for side in range(4)]
    )
    difference = np.abs(shades[::2] - shades[1::2]).max()
    return "whole" if difference <= (45 if is_standard else 30) else "unsure"


def _strip(
    luma: NDArray[np.uint8], grid: TileGrid, side: int, depths: NDArray[np.float64]
) -> PixelArray:
    """The brightness beside each tile of a side."""
    across = grid.box[side] + (depths if side >= 2 else -depths) * grid.pitch
    if side % 2:
        luma, start, stop, count = luma.T, grid.left, grid.right, grid.columns
    else:
        start, stop, count = grid.top, grid.bottom, grid.rows
    along = np.linspace(start, stop, count * _SAMPLES, endpoint=False)
    points = np.meshgrid(along - 0.5, across - 0.5)
    samples = ndimage.map_coordinates(luma, points, np.float32, order=1, mode="nearest")
    strip: PixelArray = samples.mean(axis=0).reshape(count, _SAMPLES)
    return strip


def _rise(strip: PixelArray) -> float:
    """How much lighter most tiles turn where they begin."""
    ends = np.concatenate([strip[:-1, -2:], strip[1:, :4]], axis=1)
    return float(np.median((ends[:, 2:] - ends[:, :-2]).max(axis=1)))
