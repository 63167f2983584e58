"""The classic grey skin: a hidden tile is raised by a bevel, and a revealed one is flat."""

import numpy as np

from sweepbench.screen.vision import classic_grid, skin
from sweepbench.screen.vision.digits import read_digit
from sweepbench.screen.vision.skin import FLAG_SYMBOL, HIDDEN_SYMBOL, MINE_SYMBOL, UNSURE, Skin
from sweepbench.screen.vision.tile_grid import PixelArray, TileImages

_INKS = skin.palette("#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080")
_MIN_RAISED_BEVEL, _MAX_FLAT_BEVEL = 0.34, 0.24
_PALE = 222  # On a tile this bright, a white bevel does not show.


def read_tile(tile: PixelArray) -> str:
    inner = tile[3:-2, 3:-2]
    if _is_mine(inner):
        return MINE_SYMBOL
    luma = skin.brightness(tile)
    background = _background_brightness(luma[4:-2, 4:-2])
    if background < 140 or (np.ptp(inner, axis=2) < 50).mean() < 0.08:
        return UNSURE
    bevels = _bevel(luma, background), _bevel(luma.T, background)
    if min(bevels) > _MIN_RAISED_BEVEL:
        return _read_raised_tile(tile[4:-4, 4:-4])
    if max(bevels) > _MIN_RAISED_BEVEL or min(bevels) > _MAX_FLAT_BEVEL:
        return UNSURE
    return read_digit(inner, np.full(3, background, np.float32), _INKS)


def _background_brightness(luma: PixelArray) -> float:
    """Ink may fill most of a tile, so take one of the lightest greys, ignoring a pointer."""
    pale = luma > _PALE
    return float(np.percentile(luma if pale.mean() > 0.4 else luma[~pale], 88))


def _bevel(luma: PixelArray, background: float) -> float:
    """From about 0 for a flat tile to 1 for a raised one, going by its left and right sides."""
    profile = np.median(luma[5:-5], axis=0)
    if background > _PALE:
        return float(np.maximum(background - profile[-6:], 0).sum() / 500)
    return float((profile[:5].max() - background) / (255 - background))


def _read_raised_tile(inner: PixelArray) -> str:
    red = np.percentile((inner[..., 0] - inner[..., 1:].max(axis=2))[: len(inner) * 2 // 3], 97)
    has_flag_base = np.percentile(skin.brightness(inner[len(inner) // 2 :]), 10) < 130
    if has_flag_base:  # Without any red, the dark is a pointer or a question mark.
        return FLAG_SYMBOL if red > 20 else UNSURE if red > 10 else HIDDEN_SYMBOL
    return UNSURE if red > 45 else HIDDEN_SYMBOL


def _is_mine(inner: PixelArray) -> bool:
    """A black ball, solid where a 7 is hollow. It has a white spot at its upper left."""
    black = inner.max(axis=2) < 70
    return bool(black[5:-5, 5:-5].mean() > 0.7 and black.mean() < 0.7)


def outcome(tiles: TileImages, mines: int) -> str | None:
    """A lost board shows its mines. A won one stays as it is, and is known by its numbers."""
    inners = tiles[:, :, 3:-2, 3:-2].astype(np.float32)
    return "lost" if 2 <= sum(_is_mine(inner) for row in inners for inner in row) <= mines else None


SKIN = Skin(
    "classic", "safe", classic_grid.find_grids, read_tile, classic_grid.is_aligned, outcome, None
)
