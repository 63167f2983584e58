"""`sweepbench replay`."""

import itertools
from pathlib import Path
from typing import Any

import click

from sweepbench.cli import options


@click.command("replay")
@options.run_file
@options.picking
@click.option("--end", is_flag=True, help="Open at the last move.")
@options.speed
def command(path: Path | None, end: bool, speed: float, board: str | None, **wanted: Any) -> None:
    """Step through a game of RUN, or of the newest run, with the keys of `watch`.

    It shows the most telling loss among the games that fit, and n goes on to the others.

    \b
    sweepbench replay
    sweepbench replay --cause needless --solver pairs
    """
    from sweepbench.storage.query import GameFilter, board_named, matching, most_telling
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import named_or_newest
    from sweepbench.terminal.viewer.show import view
    from sweepbench.terminal.viewer.sources import SavedProgramme

    with RunFile(named_or_newest(path)) as run:
        choice = GameFilter(board=board and board_named(run, board), **wanted)
        first = most_telling(run, choice)
        others = (record for record in matching(run, choice) if record[:3] != first[:3])
        beside = [] if choice.solver else run.plan.playing
        programme = SavedProgramme(run, itertools.chain([first], others), beside)
        view(programme, speed, runs_on=False, from_end=end)
