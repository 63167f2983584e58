"""`sweepbench screen`: a solver plays the game that is on the display."""

import functools
from typing import TYPE_CHECKING, Any

import click

from sweepbench.cli import options
from sweepbench.config import RunConfig

if TYPE_CHECKING:
    from sweepbench.screen.bot.bot import Bot, Played
    from sweepbench.solvers.protocol.client import SolverClient

Region = tuple[int, int, int, int]


def _region(_context: object, _parameter: object, text: str | None) -> Region | None:
    if text is None:
        return None
    try:
        left, top, width, height = map(int, text.replace(",", " ").split())
    except ValueError:
        width = height = 0
    if min(width, height) < 1:
        raise click.BadParameter("use LEFT,TOP,WIDTH,HEIGHT in pixels, as in 100,200,600,500.")
    return left, top, width, height


def _seconds(_context: object, _parameter: object, seconds: float) -> float:
    if not seconds >= 0:
        raise click.BadParameter("use a number of seconds, 0 or more.")
    return seconds


@click.command("screen")
@options.solver
@click.option(
    "-n", "--games", type=click.IntRange(min=1), default=1, metavar="N", help="Games to play."
)
@click.option(
    "--region",
    callback=_region,
    metavar="LEFT,TOP,WIDTH,HEIGHT",
    help="Look for the board only in this part of the display.",
)
@click.option(
    "--mines",
    type=click.IntRange(min=0),
    metavar="N",
    help="The mines on the board, where it is not of a standard size.",
)
@click.option("--open", "open_game", is_flag=True, help="Open Google's game in the browser first.")
@click.option("--dry-run", is_flag=True, help="Show what is seen and what would be clicked.")
@click.option(
    "--wait",
    callback=_seconds,
    default=60.0,
    metavar="SECONDS",
    show_default=True,
    help="How long to wait for a board, or for a new game.",
)
@options.timeouts
@options.trace
@options.as_json
def command(
    solver: str,
    games: int,
    region: Region | None,
    mines: int | None,
    open_game: bool,
    dry_run: bool,
    wait: float,
    as_json: bool,
    **flags: Any,
) -> None:
    """Let SOLVER play Google's or the classic grey Minesweeper, with your mouse.

    Press Escape or move the mouse to stop it.

    \b
    sweepbench screen exact --open
    sweepbench screen Solver.py --dry-run
    sweepbench screen Solver.py -n 10 --region 0,100,900,700
    """
    from sweepbench.screen.bot.desktop import Box, open_display, open_hand

    with open_display() as display:
        from sweepbench.runner.session import Session
        from sweepbench.screen.bot.bot import Bot, rehearse
        from sweepbench.screen.bot.live import steady
        from sweepbench.screen.bot.view import find_view
        from sweepbench.solvers.warmup import warm_grading
        from sweepbench.terminal.console import say
        from sweepbench.terminal.output.minesweeper.screen import found, show_rehearsal

        session = Session(RunConfig((solver,), "minesweeper", notes=False, **flags), say)
        with session.clients() as (client,):
            client.launch()
            if not dry_run:
                warm_grading(session.game, say)
            if open_game:
                _open_browser()
            say_once = functools.cache(lambda: say("Waiting for a board: bring one into view."))
            view = find_view(display, region and Box(*region), wait, say_once)
            steady(view)
            position = view.reading().position(mines)
            if dry_run:
                show_rehearsal(view, position, rehearse(client, view, position), as_json)
                return
            with open_hand() as hand:
                say(f"{found(view, position.board)} Press Escape or move the mouse to stop.")
                _play(Bot(view, hand, position.board, wait, say), client, games, as_json)


def _open_browser() -> None:
    import subprocess
    import sys

    from sweepbench.screen.vision.google import ADDRESS
    from sweepbench.terminal.console import say

    say(f"Opening {ADDRESS}. If no browser comes up, go there yourself.")
    # Some browsers do not return until they are closed, and many write to stdout.
    subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", "-t", ADDRESS],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _play(bot: "Bot", client: "SolverClient", games: int, as_json: bool) -> None:
    """The finished games are reported however play ends."""
    from sweepbench.screen.bot.desktop import Interrupted
    from sweepbench.terminal.console import say
    from sweepbench.terminal.output.minesweeper.screen import show_game, show_games

    played: list[Played] = []
    try:
        for one in bot.play(client, games):
            played.append(one)
            show_game(len(played), one)
    except Interrupted as interruption:
        say(str(interruption))
        raise click.Abort from None
    finally:
        show_games(client.program.label, bot.board, played, len(played) == games, as_json)
