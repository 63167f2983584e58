"""Google's game: a chequerboard of grass that opens to dirt."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from sweepbench.screen.vision.digits import read_digit
from sweepbench.screen.vision.grid import (
    FEWEST_TILES,
    FLAG,
    HIDDEN,
    MINE,
    SMALLEST_TILE,
    UNSURE,
    Grid,
    Mask,
    Pixels,
    Skin,
    Spot,
    Tiles,
    brightness,
    sides_hold,
)

ADDRESS = "https://www.google.com/fbx?fbx=minesweeper"
_INKS = np.array(
    [
        (25, 118, 210),
        (56, 142, 60),
        (211, 47, 47),
        (123, 31, 162),
        (255, 143, 0),
        (0, 151, 167),
        (66, 66, 66),
        (158, 158, 158),
    ],
    np.float32,
)
_GROUNDS = np.array([(166, 212, 77), (222, 189, 156)], np.float32)
_BUTTON = np.array([74, 117, 44], np.int16)
_MOST_TILES = 100  # along a side
_PATCHES_TRIED = 4


def _channels(colours: NDArray[Any]) -> tuple[NDArray[np.int16], ...]:
    return tuple(colours[..., channel].astype(np.int16) for channel in range(3))


def _is_grass(colours: NDArray[Any], darkest: int = 185) -> Mask:
    red, green, blue = _channels(colours)
    return (green > darkest) & (green - red > 15) & (green - red < 80) & (green - blue > 70)


def _is_dirt(colours: NDArray[Any]) -> Mask:
    red, green, blue = _channels(colours)
    return (red > 190) & (abs(red - green - 33) < 22) & (abs(green - blue - 33) < 22)


def _is_ground(colours: NDArray[Any]) -> Mask:
    """Grass, dirt, the darker line between them, or a blend of those."""
    red, green, blue = _channels(colours)
    return (green > 155) & (green < 235) & (red > 115) & (green - blue > 14) & (red - green < 55)


def find(image: Image.Image) -> list[Grid]:
    pixels = np.asarray(image)
    grids = (_count_tiles(pixels, box) for box in _lawns(pixels))
    return [grid for grid in grids if grid]


def _lawns(pixels: NDArray[np.uint8]) -> Iterator[tuple[slice, slice]]:
    """The largest rectangles of grass and dirt."""
    labels, _ = ndimage.label(_is_ground(pixels))
    sizes = np.bincount(labels.ravel())[1:]
    boxes = ndimage.find_objects(labels)
    for at in np.argsort(-sizes)[:_PATCHES_TRIED]:
        if sizes[at] >= (FEWEST_TILES * SMALLEST_TILE) ** 2 / 2:
            down, across = boxes[at]
            patch = labels[down, across] == at + 1
            yield _trimmed(down, patch.sum(axis=1)), _trimmed(across, patch.sum(axis=0))


def _trimmed(span: slice, counts: NDArray[np.intp]) -> slice:
    """Leave out whatever merely touches the board."""
    full = np.flatnonzero(counts >= 0.5 * np.median(counts[counts >= 0.3 * counts.max()]))
    return slice(span.start + int(full[0]), span.start + int(full[-1]) + 1)


def _shades(colours: NDArray[np.uint8]) -> Pixels:
    """Positive on the light squares and negative on the dark ones, of both grass and dirt."""
    light = brightness(colours.astype(np.float32))
    shades = np.zeros_like(light)
    for kind in (_is_grass(colours), _is_dirt(colours)):
        if kind.any():
            middle = np.percentile(light[kind], [25, 75]).mean()
            shades[kind] = np.clip(light[kind] - middle, -3, 3)
    return shades


def _chequers(length: int, count: int) -> Pixels:
    squares = (np.arange(length) + 0.5) * count // length
    return np.asarray(1 - 2 * (squares % 2), np.float32)


def _fit(shades: Pixels, columns: int, rows: int) -> float:
    """From 0 to 1: how well the shades follow a chequerboard of this size."""
    agreement = _chequers(len(shades), rows) @ shades @ _chequers(shades.shape[1], columns)
    return float(abs(agreement) / (np.abs(shades).sum() + 0.05 * shades.size))


def _count_tiles(pixels: NDArray[np.uint8], box: tuple[slice, slice]) -> Grid | None:
    down, across = box
    height, width = pixels[box].shape[:2]
    step = max(min(height, width) // 400, 1)
    shades = _shades(pixels[box][::step, ::step])
    sizes = [
        (columns, rows)
        for columns in range(FEWEST_TILES, min(int(width / SMALLEST_TILE), _MOST_TILES) + 1)
        if (rows := round(height * columns / width)) >= FEWEST_TILES
        and abs(height * columns / width - rows) < 0.25
    ]
    fit, size = max(((_fit(shades, *size), size) for size in sizes), default=(0, (0, 0)))
    return Grid(across.start, down.start, across.stop, down.stop, *size) if fit > 0.55 else None


def in_place(image: Image.Image, grid: Grid) -> bool:
    size, box = (6 * grid.columns, 6 * grid.rows), grid[:4]
    samples = np.asarray(image.transform(size, Image.Transform.EXTENT, box))
    fit = _fit(_shades(samples), grid.columns, grid.rows)
    return fit > 0.7 and sides_hold(_is_ground(samples), 0.6)


def read_tile(tile: Pixels) -> str:
    face = tile[3:-3, 3:-3]  # The line between grass and dirt stays outside.
    grass, dirt = _is_grass(face), _is_dirt(face)
    if dirt.mean() < 0.04 and grass.mean() > 0.3:
        red = (face[..., 0] - face[..., 1] > 50).mean()
        return FLAG if red > 0.05 else HIDDEN if red < 0.01 else UNSURE
    if dirt.mean() < 0.2:
        return MINE if _is_mine(face) else UNSURE
    if grass[1:-1, 1:-1].sum() > 1:  # A flying square, which may be hiding ink.
        return UNSURE
    beside = np.concatenate([tile[3:-3, 2:5], tile[3:-3, -5:-2]])
    beside = beside[_is_dirt(beside)]
    return read_digit(face, np.median(beside, axis=0), _INKS) if len(beside) > 10 else UNSURE


def _is_mine(face: Pixels) -> bool:
    """A dark dot on a square of any strong colour."""
    corners = face[np.ix_([0, 1, -2, -1], [0, 1, -2, -1])].reshape(-1, 3)
    ground = np.median(corners, axis=0)
    if np.linalg.norm(_GROUNDS - ground, axis=1).min() < 60:
        return False
    if np.ptp(ground) < 50 or np.median(np.abs(corners - ground)) > 12:
        return False
    return bool(np.percentile(brightness(face[6:-6, 6:-6]), 85) < 0.8 * brightness(ground))


def ending(tiles: Tiles, mines: int) -> str | None:
    """A won board is under water, and a lost one shows its mines. Either may be dimmed."""
    grounds = tiles[:, :, 4, 4].astype(np.float32)
    red, green, blue = np.moveaxis(grounds / (grounds[..., 1:2] + 1), 2, 0)
    grass = (abs(red - 0.78) < 0.08) & (abs(blue - 0.38) < 0.1)
    if not grass.any():
        return None
    gain = 212 / np.median(grounds[grass][:, 1])
    dirt, water = _is_dirt(grounds * gain), (blue > 1.1) & (red < 0.9) & (green > 0)
    if grass.sum() <= mines and not dirt.any() and water.mean() > 0.3:
        return "won"
    others = tiles[~grass & ~dirt][:, 3:-3, 3:-3].astype(np.float32) * gain
    return "lost" if 2 <= sum(map(_is_mine, others)) <= mines else None


def restart_button(image: Image.Image) -> Spot | None:
    """The wide, dark green bar of the card that covers a finished game."""
    green = np.abs(np.asarray(image) - _BUTTON).max(axis=2) < 12
    labels, _ = ndimage.label(green)
    for at, (down, across) in enumerate(ndimage.find_objects(labels), 1):
        height, width = down.stop - down.start, across.stop - across.start
        is_bar = 0.25 < width / image.width < 0.9 and 2 < width / height < 12
        if is_bar and (labels[down, across] == at).mean() > 0.7:
            return across.start + width // 2, down.start + height // 2
    return None


SKIN = Skin("Google", "opening", find, read_tile, in_place, ending, restart_button)
