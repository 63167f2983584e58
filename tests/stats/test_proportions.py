import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepbench.stats.proportions import games_to_decide, holm, mcnemar, paired_interval, wilson

counts = st.integers(0, 60)


def test_wilson_matches_newcombes_published_examples():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0.0, 0.1611), abs=5e-5)
    assert wilson(29, 29) == pytest.approx((0.8830, 1.0), abs=5e-5)


def test_there_is_no_interval_without_games():
    assert wilson(0, 0) is None
    assert paired_interval(0, 0, 0) is None


@settings(derandomize=True)
@given(counts, counts)
def test_mcnemar_is_twice_the_binomial_tail(only_a, only_b):
    split = only_a + only_b
    tail = sum(math.comb(split, k) for k in range(min(only_a, only_b) + 1)) / 2**split
    assert mcnemar(only_a, only_b) == pytest.approx(min(1, 2 * tail), rel=1e-9)


def test_mcnemar_copes_with_a_million_boards():
    assert mcnemar(1_000_000, 0) == 0
    assert mcnemar(500_980, 499_020) == pytest.approx(0.05, abs=0.001)


def test_solvers_that_never_differ_still_get_an_interval_with_some_width():
    half = 1.959964**2 / (50 + 1.959964**2)
    assert paired_interval(0, 0, 50) == pytest.approx((-half, half))


@settings(derandomize=True)
@given(counts, counts, st.integers(1, 500))
def test_the_paired_interval_holds_the_seen_difference_and_mirrors(only_a, only_b, ties):
    games = only_a + only_b + ties
    low, high = paired_interval(only_a, only_b, games)
    assert -1 <= low < (only_a - only_b) / games < high <= 1
    assert paired_interval(only_b, only_a, games) == pytest.approx((-high, -low), abs=1e-9)


def test_a_clean_sweep_reaches_the_end_of_the_scale():
    assert paired_interval(10, 0, 10)[1] == 1
    assert paired_interval(0, 10, 10)[0] == -1


def test_holm_adjusts_in_place_and_never_reorders():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm([0.7, 0.8]) == [1, 1]
    assert holm([]) == []


def test_no_number_of_games_decides_a_tie():
    assert games_to_decide(7, 7, 100) is None
    assert games_to_decide(0, 0, 0) is None


@settings(derandomize=True)
@given(counts, counts, st.integers(0, 500))
def test_the_games_to_decide_would_make_the_seen_difference_significant(only_a, only_b, ties):
    only_a += only_b + 1
    games = only_a + only_b + ties
    needed = games_to_decide(only_a, only_b, games)
    assert needed > games
    assert mcnemar(round(only_a * needed / games), round(only_b * needed / games)) < 0.05
