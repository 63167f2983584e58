"""`Policy`: a solver that is a function of many games' observations."""

import operator
from collections.abc import Callable
from typing import Any

from sweepbench.errors import InputError

MAX_BATCH = 65_536


class Policy:
    """A solver for `run` and `compare` that plays many games a call, in this process.

    `function` gets the observations of up to `batch` games as one int8 array, and returns an
    action for each. Both are as in the game's Gymnasium environment.
    """

    def __init__(
        self, function: Callable[[Any], Any], batch: int = 256, name: str | None = None
    ) -> None:
        if not callable(function):
            raise InputError(
                f"A Policy needs a function from observations to actions, not {function!r:.60}."
            )
        if not hasattr(batch, "__index__") or not 1 <= batch <= MAX_BATCH:
            raise InputError(f"batch is {batch!r}. Use a whole number from 1 to {MAX_BATCH:,}.")
        self.function, self.batch = function, operator.index(batch)
        own_name = getattr(function, "__name__", type(function).__name__)
        self.name = str(name or (own_name if own_name.isidentifier() else "policy"))

    def __call__(self, observations: Any) -> Any:
        return self.function(observations)

    def __repr__(self) -> str:
        return f"Policy({self.name}, batch={self.batch})"
