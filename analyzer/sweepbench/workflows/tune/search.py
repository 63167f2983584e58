"""All that Optuna does: it chooses the next values, and says which parameters mattered.

Each answer comes from a study made anew from the saved trials, with a seed for that trial's
number. So a tuning that is resumed goes on exactly as an unbroken one would.
"""

import math
import random
from collections import defaultdict
from collections.abc import Sequence

from sweepbench.errors import InputError
from sweepbench.storage.tuning import Tuning, TuningTrial
from sweepbench.workflows.tune.parameters import Parameter, Range, parse_parameters

try:
    import optuna
except ModuleNotFoundError:
    raise InputError(
        'Tuning needs Optuna, the extra `tune`. In sweepbench\'s folder, run: pip install ".[tune]"'
    ) from None

optuna.logging.set_verbosity(optuna.logging.ERROR)

_MAX_REPEATS = 5  # Of values already tried, before new ones are drawn at random.
_MIN_TRIALS_FOR_IMPORTANCES = 4
_TOP_SHARE = 0.25  # A parameter matters as far as its values set these trials apart from the rest.


class Search:
    def __init__(self, tuning: Tuning) -> None:
        self._tuning, self._parameters = tuning, parse_parameters(tuning.parameters)
        self._distributions = {x.name: _distribution(x) for x in self._parameters}

    @property
    def is_exhausted(self) -> bool:
        """Whether every combination of values has been tried."""
        return len(self._tuning.trials) >= math.prod(x.size for x in self._parameters)

    def next_values(self) -> dict[str, str]:
        """A combination that no trial has had. There must be one left."""
        tried = [trial.values for trial in self._tuning.trials]
        chance = random.Random(f"{self._tuning.seed}/{len(tried)}")
        if self._tuning.best:  # Until then there is nothing to learn from.
            study = self._study(optuna.samplers.TPESampler(seed=chance.getrandbits(32)))
            for _ in range(_MAX_REPEATS):
                indexes = study.ask(self._distributions).params
                values = {x.name: x.value(indexes[x.name]) for x in self._parameters}
                if values not in tried:
                    return values
        while True:
            values = {x.name: x.value(chance.randrange(x.size)) for x in self._parameters}
            if values not in tried:
                return values

    def without_effect(self) -> list[str]:
        """The parameters that are seen to change no move."""
        return [x.name for x in self._parameters if _changes_no_move(x.name, self._tuning.trials)]

    def importances(self) -> dict[str, float] | None:
        """Each parameter's share, the largest first. None if the trials cannot tell."""
        trials, idle = self._tuning.trials, self.without_effect()
        names = [x.name for x in self._parameters if x.name not in idle]
        objectives = sorted(self._objectives(), reverse=True)
        if len(trials) < _MIN_TRIALS_FOR_IMPORTANCES or not names:
            return None
        if objectives[math.ceil(_TOP_SHARE * len(trials)) - 1] == objectives[-1]:
            return None  # The top trials tie with all the rest.
        evaluator = optuna.importance.PedAnovaImportanceEvaluator(target_quantile=_TOP_SHARE)
        shares = optuna.importance.get_param_importances(
            self._study(), evaluator=evaluator, params=names
        )
        return shares | dict.fromkeys(idle, 0.0)

    def _objectives(self) -> list[float]:
        """A failed trial counts as the worst, so that the search moves away from its values."""
        found = [trial.objective for trial in self._tuning.trials]
        worst = min((x for x in found if x is not None), default=0) - 1
        return [worst if x is None else x for x in found]

    def _study(self, sampler: optuna.samplers.BaseSampler | None = None) -> optuna.Study:
        study = optuna.create_study(direction="maximize", sampler=sampler)
        for trial, objective in zip(self._tuning.trials, self._objectives(), strict=True):
            indexes = {x.name: x.index(trial.values[x.name]) for x in self._parameters}
            study.add_trial(
                optuna.trial.create_trial(
                    params=indexes, distributions=self._distributions, value=objective
                )
            )
        return study


def _distribution(parameter: Parameter) -> optuna.distributions.BaseDistribution:
    """Optuna sees the indexes of the values."""
    if isinstance(parameter, Range):
        return optuna.distributions.IntDistribution(0, parameter.size - 1)
    return optuna.distributions.CategoricalDistribution(range(parameter.size))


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
