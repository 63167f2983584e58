"""The test behind `--until-decided`: a confidence sequence, fed with two solvers' games in order.

It takes wins and losses until both solvers have enough of each to fit a model of luck. From then on
it takes luck-adjusted scores, and the model that scores a game was fitted on earlier games alone.
"""

from collections import deque
from typing import TYPE_CHECKING

from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.luck import MIN_WINS, GameLuck

if TYPE_CHECKING:
    from sweepbench.stats.control_variates import LuckModel

BLOCK = 25  # Games are scored so many at a time, which is far quicker.
MAX_FITTED = 3200  # The models are fitted again whenever the games have doubled, up to this many.


class SequentialTest:
    def __init__(self, margin: float | None = None) -> None:
        self.sequence, self.games = ConfidenceSequence(), 0
        self.is_finished = False  # A solver is shown to be better, or both to be within the margin.
        self._margin = margin
        self._wins = [0, 0]
        self._latest: deque[tuple[GameLuck, GameLuck]] = deque(maxlen=MAX_FITTED)
        self._models: list[LuckModel] = []
        self._fitted = 0

    def add(self, a: GameLuck, b: GameLuck) -> None:
        """The two solvers' games on the next board. Without grades, it stays with raw wins."""
        self.games += 1
        self._wins = [self._wins[0] + a.won, self._wins[1] + b.won]
        if self._models or (a.luck and b.luck):
            self._latest.append((a, b))
        if not self._models:
            self.sequence.add(a.won, b.won)
        if self.games % BLOCK == 0:
            self.catch_up()
            self._fit_if_due()
            self.is_finished = bool(self._margin and self.sequence.is_within(self._margin))
        self.is_finished |= self.sequence.decided

    def catch_up(self) -> None:
        """Give `sequence` the games that are waiting for their block to fill."""
        if waiting := [self._latest[n] for n in range(self.sequence.games - self.games, 0)]:
            by_solver = zip(self._models, zip(*waiting, strict=True), strict=True)
            scores_a, scores_b = (model.scores(games) for model, games in by_solver)
            self.sequence.add_differences(scores_a - scores_b)

    def _fit_if_due(self) -> None:
        has_enough = min(*self._wins, self.games - max(self._wins)) >= MIN_WINS
        if has_enough and len(self._latest) >= max(2 * self._fitted, 1):
            from sweepbench.stats.control_variates import fit_model

            self._models = [fit_model(games) for games in zip(*self._latest, strict=True)]
            self._fitted = len(self._latest)
