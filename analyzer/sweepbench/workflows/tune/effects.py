"""Which parameters mattered, going by the trials so far."""

from collections import defaultdict
from collections.abc import Sequence

from sweepbench.stats.importance import Column, importances
from sweepbench.storage.tuning import Tuning, TuningTrial
from sweepbench.workflows.tune.parameters import Range, parse_parameters

_MIN_TRIALS = 4
_MAX_TRIALS = 400  # The fit takes the cube of their number. The first ones vary the most.


def parameter_shares(tuning: Tuning) -> dict[str, float] | None:
    """Each one's share of the spread in scores, the largest first. None if trials cannot tell."""
    parameters = parse_parameters(tuning.parameters)
    scored = [(x.values, x.objective) for x in tuning.trials if x.objective is not None]
    if len(scored := scored[:_MAX_TRIALS]) < _MIN_TRIALS:
        return None
    columns = [
        Column(
            [x.index(values[x.name]) / max(x.size - 1, 1) for values, _ in scored],
            is_ordered=isinstance(x, Range),
        )
        for x in parameters
    ]
    if (shares := importances(columns, [objective for _, objective in scored])) is None:
        return None
    named = ((x.name, round(share, 3)) for x, share in zip(parameters, shares, strict=True))
    return dict(sorted(named, key=lambda item: -item[1]))


def without_effect(tuning: Tuning) -> list[str]:
    """The parameters that are seen to change no move."""
    names = (parameter.name for parameter in parse_parameters(tuning.parameters))
    return [name for name in names if _changes_no_move(name, tuning.trials)]


def _changes_no_move(name: str, trials: Sequence[TuningTrial]) -> bool:
    """Whether trials that differ in it alone always played alike, and most trials show that.

    A few such trials prove nothing: they may have nearly the same value.
    """
    if len({trial.values[name] for trial in trials}) < 2:
        return False
    by_other_values = defaultdict(list)
    for trial in trials:
        others = tuple(value for key, value in trial.values.items() if key != name)
        by_other_values[others].append(trial.moves_hash)
    if any(len(set(hashes)) > 1 for hashes in by_other_values.values()):
        return False
    # A failed trial has no hash, and shows nothing.
    shown = sum(len(hashes) for hashes in by_other_values.values() if hashes[0] and hashes[1:])
    all_alike = all(x.moves_hash and x.moves_hash == trials[0].moves_hash for x in trials)
    return all_alike or 2 * shown > len(trials)
