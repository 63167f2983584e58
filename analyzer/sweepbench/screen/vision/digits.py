"""Reads the digit on a revealed tile, by its colour and by its shape.

Blur and JPEG smear ink over the background but keep its sum, and a tint weakens ink and background
alike. So the direction from the background's colour to the mark's mean colour survives them all.
That cannot tell black from grey, and takes a pointer for a digit. The shape settles those. A digit
is given only if both agree and no other comes close.
"""

import numpy as np
from scipy import ndimage

from sweepbench.screen.vision import shapes
from sweepbench.screen.vision.skin import UNSURE
from sweepbench.screen.vision.tile_grid import PixelArray

INSIDE = slice(3, -2)  # A tile without its edges.
# JPEG and video keep brightness better than hue, so it weighs more.
_TO_YCC = np.array(
    [[0.299, 0.587, 0.114], [-0.135, -0.265, 0.4], [0.4, -0.335, -0.065]], np.float32
).T
_MAX_NOISE, _MIN_INK = 13, 16  # The strength of a mark.


def read_digit(tile: PixelArray, background: PixelArray, inks: PixelArray) -> str:
    """`inks` has each digit's colour less its background."""
    whole = (tile - background) @ _TO_YCC
    contrast = whole[INSIDE, INSIDE]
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
    mark = shapes.without_haze(contrast @ colour)
    if not shapes.is_placed_like_a_digit(mark) or _crosses_an_edge(whole @ colour, peak):
        return UNSURE

    expected = inks @ _TO_YCC
    full = np.linalg.norm(expected, axis=1)
    hue = np.degrees(np.arccos(np.clip(expected @ colour / full, -1, 1)))
    *_, other = likeness = shapes.correlations(mark)
    shape = likeness[:8]
    # Blur thins ink, but nothing makes it stronger.
    cost = hue / 12 + 2.5 * np.log(1.04 - shape) + np.maximum(peak / full - 1.25, 0) * 5
    best, second = np.argsort(cost)[:2]
    # A shadow is as grey as a 7 or an 8, and a black pointer has a white outline.
    is_suspect = best >= 6 or (contrast[1:-1, 1:-1, 0] > 36).sum() > 3
    max_hue, min_shape, min_margin = (12, 0.84, 1.5) if is_suspect else (28, 0.78, 0.5)
    slack = 0.08 if hue[best] <= 15 else 0.02  # Either the colour or the shape must be clear.
    fits = hue[best] <= max_hue and shape[best] >= max(min_shape, shape.max() - slack)
    fits &= shape[best] >= other + (0.02 if is_suspect else -0.02)
    if best < 6 and _is_two_coloured(smooth[strength > 0.6 * peak]):
        return UNSURE
    return str(best + 1) if fits and cost[second] - cost[best] >= min_margin else UNSURE


def _crosses_an_edge(ink: PixelArray, peak: float) -> bool:
    """A digit stays on its tile, and a line that is drawn over the board does not."""
    lines = np.array([side[[0, 2], 5:-5] for side in (ink, ink[::-1], ink.T, ink.T[::-1])])
    return bool(np.ptp(lines, axis=2).min(axis=1).max() > max(0.6 * peak, 35))


def _is_two_coloured(marks: PixelArray) -> bool:
    """A black pointer on a red 3 would otherwise mix to a maroon 5."""
    hues = marks / np.linalg.norm(marks, axis=1, keepdims=True)
    mean = hues.mean(axis=0)
    return bool(np.percentile(hues @ mean / np.linalg.norm(mean), 12) < np.cos(np.radians(22)))
