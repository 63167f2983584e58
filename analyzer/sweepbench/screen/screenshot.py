"""The odds in a screenshot. Imports wait until needed, as `analyze` is often given text."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO

from sweepbench.errors import InputError

if TYPE_CHECKING:
    from sweepbench.screen.advice import Advice

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)


def is_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def analyze_image(
    head: bytes, rest: BinaryIO, mines: int | None, warn: Callable[[str], None]
) -> "Advice":
    """`head` has been read from the file."""
    from sweepbench.screen.vision.images import MAX_BYTES, open_image

    image = open_image(head + rest.read(MAX_BYTES))

    from sweepbench.screen.advice import advise
    from sweepbench.screen.vision.board_reader import WRITE_IT_AS_TEXT, read_board

    if (reading := read_board(image)) is None:
        raise InputError(
            "No board was found in a known skin. Only Google's Minesweeper and the classic grey "
            "one can be read: whole, upright, and with tiles of 8 pixels or more. For any other, "
            f"{WRITE_IT_AS_TEXT}."
        )
    position = reading.position(mines)
    for warning in reading.warnings():
        warn(warning)
    return advise(reading, position)
