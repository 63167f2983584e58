"""Checks what the user asked to tune, and makes or finds the file that holds the tuning."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path

from sweepbench.config import MAX_SEED, RunConfig, flag_of
from sweepbench.errors import InputError
from sweepbench.runner.planning import plan_run
from sweepbench.solvers.spec import parse_spec
from sweepbench.storage.plan import COPIED_FIELDS, Plan
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.run_paths import is_database, new_run
from sweepbench.storage.tuning import Tuning
from sweepbench.text import Say, command_line
from sweepbench.workflows.tune.parameters import Choices, parse_parameters


def plan_tuning(config: RunConfig, parameters: Sequence[str], trials: int, say: Say) -> Plan:
    """The plan of the confirmation, which plays the next seed, and has no winner yet."""
    parsed = parse_parameters(parameters)
    fresh_seed = (config.seed + 1) % (MAX_SEED + 1)
    plan, (spec,) = plan_run(dataclasses.replace(config, seed=fresh_seed), say)
    for parameter in parsed:  # A value that no spec can hold is refused now, not at its trial.
        for value in parameter.values if isinstance(parameter, Choices) else [parameter.value(0)]:
            parse_spec(spec.with_options({parameter.name: value}), plan.game, spec.typed_in)
    plan.tuning = Tuning(
        spec=spec.text,
        parameters=list(parameters),
        boards=config.boards,
        seed=config.seed,
        max_trials=trials,
    )
    return plan


@contextlib.contextmanager
def tuning_file(out: Path | None, plan: Plan) -> Iterator[RunFile]:
    """A new file, unless `out` holds this very tuning already."""
    if out and out.is_file() and is_database(out):
        with RunFile(out, write=True) as run:
            if run.plan.tuning:
                _refuse_another(run, plan)
                yield run
                return
    with new_run(out, plan) as run:
        yield run


def _refuse_another(run: RunFile, plan: Plan) -> None:
    then, now = _settings(run.plan), _settings(plan)
    if changed := [name for name in now | then if now.get(name) != then.get(name)]:
        raise InputError(
            f"{run.path} holds a tuning that differs in {', '.join(changed)}, so new trials would "
            "not belong with the old. Choose another --out, or go on with that tuning: "
            f"{command_line('resume', run.path)}"
        )


def _settings(plan: Plan) -> dict[str, object]:
    """All that decides what a trial plays, by the name that the user knows."""
    assert plan.tuning
    return {
        "the solver": plan.tuning.spec,
        "--param": set(parse_parameters(plan.tuning.parameters)),
        "--board": plan.boards,
        "-n": plan.board_sets[0].games,
        **{flag_of(name): value for name, value in plan.rules.items()},
        **{flag_of(name): getattr(plan, name) for name in sorted(COPIED_FIELDS)},
    }
