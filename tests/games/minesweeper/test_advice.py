import pytest

from sweepbench.games.minesweeper.metrics import MinesweeperMetrics


@pytest.mark.parametrize(
    ("losses", "words", "example"),
    [
        ({"forced": 19, "risky": 1}, "No loss came from a provable mistake", 0),
        ({"forced": 6, "risky": 4}, "40% of its losses were guesses far riskier", 6),
        (
            {"forced": 5, "one_clue": 1, "frontier": 4},
            "40% of its losses were mistakes that the",
            6,
        ),
    ],
)
def test_advice_names_the_largest_loss_that_can_be_mended(losses, words, example):
    metrics = MinesweeperMetrics()
    kinds = [kind for kind, count in losses.items() for _ in range(count)]
    for index, kind in enumerate(kinds):
        last, reason = (kind, None) if kind in ("forced", "risky") else ("needless", kind)
        counts = {"grades": {last: 1}, "reasons": {}, "flags": 0, "right_flags": 0}
        metrics.add(
            index,
            "lost",
            counts | {"cleared": 0.5, "spot": [0, 0], "last": last, "last_reason": reason},
        )
    assert metrics.advice().text.startswith(words)
    assert metrics.advice().example == example
