"""`sweepbench analyze`: the exact odds in a position."""

import json
import sys
import threading
from typing import BinaryIO

import click

from sweepbench.cli import options
from sweepbench.errors import InputError

_NOTICE_SECONDS = 3


@click.command("analyze")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--mines",
    type=click.IntRange(min=0),
    metavar="N",
    help="The mines on the whole board, flagged or not, where the file does not say.",
)
@click.option(
    "--win-chance", is_flag=True, help="Search for the click that is likeliest to win the game."
)
@options.as_json
def command(file: BinaryIO, mines: int | None, win_chance: bool, as_json: bool) -> None:
    """Show the exact odds in a position, and the best move.

    FILE is a screenshot of Google's or the classic grey game, a .mine or minesweepr position, or -
    for standard input. A .mine file has a line WIDTHxHEIGHTxMINES, then a row a line: 0 to 8 for a
    revealed cell, H for a hidden one and F for a flag. Flags are not trusted.

    \b
    Examples:
      sweepbench analyze screenshot.png
      printf '4x2x2\\n12HH\\nHHHH\\n' | sweepbench analyze -
    """
    from sweepbench.games.minesweeper.best_move import analyze
    from sweepbench.games.minesweeper.formats import read_position
    from sweepbench.games.optional import MAX_FILE_BYTES
    from sweepbench.screen.screenshot import analyze_image, is_image
    from sweepbench.terminal.console import out, say, warn
    from sweepbench.terminal.output.minesweeper.analyze import show_analysis

    if file.isatty():
        say("Paste the position, then press Ctrl-D on a line of its own.")
    data = file.read(MAX_FILE_BYTES + 1)
    notice = threading.Timer(_NOTICE_SECONDS, say, ["Still working."])
    if sys.stderr.isatty():
        notice.start()
    advice = None
    try:
        if is_image(data):
            advice = analyze_image(data, file, mines, warn)
            analysis = advice.analysis
        else:
            analysis = analyze(read_position(data, mines))
        if win_chance:
            from sweepbench.games.minesweeper.review.win_chance import with_win_chances

            if advice and advice.unsure:
                raise InputError(
                    "--win-chance needs every tile, and some were not read. Drop it to see which."
                )
            analysis = with_win_chances(analysis)
            advice = advice and advice._replace(analysis=analysis)
    except InputError as error:
        raise InputError(f"{click.format_filename(file.name)}: {error}") from None
    finally:
        notice.cancel()
    if as_json:
        click.echo(json.dumps((advice or analysis).to_json(), allow_nan=False))
    else:
        show_analysis(analysis, out(), advice.unsure if advice else ())
