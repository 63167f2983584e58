"""What every skin, or look of the game, must be able to tell from an image."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageColor

from sweepbench.screen.vision.tile_grid import Pixel, PixelArray, TileGrid, TileImages

# The symbols that a tile can read as, beside the digits.
HIDDEN_SYMBOL, FLAG_SYMBOL, MINE_SYMBOL, UNSURE = "H", "F", "*", "?"
# Whether a grid is all of its board. It is "cut" if more tiles are seen beside it.
Extent = Literal["whole", "unsure", "cut"]

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


class Skin(NamedTuple):
    name: str
    first_click: str
    find_grids: Callable[[Image.Image], list[TileGrid]]
    extent: Callable[[Image.Image, TileGrid], Extent]
    read_tile: Callable[[PixelArray], str]
    # Whether a grid still fits. Only its border shows that a board has moved by whole tiles.
    is_aligned: Callable[[Image.Image, TileGrid], bool]
    outcome: Callable[[TileImages, int], str | None]  # "won" or "lost", given the mine count.
    find_restart_button: Callable[[Image.Image], Pixel | None] | None  # None where F2 restarts.


def brightness(colours: PixelArray) -> PixelArray:
    return colours @ _LUMA


def palette(hex_colours: str) -> PixelArray:
    return np.array([ImageColor.getrgb(colour) for colour in hex_colours.split()], np.float32)
