"""Finds the board in a picture, whatever its skin, and reads its tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.vision import classic, google
from sweepbench.screen.vision.grid import FLAG, HIDDEN, MINE, UNSURE, Grid, Skin, Spot

SKINS = (google.SKIN, classic.SKIN)
STANDARD_MINES = {
    (10, 8): 10,
    (18, 14): 40,
    (24, 20): 99,
    (8, 8): 10,
    (9, 9): 10,
    (16, 16): 40,
    (30, 16): 99,
    (16, 30): 99,
}
_MOST_NAMED = 12


class Reading(NamedTuple):
    skin: Skin
    grid: Grid
    rows: tuple[str, ...]

    def spots(self, letters: str) -> list[Spot]:
        rows = enumerate(self.rows)
        return [(x, y) for y, row in rows for x, letter in enumerate(row) if letter in letters]

    def doubts(self) -> list[str]:
        """A sentence for each kind of tile that `position` takes as hidden though it may not be."""
        kinds = {UNSURE: "Could not be read with confidence", MINE: "Showing a mine"}
        return [
            f"{words}, and so taken as hidden: {named(spots)}."
            for letter, words in kinds.items()
            if (spots := self.spots(letter))
        ]

    def position(self, mines: int | None) -> Position:
        """What is in doubt counts as hidden, which can lose a clue but never invents one."""
        width, height = self.grid.columns, self.grid.rows
        if mines is None and (mines := STANDARD_MINES.get((width, height))) is None:
            raise InputError(
                f"The board is {width}x{height}, which is no standard size. Pass --mines N, or "
                "if part of the board is cut off or covered, show all of it."
            )
        rows = (row.replace(UNSURE, HIDDEN).replace(MINE, HIDDEN) for row in self.rows)
        return Position(width, height, mines, tuple(rows))


def named(spots: Sequence[Spot]) -> str:
    more = f" and {len(spots) - _MOST_NAMED} more" if len(spots) > _MOST_NAMED else ""
    return " ".join(f"({x}, {y})" for x, y in spots[:_MOST_NAMED]) + more


def read_board(image: Image.Image) -> Reading | None:
    """The largest board in an RGB picture."""
    found = [(skin, grid) for skin in SKINS for grid in skin.find(image)]
    for skin, grid in sorted(found, key=lambda pair: -pair[1].area):
        rows = tuple(
            "".join(skin.read_tile(tile) for tile in row.astype(np.float32))
            for row in grid.tiles(image)
        )
        if _is_a_game("".join(rows)):
            return Reading(skin, grid, rows)
    return None


def _is_a_game(letters: str) -> bool:
    """Squared paper has a grid too, but no tile that is hidden."""
    covered = sum(map(letters.count, (HIDDEN, FLAG, MINE)))
    return covered > 0 and letters.count(UNSURE) < len(letters) / 2
