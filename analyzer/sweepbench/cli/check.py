"""`sweepbench check`."""

from typing import Any

import click

from sweepbench.cli import options
from sweepbench.config import RunConfig


@click.command("check")
@options.solver
@options.game
@options.timeouts
@options.trace
@options.as_json
def command(solver: str, as_json: bool, **flags: Any) -> int:
    """Test SOLVER against the protocol, and say how to fix each failure.

    It exits 1 if a check fails, the handshake included, and 3 if SOLVER does not compile.
    """
    from sweepbench.runner.foreground import ForegroundSolvers
    from sweepbench.terminal.console import print_json, say
    from sweepbench.terminal.output.check import print_check
    from sweepbench.workflows.check import run_checks

    solvers = ForegroundSolvers(RunConfig.from_options(solvers=(solver,), marks=True, **flags), say)
    results = []
    with solvers.clients() as (client,):
        for result in run_checks(client, solvers.specs[0].api):
            results.append(result)
            if not as_json:
                print_check(result, solver)
    failed = sum(result.passed is False for result in results)
    if as_json:
        print_json({"passed": not failed, "checks": [result._asdict() for result in results]})
    else:
        click.echo(f"\n{failed} of {len(results)} checks failed." if failed else "\nAll is well.")
    return int(failed > 0)
