"""From the solver's options to a search's memory, with its settings and weights in place."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lookahead_search.memory import SEARCH_MEMORY
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.odds.workspace import Workspace, allocate

WEIGHTS = Path(__file__).with_name("weights.npy")

SWITCHES = ("coin_tosses", "pockets", "endgame", "dead_cells", "value", "deepen", "search")
_ON_OR_OFF = dict.fromkeys(["on", "true", "yes", "1"], True)
_ON_OR_OFF |= dict.fromkeys(["off", "false", "no", "0"], False)


class Effort(NamedTuple):
    """Limits on work. None is a time, so that every machine makes the same moves."""

    endgame_layouts: int  # the most to search exactly
    endgame_steps: int
    root_width: int  # the most guesses to try
    root_margin: float  # how far below the policy's best score to go for them
    inner_width: int  # the same two, deeper in the tree
    inner_margin: float
    positions: int  # The tree stops growing at this size,
    least_priority: float  # or when no leaf has this priority.
    doubt: float  # A move that trails by this share gets e times less priority.


EFFORTS = {
    "low": Effort(400, 300_000, 6, 4.0, 2, 1.5, 0, 1.0, 0.01),
    "normal": Effort(2500, 2_000_000, 8, 4.5, 3, 2.0, 400, 0.02, 0.02),
    "high": Effort(12_000, 10_000_000, 12, 5.5, 3, 2.0, 1800, 0.005, 0.02),
}


def new_memory() -> Workspace:
    memory = allocate(SEARCH_MEMORY)
    memory["weights"][0] = np.load(WEIGHTS)
    return memory


def configure(memory: Workspace, options: Mapping[str, str]) -> None:
    for name in options:
        if name not in ("effort", *SWITCHES):
            raise InputError(
                f"lookahead has no option {name!r}. Use effort, {', '.join(SWITCHES)}."
            )
    effort = options.get("effort", "normal").lower()
    if effort not in EFFORTS:
        raise InputError(f"effort={effort} is unknown. Use {', '.join(EFFORTS)}.")
    values: dict[str, float] = EFFORTS[effort]._asdict()
    values |= {name: _is_on(name, options.get(name, "on")) for name in SWITCHES}
    if not values.pop("deepen"):
        values["positions"] = 0
    if not values.pop("search"):
        values["root_width"] = 0
    for name, value in values.items():
        memory["settings"][name] = value


def _is_on(name: str, text: str) -> bool:
    if text.lower() not in _ON_OR_OFF:
        raise InputError(f"{name}={text} is unknown. Use {name}=on or {name}=off.")
    return _ON_OR_OFF[text.lower()]
