"""`sweepbench play`."""

import itertools
import secrets
import sys

import click

from sweepbench.cli import options
from sweepbench.errors import InputError


@click.command("play")
@click.argument("board", required=False, shell_complete=options.complete_board)
@click.option(
    "--id", "game_id", metavar="ID", help="The game to play, as a run or export names it."
)
@options.game
@click.option(
    "--solver",
    metavar="SOLVER",
    shell_complete=options.complete_solver,
    help="Who gives the hints.  [default: exact, or expectimax for 2048]",
)
@options.timeouts
def command(
    board: str | None,
    game_id: str | None,
    game: str,
    solver: str | None,
    move_timeout: float,
    start_timeout: float,
) -> int:
    """Play by hand on BOARD (intermediate by default), with the mouse or the keys.

    Left click opens, right click flags, a click on a satisfied number opens its neighbours, and
    the face starts a new game. Press h for a hint, s to let the solver play, o for the odds.

    \b
    sweepbench play beginner
    sweepbench play 16x16/50 --solver Solver.java
    sweepbench play --game 2048
    """
    from sweepbench.runner.planning import Request, check_timeouts
    from sweepbench.runner.session import game_for, games_in_turn, specs_of
    from sweepbench.solvers.labels import labels
    from sweepbench.solvers.protocol.client import Manners
    from sweepbench.terminal.console import out, say
    from sweepbench.terminal.play.app import Play
    from sweepbench.terminal.play.controls import hands_for
    from sweepbench.terminal.play.hints import Sidekick
    from sweepbench.terminal.viewer.panels import has_colour

    check_timeouts(move_timeout, start_timeout)
    seed = 0 if game_id else secrets.randbelow(10**6)
    request = Request((), game, (board,) if board else (), seed=seed)
    rules = game_for(request, game_id)
    specs = specs_of([solver or hands_for(rules).solver], rules)
    ids = itertools.cycle(games_in_turn(request, specs, game_id, say))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("play needs a terminal. To see a game as text, use `sweepbench watch`.")
    manners = Manners(move_timeout, start_timeout, notes=True, marks=True)
    sidekick = Sidekick(specs[0], labels(specs)[0], rules, manners)
    app = Play(rules, ids, sidekick, has_colour(out()))
    try:
        app.run()
    finally:
        sidekick.close()
    say(f"Play that game again with: sweepbench play --id {app.sitting.reel.id}")
    return app.return_code or 0
