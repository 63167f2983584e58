"""The classic grey skin: a hidden tile is raised by a bevel, and an open one is flat."""

import numpy as np

from sweepbench.screen.vision import lattice
from sweepbench.screen.vision.digits import read_digit
from sweepbench.screen.vision.grid import (
    FLAG,
    HIDDEN,
    MINE,
    UNSURE,
    Pixels,
    Skin,
    Tiles,
    brightness,
)

_INKS = np.array(
    [
        (0, 0, 255),
        (0, 128, 0),
        (255, 0, 0),
        (0, 0, 128),
        (128, 0, 0),
        (0, 128, 128),
        (0, 0, 0),
        (128, 128, 128),
    ],
    np.float32,
)
_RAISED, _FLAT = 0.34, 0.24
_PALE = 222  # On a face this bright, a white bevel does not show.


def read_tile(tile: Pixels) -> str:
    face = tile[3:-2, 3:-2]
    if _is_mine(face):
        return MINE
    light = brightness(tile)
    level = _ground_level(light[4:-2, 4:-2])
    if level < 140 or (np.ptp(face, axis=2) < 50).mean() < 0.08:
        return UNSURE
    height = min(_bevel(light, level), _bevel(light.T, level))
    if height > _RAISED:
        return _read_cover(tile[4:-4, 4:-4])
    if max(_bevel(light, level), _bevel(light.T, level)) > _RAISED or height > _FLAT:
        return UNSURE
    return read_digit(face, np.full(3, level, np.float32), _INKS)


def _ground_level(light: Pixels) -> float:
    """Ink may fill most of a tile, so this is among the lightest greys, a pointer aside."""
    pale = light > _PALE
    return float(np.percentile(light if pale.mean() > 0.4 else light[~pale], 88))


def _bevel(light: Pixels, level: float) -> float:
    """From about 0 for a flat tile to 1 for a raised one, going by its left and right sides."""
    profile = np.median(light[5:-5], axis=0)
    if level > _PALE:
        return float(np.maximum(level - profile[-6:], 0).sum() / 500)
    return float((profile[:5].max() - level) / (255 - level))


def _read_cover(face: Pixels) -> str:
    red = np.percentile((face[..., 0] - face[..., 1:].max(axis=2))[: len(face) * 2 // 3], 97)
    foot = np.percentile(brightness(face[len(face) // 2 :]), 10) < 130
    if foot:  # Without any red, the dark is a pointer or a question mark.
        return FLAG if red > 20 else UNSURE if red > 10 else HIDDEN
    return UNSURE if red > 45 else HIDDEN


def _is_mine(face: Pixels) -> bool:
    """A black ball, solid where a 7 is hollow. It has a white spot at its upper left."""
    black = face.max(axis=2) < 70
    return bool(black[5:-5, 5:-5].mean() > 0.7 and black.mean() < 0.7)


def ending(tiles: Tiles, mines: int) -> str | None:
    """A lost board shows its mines. A won one stays as it is, and is known by its numbers."""
    faces = tiles[:, :, 3:-2, 3:-2].astype(np.float32)
    return "lost" if 2 <= sum(_is_mine(face) for row in faces for face in row) <= mines else None


SKIN = Skin("classic", "safe", lattice.find, read_tile, lattice.in_place, ending, None)
