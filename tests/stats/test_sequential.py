import random

import numpy as np
import pytest

from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.estimate import estimate_mean
from sweepbench.stats.luck import GameLuck, Luck
from sweepbench.stats.sequential import SequentialTest


def games(risk, seed, is_graded=True):
    """Each is one guess."""
    rng = random.Random(seed)
    for index in range(10**6):
        won = rng.random() >= risk
        yield GameLuck(index, won, Luck(0, [[risk, won]]) if is_graded else None)


def until_finished(is_graded):
    test = SequentialTest()
    for a, b in zip(games(0.47, 1, is_graded), games(0.5, 2, is_graded), strict=True):
        test.add(a, b)
        if test.is_finished:
            break
    return test


def test_adjusted_scores_decide_far_sooner_than_raw_wins():
    adjusted, raw = until_finished(True), until_finished(False)
    assert 5 * adjusted.games < raw.games
    low, high = adjusted.sequence.interval()
    assert 0 < low < 0.03 < high


def test_no_game_is_scored_by_a_model_that_has_seen_it():
    # Each game has a residual of its own, which only a model fitted on that game could use.
    test = SequentialTest()
    for index in range(210):
        own = Luck(0, [[0, 1, *(float(index == each) for each in range(210))]])
        test.add(GameLuck(index, index % 3 == 0, own), GameLuck(index, index % 2 == 0, own))
    test.catch_up()
    assert test.sequence.difference == pytest.approx(1 / 3 - 1 / 2)


def test_a_sequence_is_within_a_margin_exactly_when_its_interval_is():
    rng, sequence = np.random.default_rng(0), ConfidenceSequence()
    for _ in range(20):
        sequence.add_differences(rng.normal(0.01, 0.2, 200))
        furthest = max(map(abs, sequence.interval()))
        assert sequence.is_within(1.001 * furthest)
        assert not sequence.is_within(0.999 * furthest)


def test_a_p_value_is_small_exactly_when_the_interval_leaves_out_zero():
    rng, seen = np.random.default_rng(1), set()
    for _ in range(500):
        scores = rng.normal(rng.normal(0, 0.2), rng.random(), 100) * (
            rng.random(100) < rng.random()
        )
        _, (low, high), p_value = estimate_mean(scores)
        assert (p_value <= 0.05) == (low > 0 or high < 0)
        seen.add(p_value <= 0.05)
    assert seen == {True, False}
