"""Draws boards in both skins, for the reader to read."""

import io
import random
from functools import cache

from PIL import Image, ImageDraw, ImageFont

GOOGLE_INKS = "#1976d2 #388e3c #d32f2f #7b1fa2 #ff8f00 #0097a7 #424242 #9e9e9e".split()  # noqa: SIM905
CLASSIC_INKS = "#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080".split()  # noqa: SIM905
GRASS, DIRT = ("#aad751", "#a2d149"), ("#e5c29f", "#d7b899")
HIGHLIGHTED_GRASS, HIGHLIGHTED_DIRT = "#bfe17d", "#ecd1b7"
DRAWN_SIZE = 48  # Tiles are drawn at this size, then shrunk.
BLOCKY = "blocky"  # A font of square dots, as old games have.
_BLOCKY_DIGITS = """
....##.... .########. #########. ..###.###. ########## .########. ########## .########.
...###.... ########## ########## ..###.###. ########## #########. ########## ##########
..####.... ###....### .......### .###..###. ###....... ###....... .......### ###....###
.#####.... .......### .......### .###..###. ###....... ###....... .......### ###....###
...###.... .....####. ...######. ########## #########. #########. ......###. .########.
...###.... ...#####.. ...######. ########## ########## ########## ......###. .########.
...###.... .#####.... .......### ......###. .......### ###....### .....###.. ###....###
...###.... ####...... .......### ......###. .......### ###....### .....###.. ###....###
.#######.. ########## ########## ......###. ########## ########## ....###... ##########
.#######.. ########## #########. ......###. #########. .########. ....###... .########.
"""


def sample_rows(width, height, mines, seed=0):
    """A possible position that shows every number: mines ring the tiles of the second row."""
    rng = random.Random(seed)
    ring = [(-1, -1), (0, -1), (1, -1), (-1, 0), (-1, 1), (0, 1), (1, 0), (1, 1)]
    mined, reserved = set(), set()
    for number in range(8, 0, -1):
        y, x = divmod(8 - number, width // 3)
        centre = (3 * x + 1, 3 * y + 1)
        block = [(centre[0] + dx, centre[1] + dy) for dx, dy in ring]
        if len(mined) + number <= mines and centre[1] + 1 < height:
            mined |= set(block[:number])
            reserved |= {centre, *block}
    free = [(x, y) for y in range(height) for x in range(width) if (x, y) not in reserved]
    mined |= set(rng.sample(free, mines - len(mined)))

    def symbol(x, y):
        if (x, y) in mined:
            return rng.choice("HF")
        if (x, y) not in reserved and rng.random() < 0.25:
            return "H"
        return str(sum((x + dx, y + dy) in mined for dx, dy in ring))

    return tuple("".join(symbol(x, y) for x in range(width)) for y in range(height))


def played_rows(width, height, mines, seed=0):
    """A position from a game, in which every empty tile has opened its neighbours."""
    rng = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    mined, shown = set(rng.sample(cells, mines)), {}
    safe = [cell for cell in cells if cell not in mined]
    waiting = rng.sample(safe, round(len(safe) * rng.uniform(0.1, 0.7)))
    while waiting:
        x, y = cell = waiting.pop()
        if cell not in shown and 0 <= x < width and 0 <= y < height:
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            shown[cell] = str(len(mined.intersection(around)))
            waiting += around if shown[cell] == "0" else []
    shown |= {cell: "F" for cell in sorted(mined) if rng.random() < 0.4}
    return tuple("".join(shown.get((x, y), "H") for x in range(width)) for y in range(height))


def _digit(pen, symbol, x, y, inks, font, size, bold):
    if symbol not in "12345678":
        return
    ink = inks[int(symbol) - 1]
    if font == BLOCKY:
        dots = [line.split()[int(symbol) - 1] for line in _BLOCKY_DIGITS.strip().splitlines()]
        for column, row, dot in _tiles(dots):
            left, top = x + 8 + 3 * column, y + 8 + 3 * row
            if dot == "#":
                pen.rectangle((left, top, left + 2, top + 2), ink)
        return
    typeface = _typeface(font, size)
    left, top, right, bottom = typeface.getbbox(symbol)
    at = (x + (DRAWN_SIZE - left - right) / 2, y + (DRAWN_SIZE - top - bottom) / 2)
    pen.text(at, symbol, ink, typeface, stroke_width=0 if font else bold)


@cache
def _typeface(font, size):
    return ImageFont.truetype(font, size) if font else ImageFont.load_default(size)


def _tiles(rows):
    return [(x, y, symbol) for y, row in enumerate(rows) for x, symbol in enumerate(row)]


def _shrunk(image, tile):
    size = (round(image.width * tile / DRAWN_SIZE), round(image.height * tile / DRAWN_SIZE))
    return image.resize(
        size, Image.Resampling.BOX if tile < DRAWN_SIZE else Image.Resampling.BICUBIC
    )


def google(rows, tile=30, font=None, highlighted=()):
    image = Image.new("RGB", (len(rows[0]) * DRAWN_SIZE, len(rows) * DRAWN_SIZE))
    pen = ImageDraw.Draw(image)
    unrevealed = [
        (x * DRAWN_SIZE, y * DRAWN_SIZE) for x, y, symbol in _tiles(rows) if symbol in "HF"
    ]

    def fill_tile(x, y, colour):
        pen.rectangle(
            (x * DRAWN_SIZE, y * DRAWN_SIZE, (x + 1) * DRAWN_SIZE - 1, (y + 1) * DRAWN_SIZE - 1),
            colour,
        )

    for x, y, symbol in _tiles(rows):
        fill_tile(x, y, HIGHLIGHTED_DIRT if (x, y) in highlighted else DIRT[(x + y) % 2])
        _digit(pen, symbol, x * DRAWN_SIZE, y * DRAWN_SIZE, GOOGLE_INKS, font, 38, 1)
    for left, top in unrevealed:
        pen.rectangle((left - 4, top - 4, left + DRAWN_SIZE + 3, top + DRAWN_SIZE + 3), "#87af3a")
    for x, y, symbol in _tiles(rows):
        left, top = x * DRAWN_SIZE, y * DRAWN_SIZE
        if symbol in "HF":
            fill_tile(x, y, HIGHLIGHTED_GRASS if (x, y) in highlighted else GRASS[(x + y) % 2])
        if symbol == "F":
            pen.rectangle((left + 12, top + 8, left + 16, top + 40), "#e63307")
            pen.polygon(
                [(left + 16, top + 8), (left + 39, top + 16), (left + 16, top + 26)], "#f23607"
            )
        if symbol == "*":
            fill_tile(x, y, "#db3236")
            pen.ellipse((left + 12, top + 12, left + 36, top + 36), "#8e2123")
    return _shrunk(image, tile)


def classic(rows, tile=16, font=None, size=40, face="#c0c0c0", bevel=6, inks=CLASSIC_INKS):
    image = Image.new("RGB", (len(rows[0]) * DRAWN_SIZE, len(rows) * DRAWN_SIZE), face)
    pen = ImageDraw.Draw(image)
    for x, y, symbol in _tiles(rows):
        left, top = x * DRAWN_SIZE, y * DRAWN_SIZE
        right, bottom = left + DRAWN_SIZE - 1, top + DRAWN_SIZE - 1
        pen.rectangle((left, top, right, bottom), "#808080")
        if symbol in "HF":
            pen.polygon([(left, top), (right, top), (left, bottom)], "white")
            pen.rectangle((left + bevel, top + bevel, right - bevel, bottom - bevel), face)
        else:
            pen.rectangle((left + 3, top + 3, right, bottom), "red" if symbol == "*" else face)
            _digit(pen, symbol, left + 1, top + 1, inks, font, size, 2)
        if symbol == "F":
            pen.polygon([(left + 26, top + 9), (left + 26, top + 24), (left + 11, top + 16)], "red")
            pen.rectangle((left + 24, top + 24, left + 26, top + 33), "black")
            pen.rectangle((left + 12, top + 32, left + 35, top + 38), "black")
        if symbol == "*":
            pen.ellipse((left + 10, top + 10, left + 40, top + 40), "black")
            pen.rectangle((left + 18, top + 18, left + 23, top + 23), "white")
    return _shrunk(image, tile)


def on_page(board, skin, size=None, at=(70, 110)):
    """The board in its frame, among lines of text and boxes."""
    size = size or (board.width + at[0] + 130, board.height + at[1] + 60)
    page = Image.new("RGB", size, "#f1f3f4")
    pen = ImageDraw.Draw(page)
    for y in range(4, size[1], 19):
        pen.text((5, y), "Hello, 1 field of 8 tiles: THE END. " * (size[0] // 150), "#333333")
    for x in range(10, size[0], 97):
        pen.rectangle((x, 8, x + 80, 30), "#dddddd", "#888888")
    left, top, right, bottom = *at, at[0] + board.width - 1, at[1] + board.height - 1
    if skin is google:
        pen.rectangle((left, top - 60, right, top), "#4a752c")
    else:
        pen.rectangle((left - 12, top - 55, right + 12, bottom + 12), "#c0c0c0", "#808080")
        pen.rectangle((left - 3, top - 3, right + 3, bottom + 3), "white")
        pen.rectangle((left - 3, top - 3, right, bottom), "#808080")
    page.paste(board, at)
    return page


def with_pointer(image, x, y, fill="white", outline="black", zoom=1):
    image = image.copy()
    arrow = [(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 11), (11, 11)]
    points = [(x + zoom * dx, y + zoom * dy) for dx, dy in arrow]
    ImageDraw.Draw(image).polygon(points, fill, outline, round(zoom))
    return image


def scaled(image, by):
    size = (round(image.width * by), round(image.height * by))
    return image.resize(size, Image.Resampling.LANCZOS)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def as_jpeg(image, quality):
    return Image.open(io.BytesIO(encoded(image, "JPEG", quality=quality)))
