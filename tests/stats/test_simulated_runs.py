"""Small, seeded versions of the simulations in benchmarks/statistics_check.py."""

import runpy
from types import SimpleNamespace

import pytest

from support import ROOT
from sweepbench.games.minesweeper.board import BoardSize


@pytest.fixture(scope="module")
def simulate():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "statistics_check.py")))


def assert_all_hold(checks):
    checks = list(checks)
    assert checks
    assert [check for check in checks if not check.holds] == []


def test_wilsons_interval_covers_the_truth(simulate):
    assert_all_hold(simulate.check_wilson(4000))


def test_the_paired_interval_covers_the_truth(simulate):
    assert_all_hold(simulate.check_paired(1500))


def test_stopping_early_neither_invents_a_winner_nor_spoils_the_interval(simulate):
    assert_all_hold(simulate.check_sequential(120, max_games=2000))


def test_the_adjusted_rate_has_no_bias_and_its_interval_covers_the_truth(simulate):
    assert_all_hold(simulate.check_adjusted(300, BoardSize(4, 4, 4), [150]))


@pytest.mark.parametrize(
    ("board", "crash"), [(BoardSize(2, 2, 1), 0.02), (BoardSize(6, 1, 1), 0.01)]
)
def test_the_adjusted_interval_covers_the_truth_when_only_rare_crashes_are_not_luck(
    simulate, board, crash
):
    (check,) = simulate.check_adjusted_with_crashes(200, board, crash, 200)
    assert check.value >= 0.95


@pytest.mark.parametrize(("runs", "games", "stops"), [(60, 200, False), (25, 500, True)])
def test_adjusted_comparisons_cover_the_truth_and_seldom_give_a_wrong_verdict(
    simulate, runs, games, stops
):
    assert_all_hold(simulate.check_comparisons(runs, BoardSize(4, 4, 4), games, stops))
