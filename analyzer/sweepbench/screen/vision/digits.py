"""Reads the digit on an open tile from two witnesses: its colour and its shape.

Blur and JPEG smear ink over the ground but keep its sum, so the direction from the ground's colour
to the mean colour of the mark survives them. That cannot part some pairs, such as black from grey,
and takes a pointer for a digit. The shape, which is compared loosely enough to suit any typeface,
settles those. A digit is given only if both agree and no other comes close.
"""

from functools import cache

import numpy as np
from scipy import ndimage

from sweepbench.screen.vision.grid import UNSURE, Pixels

_SHAPES = """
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
_STEPS = np.linspace(-2, 2, 14)  # Where a shape is sampled, in its own standard deviations.

_BLANK, _FAINTEST = 10, 15  # The strength of a mark: below one it is noise, above the other ink.
_WORST_HUE, _WORST_SHAPE = 22.0, 0.66  # degrees, and correlation
_CLEAR_LEAD = 0.6


def read_digit(face: Pixels, ground: Pixels, inks: Pixels) -> str:
    """`face` is the inside of an open tile, and `inks` has the colours of 1 to 8."""
    change = (face - ground) @ _TO_YCC
    smooth = ndimage.uniform_filter(change, (3, 3, 1))
    strength = np.linalg.norm(smooth, axis=2)
    peak = float(np.percentile(strength[2:-2, 2:-2], 96))
    if peak < _FAINTEST:
        return "0" if peak < _BLANK else UNSURE
    glare = smooth[..., 0] > 22  # No ink is brighter than its ground, but a pointer is.
    marked = ndimage.binary_dilation((strength > 0.4 * peak) & ~glare) & ~glare
    if glare.mean() > 0.1 or not marked.any():
        return UNSURE
    colour = change[marked].mean(axis=0)
    colour /= np.linalg.norm(colour) + 1e-6
    ink = change @ colour
    ink = np.clip(ink / max(float(np.percentile(ink, 96)), 1) - 0.25, 0, 0.75)
    if not _is_placed_like_a_digit(ink):
        return UNSURE

    wanted = (inks - ground) @ _TO_YCC
    full = np.linalg.norm(wanted, axis=1) + 1e-6
    hue = np.degrees(np.arccos(np.clip(wanted @ colour / full, -1, 1)))
    shape = _likeness(ink)
    depth = peak / full  # Blur thins ink, but nothing deepens it.
    cost = hue / 8 + (1 - shape) * 8 + np.maximum(depth - 1.15, 0) * 5
    cost += np.maximum(0.4 - depth, 0) * 10
    best, second = np.argsort(cost)[:2]
    fits = hue[best] <= _WORST_HUE and shape[best] >= _WORST_SHAPE
    if best >= 6:  # A shadow is as grey as a 7 or an 8.
        fits &= hue[best] <= 12 and shape[best] >= 0.74 and depth[best] >= 0.4
    elif _is_two_coloured(smooth[strength > 0.6 * peak]):
        return UNSURE
    if (change[1:-1, 1:-1, 0] > 36).sum() > 3:  # Perhaps the white outline of a black pointer.
        fits &= hue[best] <= 12 and shape[best] >= 0.78
    # Among the inks that this could be, the shape must be the best.
    rival = shape[(hue <= hue[best] + 20) & (depth < 1.5)].max(initial=-1)
    agreed = shape[best] >= max(shape.max() - 0.15, rival - 0.03)
    return str(best + 1) if fits and agreed and cost[second] - cost[best] >= _CLEAR_LEAD else UNSURE


def _is_two_coloured(marks: Pixels) -> bool:
    """A black pointer on a red 3 would otherwise mix to a maroon 5."""
    hues = marks / np.linalg.norm(marks, axis=1, keepdims=True)
    usual = hues.mean(axis=0)
    return bool(np.percentile(hues @ usual / np.linalg.norm(usual), 12) < np.cos(np.radians(22)))


def _moments(ink: Pixels) -> tuple[float, float, float, float]:
    """The centre and the spread, down and then across."""
    found = []
    for line in (ink.sum(axis=1), ink.sum(axis=0)):
        weights, places = line / line.sum(), np.arange(len(line))
        centre = weights @ places
        found += [float(centre), float(np.sqrt(weights @ (places - centre) ** 2))]
    return found[0], found[1], found[2], found[3]


def _is_placed_like_a_digit(ink: Pixels) -> bool:
    if ink.sum() < 3:
        return False
    y, tall, x, _ = _moments(ink)
    side = len(ink)
    return max(abs(y / side - 0.5), abs(x / side - 0.5)) < 0.2 and tall > 0.14 * side


def _normal_form(ink: Pixels) -> Pixels:
    y, tall, x, wide = _moments(ink)
    # A thin 1 is not stretched into a block.
    places = np.meshgrid(y + tall * _STEPS, x + max(wide, 0.5 * tall) * _STEPS, indexing="ij")
    form = ndimage.gaussian_filter(ndimage.map_coordinates(ink, places, order=1), 0.7).ravel()
    form -= form.mean()
    unit: Pixels = form / (np.linalg.norm(form) + 1e-6)
    return unit


@cache
def _models() -> tuple[list[int], Pixels]:
    """Each shape in a light and a bold weight, with the index of its digit."""
    digits, forms = [], []
    blocks = (map(str.split, block.splitlines()) for block in _SHAPES.strip().split("\n\n"))
    for name, *rows in (shape for block in blocks for shape in zip(*block, strict=True)):
        dots = np.array([[dot == "#" for dot in row] for row in rows], np.float32)
        light = np.pad(np.kron(dots, np.ones((4, 4), np.float32)), 4)
        for drawn in (light, ndimage.maximum_filter(light, (2, 4))):
            digits.append(int(name) - 1)
            forms.append(_normal_form(ndimage.gaussian_filter(drawn, 1.2)))
    return digits, np.array(forms)


def _likeness(ink: Pixels) -> Pixels:
    digits, forms = _models()
    best = np.full(8, -1, np.float32)
    np.maximum.at(best, digits, forms @ _normal_form(ink))
    return best
