"""What a trial scored in each of its games, and how that compares with another trial."""

import copy
import hashlib
from typing import NamedTuple, Self

import msgspec
import numpy as np

from sweepbench.analysis.luck import adjusted_scores
from sweepbench.games.base import Game
from sweepbench.stats.control_variates import Floats
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.record import FAULTS
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.tuning import PackedScores

_DOUBLE = "<f8"


def is_scored(game: Game) -> bool:
    """Whether a game is tuned by its own score. Otherwise a win scores 1."""
    return bool(game.metrics and game.metrics.scored)


class Scores(NamedTuple):
    """By board, then by index."""

    raw: Floats
    adjusted: Floats | None  # None unless every board has luck-adjusted scores.

    @property
    def mean(self) -> float:
        return float((self.raw if self.adjusted is None else self.adjusted).mean())

    def minus(self, other: Self) -> Floats:
        """Game by game. Both are adjusted or neither, or the boards' luck would stay in."""
        if self.adjusted is None or other.adjusted is None:
            return self.raw - other.raw
        return self.adjusted - other.adjusted

    def pack(self) -> PackedScores:
        adjusted = None if self.adjusted is None else self.adjusted.astype(_DOUBLE).tobytes()
        return PackedScores(self.raw.astype(_DOUBLE).tobytes(), adjusted)

    @classmethod
    def unpack(cls, packed: PackedScores) -> Self:
        adjusted = None if packed.adjusted is None else np.frombuffer(packed.adjusted, _DOUBLE)
        return cls(np.frombuffer(packed.raw, _DOUBLE), adjusted)


class FirstGames:
    """The first games on each board of a one-solver run, whatever else it has played."""

    def __init__(self, run: RunFile, count: int) -> None:
        board_sets = [msgspec.structs.replace(x, games=count) for x in run.plan.board_sets]
        self._run = copy.copy(run)
        self._run.plan = msgspec.structs.replace(run.plan, board_sets=board_sets)
        self._table, self._series = OutcomeTable(self._run), run.plan.all_series()

    def scores(self) -> Scores:
        by_score = is_scored(self._run.game)
        records = (x for series in self._series for x in self._table.shared_records(series))
        raw = (x.stats()["score"] if by_score else x.outcome == "won" for x in records)
        boards = [adjusted_scores(self._run, self._table, series) for series in self._series]
        adjusted = [scores for scores in boards if scores is not None]
        is_adjusted = len(adjusted) == len(boards) and not by_score
        return Scores(np.fromiter(raw, float), np.concatenate(adjusted) if is_adjusted else None)

    def faults(self) -> int:
        games = range(self._run.plan.board_sets[0].games)
        return sum(self._table.outcome(x, index) in FAULTS for x in self._series for index in games)

    def moves_hash(self) -> str:
        digest, games = hashlib.sha256(), self._run.plan.board_sets[0].games
        for record in self._run.all_records():
            if record.index < games:
                digest.update(msgspec.msgpack.encode([record.outcome, record.transcript().moves]))
        return digest.hexdigest()[:16]
