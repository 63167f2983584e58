import random
import tracemalloc

import pytest

from sweepbench.stats import control_variates
from sweepbench.stats.control_variates import cross_fitted_scores
from sweepbench.stats.estimate import estimate_mean
from sweepbench.stats.luck import Luck
from sweepbench.stats.proportions import wilson


def adjusted_win_rate(games):
    scores = cross_fitted_scores(games)
    return None if scores is None else estimate_mean(scores)[:2]


def tosses(count, seed=0):
    """Games of two guesses. The second is as risky as the first one's residual makes it."""
    rng = random.Random(seed)
    for index in range(count):
        residual = rng.choice([-0.3, 0.3])
        first, second = rng.random() >= 0.2, rng.random() >= 0.4 + residual
        rows = [[0.2, first, 0.0, residual * first], [0.4 + residual, second, 1.0, 0.0]]
        yield index, first and second, Luck(1, rows[: 1 + first])


def test_a_game_of_nothing_but_known_luck_is_measured_almost_exactly():
    rate, (low, high) = adjusted_win_rate(tosses(2000))
    raw_low, raw_high = wilson(sum(won for _, won, _ in tosses(2000)), 2000)
    assert low < 0.8 * 0.6 < high
    assert rate == pytest.approx((low + high) / 2)
    assert high - low < (raw_high - raw_low) / 8


def test_scores_that_are_all_alike_leave_room_for_an_event_that_was_never_seen():
    games = [(index, index % 2 == 0, Luck(0, [[0.5, index % 2 == 0]])) for index in range(400)]
    _, (low, high) = adjusted_win_rate(games)
    assert (high - low) / 2 == pytest.approx(wilson(0, 400)[1], rel=0.05)


def test_a_games_fold_comes_from_its_index_and_not_from_the_order_of_play():
    games = list(tosses(300))
    shuffled = random.Random(1).sample(games, len(games))
    renumbered = [(index, *game[1:]) for index, game in enumerate(shuffled)]
    rate, interval = adjusted_win_rate(games)
    assert adjusted_win_rate(shuffled) == (pytest.approx(rate), pytest.approx(interval))
    assert adjusted_win_rate(renumbered)[0] != pytest.approx(rate)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (19, 100), (100, 19), (20, 20)])
def test_it_takes_twenty_wins_and_twenty_losses(wins, losses):
    games = [
        (index, index < wins, Luck(0, [[0.5, index < wins]])) for index in range(wins + losses)
    ]
    assert (adjusted_win_rate(games) is None) == (min(wins, losses) < 20)


def test_games_without_guesses_count_as_they_ended():
    games = [(i, i % 4 == 0, Luck(1, [[0, 1, 1, 0]] * (i == 0))) for i in range(9000)]
    rate, interval = adjusted_win_rate(games)
    assert rate == 0.25
    assert interval == pytest.approx(wilson(2250, 9000), abs=1e-3)


def test_no_game_is_scored_by_a_model_that_has_seen_it():
    # Each win has a residual of its own, which only a model fitted on that game could use.
    games = [(i, i < 30, Luck(0, [[0, 1, *(float(i == j) for j in range(30))]])) for i in range(60)]
    assert adjusted_win_rate(games)[0] == pytest.approx(0.5)


def test_only_the_scores_stay_in_memory(monkeypatch):
    monkeypatch.setattr(control_variates, "BATCH", 500)

    def peak(count):
        tracemalloc.start()
        try:
            assert adjusted_win_rate(tosses(count))[0] == pytest.approx(0.48, abs=0.01)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20_000) < peak(2000) + 30 * 18_000
