"""What charts and replays need beyond a summary, gathered in one pass and in constant memory."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from sweepbench.analysis.summary import Result, Summary
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_reader import RunReader

_MAX_EXAMPLES = 9
_RUNNING_STEP = 1.04  # The running win rate is noted each time the games have grown by this much.


@dataclass
class SeriesData:
    """One solver's games on one board. An *ending* is a loss's cause, or else the outcome."""

    result: Result
    first_id: str
    running_wins: list[tuple[int, int]] = field(default_factory=list)  # Games and wins so far.
    endings: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[GameRecord]] = field(default_factory=dict)  # The first of each ending.

    @property
    def board_index(self) -> int:
        return self.result.series.board_index


class ChartData:
    """A run that is still playing may have grown since the summary; the extra is left out."""

    def __init__(self, run: RunReader, summary: Summary) -> None:
        self.outcomes = OutcomeTable(run)
        self.series = [self._read(run, result) for result in summary.results if result.games]
        grader, seen = run.game.grader, {x for series in self.series for x in series.endings}
        # Each cause of loss that was seen, and whether it is a mistake.
        self.causes = {x: x in grader.mistakes for x in seen & {*grader.causes}} if grader else {}

    def _read(self, run: RunReader, result: Result) -> SeriesData:
        series, next_note = SeriesData(result, run.plan.game_id(result.series, 0)), 1.0
        records = self.outcomes.shared_records(result.series)
        for games, record in enumerate(islice(records, result.games), 1):
            ending = run.cause(record) or record.outcome
            series.endings[ending] += 1
            if series.endings[ending] <= _MAX_EXAMPLES:
                series.examples.setdefault(ending, []).append(record)
            if games >= next_note or games == result.games:
                series.running_wins.append((games, series.endings["won"]))
                next_note = games * _RUNNING_STEP
        return series
