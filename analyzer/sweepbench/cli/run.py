"""`sweepbench run`."""

from typing import Any

import click

from sweepbench.cli import options


@click.command("run")
@options.solver
@options.batch
def command(solver: str, **flags: Any) -> int:
    """Play a batch of games with SOLVER, and print how often it wins.

    SOLVER is a built-in, a source file, a folder, an executable or cmd:COMMAND.

    \b
    sweepbench run Solver.py
    sweepbench run pairs --board expert -n 5000
    sweepbench run Solver.java,depth=2 --fail-under 60
    """
    from sweepbench.cli.batch import start

    return start(solvers=(solver,), **flags)
