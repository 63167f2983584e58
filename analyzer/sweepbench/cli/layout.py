"""`sweepbench layout`."""

import sys
from pathlib import Path
from typing import Any

import click

from sweepbench.cli import options
from sweepbench.errors import InputError


@click.command("layout")
@options.run_file
@options.picking
@click.option(
    "--format",
    "style",
    type=click.Choice(["mine", "mbf"], case_sensitive=False),
    help="[default: mbf for a FILE that ends in .mbf or .abf, else mine]",
)
@click.option("--out", type=options.PATH, metavar="FILE", help="Write here instead of to stdout.")
def command(
    path: Path | None, style: str | None, out: Path | None, board: str | None, **wanted: Any
) -> None:
    """Write the mines of one game of RUN as a .mine or MBF file, for other programs.

    It picks a game as `replay` does.

    \b
    sweepbench layout --index 17 --out hard.mine
    """
    from sweepbench.storage.query import GameFilter, board_named, most_telling
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import named_or_newest

    style = style or ("mbf" if out and out.suffix.lower() in (".mbf", ".abf") else "mine")
    with RunFile(named_or_newest(path)) as run:
        picked = most_telling(run, GameFilter(board=board and board_named(run, board), **wanted))
        moves = (run.record(*picked[:3]) or picked).story().moves
        content = run.game.board_file(run.plan.decks[picked.deck].id(picked.number), moves, style)
    if out is None:
        if style == "mbf" and sys.stdout.isatty():
            raise InputError("MBF is not text. Name a file with --out.")
        sys.stdout.buffer.write(content)
        return
    try:
        with out.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Choose another --out.") from None
