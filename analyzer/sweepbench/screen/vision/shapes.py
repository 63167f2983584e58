"""Compares a mark with the shapes of the digits, whatever its size, weight and typeface."""

import importlib.util
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from sweepbench.screen.vision.tile_grid import PixelArray

_DOTTED_DIGITS = """
1     1     1     2     2     3     3     3     4     4     4
..#.. ..##. ..#.. .###. ####. .###. ####. ##### ...#. .#.#. #...#
.##.. .###. .##.. #...# #..## #...# ....# ....# ..##. .#.#. #...#
..#.. ...#. ###.. ....# ....# ....# ....# ...#. .#.#. #..#. #...#
..#.. ...#. ..#.. ...#. ..##. ..##. .###. ..##. #..#. ##### #####
..#.. ...#. ..#.. ..#.. ##... ....# ....# ....# ##### ...#. ....#
..#.. ...#. ..#.. .#... #.... #...# ....# #...# ...#. ...#. ....#
##### ...#. ##### ##### ##### .###. ####. .###. ...#. ...#. ....#

2     5     5     5     6     6     6     7     8     8
##### ##### ##### ##### ...#. ..##. .###. ##### .###. .###.
....# #.... #.... #.... ..#.. .#... #.... ....# #...# #...#
....# ####. #.... #.... .#... #.... #.... ...#. #...# #...#
##### ....# ####. ##### ####. ####. ####. ...#. .###. .###.
#.... ....# ....# ....# #...# #...# #...# ..#.. #...# #...#
#.... #...# ....# ....# #...# #...# #...# ..#.. #...# ##.##
##### .###. ####. ####. .###. .###. .###. .#... .###. .###.
"""
_FONTS = ("DejaVuSans-Bold", "DejaVuSans", "DejaVuSerif-Bold", "STIXGeneralBol", "cmss10")
_OTHER_MARKS = "?O●■▲◆X+()"  # What is no digit, though it may be nearer to one than to the rest.
_BLURS = (1, 2.2, 3.4)  # for a mark that is 28 pixels tall
_SAMPLES = np.linspace(-2, 2, 14)  # Where a shape is sampled, in its own standard deviations.


def correlations(mark: PixelArray) -> PixelArray:
    """How like each of 1 to 8 a mark is, and last, how like anything else. 1 is the most."""
    kinds, shapes = _templates()
    best = np.full(9, -1, np.float32)
    np.maximum.at(best, kinds, shapes @ _normalized(mark))
    return best


def may_be_a_digit(ink: PixelArray) -> bool:
    """`ink` is how much darker each pixel is than the background. A pointer is lighter too."""
    if (ink > 25).mean() < 0.06 or (ink < -25).mean() > 0.05:
        return False
    if not is_placed_like_a_digit(mark := without_haze(ink)):
        return False
    *digits, other = correlations(mark)
    return bool(max(digits) > max(other, 0.75))


def without_haze(ink: PixelArray) -> PixelArray:
    """The mark alone, without the faint ink that blur and noise spread around it."""
    return np.clip(ink / max(float(np.percentile(ink, 96)), 1) - 0.25, 0, 0.75)


def is_placed_like_a_digit(mark: PixelArray) -> bool:
    if mark.sum() < 3:
        return False
    (y, y_spread), (x, _) = _moments(mark.sum(axis=1)), _moments(mark.sum(axis=0))
    side = len(mark)
    return max(abs(y / side - 0.5), abs(x / side - 0.5)) < 0.2 and y_spread > 0.115 * side


def _moments(profile: PixelArray) -> tuple[float, float]:
    """The centre and the standard deviation of the ink along one axis."""
    weights, coordinates = profile / profile.sum(), np.arange(len(profile))
    centre = weights @ coordinates
    return float(centre), float(np.sqrt(weights @ (coordinates - centre) ** 2))


def _normalized(mark: PixelArray) -> PixelArray:
    (y, y_spread), (x, x_spread) = _moments(mark.sum(axis=1)), _moments(mark.sum(axis=0))
    x_spread = max(x_spread, 0.5 * y_spread)  # A thin 1 is not stretched into a block.
    points = np.meshgrid(y + y_spread * _SAMPLES, x + x_spread * _SAMPLES, indexing="ij")
    shape = ndimage.gaussian_filter(ndimage.map_coordinates(mark, points, order=1), 0.7).ravel()
    shape -= shape.mean()
    unit: PixelArray = shape / (np.linalg.norm(shape) + 1e-6)
    return unit


@cache
def _templates() -> tuple[list[int], PixelArray]:
    """Each shape from sharp to blurred, with its place in `correlations`."""
    kinds, shapes = [], []
    for name, drawn in (*_dotted(), *_typeset()):
        for blur in _BLURS:
            kinds.append(int(name) - 1 if name.isdigit() else 8)
            shapes.append(_normalized(without_haze(ndimage.gaussian_filter(drawn, blur))))
    return kinds, np.array(shapes)


def _dotted() -> Iterator[tuple[str, PixelArray]]:
    """In a light and a bold weight."""
    blocks = (map(str.split, block.splitlines()) for block in _DOTTED_DIGITS.strip().split("\n\n"))
    for name, *rows in (shape for block in blocks for shape in zip(*block, strict=True)):
        dots = np.array([[dot == "#" for dot in row] for row in rows], np.float32)
        light = np.pad(np.kron(dots, np.full((4, 4), 255, np.float32)), 6)
        yield name, light
        yield name, ndimage.maximum_filter(light, (3, 4))


def _typeset() -> Iterator[tuple[str, PixelArray]]:
    """The fonts come with Pillow and with matplotlib, which is slow to import."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    folder = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf"
    fonts = [ImageFont.truetype(folder / f"{name}.ttf", 38) for name in _FONTS]
    for font in (*fonts, ImageFont.load_default(38)):
        for character in "12345678" + (_OTHER_MARKS if font is fonts[0] else ""):
            image = Image.new("L", (40, 44))
            ImageDraw.Draw(image).text((20, 22), character, 255, font, "mm")
            yield character, np.asarray(image, np.float32)
