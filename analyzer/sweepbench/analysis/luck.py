"""The luck-adjusted score of each game of a series."""

from typing import TYPE_CHECKING

from sweepbench.stats.luck import MIN_WINS
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.plan import SeriesKey
from sweepbench.storage.run_reader import RunReader

if TYPE_CHECKING:
    from sweepbench.stats.control_variates import Floats


def adjusted_scores(run: RunReader, table: OutcomeTable, series: SeriesKey) -> "Floats | None":
    """For the games that count, in order. None where there can be no luck-adjusted rate."""
    counts = table.counts[series]
    # Luck can be subtracted only where the boards are uniformly random.
    if not run.plan.board_sets[series.board_index].is_random or not run.game.grader:
        return None
    if min(counts["won"], counts.total() - counts["won"]) < MIN_WINS:
        return None  # Without loading NumPy.
    from sweepbench.stats.control_variates import cross_fitted_scores

    return cross_fitted_scores(map(run.luck, table.shared_records(series)))
