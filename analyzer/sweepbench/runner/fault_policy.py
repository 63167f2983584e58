"""What faults lead to, in a run and in training alike."""

from collections.abc import Sequence

from sweepbench.config import RunConfig
from sweepbench.storage.record import FAULTS

WARNED_OUTCOMES = (*FAULTS, "stalled")
EARLY_FAULT_LIMIT = 10


def fails_early(first_outcomes: Sequence[str | None], config: RunConfig) -> bool:
    """Whether a solver is out because its first games all ended in faults."""
    faults = sum(outcome in FAULTS for outcome in first_outcomes[:EARLY_FAULT_LIMIT])
    return faults == EARLY_FAULT_LIMIT and not config.keep_going
