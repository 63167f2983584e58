"""Draws a board from a seed, damages the picture, and judges what the reader makes of it.

    PYTHONPATH=tests python -m support.screen_damage FIRST_SEED COUNT [FONT.ttf ...]

counts the verdicts for many more seeds than the tests have time for.
"""

import random
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from support import screen_pictures as pictures
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.best_move import analyze
from sweepbench.screen.vision.board_reader import read_board

_FONT_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
# The reader has no template from any of these.
FONTS = [
    str(_FONT_FOLDER / f"{name}.ttf")
    for name in ("DejaVuSansMono", "DejaVuSerif", "STIXGeneral", "cmb10", "cmtt10")
]
_GOOGLE_SIZES = [(10, 8, 10), (10, 8, 20), (10, 8, 40)]
LEFT, TOP = 70, 110
_COLOURS = ("red", "blue", "green", "black", "white", "orange", "yellow", "magenta", "grey")


class Scene(NamedTuple):
    image: Image.Image
    rows: tuple[str, ...]
    mines: int
    tile: int

    def anywhere(self, rng):
        width, height = self.tile * len(self.rows[0]), self.tile * len(self.rows)
        return LEFT + rng.randrange(width), TOP + rng.randrange(height)

    def any_tile(self, rng):
        left = LEFT + self.tile * rng.randrange(len(self.rows[0]))
        top = TOP + self.tile * rng.randrange(len(self.rows))
        return left, top, left + self.tile - 1, top + self.tile - 1


def draw_scene(rng, skin, fonts):
    sizes = [(9, 9, 10), (10, 8, 10), (12, 9, 24), (12, 9, 40)]
    width, height, mines = rng.choice(sizes if skin is pictures.classic else _GOOGLE_SIZES)
    deal = pictures.sample_rows if mines == 40 else pictures.played_rows
    rows = deal(width, height, mines, rng.random())
    if skin is pictures.google:
        board = skin(rows, tile := rng.randint(20, 36))
    else:
        board = skin(
            rows,
            tile := rng.choice([16, 16, rng.randint(16, 32)]),
            font=rng.choice([pictures.BLOCKY, rng.choice([None, *fonts])]),
            size=rng.randint(32, 42),
            face=rng.choice(["#c0c0c0", "#b9b9b9", "#c6c6c6", "#d4d0c8"]),
            bevel=rng.choice([4, 6, 6]),
        )
    return Scene(pictures.on_page(board, skin, at=(LEFT, TOP)), rows, mines, tile)


def none(scene, rng):
    return scene.image


def crop(scene, rng):
    box, side = [0, 0, *scene.image.size], rng.randrange(4)
    box[side] = scene.anywhere(rng)[side % 2]
    return scene.image.crop(box)


def window(scene, rng):
    """Another window hides one side of the board, or a corner."""
    image, box = scene.image.copy(), [0, 0, *scene.image.size]
    for side in (
        {rng.randrange(4), rng.choice([0, 2])} if rng.random() < 0.4 else [rng.randrange(4)]
    ):
        box[side] = scene.anywhere(rng)[side % 2]
    box[::2], box[1::2] = sorted(box[::2]), sorted(box[1::2])
    ImageDraw.Draw(image).rectangle(box, rng.choice(["white", "#c0c0c0", "#202020"]), "grey")
    return image


def recolour(scene, rng):
    """A wash of colour, a night light, dimming or another gamma, over the whole picture."""
    image = scene.image
    wash = Image.new("RGB", image.size, rng.choice(_COLOURS))
    light = Image.new("RGB", image.size, (255, rng.randint(200, 255), rng.randint(150, 255)))
    gain, gamma = rng.uniform(0.55, 1.1), rng.uniform(0.7, 1.4)
    return rng.choice(
        [
            Image.blend(image, wash, rng.uniform(0.1, 0.4)),
            ImageChops.multiply(image, light),
            image.point(lambda level: level * gain),
            image.point(lambda level: 255 * (level / 255) ** gamma),
        ]
    )


def tint(scene, rng):
    """Single tiles are tinted, as by a solver that shows its hints."""
    image = scene.image.copy()
    pen = ImageDraw.Draw(image, "RGBA")
    colours = [(*rng.choices([0, 160, 255], k=3), rng.randint(50, 130)) for _ in range(2)]
    for box in sorted({scene.any_tile(rng) for _ in range(rng.randint(1, 30))}):
        pen.rectangle(box, rng.choice(colours))
    return image


def other_inks(scene, rng):
    """The classic tiles, with digits in colours that are not theirs."""
    inks = rng.choice([["black"] * 8, pictures.GOOGLE_INKS, rng.sample(pictures.CLASSIC_INKS, 8)])
    board = pictures.classic(scene.rows, scene.tile, rng.choice([pictures.BLOCKY, None]), inks=inks)
    return pictures.on_page(board, pictures.classic, at=(LEFT, TOP))


def other_skin(scene, rng):
    """Tiles of any greys, with or without a bevel, a gap and a grid line."""
    side, gap = scene.tile, rng.choice([0, 0, 1, 2])
    size = (side * len(scene.rows[0]), side * len(scene.rows))
    board = Image.new("RGB", size, rng.choice(["white", "grey", "black"]))
    pen = ImageDraw.Draw(board)
    hidden, revealed = (
        ((rng.randint(110, 245),) * 3, rng.choice(bevels))
        for bevels in ([0, 1, 2, 3], [0, 0, 0, 1])
    )
    for y, row in enumerate(scene.rows):
        for x, symbol in enumerate(row):
            face, bevel = hidden if symbol in "HF" else revealed
            left, top = x * side + gap, y * side + gap
            right, bottom = (x + 1) * side - 1, (y + 1) * side - 1
            pen.rectangle((left, top, right, bottom), "#707070")
            pen.polygon([(left, top), (right, top), (left, bottom)], "white")
            pen.rectangle((left + bevel, top + bevel, right - bevel, bottom - bevel), face)
            if symbol not in "H0":
                ink = "red" if symbol == "F" else pictures.CLASSIC_INKS[int(symbol) - 1]
                centre = ((left + right) / 2, (top + bottom) / 2)
                pen.text(centre, symbol, ink, anchor="mm", font_size=side * 0.75)
    return pictures.on_page(board, pictures.classic, at=(LEFT, TOP))


def dither(scene, rng):
    image, kind = scene.image, rng.randrange(3)
    if kind == 0:
        return image.convert("P").convert("RGB")  # The 216 web colours.
    if kind == 1:
        palette = image.quantize(rng.choice([32, 64, 128]), Image.Quantize.FASTOCTREE)
        return image.quantize(palette=palette).convert("RGB")
    bayer = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
    y, x = np.indices(image.size[::-1]) % 4
    step = 255 / np.array([7, 7, 3])  # The 256 colours that video converters fall back on.
    levels = np.floor(np.asarray(image) / step + bayer[y, x, None])
    return Image.fromarray((levels * step).round().astype(np.uint8))


def jpeg(scene, rng):
    return pictures.as_jpeg(scene.image, rng.randint(30, 90))


def _resized(scene, rng, tile):
    size = [round(side * tile / scene.tile) for side in scene.image.size]
    return scene.image.resize(size, rng.choice(list(Image.Resampling)))


def scale(scene, rng):
    return _resized(scene, rng, rng.uniform(12, 40))


def shrink(scene, rng):
    image = _resized(scene, rng, rng.uniform(8, 12))
    return pictures.as_jpeg(image, rng.randint(70, 95)) if rng.random() < 0.3 else image


def blur(scene, rng):
    return scene.image.filter(ImageFilter.GaussianBlur(scene.tile * rng.uniform(0.02, 0.07)))


def pointer(scene, rng):
    colours, zoom = rng.sample(["white", "black"], 2), rng.choice([1, 1, 1.5, 2])
    image = pictures.with_pointer(scene.image, *scene.anywhere(rng), *colours, zoom)
    return pictures.as_jpeg(image, rng.randint(60, 95)) if rng.random() < 0.5 else image


def drawing(scene, rng):
    """A ring, a line, a box, a dot or a word."""
    image = scene.image.copy()
    pen, colour, width = ImageDraw.Draw(image), rng.choice(_COLOURS), rng.randint(1, 5)
    (x, y), radius = scene.anywhere(rng), scene.tile * rng.uniform(0.4, 2.5)
    box = rng.choice([(x - radius, y - radius, x + radius, y + radius), scene.any_tile(rng)])
    match rng.randrange(6):
        case 0 | 1:
            pen.ellipse(box, None, colour, width)
        case 2:
            pen.line((x, y, *scene.anywhere(rng)), colour, width)
        case 3:
            pen.rectangle(box, rng.choice([None, colour]), colour, width)
        case 4:
            pen.circle((x, y), scene.tile * rng.uniform(0.15, 0.6), colour)
        case 5:
            pen.text((x, y), "Safe?", colour, font_size=scene.tile * rng.uniform(0.6, 1.5))
    return image


_ANY_SKIN = [
    none,
    recolour,
    tint,
    dither,
    jpeg,
    scale,
    shrink,
    blur,
    pointer,
    drawing,
    crop,
    window,
]
DAMAGES = {pictures.classic: [*_ANY_SKIN, other_inks, other_skin], pictures.google: _ANY_SKIN}
VERDICTS = ("right", "doubt named", "refused", "flag missed", "wrong")


def damaged(damage, skin, seed, fonts=FONTS):
    rng = random.Random(f"{damage.__name__} {seed}")
    scene = draw_scene(rng, skin, fonts)
    return scene._replace(image=damage(scene, rng))


def verdict(scene):
    """One of `VERDICTS`. A flag that is missed is wrong too, but changes no odds."""
    if (reading := read_board(scene.image)) is None:
        return "refused"
    try:
        analyze(reading.position(scene.mines))
    except InputError:
        return "refused"
    if (reading.grid.columns, reading.grid.rows) != (len(scene.rows[0]), len(scene.rows)):
        return "doubt named" if reading.extent == "unsure" else "wrong"
    pairs = zip("".join(reading.rows), "".join(scene.rows), strict=True)
    if errors := {seen + true for seen, true in pairs if seen not in (true, "?", "*")}:
        return "flag missed" if errors == {"HF"} else "wrong"
    return "doubt named" if reading.warnings() else "right"


if __name__ == "__main__":
    first, count, fonts = int(sys.argv[1]), int(sys.argv[2]), [*FONTS, *sys.argv[3:]]
    print("skin", "damage", *VERDICTS, sep=" | ")
    for skin, damages in DAMAGES.items():
        for damage in damages:
            seeds = range(first, first + count)
            found = {seed: verdict(damaged(damage, skin, seed, fonts)) for seed in seeds}
            counts, wrong = Counter(found.values()), [s for s in seeds if found[s] == "wrong"]
            row = [counts[name] for name in VERDICTS]
            print(skin.__name__, damage.__name__, *row, *wrong and [wrong], sep=" | ", flush=True)
