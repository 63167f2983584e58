"""Google's game: a chequerboard whose hidden tiles are green grass, and revealed ones dirt."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from sweepbench.screen.vision import shapes, skin, tile_grid
from sweepbench.screen.vision.digits import read_digit
from sweepbench.screen.vision.skin import (
    FLAG_SYMBOL,
    HIDDEN_SYMBOL,
    MINE_SYMBOL,
    UNSURE,
    Extent,
    Skin,
)
from sweepbench.screen.vision.tile_grid import Mask, Pixel, PixelArray, TileGrid, TileImages

URL = "https://www.google.com/fbx?fbx=minesweeper"
LEVELS = {(10, 8): 10, (18, 14): 40, (24, 20): 99}  # The mines, by size.
_INKS = skin.palette("#1976d2 #388e3c #d32f2f #7b1fa2 #ff8f00 #0097a7 #424242 #9e9e9e")
_GRASS_AND_DIRT = skin.palette("#a6d44d #debd9c")
_BUTTON = np.array([74, 117, 44], np.int16)
_MAX_TILES = 100  # along a side
_MAX_REGIONS = 4


def _channels(colours: NDArray[Any]) -> tuple[NDArray[np.int16], ...]:
    return tuple(colours[..., channel].astype(np.int16) for channel in range(3))


def _is_grass(colours: NDArray[Any]) -> Mask:
    red, green, blue = _channels(colours)
    return (green > 185) & (green - red > 15) & (green - red < 80) & (green - blue > 70)


def _is_dirt(colours: NDArray[Any]) -> Mask:
    red, green, blue = _channels(colours)
    return (red > 190) & (abs(red - green - 33) < 22) & (abs(green - blue - 33) < 22)


def _is_board_colour(colours: NDArray[Any]) -> Mask:
    """Grass, dirt, the darker line between them, or a blend of those."""
    red, green, blue = _channels(colours)
    return (green > 155) & (green < 235) & (red > 115) & (green - blue > 14) & (red - green < 55)


def find_grids(image: Image.Image) -> list[TileGrid]:
    pixels = np.asarray(image)
    grids = (_fit_grid(pixels, box) for box in _board_coloured_regions(pixels))
    return [grid for grid in grids if grid]


def _board_coloured_regions(pixels: NDArray[np.uint8]) -> Iterator[tuple[slice, slice]]:
    """The largest rectangles of grass and dirt."""
    labels, _ = ndimage.label(_is_board_colour(pixels))
    sizes = np.bincount(labels.ravel())[1:]
    boxes = ndimage.find_objects(labels)
    for index in np.argsort(-sizes)[:_MAX_REGIONS]:
        if sizes[index] >= (tile_grid.MIN_TILES * tile_grid.MIN_PITCH) ** 2 / 2:
            ys, xs = boxes[index]
            region = labels[ys, xs] == index + 1
            yield _trimmed(ys, region.sum(axis=1)), _trimmed(xs, region.sum(axis=0))


def _trimmed(span: slice, counts: NDArray[np.intp]) -> slice:
    """Leave out whatever merely touches the board."""
    full = np.flatnonzero(counts >= 0.5 * np.median(counts[counts >= 0.3 * counts.max()]))
    return slice(span.start + int(full[0]), span.start + int(full[-1]) + 1)


def _shades(colours: NDArray[np.uint8]) -> PixelArray:
    """Positive on the light tiles and negative on the dark ones, of both grass and dirt."""
    luma = skin.brightness(colours.astype(np.float32))
    shades = np.zeros_like(luma)
    for surface in (_is_grass(colours), _is_dirt(colours)):
        if surface.any():
            middle = np.percentile(luma[surface], [25, 75]).mean()
            shades[surface] = np.clip(luma[surface] - middle, -3, 3)
    return shades


def _alternating_signs(length: int, count: int) -> PixelArray:
    tile_indexes = (np.arange(length) + 0.5) * count // length
    return np.asarray(1 - 2 * (tile_indexes % 2), np.float32)


def _chequerboard_score(shades: PixelArray, columns: int, rows: int) -> float:
    """From 0 to 1: how well the shades follow a chequerboard of this size."""
    agreement = (
        _alternating_signs(len(shades), rows)
        @ shades
        @ _alternating_signs(shades.shape[1], columns)
    )
    return float(abs(agreement) / (np.abs(shades).sum() + 0.05 * shades.size))


def _fit_grid(pixels: NDArray[np.uint8], box: tuple[slice, slice]) -> TileGrid | None:
    ys, xs = box
    height, width = pixels[box].shape[:2]
    step = max(min(height, width) // 400, 1)
    shades = _shades(pixels[box][::step, ::step])
    max_columns = min(int(width / tile_grid.MIN_PITCH), _MAX_TILES)
    sizes = [
        (columns, rows)
        for columns in range(tile_grid.MIN_TILES, max_columns + 1)
        if (rows := round(height * columns / width)) >= tile_grid.MIN_TILES
        and abs(height * columns / width - rows) < 0.25
    ]
    score, size = max(
        ((_chequerboard_score(shades, *size), size) for size in sizes), default=(0, (0, 0))
    )
    return TileGrid(xs.start, ys.start, xs.stop, ys.stop, *size) if score > 0.55 else None


def extent(_: Image.Image, grid: TileGrid) -> Extent:
    """The board has no frame, so only its size shows that it is whole."""
    return "whole" if (grid.columns, grid.rows) in LEVELS else "unsure"


def is_aligned(image: Image.Image, grid: TileGrid) -> bool:
    size, box = (6 * grid.columns, 6 * grid.rows), grid.box
    samples = np.asarray(image.transform(size, Image.Transform.EXTENT, box))
    score = _chequerboard_score(_shades(samples), grid.columns, grid.rows)
    return score > 0.7 and min(tile_grid.border_means(_is_board_colour(samples))) >= 0.6


def read_tile(tile: PixelArray) -> str:
    inner = tile[3:-3, 3:-3]  # The line between grass and dirt stays outside.
    grass, dirt = _is_grass(inner), _is_dirt(inner)
    if dirt.mean() < 0.04 and grass.mean() > 0.3:
        return _read_grass(tile)
    if dirt.mean() < 0.2:
        return MINE_SYMBOL if _is_mine(inner) else UNSURE
    # A piece of flying grass may be hiding the digit. A blurred 2 is a duller green.
    if (grass & (inner[..., 1] - inner[..., 2] > 90))[1:-1, 1:-1].sum() > 1:
        return UNSURE
    margin = np.concatenate([tile[3:-3, 2:5], tile[3:-3, -5:-2]])
    margin = margin[_is_dirt(margin)]
    if len(margin) <= 10:
        return UNSURE
    background = np.median(margin, axis=0)
    return read_digit(tile, background, _INKS - background)


def _read_grass(tile: PixelArray) -> str:
    """A flag is red, solid and wider at its top, and keeps clear of the tile's edges."""
    redness = tile[..., 0] - tile[..., 1]
    red = redness > 50
    if red[3:-3, 3:-3].mean() < 0.01:
        luma = skin.brightness(tile[3:-3, 3:-3])  # A green tint makes grass of a revealed tile.
        return UNSURE if shapes.may_be_a_digit(np.median(luma) - luma) else HIDDEN_SYMBOL
    is_flag = red[6:11, 8:14].mean() > 0.4 and red[14:, 12:].mean() < 0.1
    at_edge = max(redness[:, [0, -1]].max(), redness[1, 10:].max())
    return FLAG_SYMBOL if is_flag and at_edge < 70 else UNSURE


def _is_mine(inner: PixelArray) -> bool:
    """A dark dot on a tile of any strong colour."""
    corners = inner[np.ix_([0, 1, -2, -1], [0, 1, -2, -1])].reshape(-1, 3)
    background = np.median(corners, axis=0)
    if np.linalg.norm(_GRASS_AND_DIRT - background, axis=1).min() < 60:
        return False
    if np.ptp(background) < 50 or np.median(np.abs(corners - background)) > 12:
        return False
    dot = np.percentile(skin.brightness(inner[6:-6, 6:-6]), 85)
    return bool(dot < 0.8 * skin.brightness(background))


def outcome(tiles: TileImages, mines: int) -> str | None:
    """A won board is under water, and a lost one shows its mines. Either may be dimmed."""
    backgrounds = tiles[:, :, 4, 4].astype(np.float32)
    red, green, blue = np.moveaxis(backgrounds / (backgrounds[..., 1:2] + 1), 2, 0)
    grass = (abs(red - 0.78) < 0.08) & (abs(blue - 0.38) < 0.1)
    if not grass.any():
        return None
    gain = 212 / np.median(backgrounds[grass][:, 1])
    dirt, water = _is_dirt(backgrounds * gain), (blue > 1.1) & (red < 0.9) & (green > 0)
    if grass.sum() <= mines and not dirt.any() and water.mean() > 0.3:
        return "won"
    others = tiles[~grass & ~dirt][:, 3:-3, 3:-3].astype(np.float32) * gain
    return "lost" if 2 <= sum(map(_is_mine, others)) <= mines else None


def find_restart_button(image: Image.Image) -> Pixel | None:
    """The wide, dark green bar of the card that covers a finished game."""
    green = np.abs(np.asarray(image) - _BUTTON).max(axis=2) < 12
    labels, _ = ndimage.label(green)
    for label, (ys, xs) in enumerate(ndimage.find_objects(labels), 1):
        height, width = ys.stop - ys.start, xs.stop - xs.start
        is_bar = 0.25 < width / image.width < 0.9 and 2 < width / height < 12
        if is_bar and (labels[ys, xs] == label).mean() > 0.7:
            return xs.start + width // 2, ys.start + height // 2
    return None


SKIN = Skin(
    "Google", "opening", find_grids, extent, read_tile, is_aligned, outcome, find_restart_button
)
