import random

import numpy as np
import pytest

from sweepbench.games.minesweeper.game import Minesweeper
from sweepbench.games.minesweeper.odds import mine_probabilities
from sweepbench.games.minesweeper.odds.tracker import Tracker


def grid_of(rows):
    return np.array([[{"H": -1, "F": -2}.get(c) or int(c) for c in row] for row in rows], np.int8)


def test_it_gives_the_odds_of_each_position_even_when_told_of_no_new_game():
    rng, tracker = random.Random(0), Tracker(8, 6, 9)
    for index in range(40):
        match = Minesweeper().new_match(f"8x6x9-safe-0-{index}")
        while not match.outcome:
            assert tracker.update(grid_of(match.rows()))
            np.testing.assert_allclose(tracker.risks, mine_probabilities(match.rows(), 9))
            safe = [cell for cell in range(48) if cell not in (match.state.mines or ())]
            match.play_all([4 * rng.randrange(48) + 1, 4 * rng.choice(safe)])


def test_it_recovers_from_a_position_that_no_layout_fits():
    tracker = Tracker(3, 1, 1)
    with pytest.raises(ValueError, match="No layout"):
        tracker.update(grid_of(["2HH"]))
    tracker.update(grid_of(["1HH"]))
    assert tracker.certain_cells() == ([1], [2])
    assert tracker.certain_cells() == ([], [2])
