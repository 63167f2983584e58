"""From the bytes of a file, however it was saved or pasted, to numbered lines of text."""

import re
import unicodedata
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games.optional import MAX_FILE_BYTES
from sweepbench.text import decode

MAX_LINES = 100_000
SEPARATORS = re.compile(r"[\s,;]+")  # What may stand between cells.

# Stray byte-order marks (one as mojibake), zero-width and direction marks, DOS's end of file.
_INVISIBLE = re.compile("^ï».|[\ufeff\u00ad\u200b-\u200f\u202a-\u202e\u2060\x1a]")
_QUOTED_CELL = re.compile('"([^,;"])"')
_LINE_END = re.compile("\r*\n|[\r\f\x85\u2028\u2029]")


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


def unknown_format(reason: str, known: str) -> InputError:
    return InputError(f"The file is in no known format: {reason}. Use {known}.")


def read_lines(data: bytes, known: str) -> list[Line]:
    """The lines that are not blank, without their indentation. `known` lists the formats."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than {MAX_FILE_BYTES // 2**20} MB, which no board needs. "
            "Check that it is the right file."
        )
    text = decode(data).rstrip("\0")
    if "\0" in text:
        raise unknown_format("it is not text", known)
    # NFKC undoes what word processors do: wide digits, no-break spaces, three dots as one sign.
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    lines = _LINE_END.split(_QUOTED_CELL.sub(r"\1", text), MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(
            f"The file has {MAX_LINES:,} lines or more, which no board needs. "
            "Check that it is the right file."
        )
    return [Line(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
