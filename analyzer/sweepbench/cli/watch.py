"""`sweepbench watch`."""

from pathlib import Path
from typing import Any

import click

from sweepbench.cli import options


@click.command("watch")
@options.solvers
@click.option(
    "--id", "game_id", metavar="ID", help="The game to play, as a run or export names it."
)
@options.dealing
@options.speed
@click.option("-n", "--games", type=int, help="Play this many games one after another, then exit.")
@options.timeouts
@click.option("--grade/--no-grade", default=True, help="Grade every click.  [default: grade]")
@options.trace
def command(
    solvers: tuple[str, ...],
    game_id: str | None,
    speed: float,
    grade: bool,
    move_timeout: float,
    start_timeout: float,
    trace: Path | None,
    **dealing: Any,
) -> None:
    """Animate a game. Several SOLVERS play the same board side by side.

    Space pauses, the arrows step, + and - change the speed, g and m jump to the next guess and
    mistake, o shows the odds, l the solver's output, and n goes to the next game.

    \b
    sweepbench watch Solver.py
    sweepbench watch single pairs --board beginner
    sweepbench watch Solver.py --id 30x16x99-safe-0-17
    """
    from sweepbench.runner.planning import Request
    from sweepbench.runner.session import game_for, games_in_turn, players, specs_of
    from sweepbench.solvers.protocol.client import Manners
    from sweepbench.solvers.warmup import warm_grading
    from sweepbench.terminal.console import say
    from sweepbench.terminal.viewer.show import view
    from sweepbench.terminal.viewer.sources import LiveProgramme

    request = Request(solvers, **dealing)
    game = game_for(request, game_id)
    specs = specs_of(solvers, game)
    ids = games_in_turn(request, specs, game_id, say)
    manners = Manners(move_timeout, start_timeout, True, True, trace=str(trace) if trace else None)
    with players(specs, game, manners, say) as cast:
        for player in cast:
            player.launch()
        if grade:
            warm_grading(game, say)
        view(LiveProgramme(cast, ids, grade), speed, runs_on=request.games is not None)
