"""`sweepbench train`."""

import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sweepbench.cli import options
from sweepbench.config import RunConfig
from sweepbench.errors import INTERRUPTED, SolverError
from sweepbench.system.signals import on_interrupt


@click.command("train")
@options.solver
@click.option(
    "--model",
    type=options.PATH,
    metavar="FILE",
    required=True,
    help="The model to make, or to go on from.",
)
@options.selection
@options.game_count
@options.timeouts
@options.setting("save_timeout", "The time allowed for saving the model.", "SECONDS")
@options.keep_going
@options.trace
@options.as_json
def command(solver: str, model: Path, as_json: bool, **flags: Any) -> int:
    """Play training games with a SOLVER that learns. Play it later as SOLVER,model=FILE.

    Ctrl-C stops early and still saves. If FILE exists, training goes on from it, and on new
    boards unless you give --seed.

    \b
    sweepbench train patterns --model patterns.json --board beginner -n 10000
    sweepbench run patterns,model=patterns.json --board beginner
    """
    from sweepbench.terminal.console import say
    from sweepbench.terminal.output.train import TrainingProgress, show_training
    from sweepbench.workflows.train import Training, seed_after

    if click.get_current_context().get_parameter_source("seed") is ParameterSource.DEFAULT:
        flags["seed"] = seed_after(model)
    config = RunConfig.from_options(solvers=(solver,), training=True, notes=False, **flags)
    training = Training(config, model, say)

    def stop() -> None:
        if training.stopping or not training.has_begun:
            raise KeyboardInterrupt
        training.stopping = True
        # A handler may interrupt a redraw, so it writes directly, and stays on the last line.
        message = b"Saving. Ctrl-C again stops without saving."
        os.write(2, b"\r\x1b[K" + message if os.isatty(2) else message + b"\n")

    try:
        with on_interrupt(stop), TrainingProgress(training) as progress:
            training.run(progress.update)
    except KeyboardInterrupt:
        training.stopping = True
    show_training(training, as_json)
    if training.solver.failure:
        raise SolverError(training.solver.failure)
    return INTERRUPTED if training.stopping else 0
