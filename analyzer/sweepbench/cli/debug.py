"""`sweepbench debug`."""

import contextlib
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from sweepbench.cli import options
from sweepbench.config import MAX_TIMEOUT, RunConfig

_TWICE_SECONDS = 1.0


@click.command("debug")
@options.solver
@options.game_id
@click.option(
    "--until",
    type=click.IntRange(min=1),
    metavar="MOVE",
    help="Play up to this move, counted from 1, and stop in the solver just before it.",
)
@options.selection
@options.trace
def command(solver: str, game_id: str | None, until: int | None, **flags: Any) -> None:
    """Play one game with no time limits, under SOLVER's own debugger.

    In Python, breakpoint(), an exception or Ctrl-C opens pdb. A solver in another language waits
    for a debugger, and says how to attach one.

    \b
    sweepbench debug Solver.py --board beginner
    sweepbench debug Solver.java --id 30x16x99-safe-0-17 --until 37
    """
    from sweepbench.games import game_of
    from sweepbench.runner.foreground import ForegroundSolvers
    from sweepbench.terminal.console import say, warn
    from sweepbench.terminal.output.debug import ShownLog, print_ending, print_move, print_stop
    from sweepbench.text import one_line
    from sweepbench.workflows.debug import DebugGame

    if game_id is not None:
        flags["game"] = game_of(game_id.strip()).name
    flags |= {"move_timeout": MAX_TIMEOUT, "start_timeout": MAX_TIMEOUT}
    config = RunConfig.from_options(solvers=(solver,), debug="later" if until else "now", **flags)
    solvers = ForegroundSolvers(config, say)
    game_id = next(solvers.game_ids(game_id))
    with solvers.clients() as (client,), _ctrl_c_left_to_the_solver() as presses:
        say(f"{one_line(client.program.label)} plays {game_id}, with no time limits.")
        client.log = ShownLog()
        on_stop = partial(print_stop, client, solvers.specs[0].language is not None)
        game = DebugGame(client, print_move, on_stop, say)
        trial = game.play(game_id, until)
        if presses and trial.fault:
            raise KeyboardInterrupt
        print_ending(trial)
        if until and not game.has_stopped:
            warn(f"The game ended before move {until}.")


@contextlib.contextmanager
def _ctrl_c_left_to_the_solver() -> Iterator[list[float]]:
    """In a terminal it may open the debugger, so only two in a row stop us. Yields their times."""
    from sweepbench.system.signals import on_ctrl_c

    presses: list[float] = []

    def press() -> None:
        now = time.monotonic()
        if not sys.stdin.isatty() or (presses and now - presses[-1] < _TWICE_SECONDS):
            raise KeyboardInterrupt
        presses.append(now)

    with on_ctrl_c(press):
        yield presses
