"""Finds the board in an image, whatever its skin, and reads its tiles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from sweepbench.errors import InputError
from sweepbench.games.base import Point
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.vision import classic, classic_frame, google
from sweepbench.screen.vision.images import is_dithered, undithered
from sweepbench.screen.vision.skin import (
    FLAG_SYMBOL,
    HIDDEN_SYMBOL,
    MINE_SYMBOL,
    UNSURE,
    Extent,
    Skin,
)
from sweepbench.screen.vision.tile_grid import SQUARE_3X3, Mask, TileGrid, border_means, points_in
from sweepbench.text import list_points

SKINS = (google.SKIN, classic.SKIN)
WRITE_IT_AS_TEXT = "write the position as text (see `sweepbench analyze --help`)"

_STANDARD_MINES = google.LEVELS | classic_frame.LEVELS
_FEW_TILES = 8  # As many as a pointer can touch.


class BoardReading(NamedTuple):
    skin: Skin
    grid: TileGrid
    rows: tuple[str, ...]
    extent: Extent = "whole"

    @property
    def symbols(self) -> NDArray[np.str_]:
        return np.array([list(row) for row in self.rows])

    def points(self, symbol: str) -> list[Point]:
        return points_in(self.symbols == symbol)

    def unsure_json(self) -> list[dict[str, int]]:
        return [{"x": x, "y": y} for x, y in self.points(UNSURE)]

    def warnings(self) -> list[str]:
        """A sentence for each way in which `position` may differ from the game."""
        kinds = {
            UNSURE: "Could not be read with confidence",
            MINE_SYMBOL: "Showing a mine, and so taken as hidden",
        }
        warnings = [
            f"{words}: {list_points(points)}."
            for symbol, words in kinds.items()
            if (points := self.points(symbol))
        ]
        if self.extent == "unsure":
            warnings.append(
                f"The board was read as {self.grid.columns}x{self.grid.rows}, but part of it may "
                "be cut off or covered. If so, the odds are wrong: show all of it, with its frame."
            )
        return warnings

    def position(self, mines: int | None) -> Position:
        """An unsure tile counts as hidden, which can lose a clue but never invents one."""
        self.require_little_doubt()
        width, height = self.grid.columns, self.grid.rows
        if mines is None and (mines := _STANDARD_MINES.get((width, height))) is None:
            raise InputError(
                f"The board is {width}x{height}, which is no standard size. Pass --mines N, or "
                "if part of the board is cut off or covered, show all of it."
            )
        as_hidden = str.maketrans({UNSURE: HIDDEN_SYMBOL, MINE_SYMBOL: HIDDEN_SYMBOL})
        return Position(width, height, mines, tuple(row.translate(as_hidden) for row in self.rows))

    def require_little_doubt(self) -> None:
        """Where many tiles cannot be read, those that can are not to be trusted either."""
        unsure, numbers = self.symbols == UNSURE, np.isin(self.symbols, list("12345678"))
        if unsure.sum() > max(min(unsure.size / 8, numbers.sum()), _FEW_TILES):
            raise InputError(
                f"{unsure.sum()} of the board's {unsure.size} tiles could not be read. It may be "
                "covered, too small or blurred, or in a skin other than Google's and the classic "
                f"grey one. Show a larger, clear board, or {WRITE_IT_AS_TEXT}."
            )
        if self.extent == "cut" or max(border_means(unsure)) > 0.6:
            raise InputError(
                "The board's edge was not found: part of it is cut off, covered or too blurred. "
                f"Show the whole board with its frame, or {WRITE_IT_AS_TEXT}."
            )


def read_board(image: Image.Image) -> BoardReading | None:
    """The largest board in an RGB image."""
    found = _find_grids(image)
    if not found or is_dithered(image.crop(found[0][1].box)):
        found = _find_grids(undithered(image)) or found
    for skin, grid in found:
        clean = undithered(image) if is_dithered(image.crop(grid.box)) else image
        tiles = grid.cut_tiles(clean)
        symbols = np.array([[*map(skin.read_tile, row.astype(np.float32))] for row in tiles])
        if _is_a_game(symbols):
            symbols[_stray_zeros(symbols) | _lone_mine(symbols)] = UNSURE
            return BoardReading(skin, grid, tuple(map("".join, symbols)), skin.extent(clean, grid))
    return None


def _find_grids(image: Image.Image) -> list[tuple[Skin, TileGrid]]:
    found = [(skin, grid) for skin in SKINS for grid in skin.find_grids(image)]
    return sorted(found, key=lambda pair: -pair[1].area)


def _is_a_game(symbols: NDArray[np.str_]) -> bool:
    """Squared paper has a grid too, but no tile that is hidden."""
    unrevealed = np.isin(symbols, [HIDDEN_SYMBOL, FLAG_SYMBOL, MINE_SYMBOL])
    return bool(unrevealed.any() and (symbols == UNSURE).mean() < 0.5)


def _stray_zeros(symbols: NDArray[np.str_]) -> Mask:
    """An empty tile opens its neighbours. One that has not is held down, or painted over.

    Where that is common on a board, it is the rule of that game.
    """
    zeros = symbols == "0"
    stray: Mask = zeros & ndimage.binary_dilation(symbols == HIDDEN_SYMBOL, SQUARE_3X3)
    return stray & bool(stray.sum() <= max(zeros.sum() / 5, 1))


def _lone_mine(symbols: NDArray[np.str_]) -> Mask:
    """A lost game shows all its mines. Just one may be a black dot or a pointer."""
    mines: Mask = symbols == MINE_SYMBOL
    return mines & bool(mines.sum() == 1)
