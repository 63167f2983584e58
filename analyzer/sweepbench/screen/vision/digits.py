"""Reads the digit on a revealed tile, by its colour and by template matching on its shape.

Blur and JPEG smear ink over the background but keep its sum, so the direction from the background's
colour to the mark's mean colour survives them. That cannot tell black from grey, and takes a
pointer for a digit. The shape, which is compared loosely enough to suit any typeface, settles
those. A digit is given only if both agree and no other comes close.
"""

from functools import cache

import numpy as np
from scipy import ndimage

from sweepbench.screen.vision.skin import UNSURE
from sweepbench.screen.vision.tile_grid import PixelArray

_TEMPLATES = """
1     1     1     2     2     3     3     4     4
..#.. ..##. ..#.. .###. ####. .###. ####. ...#. .#.#.
.##.. .###. .##.. #...# #..## #...# ....# ..##. .#.#.
..#.. ...#. ###.. ....# ....# ....# ....# .#.#. #..#.
..#.. ...#. ..#.. ...#. ..##. ..##. .###. #..#. #####
..#.. ...#. ..#.. ..#.. ##... ....# ....# ##### ...#.
..#.. ...#. ..#.. .#... #.... #...# ....# ...#. ...#.
##### ...#. ##### ##### ##### .###. ####. ...#. ...#.

5     5     6     6     6     7     8     8
##### ##### ...#. ..##. .###. ##### .###. .###.
#.... #.... ..#.. .#... #.... ....# #...# #...#
####. #.... .#... #.... #.... ...#. #...# #...#
....# ####. ####. ####. ####. ...#. .###. .###.
....# ....# #...# #...# #...# ..#.. #...# #...#
#...# ....# #...# #...# #...# ..#.. #...# ##.##
.###. ####. .###. .###. .###. .#... .###. .###.
"""
# JPEG and video keep brightness better than hue, so it weighs more.
_TO_YCC = np.array(
    [[0.299, 0.587, 0.114], [-0.135, -0.265, 0.4], [0.4, -0.335, -0.065]], np.float32
).T
_SAMPLES = np.linspace(-2, 2, 14)  # Where a shape is sampled, in its own standard deviations.

_MAX_NOISE, _MIN_INK = 10, 15  # The strength of a mark.
_MAX_HUE_ERROR, _MIN_CORRELATION = 22.0, 0.66  # degrees, and correlation
_MIN_MARGIN = 0.6


def read_digit(inner: PixelArray, background: PixelArray, inks: PixelArray) -> str:
    """`inner` is the inside of a revealed tile, and `inks` has the colours of 1 to 8."""
    contrast = (inner - background) @ _TO_YCC
    smooth = ndimage.uniform_filter(contrast, (3, 3, 1))
    strength = np.linalg.norm(smooth, axis=2)
    peak = float(np.percentile(strength[2:-2, 2:-2], 96))
    if peak < _MIN_INK:
        return "0" if peak < _MAX_NOISE else UNSURE
    glare = smooth[..., 0] > 22  # No ink is brighter than its background, but a pointer is.
    marked = ndimage.binary_dilation((strength > 0.4 * peak) & ~glare) & ~glare
    if glare.mean() > 0.1 or not marked.any():
        return UNSURE
    colour = contrast[marked].mean(axis=0)
    colour /= np.linalg.norm(colour) + 1e-6
    ink = contrast @ colour
    ink = np.clip(ink / max(float(np.percentile(ink, 96)), 1) - 0.25, 0, 0.75)
    if not _is_placed_like_a_digit(ink):
        return UNSURE

    expected = (inks - background) @ _TO_YCC
    full = np.linalg.norm(expected, axis=1) + 1e-6
    hue = np.degrees(np.arccos(np.clip(expected @ colour / full, -1, 1)))
    shape = _correlations(ink)
    intensity = peak / full  # Blur thins ink, but nothing makes it stronger.
    cost = hue / 8 + (1 - shape) * 8 + np.maximum(intensity - 1.15, 0) * 5
    cost += np.maximum(0.4 - intensity, 0) * 10
    best, second = np.argsort(cost)[:2]
    fits = hue[best] <= _MAX_HUE_ERROR and shape[best] >= _MIN_CORRELATION
    if best >= 6:  # A shadow is as grey as a 7 or an 8.
        fits &= hue[best] <= 12 and shape[best] >= 0.74 and intensity[best] >= 0.4
    elif _is_two_coloured(smooth[strength > 0.6 * peak]):
        return UNSURE
    if (contrast[1:-1, 1:-1, 0] > 36).sum() > 3:  # Perhaps the white outline of a black pointer.
        fits &= hue[best] <= 12 and shape[best] >= 0.78
    # Among the inks that this could be, the shape must be the best.
    runner_up = shape[(hue <= hue[best] + 20) & (intensity < 1.5)].max(initial=-1)
    agreed = shape[best] >= max(shape.max() - 0.15, runner_up - 0.03)
    return str(best + 1) if fits and agreed and cost[second] - cost[best] >= _MIN_MARGIN else UNSURE


def _is_two_coloured(marks: PixelArray) -> bool:
    """A black pointer on a red 3 would otherwise mix to a maroon 5."""
    hues = marks / np.linalg.norm(marks, axis=1, keepdims=True)
    mean = hues.mean(axis=0)
    return bool(np.percentile(hues @ mean / np.linalg.norm(mean), 12) < np.cos(np.radians(22)))


def _moments(profile: PixelArray) -> tuple[float, float]:
    """The centre and the standard deviation of the ink along one axis."""
    weights, coordinates = profile / profile.sum(), np.arange(len(profile))
    centre = weights @ coordinates
    return float(centre), float(np.sqrt(weights @ (coordinates - centre) ** 2))


def _is_placed_like_a_digit(ink: PixelArray) -> bool:
    if ink.sum() < 3:
        return False
    (y, y_spread), (x, _) = _moments(ink.sum(axis=1)), _moments(ink.sum(axis=0))
    side = len(ink)
    return max(abs(y / side - 0.5), abs(x / side - 0.5)) < 0.2 and y_spread > 0.14 * side


def _normalized(ink: PixelArray) -> PixelArray:
    (y, y_spread), (x, x_spread) = _moments(ink.sum(axis=1)), _moments(ink.sum(axis=0))
    x_spread = max(x_spread, 0.5 * y_spread)  # A thin 1 is not stretched into a block.
    points = np.meshgrid(y + y_spread * _SAMPLES, x + x_spread * _SAMPLES, indexing="ij")
    shape = ndimage.gaussian_filter(ndimage.map_coordinates(ink, points, order=1), 0.7).ravel()
    shape -= shape.mean()
    unit: PixelArray = shape / (np.linalg.norm(shape) + 1e-6)
    return unit


@cache
def _templates() -> tuple[list[int], PixelArray]:
    """Each shape in a light and a bold weight, with the index of its digit."""
    digits, shapes = [], []
    blocks = (map(str.split, block.splitlines()) for block in _TEMPLATES.strip().split("\n\n"))
    for name, *rows in (shape for block in blocks for shape in zip(*block, strict=True)):
        dots = np.array([[dot == "#" for dot in row] for row in rows], np.float32)
        light = np.pad(np.kron(dots, np.ones((4, 4), np.float32)), 4)
        for drawn in (light, ndimage.maximum_filter(light, (2, 4))):
            digits.append(int(name) - 1)
            shapes.append(_normalized(ndimage.gaussian_filter(drawn, 1.2)))
    return digits, np.array(shapes)


def _correlations(ink: PixelArray) -> PixelArray:
    digits, shapes = _templates()
    best = np.full(8, -1, np.float32)
    np.maximum.at(best, digits, shapes @ _normalized(ink))
    return best
