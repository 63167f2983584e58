"""`sweepbench train`."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sweepbench.cli import options
from sweepbench.cli.main import INTERRUPTED
from sweepbench.errors import SolverError


@click.command("train")
@options.solver
@click.option(
    "--model",
    type=options.PATH,
    metavar="FILE",
    required=True,
    help="The model to make, or to go on from.",
)
@options.dealing
@click.option("-n", "--games", type=int, help="Games on each board.  [default: 1000]")
@options.timeouts
@click.option(
    "--save-timeout",
    default=60.0,
    metavar="SECONDS",
    show_default=True,
    help="The time allowed for saving the model.",
)
@options.keep_going
@options.trace
@options.as_json
def command(
    solver: str, model: Path, save_timeout: float, trace: Path | None, as_json: bool, **flags: Any
) -> int:
    """Play training games with a SOLVER that learns. Play it later as SOLVER,model=FILE.

    Ctrl-C stops early and still saves. If FILE exists, training goes on from it, and on new
    boards unless you give --seed.

    \b
    sweepbench train patterns --model patterns.json --board beginner -n 10000
    sweepbench run patterns,model=patterns.json --board beginner
    """
    from sweepbench.runner.planning import Request
    from sweepbench.terminal.console import say
    from sweepbench.terminal.output.train import TrainingProgress, show_training
    from sweepbench.workflows.train import Training, seed_after

    if click.get_current_context().get_parameter_source("seed") is ParameterSource.DEFAULT:
        flags["seed"] = seed_after(model)
    training = Training(Request((solver,), **flags), model, save_timeout)

    def stop() -> None:
        if training.stopping or not training.has_begun:
            raise KeyboardInterrupt
        training.stopping = True
        # A handler may interrupt a redraw, so it writes directly, and stays on the last line.
        words = b"Saving. Ctrl-C again stops without saving."
        os.write(2, b"\r\x1b[K" + words if os.isatty(2) else words + b"\n")

    try:
        with _on_interrupt(stop), TrainingProgress(training) as progress:
            training.run(trace, say, progress.update)
    except KeyboardInterrupt:
        training.stopping = True
    show_training(training, as_json)
    if training.failure:
        raise SolverError(training.failure)
    return INTERRUPTED if training.stopping else 0


@contextlib.contextmanager
def _on_interrupt(action: Callable[[], None]) -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: action()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
