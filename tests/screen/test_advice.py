import random
from collections import Counter

import numpy as np
import pytest

from support.screen_pictures import played_rows
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.best_move import analyze
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.advice import advise
from sweepbench.screen.vision.board_reader import BoardReading
from sweepbench.screen.vision.classic import SKIN
from sweepbench.screen.vision.tile_grid import TileGrid


def advice(mines, *rows):
    reading = BoardReading(SKIN, TileGrid(0, 0, 1, 1, len(rows[0]), len(rows)), rows)
    return advise(reading, reading.position(mines)).to_json()


def test_whatever_is_said_would_be_the_same_had_every_tile_been_read():
    seen = Counter()
    for seed in range(300):
        rows, rng = played_rows(6, 6, 6, seed), random.Random(seed)
        symbols = np.array([list(row) for row in rows])
        for _ in range(rng.randint(1, 3)):
            symbols[rng.randrange(6), rng.randrange(6)] = "?"
        try:
            result = advice(6, *map("".join, symbols))
        except InputError:
            seen["refused"] += 1
            continue
        truth = analyze(Position(6, 6, 6, rows)).risks
        risks = np.array(result["probability"], float)
        given = ~np.isnan(risks)
        assert risks[given] == pytest.approx(truth[given])
        assert not given[symbols == "?"].any()
        if best := result["best"]:
            lowest = np.nanmin(truth[symbols != "?"])
            assert risks[best["y"], best["x"]] == pytest.approx(lowest)
        seen["odds" if ((risks > 0) & (risks < 1)).any() else "certain cells"] += 1
    assert len(seen) == 3


def test_no_move_is_advised_when_the_only_safe_tile_is_unsure():
    result = advice(1, "?1H", "011", "000")
    assert result["best"] is None and result["probability"][0] == [None, None, 1]


def test_a_guess_that_an_unsure_tile_could_change_is_refused_with_the_text_to_correct():
    with pytest.raises(InputError, match=r"(?s)odds depend.*each \?.*\n3x3x2\n1HH\nH\?H\nHHH$"):
        advice(2, "1HH", "H?H", "HHH")


def test_a_mine_that_is_on_show_is_never_called_safe():
    with pytest.raises(InputError, match=r"no room for the mine at \(2, 0\)"):
        advice(1, "1H*")
