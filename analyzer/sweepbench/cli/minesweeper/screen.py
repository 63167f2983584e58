"""`sweepbench screen`: a solver plays the game that is on the display."""

from typing import Any

import click

from sweepbench.cli import options
from sweepbench.config import FIELDS, RunConfig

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
def command(solver: str, games: int, region: Region | None, as_json: bool, **flags: Any) -> None:
    """Let SOLVER play Google's or the classic grey Minesweeper, with your mouse.

    Press Escape or move the mouse to stop it.

    \b
    sweepbench screen exact --open
    sweepbench screen Solver.py --dry-run
    sweepbench screen Solver.py -n 10 --region 0,100,900,700
    """
    from sweepbench.screen.bot.desktop import Box, Interrupted, open_display, open_mouse

    with open_display() as display:  # Before the slow imports, so that a refusal comes at once.
        from sweepbench.screen.bot.startup import open_bot
        from sweepbench.terminal.console import say
        from sweepbench.terminal.output.minesweeper.screen import show_dry_run, show_play

        shared = {name: flags.pop(name) for name in flags.keys() & FIELDS}
        config = RunConfig((solver,), "minesweeper", notes=False, **shared)
        with open_bot(display, config, say, region=region and Box(*region), **flags) as bot:
            if flags["dry_run"]:
                show_dry_run(bot, bot.dry_run(), as_json)
                return
            try:
                with open_mouse() as mouse:
                    show_play(bot, bot.play(mouse, games), games, as_json)
            except Interrupted:
                raise click.Abort from None
