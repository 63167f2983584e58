"""What can be said of a board that was read from an image, whatever its unsure tiles are.

An unsure tile is analyzed as a hidden one. A cell that is certain then stays certain, as one more
clue only rules layouts out. Any other risk may change, and so it is withheld.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from sweepbench.errors import InputError
from sweepbench.games.base import Point
from sweepbench.games.minesweeper.best_move import Analysis, analyze, safest_cell
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.vision.board_reader import BoardReading
from sweepbench.screen.vision.skin import MINE_SYMBOL, UNSURE
from sweepbench.screen.vision.tile_grid import SQUARE_3X3, points_in
from sweepbench.text import list_points


class Advice(NamedTuple):
    analysis: Analysis  # Its risk is NaN on an unsure tile, and wherever one could change it.
    reading: BoardReading

    @property
    def unsure(self) -> list[Point]:
        return self.reading.points(UNSURE)

    def to_json(self) -> dict[str, Any]:
        return self.analysis.to_json() | {
            "unsure": self.reading.unsure_json(),
            "size_unsure": self.reading.extent != "whole",
        }


def advise(reading: BoardReading, position: Position) -> Advice:
    try:
        return Advice(_without_doubt(analyze(position), reading), reading)
    except InputError as error:
        rows = "\n".join(reading.rows).replace(MINE_SYMBOL, "H")
        fix = "put the right symbol for each ?" if UNSURE in rows else "correct it"
        raise InputError(
            f"{error}\nThis is what was read. Save it as a .mine file, {fix}, and analyze that:\n"
            f"{position.width}x{position.height}x{position.mines}\n{rows}"
        ) from None


def _without_doubt(analysis: Analysis, reading: BoardReading) -> Analysis:
    position, risks = analysis.position, analysis.risks.copy()
    if safe_mines := points_in((reading.symbols == MINE_SYMBOL) & (risks == 0)):
        raise InputError(f"The numbers leave no room for the mine at {list_points(safe_mines)}.")
    if not (unsure := reading.symbols == UNSURE).any():
        return analysis
    undecided = (risks > 0) & (risks < 1)
    # A certain mine has no number, and a safe tile among decided cells has a known one.
    may_tell = unsure & (risks < 1) & ndimage.binary_dilation(undecided, SQUARE_3X3)
    risks[unsure | (undecided & may_tell.any())] = np.nan
    if (risks < 1).any():
        y, x = divmod(safest_cell(risks), position.width)
        return Analysis(position, risks, (x, y))
    if undecided.any():
        raise InputError(
            "No cell is sure to be safe, and the odds depend on tiles that could not be read."
        )
    return Analysis(position, risks, None)
