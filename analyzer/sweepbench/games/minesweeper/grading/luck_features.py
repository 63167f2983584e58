"""What a player knows at a guess that bears on the chance of winning if it survives.

Nothing here may look at the mines: the luck adjustment is free of bias only for that reason.
"""

from sweepbench.games.minesweeper.grading.grade_click import is_coin_toss
from sweepbench.games.minesweeper.odds import Floats, padded_at
from sweepbench.jit import Struct, kernel

MAX_TOSSES = 10.0  # With more to come, the game is as good as lost.


@kernel
def luck_features(
    known: Struct, risks: Floats, guess: int, log_layouts: float
) -> tuple[float, float, float, float]:
    """The share of cells undecided, their density, the tosses to come, and how near the end is."""
    undecided, mines, tosses = 0, 0.0, 0.0
    for y in range(known.height):
        for x in range(known.width):
            risk, padded = risks[y, x], padded_at(known, x, y)
            if 0 < risk < 1:
                undecided += 1
                mines += risk
                if is_coin_toss(known, padded, risk):
                    # Each has two cells, and one that is taken now is not to come.
                    tosses += -0.5 if padded == guess else 0.5
    return undecided / risks.size, mines / undecided, min(tosses, MAX_TOSSES), 1 / log_layouts
