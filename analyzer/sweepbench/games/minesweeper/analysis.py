"""A position's exact odds, and the move that they suggest."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper.position import Position

TIE = 1e-9  # Risks that are closer than this differ by rounding alone.


class Analysis(NamedTuple):
    position: Position
    risks: NDArray[np.float64]  # by row and column, NaN on revealed cells
    best: tuple[int, int] | None  # x and y, or None if only mines are left

    def interior(self) -> NDArray[np.bool_]:
        """The undecided cells that touch no clue. They all have the same risk."""
        alone: NDArray[np.bool_] = _sum_around(np.isnan(self.risks)) == 0
        return alone & (self.risks > 0) & (self.risks < 1)

    def to_json(self) -> dict[str, Any]:
        return self.position._asdict() | {
            "probability": [[p if p >= 0 else None for p in row] for row in self.risks.tolist()],
            "best": self.best and {"x": self.best[0], "y": self.best[1]},
        }


def analyze(position: Position) -> Analysis:
    """The best move has the lowest risk, and of those the fewest neighbours, as `exact` plays."""
    from sweepbench.games.minesweeper.odds import mine_probabilities

    risks = mine_probabilities(position.rows, position.mines)
    playable = risks < 1
    if not playable.any():
        return Analysis(position, risks, None)
    lowest = risks[playable].min()
    safest = playable & (risks <= lowest + (TIE if lowest else 0))
    neighbours = _sum_around(np.ones(risks.shape, np.bool_))
    y, x = divmod(int(np.where(safest, neighbours, 10).argmin()), position.width)
    return Analysis(position, risks, (x, y))


def _sum_around(cells: NDArray[np.bool_]) -> NDArray[np.int8]:
    padded = np.pad(cells.astype(np.int8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
