"""`sweepbench screen`: a solver plays the game that is on the display."""

import functools
from typing import TYPE_CHECKING, Any

import click

from sweepbench.cli import options
from sweepbench.config import FIELDS, RunConfig

if TYPE_CHECKING:
    from sweepbench.screen.bot.devices import Box


def _region(_context: object, _parameter: object, text: str | None) -> "Box | None":
    from sweepbench.screen.bot.devices import Box

    if text is None:
        return None
    try:
        left, top, width, height = map(int, text.replace(",", " ").split())
    except ValueError:
        width = height = 0
    if min(width, height) < 1:
        raise click.BadParameter("use LEFT,TOP,WIDTH,HEIGHT in pixels, as in 100,200,600,500.")
    return Box(left, top, width, height)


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
def command(solver: str, games: int, as_json: bool, **flags: Any) -> None:
    """Let SOLVER play Google's or the classic grey Minesweeper, with your mouse.

    Press Escape or move the mouse to stop it.

    \b
    sweepbench screen exact --open
    sweepbench screen Solver.py --dry-run
    sweepbench screen Solver.py -n 10 --region 0,100,900,700
    """
    from sweepbench.screen.bot.devices import Interrupted, open_display, open_mouse

    with open_display() as display:  # Before the slow imports, so that a refusal comes at once.
        from sweepbench.runner.foreground import ForegroundSolvers
        from sweepbench.runner.warmup import warm_odds
        from sweepbench.screen.bot.board_watcher import find_board
        from sweepbench.screen.bot.game_loop import ScreenBot
        from sweepbench.screen.vision.google import URL
        from sweepbench.system.browser import open_browser
        from sweepbench.terminal.console import say
        from sweepbench.terminal.output.minesweeper.screen import show_dry_run, show_play

        shared = {name: flags[name] for name in flags.keys() & FIELDS}
        config = RunConfig((solver,), "minesweeper", notes=False, **shared)
        solvers = ForegroundSolvers(config, say)
        with solvers.clients() as (client,):
            client.launch()
            if not flags["dry_run"]:
                warm_odds(solvers.game)
            if flags["open_game"]:
                say(f"Opening {URL}. If no browser comes up, go there yourself.")
                open_browser(URL)
            say_once = functools.cache(lambda: say("Waiting for a board: bring one into view."))
            watcher = find_board(display, flags["region"], flags["wait"], say_once)
            bot = ScreenBot(client, watcher, flags["mines"], flags["wait"], say)
            if flags["dry_run"]:
                show_dry_run(bot, bot.dry_run(), as_json)
                return
            try:
                with open_mouse() as mouse:
                    show_play(bot, bot.play(mouse, games), games, as_json)
            except Interrupted:
                raise click.Abort from None
