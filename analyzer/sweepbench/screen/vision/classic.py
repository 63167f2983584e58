"""The classic grey skin: a hidden tile is raised by a bevel, and a revealed one is flat.

Each tile is measured against the colour of its own face, so a tint over it changes little.
"""

from typing import Literal

import numpy as np

from sweepbench.screen.vision import classic_frame, classic_grid, shapes, skin
from sweepbench.screen.vision.digits import INSIDE, read_digit
from sweepbench.screen.vision.skin import FLAG_SYMBOL, HIDDEN_SYMBOL, MINE_SYMBOL, UNSURE, Skin
from sweepbench.screen.vision.tile_grid import PixelArray, TileImages

_INKS = skin.palette("#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080") - 192
_MIN_SLOPE = 12  # How much lighter a raised tile's near side is than its far side.
_MIN_STEP = 6  # The least change in brightness that is a line or a highlight.
_PALE = 222  # Lighter than this is a pointer, or the face of a nearly white tile.


def read_tile(tile: PixelArray) -> str:
    if _is_mine(tile[INSIDE, INSIDE]):
        return MINE_SYMBOL
    face = _face_colour(tile)
    match _relief(skin.brightness(tile - face), is_pale=bool(skin.brightness(face) > _PALE)):
        case "raised":
            return _read_raised_tile(tile[4:-4, 4:-4] - face)
        case "flat":
            return _read_flat_tile(tile, face)
    return UNSURE


def _relief(luma: PixelArray, is_pale: bool) -> Literal["raised", "flat"] | None:
    """`luma` is the brightness less the face's. Each measure is taken across, and downwards."""
    lines = np.array([luma[4:-4], luma.T[4:-4]])
    profiles = np.median(lines, axis=1)
    near = profiles[:, 1:4].mean(axis=1)
    slope = near - profiles[:, -4:-1].mean(axis=1)
    highlight, shadow = profiles[:, :5].max(axis=1), -profiles[:, -4:].min(axis=1)
    is_lit = (highlight > np.maximum(0.25 * shadow, _MIN_STEP)) & (slope > _MIN_SLOPE)
    is_bevel = is_lit & (shadow > np.maximum(0.2 * highlight, _MIN_STEP))
    # A pointer can imitate a bevel, but only along part of a side. It can also hide one shadow.
    least_highlight = np.sort(lines[..., :4].max(axis=2), axis=1)[:, 3]
    if (least_highlight > 0.3 * highlight).all() and (
        is_bevel.all()
        or (is_bevel.any() and least_highlight.min() > max(0.7 * highlight.max(), 25))
    ):
        return "raised"
    # On a pale face, a highlight hardly shows, but the shadow is wide and deep.
    least_shadow = np.sort(-lines[..., -4:-1].mean(axis=2), axis=1)[:, 1]
    is_shaded = (near + least_shadow > (25 if is_pale else 40)) & (near > -0.25 * slope)
    if is_shaded.all() and (is_pale or luma[6:-6, 6:-6].min() > -40):
        return "raised"
    has_grid_line = profiles[:, :3].min(axis=1) < -_MIN_STEP
    return "flat" if has_grid_line.all() and not is_lit.any() else None


def _read_flat_tile(tile: PixelArray, face: PixelArray) -> str:
    """A faint tint may be ink that JPEG has smeared over the tile, so try it both ways."""
    digit = read_digit(tile, face, _INKS)
    if digit == "8" and face[1:].min() > face[0] + 15:  # A 6 that has lost its teal.
        return UNSURE
    if digit == "0" or not 4 < np.ptp(face) < 60:
        return digit
    digits = {digit, read_digit(tile, np.full(3, skin.brightness(face)), _INKS)} - {UNSURE}
    return digits.pop() if len(digits) == 1 else UNSURE


def _face_colour(tile: PixelArray) -> PixelArray:
    """Ink may fill most of a tile, so take some of the lightest pixels, but not a pointer's."""
    pixels = tile[4:-1, 4:-1].reshape(-1, 3)
    luma = skin.brightness(pixels)
    if (pale := luma > _PALE).mean() < 0.4:
        pixels, luma = pixels[~pale], luma[~pale]
    light = np.argsort(luma)[int(0.83 * len(luma)) : int(0.95 * len(luma))]
    face: PixelArray = pixels[light].mean(axis=0)
    return face


def _read_raised_tile(contrast: PixelArray) -> str:
    """A flag is red above a dark base. A pointer, a question mark or a hint hides no clue."""
    darkness = -skin.brightness(contrast)
    redness = contrast[..., 0] - contrast[..., 1:].max(axis=2)
    red, base = np.percentile(redness[:9, 2:-2], 95), np.percentile(darkness[9:], 90)
    if base > 25 and red > 18 and np.percentile(redness[11:], 90) < 0.7 * red:
        return FLAG_SYMBOL
    if red > (8 if base > 25 else 30):
        return UNSURE
    if (darkness < -25).any() and np.percentile(np.ptp(contrast, axis=2), 95) > 100:
        return UNSURE  # A pointer has no colour, so it lies over a number.
    # In some other skins, a revealed tile is raised too.
    return UNSURE if shapes.may_be_a_digit(darkness) else HIDDEN_SYMBOL


def _is_mine(inner: PixelArray) -> bool:
    """A black ball, solid where a 7 is hollow. It has a white spot at its upper left."""
    black = inner.max(axis=2) < 70
    return bool(black[5:-5, 5:-5].mean() > 0.7 and black.mean() < 0.7)


def outcome(tiles: TileImages, mines: int) -> str | None:
    """A lost board shows its mines. A won one stays as it is, and is known by its numbers."""
    inners = tiles[:, :, INSIDE, INSIDE].astype(np.float32)
    return "lost" if 2 <= sum(_is_mine(inner) for row in inners for inner in row) <= mines else None


SKIN = Skin(
    "classic",
    "safe",
    classic_grid.find_grids,
    classic_frame.extent,
    read_tile,
    classic_grid.is_aligned,
    outcome,
    None,
)
