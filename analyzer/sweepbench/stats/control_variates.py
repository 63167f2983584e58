"""Luck-adjusted scores: control variates, as AIVAT uses for poker.

    adjusted = won − Σ over guesses of V × (a × (survived − (1 − risk)) + b · residuals)

V estimates the chance of winning if the guess survives, from `features` that were known before it.
The weights a and b are linear in those. The `residuals` measure the luck from that guess to the
next, and each has a mean of zero. Every term is therefore a control variate: its mean is zero
whatever V, a and b are, provided that they were not fitted on the same game. So each game is scored
with a model fitted on the other folds, or in a sequential test, on earlier games.
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweepbench.stats.luck import MIN_WINS, GameLuck

Floats = NDArray[np.float64]

FOLDS = 5
BATCH = 4000  # The models are fitted on the first batch, and one batch is in memory at a time.
BATCH_GUESSES = 50_000
NEWTON_STEPS = 6
RIDGE = 10  # Every fit is shrunk as if by this many cases in which nothing mattered.
INTERACTION_RIDGE = 200  # The same, for how a feature changes the weight of a kind of luck.
MAX_SPREADS = 3  # A feature that is further from its mean changes no weight more.


class _Batch(NamedTuple):
    is_graded: bool  # Whether every game is.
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
        """For each game, each kind of luck summed over its guesses, weighed by V. The same sums
        follow again for each feature, weighed by that too.
        """
        inputs = self.inputs(batch.known)
        weighed = batch.luck.T * _logistic(inputs @ self.weights)
        each = (
            factor * luck for factor in inputs.T.clip(-MAX_SPREADS, MAX_SPREADS) for luck in weighed
        )
        return np.column_stack([np.bincount(batch.game, x, len(batch.won)) for x in each])


class LuckModel(NamedTuple):
    value: _ValueModel
    weights: Floats  # of each kind of luck

    def luck(self, batch: _Batch) -> Floats:
        """For each game, what is subtracted from its result."""
        return self.value.terms(batch) @ self.weights if len(batch.game) else 0 * batch.won

    def scores(self, games: Iterable[GameLuck]) -> Floats:
        """The luck-adjusted scores of games that it was not fitted on."""
        return np.concatenate([batch.won - self.luck(batch) for batch in _batches(iter(games))])


def fit_model(games: Iterable[GameLuck]) -> LuckModel:
    batch = next(_batches(iter(games)))
    return _fit(batch, np.ones(len(batch.won), np.bool_))


def cross_fitted_scores(games: Iterable[GameLuck]) -> Floats | None:
    """None with fewer than 20 wins or 20 losses, an ungraded game, or no guess on record."""
    models: list[LuckModel] = []
    scores, wins = array("d"), 0
    for batch in _batches(iter(games)):
        if not scores and len(batch.game) and len(batch.won) >= 2 * MIN_WINS:
            models = [_fit(batch, batch.fold != fold) for fold in range(FOLDS)]
        if not models or not batch.is_graded:
            return None
        luck = sum((batch.fold == fold) * model.luck(batch) for fold, model in enumerate(models))
        scores.frombytes((batch.won - luck).tobytes())
        wins += int(batch.won.sum())
    return np.frombuffer(scores) if min(wins, len(scores) - wins) >= MIN_WINS else None


def _batches(games: Iterator[GameLuck]) -> Iterator[_Batch]:
    while True:
        won, indices, counts, features, is_graded = [], [], [], 0, True
        rows: list[list[float]] = []
        for index, has_won, luck in islice(games, BATCH):
            won.append(has_won)
            indices.append(index)
            counts.append(len(luck.rows) if luck else 0)
            is_graded &= luck is not None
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
            is_graded=is_graded,
            won=np.array(won, float),
            fold=np.array(indices) % FOLDS,
            game=np.repeat(np.arange(len(won)), counts),
            survived=survived > 0,
            known=np.column_stack([risk, table[:, 2 : 2 + features]]),
            luck=np.column_stack([survived - (1 - risk), table[:, 2 + features :]]),
        )


def _fit(batch: _Batch, allowed: NDArray[np.bool_]) -> LuckModel:
    """V, and the weight of each kind of luck, from the allowed games alone."""
    rows = allowed[batch.game] & batch.survived
    if not rows.any():
        nothing = np.zeros(batch.known.shape[1] + 1)
        value = _ValueModel(nothing[1:], nothing[1:] + 1, nothing)
        return LuckModel(value, np.zeros(batch.luck.shape[1] * len(nothing)))
    value = _fit_value(batch.known[rows], batch.won[batch.game[rows]])
    terms, won = value.terms(batch)[allowed], batch.won[allowed]
    # Least squares, leaning towards what theory expects of a true V: 1 for survival, else 0.
    expected = np.eye(terms.shape[1])[0]
    rest = won - terms @ expected
    gram = terms.T @ terms
    cases = np.where(np.arange(len(gram)) < batch.luck.shape[1], RIDGE, INTERACTION_RIDGE)
    ridge = np.diag(gram.diagonal() * cases / len(won) + 1e-9)
    correction = np.linalg.solve(gram + ridge, terms.T @ (rest - rest.mean()))
    return LuckModel(value, expected + correction)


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
