"""A position's exact odds, and the move that they suggest."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sweepbench.games.base import Point
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.optional import Odds
from sweepbench.jit import kernel

TIE = 1e-9  # Risks that are closer than this differ by rounding alone.


class Analysis(NamedTuple):
    position: Position
    risks: NDArray[np.float64]  # by row and column, NaN on revealed cells
    best: Point | None  # None if only mines are left
    win_chances: Odds | None = None  # Where they were asked for. None on a cell not searched.
    are_chances_exact: bool = False

    def interior(self) -> NDArray[np.bool_]:
        """The undecided cells that touch no clue. They all have the same risk."""
        windows = sliding_window_view(np.pad(np.isnan(self.risks), 1), (3, 3))
        alone: NDArray[np.bool_] = ~np.asarray(windows.any(axis=(2, 3)))
        return alone & (self.risks > 0) & (self.risks < 1)

    def to_json(self) -> dict[str, Any]:
        fields = self.position._asdict() | {
            "probability": odds_table(self.risks),
            "best": self.best and {"x": self.best[0], "y": self.best[1]},
        }
        if self.win_chances:
            fields |= {"win_chance": self.win_chances, "win_chance_exact": self.are_chances_exact}
        return fields


def analyze(position: Position) -> Analysis:
    from sweepbench.games.minesweeper.odds import exact_odds

    risks = exact_odds(position.clues(), position.mines)
    if not (risks < 1).any():
        return Analysis(position, risks, None)
    y, x = divmod(safest_cell(risks), position.width)
    return Analysis(position, risks, (x, y))


def odds_table(risks: NDArray[np.float64]) -> Odds:
    """As lists, with None for NaN."""
    return [[risk if risk >= 0 else None for risk in row] for row in risks.tolist()]


@kernel
def safest_cell(risks: NDArray[np.float64]) -> int:
    """Of the cells with the lowest risk, the first one with the fewest neighbours."""
    (height, width), lowest = risks.shape, 1.0
    for y in range(height):
        for x in range(width):
            lowest = risks[y, x] if risks[y, x] < lowest else lowest
    best, fewest = 0, 10
    for y in range(height):
        for x in range(width):
            near = (1 + (x > 0) + (x < width - 1)) * (1 + (y > 0) + (y < height - 1))
            if risks[y, x] <= lowest + (TIE if lowest else 0) and near < fewest:
                best, fewest = y * width + x, near
    return best
