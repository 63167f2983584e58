"""What faults lead to, in a run and in training alike."""

from collections.abc import Sequence

from sweepbench.config import RunConfig
from sweepbench.storage.record import FAULTS

WARNED_OUTCOMES = (*FAULTS, "stalled")
EARLY_FAULT_LIMIT = 10


def fails_early(first_outcomes: Sequence[str | None], config: RunConfig) -> bool | None:
    """Whether a solver is out, because its first EARLY_FAULT_LIMIT games all ended in faults.

    An outcome is None for a game that is yet to be played. The answer is None until it is known.
    """
    has_clean_game = any(outcome and outcome not in FAULTS for outcome in first_outcomes)
    if config.keep_going or has_clean_game or len(first_outcomes) < EARLY_FAULT_LIMIT:
        return False
    return all(first_outcomes) or None
