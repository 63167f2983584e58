"""What a player knows at a guess that bears on the chance of winning if it survives.

Nothing here may look at the mines: the luck adjustment is free of bias only for that reason.
"""

from sweepbench.games.minesweeper.grading.verdict import is_coin_toss, is_even
from sweepbench.games.minesweeper.odds.workspace import Clues, Floats
from sweepbench.jit import kernel

MOST_TOSSES = 10.0  # With more to come, the game is as good as lost.


@kernel
def outlook(
    clues: Clues, odds: Floats, width: int, cell: int, log_layouts: float
) -> tuple[float, float, float, float]:
    """The share of cells undecided, their density, the tosses to come, and how near the end is."""
    undecided, mines, tosses = 0, 0.0, 0.0
    for each in range(len(clues)):
        if 0 < odds[each] < 1:
            undecided += 1
            mines += odds[each]
            if is_even(odds[each]) and is_coin_toss(clues, odds, width, each):
                # Each has two cells, and one that is taken now is not to come.
                tosses += -0.5 if each == cell else 0.5
    return undecided / len(clues), mines / undecided, min(tosses, MOST_TOSSES), 1 / log_layouts


@kernel
def first_outlook(cells: int, mines: int) -> tuple[float, float, float, float]:
    return 1.0, mines / cells, 0.0, 0.0
