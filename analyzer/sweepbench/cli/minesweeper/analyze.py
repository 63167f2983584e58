"""`sweepbench analyze`: the exact odds in a position."""

import json
import sys
import threading
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from sweepbench.errors import InputError

if TYPE_CHECKING:
    from sweepbench.games.minesweeper.analysis import Analysis

_NOTICE_SECONDS = 3


@click.command("analyze")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--mines",
    type=click.IntRange(min=0),
    metavar="N",
    help="The mines on the whole board, flagged or not, where the file does not say.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def command(file: BinaryIO, mines: int | None, as_json: bool) -> None:
    """Show the exact odds in a position, and the best move.

    FILE is a screenshot of Google's or the classic grey game, a .mine or minesweepr position, or -
    for standard input. A .mine file has a line WIDTHxHEIGHTxMINES, then a row a line: 0 to 8 for a
    revealed cell, H for a hidden one and F for a flag. Flags are not trusted.

    \b
    Examples:
      sweepbench analyze screenshot.png
      printf '4x2x2\\n12HH\\nHHHH\\n' | sweepbench analyze -
    """
    from sweepbench.games.minesweeper.analysis import analyze
    from sweepbench.games.minesweeper.formats import read_position
    from sweepbench.games.parts import MAX_FILE_BYTES
    from sweepbench.screen.vision import images
    from sweepbench.terminal.console import out, say
    from sweepbench.terminal.output.minesweeper.analyze import show_analysis

    if file.isatty():
        say("Paste the position, then press Ctrl-D on a line of its own.")
    data = file.read(MAX_FILE_BYTES + 1)
    notice = threading.Timer(
        _NOTICE_SECONDS, say, ["Working. The first use compiles the odds engine."]
    )
    if sys.stderr.isatty():
        notice.start()
    extras: dict[str, Any] = {}
    try:
        if images.is_picture(data):
            analysis, extras = _analyze_picture(data + file.read(images.MAX_BYTES), mines)
        else:
            analysis = analyze(read_position(data, mines))
    except InputError as error:
        raise InputError(f"{click.format_filename(file.name)}: {error}") from None
    finally:
        notice.cancel()
    if as_json:
        click.echo(json.dumps(analysis.to_json() | extras, allow_nan=False))
    else:
        show_analysis(analysis, out())


def _analyze_picture(data: bytes, mines: int | None) -> "tuple[Analysis, dict[str, Any]]":
    """The analysis, and what a picture adds to its JSON."""
    from sweepbench.screen.vision.images import open_picture

    image = open_picture(data)

    from sweepbench.games.minesweeper.analysis import analyze
    from sweepbench.games.minesweeper.formats import write_position
    from sweepbench.screen.vision.grid import UNSURE
    from sweepbench.screen.vision.reading import read_board
    from sweepbench.terminal.console import warn

    if (reading := read_board(image)) is None:
        raise InputError(
            "No board was found in the picture. It should show the whole of a Google or classic "
            "grey Minesweeper board, upright, with tiles of 8 pixels or more."
        )
    position = reading.position(mines)
    for doubt in reading.doubts():
        warn(doubt)
    try:
        return analyze(position), {"unsure": [{"x": x, "y": y} for x, y in reading.spots(UNSURE)]}
    except InputError as error:
        raise InputError(
            f"{error}\nThis is what was read. To correct it, save it as a .mine file and analyze "
            f"that:\n{write_position(position).rstrip()}"
        ) from None
