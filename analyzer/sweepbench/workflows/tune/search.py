"""Has Optuna choose the next trial's values.

Each choice comes from a study made anew from the saved trials, with a seed for that trial's
number. So a tuning that is resumed goes on exactly as an unbroken one would.
"""

import math
import random

from sweepbench.errors import InputError
from sweepbench.storage.tuning import Tuning
from sweepbench.workflows.tune.parameters import Parameter, Range, parse_parameters

try:
    import optuna
except ModuleNotFoundError:
    raise InputError(
        'Tuning needs Optuna, the extra `tune`. In sweepbench\'s folder, run: pip install ".[tune]"'
    ) from None

optuna.logging.set_verbosity(optuna.logging.ERROR)

_MAX_REPEATS = 5  # Of values already tried, before new ones are drawn at random.


class Search:
    def __init__(self, tuning: Tuning) -> None:
        self._tuning, self._parameters = tuning, parse_parameters(tuning.parameters)
        self._combinations = math.prod(x.size for x in self._parameters)
        self._distributions = {x.name: _distribution(x) for x in self._parameters}

    @property
    def is_exhausted(self) -> bool:
        """Whether every combination of values has been tried."""
        return len(self._tuning.trials) >= self._combinations

    @property
    def total(self) -> int:
        """The number of trials at which it ends."""
        return min(self._tuning.max_trials, self._combinations)

    def next_values(self) -> dict[str, str]:
        """A combination that no trial has had. There must be one left."""
        tried = [trial.values for trial in self._tuning.trials]
        chance = random.Random(f"{self._tuning.seed}/{len(tried)}")
        if self._tuning.best:  # Until then there is nothing to learn from.
            study = self._study(chance.getrandbits(32))
            for _ in range(_MAX_REPEATS):
                indexes = study.ask(self._distributions).params
                values = {x.name: x.value(indexes[x.name]) for x in self._parameters}
                if values not in tried:
                    return values
        while True:
            values = {x.name: x.value(chance.randrange(x.size)) for x in self._parameters}
            if values not in tried:
                return values

    def _objectives(self) -> list[float]:
        """A failed trial counts as the worst, so that the search moves away from its values."""
        found = [trial.objective for trial in self._tuning.trials]
        worst = min((x for x in found if x is not None), default=0) - 1
        return [worst if x is None else x for x in found]

    def _study(self, seed: int) -> optuna.Study:
        study = optuna.create_study(
            direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed)
        )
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
