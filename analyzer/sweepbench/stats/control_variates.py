"""The luck-adjusted win rate: control variates with cross-fitting, as AIVAT does for poker.

    adjusted = won − Σ over guesses of V × (a × (survived − (1 − risk)) + b · residuals)

V estimates the chance of winning if the guess survives, from `features` that were known before it.
The `residuals` measure the luck from that guess to the next, and each has a mean of zero. Every
term is therefore a control variate: its mean is zero whatever V, a and b are, provided that they
were not fitted on the same game. So each game is scored with a model fitted on the other folds.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweepbench.stats.luck import MIN_WINS, Luck
from sweepbench.stats.proportions import Z_95

Floats = NDArray[np.float64]
GameLuck = tuple[int, bool, Luck | None]  # A game's index, whether it was won, and its luck.

FOLDS = 5
BATCH = 4000  # The models are fitted on the first batch, and one batch is in memory at a time.
BATCH_GUESSES = 50_000
NEWTON_STEPS = 6
RIDGE = 10  # Every fit is shrunk as if by this many cases in which nothing mattered.


class _Batch(NamedTuple):
    # An entry for each game.
    won: Floats
    fold: NDArray[np.int64]
    # A row for each guess.
    game: NDArray[np.int64]
    survived: NDArray[np.bool_]
    known: Floats  # the risk and the features
    luck: Floats  # the luck of surviving, then the residuals


class _ValueModel(NamedTuple):
    """V: a logistic curve over features in standard units."""

    centre: Floats
    spread: Floats
    weights: Floats

    def inputs(self, known: Floats) -> Floats:
        return np.column_stack([np.ones(len(known)), (known - self.centre) / self.spread])

    def terms(self, batch: _Batch) -> Floats:
        """For each game, each kind of luck summed over its guesses, weighed by V."""
        value = _logistic(self.inputs(batch.known) @ self.weights)
        sums = [np.bincount(batch.game, value * luck, len(batch.won)) for luck in batch.luck.T]
        return np.column_stack(sums)


def adjusted_win_rate(games: Iterable[GameLuck]) -> tuple[float, tuple[float, float]] | None:
    """The rate and its 95% interval.

    None with fewer than 20 wins or 20 losses, or if no guess is on record.
    """
    models: list[tuple[_ValueModel, Floats]] = []
    count = wins = total = squares = cubes = 0.0
    for batch in _batches(iter(games)):
        scores = batch.won.copy()
        if not count and len(batch.game) and len(batch.won) >= 2 * MIN_WINS:
            models = [_fit(batch, batch.fold != fold) for fold in range(FOLDS)]
        for fold, (value, weights) in enumerate(models if len(batch.game) else []):
            scores -= (batch.fold == fold) * (value.terms(batch) @ weights)
        count += len(scores)
        wins += batch.won.sum()
        total += scores.sum()
        squares += float(scores @ scores)
        cubes += float(scores**2 @ scores)
    if min(wins, count - wins) < MIN_WINS or not models:
        return None
    rate = total / count
    variance = max(squares / count - rate**2, 0.0)
    half = _half_width(count, variance, cubes / count - 3 * rate * variance - rate**3)
    return _clip(rate), (_clip(rate - half), _clip(rate + half))


def _half_width(count: float, variance: float, third_moment: float) -> float:
    """That of the normal interval, unless the scores' variance cannot be trusted.

    Where luck explains nearly everything, what is left is rare events such as a crash, and a run
    may have seen few or none. For none, the interval is at least as wide as Wilson's for an event
    that was never seen.

    If there were few, the scores are more skewed than MIN_WINS such events would make them
    (Cochran's rule). Then, as in Wilson's interval, the variance is the one that would hold at the
    interval's end: to move the mean by d, a share d of the games must go the other way, which adds
    d to the variance.
    """
    normal = Z_95 * math.sqrt(variance / (count - 1))
    unseen = Z_95**2 / count
    if MIN_WINS * third_moment**2 <= count * variance**3:
        return max(normal, unseen)
    return unseen / 2 + math.hypot(normal, unseen / 2)  # It solves d² = normal² + unseen × d.


def _batches(games: Iterator[GameLuck]) -> Iterator[_Batch]:
    while True:
        won, indices, counts, features = [], [], [], 0
        rows: list[list[float]] = []
        for index, has_won, luck in islice(games, BATCH):
            won.append(has_won)
            indices.append(index)
            counts.append(len(luck.rows) if luck else 0)
            if luck and luck.rows:
                features = luck.features
                rows += luck.rows
            if len(rows) >= BATCH_GUESSES and len(won) >= 2 * MIN_WINS:
                break
        if not won:
            return
        table = np.fromiter(chain.from_iterable(rows), float)
        table = table.reshape(len(rows), -1 if rows else 2)
        risk, survived = table[:, 0], table[:, 1]
        yield _Batch(
            won=np.array(won, float),
            fold=np.array(indices) % FOLDS,
            game=np.repeat(np.arange(len(won)), counts),
            survived=survived > 0,
            known=np.column_stack([risk, table[:, 2 : 2 + features]]),
            luck=np.column_stack([survived - (1 - risk), table[:, 2 + features :]]),
        )


def _fit(batch: _Batch, allowed: NDArray[np.bool_]) -> tuple[_ValueModel, Floats]:
    """V, and the weight of each kind of luck, from the allowed games alone."""
    rows = allowed[batch.game] & batch.survived
    if not rows.any():
        nothing = np.zeros(batch.known.shape[1] + 1)
        return _ValueModel(nothing[1:], nothing[1:] + 1, nothing), np.zeros(batch.luck.shape[1])
    value = _fit_value(batch.known[rows], batch.won[batch.game[rows]])
    terms, won = value.terms(batch)[allowed], batch.won[allowed]
    # Least squares, leaning towards what theory expects of a true V: 1 for survival, else 0.
    expected = np.eye(terms.shape[1])[0]
    rest = won - terms @ expected
    gram = terms.T @ terms
    ridge = np.diag(gram.diagonal() * RIDGE / len(won) + 1e-9)
    return value, expected + np.linalg.solve(gram + ridge, terms.T @ (rest - rest.mean()))


def _fit_value(known: Floats, won: Floats) -> _ValueModel:
    """Logistic regression, by Newton's method."""
    weights = np.zeros(known.shape[1] + 1)
    value = _ValueModel(known.mean(axis=0), np.maximum(known.std(axis=0), 0.01), weights)
    inputs = value.inputs(known)
    ridge = np.diag([0.1] + [RIDGE / 4] * known.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = _logistic(inputs @ weights)
        curvature = inputs.T * (chance * (1 - chance)) @ inputs + ridge
        weights = weights + np.linalg.solve(curvature, inputs.T @ (won - chance) - ridge @ weights)
    return value._replace(weights=weights)


def _logistic(score: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(score / 2)) / 2  # Unlike exp, this cannot overflow.
    return chance


def _clip(rate: float) -> float:
    return float(min(max(rate, 0.0), 1.0))
