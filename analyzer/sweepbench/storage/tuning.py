"""A tuning as its run file keeps it, inside the plan. Fields are only ever added.

The plan itself, and the file's games, are those of the confirmation.
"""

from typing import Literal

import msgspec


class TuningTrial(msgspec.Struct, kw_only=True):
    """One value for each parameter, played on many games: Optuna's trial, not the runner's."""

    values: dict[str, str]
    state: Literal["complete", "pruned", "failed"]
    games: int = 0
    faults: int = 0
    score: float | None = None  # The mean over its games.
    objective: float | None = None  # Its score, or if pruned, an estimate of that over all games.
    differs: bool = False  # Whether it was clearly better or worse than the best before it.
    moves_hash: str = ""
    failure: str | None = None


class PackedScores(msgspec.Struct):
    """A score for each game, as little-endian doubles."""

    raw: bytes
    adjusted: bytes | None


class Tuning(msgspec.Struct, kw_only=True):
    # As typed.
    spec: str
    parameters: list[str]
    boards: tuple[str, ...]
    seed: int
    max_trials: int

    trials: list[TuningTrial] = []
    best_scores: list[PackedScores] = []  # The best trial's, as they stood at each checkpoint.

    @property
    def best(self) -> TuningTrial | None:
        """Of equal scores, the one with the fewest faults, and then the first."""
        complete = (trial for trial in self.trials if trial.state == "complete")
        return max(complete, key=lambda trial: (trial.score, -trial.faults), default=None)
