"""`sweepbench check`."""

import shlex
from pathlib import Path

import click

from sweepbench.cli import options


@click.command("check")
@options.solver
@options.game
@options.timeouts
@options.trace
@options.as_json
def command(
    solver: str,
    game: str,
    move_timeout: float,
    start_timeout: float,
    trace: Path | None,
    as_json: bool,
) -> int:
    """Test SOLVER against the protocol, and say how to fix each failure.

    It exits 1 if a check fails, the handshake included, and 3 if Java or C# does not compile.
    """
    from sweepbench.games import game_named
    from sweepbench.runner.session import players, specs_of, why_no_takeover
    from sweepbench.solvers.protocol.client import Manners
    from sweepbench.terminal.console import print_json, say
    from sweepbench.terminal.output.check import print_finding
    from sweepbench.workflows.check import run_checks

    rules = game_named(game)
    manners = Manners(move_timeout, start_timeout, True, True, trace=str(trace) if trace else None)
    findings = []
    specs = specs_of([solver], rules)
    with players(specs, rules, manners, say) as (player,):
        for finding in run_checks(player, why_no_takeover(specs[0])):
            findings.append(finding)
            if not as_json:
                print_finding(finding, f"sweepbench watch {shlex.quote(solver)} --id")
    failed = sum(finding.passed is False for finding in findings)
    if as_json:
        print_json({"passed": not failed, "checks": [finding._asdict() for finding in findings]})
    else:
        click.echo(f"\n{failed} of {len(findings)} checks failed." if failed else "\nAll is well.")
    return int(failed > 0)
