import random

import pytest

from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.proportions import paired_interval


def after(only_a, only_b, ties):
    test = ConfidenceSequence()
    for result in [(True, False)] * only_a + [(False, True)] * only_b + [(True, True)] * ties:
        test.add(*result)
    return test


def test_nothing_is_known_before_the_first_game():
    test = ConfidenceSequence()
    assert (test.games, test.p_value, test.decided, test.interval()) == (0, 1, False, (-1, 1))


def test_identical_solvers_have_a_p_value_of_one_and_a_narrow_interval():
    test = after(0, 0, 5000)
    low, high = test.interval()
    assert (test.games, test.p_value, test.decided) == (5000, 1, False)
    assert -0.005 < low < 0 < high < 0.005


def test_a_solver_that_wins_a_sixth_of_its_games_soon_beats_one_that_never_wins():
    rng = random.Random(1)
    test = ConfidenceSequence()
    while not test.decided:
        test.add(rng.random() < 1 / 6, False)
    assert test.games < 200


def test_the_interval_leaves_out_zero_exactly_when_the_test_is_decided():
    seen = set()
    for only_a, only_b in [(n, 0) for n in range(10, 18)] + [(100, n) for n in range(140, 150)]:
        test = after(only_a, only_b, 300)
        low, high = test.interval()
        assert low < (only_a - only_b) / test.games < high
        assert (low > 0 or high < 0) == test.decided
        assert min(abs(low), abs(high)) < 0.02
        seen.add((only_b > 0, test.decided))
    assert len(seen) == 4


def test_the_right_to_stop_early_costs_some_width():
    low, high = after(2300, 1900, 20_000).interval()
    fixed_low, fixed_high = paired_interval(2300, 1900, 24_200)
    assert 1.3 < (high - low) / (fixed_high - fixed_low) < 1.9


@pytest.mark.parametrize(("only_a", "only_b", "end"), [(5000, 0, 1), (0, 5000, -1)])
def test_a_clean_sweep_overflows_nothing(only_a, only_b, end):
    test = after(only_a, only_b, 0)
    assert test.p_value == 0
    assert end in test.interval()
    assert test.interval() == pytest.approx((end, end), abs=0.01)
