"""An environment's game as text, or as a picture."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from sweepbench.games.base import Match, Tile
from sweepbench.terminal.board import draw_board
from sweepbench.views import style_of
from sweepbench.views.diagram import BoardDiagram

_TILE_PIXELS, _LARGE_TILE_PIXELS = 24, 80


def as_text(match: Match) -> str:
    return f"{draw_board(BoardDiagram(match.tiles()), colour=False).plain}\n{match.status()}\n"


def as_picture(match: Match) -> NDArray[np.uint8]:
    return np.vstack([np.hstack([_tile_picture(tile) for tile in row]) for row in match.tiles()])


@cache
def _tile_picture(tile: Tile) -> NDArray[np.uint8]:
    side, colours = _LARGE_TILE_PIXELS if tile.large else _TILE_PIXELS, style_of(tile).colours
    picture = Image.new("RGB", (side, side))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((1, 1, side - 1, side - 1), colours.background)
    font = ImageFont.load_default(side * (0.27 if tile.large else 0.75))
    pen.text((side / 2, side / 2), tile.text, colours.text, font, anchor="mm")
    return np.asarray(picture)


RENDERERS: dict[str, Callable[[Match], Any]] = {"ansi": as_text, "rgb_array": as_picture}
