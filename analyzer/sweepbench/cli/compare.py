"""`sweepbench compare`."""

from typing import Any

import click

from sweepbench.cli import options
from sweepbench.errors import InputError


@click.command("compare")
@options.solvers
@options.batch
def command(solvers: tuple[str, ...], **flags: Any) -> int:
    """Play the same boards with each of SOLVERS, and say which is better.

    \b
    sweepbench compare Solver.py pairs
    sweepbench compare Solver.py Solver.py@HEAD --until-decided --margin 0.5
    sweepbench compare single pairs --board beginner --board expert
    """
    from sweepbench.cli.batch import start

    if len(solvers) < 2:
        raise InputError("compare needs at least two solvers. For one, use `sweepbench run`.")
    return start(solvers=solvers, **flags)
