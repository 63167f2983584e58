"""Starts the solver and finds the board, so that a bot is ready to play."""

import contextlib
import functools
from collections.abc import Iterator

from sweepbench.config import RunConfig
from sweepbench.runner.foreground import ForegroundSolvers
from sweepbench.screen.bot.board_watcher import find_board
from sweepbench.screen.bot.desktop import Box, Display
from sweepbench.screen.bot.game_loop import ScreenBot
from sweepbench.screen.vision.google import URL
from sweepbench.solvers.warmup import Say, warm_grading
from sweepbench.system.desktop import open_browser


@contextlib.contextmanager
def open_bot(
    display: Display,
    config: RunConfig,
    say: Say,
    *,
    region: Box | None,
    mines: int | None,
    open_game: bool,
    dry_run: bool,
    wait: float,
) -> Iterator[ScreenBot]:
    session = ForegroundSolvers(config, say)
    with session.clients() as (client,):
        client.launch()
        if not dry_run:
            warm_grading(session.game, say)
        if open_game:
            say(f"Opening {URL}. If no browser comes up, go there yourself.")
            open_browser(URL)
        say_once = functools.cache(lambda: say("Waiting for a board: bring one into view."))
        yield ScreenBot(client, find_board(display, region, wait, say_once), mines, wait, say)
