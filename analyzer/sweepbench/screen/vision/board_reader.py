"""Finds the board in an image, whatever its skin, and reads its tiles."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from sweepbench.errors import InputError
from sweepbench.games.base import Point
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.vision import classic, google
from sweepbench.screen.vision.skin import FLAG_SYMBOL, HIDDEN_SYMBOL, MINE_SYMBOL, UNSURE, Skin
from sweepbench.screen.vision.tile_grid import TileGrid, points_in
from sweepbench.text import list_points

SKINS = (google.SKIN, classic.SKIN)
# The mines of each standard level, by width and height.
_GOOGLE_LEVELS = {(10, 8): 10, (18, 14): 40, (24, 20): 99}
_CLASSIC_LEVELS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (16, 30): 99}
_STANDARD_MINES = _GOOGLE_LEVELS | _CLASSIC_LEVELS


class BoardReading(NamedTuple):
    skin: Skin
    grid: TileGrid
    rows: tuple[str, ...]

    def points(self, symbol: str) -> list[Point]:
        return points_in(np.array([list(row) for row in self.rows]) == symbol)

    def unsure_json(self) -> list[dict[str, int]]:
        return [{"x": x, "y": y} for x, y in self.points(UNSURE)]

    def warnings(self) -> list[str]:
        """A sentence for each kind of tile that `position` takes as hidden though it may not be."""
        kinds = {UNSURE: "Could not be read with confidence", MINE_SYMBOL: "Showing a mine"}
        return [
            f"{words}, and so taken as hidden: {list_points(points)}."
            for symbol, words in kinds.items()
            if (points := self.points(symbol))
        ]

    def position(self, mines: int | None) -> Position:
        """An unsure tile counts as hidden, which can lose a clue but never invents one."""
        width, height = self.grid.columns, self.grid.rows
        if mines is None and (mines := _STANDARD_MINES.get((width, height))) is None:
            raise InputError(
                f"The board is {width}x{height}, which is no standard size. Pass --mines N, or "
                "if part of the board is cut off or covered, show all of it."
            )
        as_hidden = str.maketrans({UNSURE: HIDDEN_SYMBOL, MINE_SYMBOL: HIDDEN_SYMBOL})
        return Position(width, height, mines, tuple(row.translate(as_hidden) for row in self.rows))


def read_board(image: Image.Image) -> BoardReading | None:
    """The largest board in an RGB image."""
    found = [(skin, grid) for skin in SKINS for grid in skin.find_grids(image)]
    for skin, grid in sorted(found, key=lambda pair: -pair[1].area):
        rows = tuple(
            "".join(skin.read_tile(tile) for tile in row.astype(np.float32))
            for row in grid.cut_tiles(image)
        )
        if _is_a_game("".join(rows)):
            return BoardReading(skin, grid, rows)
    return None


def _is_a_game(symbols: str) -> bool:
    """Squared paper has a grid too, but no tile that is hidden."""
    unrevealed = sum(map(symbols.count, (HIDDEN_SYMBOL, FLAG_SYMBOL, MINE_SYMBOL)))
    return unrevealed > 0 and symbols.count(UNSURE) < len(symbols) / 2
