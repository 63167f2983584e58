"""The odds in a screenshot. Imports wait until needed, as `analyze` is often given text."""

import re
from collections.abc import Callable
from typing import Any, BinaryIO

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.best_move import Analysis, analyze
from sweepbench.games.minesweeper.formats import write_position

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)


def is_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def analyze_image(
    head: bytes, rest: BinaryIO, mines: int | None, warn: Callable[[str], None]
) -> tuple[Analysis, dict[str, Any]]:
    """The analysis, and what an image adds to its JSON. `head` has been read from the file."""
    from sweepbench.screen.vision.images import MAX_BYTES, open_image

    image = open_image(head + rest.read(MAX_BYTES))

    from sweepbench.screen.vision.board_reader import read_board

    if (reading := read_board(image)) is None:
        raise InputError(
            "No board was found in the picture. It should show the whole of a Google or classic "
            "grey Minesweeper board, upright, with tiles of 8 pixels or more."
        )
    position = reading.position(mines)
    for warning in reading.warnings():
        warn(warning)
    try:
        return analyze(position), {"unsure": reading.unsure_json()}
    except InputError as error:
        raise InputError(
            f"{error}\nThis is what was read. To correct it, save it as a .mine file and analyze "
            f"that:\n{write_position(position).rstrip()}"
        ) from None
