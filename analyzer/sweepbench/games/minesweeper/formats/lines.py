"""From the bytes of a file, however it was saved or pasted, to numbered lines of text."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from sweepbench.errors import InputError

MAX_BYTES = 16 * 2**20  # The largest board fits, with spaces between its cells, in UTF-32.
MAX_LINES = 100_000

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Byte-order marks, zero-width characters, direction marks, and the end-of-file byte of DOS.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b-\u200f\u202a-\u202e\u2060\x1a]")
_LINE_END = re.compile("\r*\n|[\r\f\x85\u2028\u2029]")


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


def read_lines(data: bytes) -> list[Line]:
    """The lines that are not blank, without their indentation."""
    if len(data) > MAX_BYTES:
        raise InputError(
            f"The file is larger than {MAX_BYTES // 2**20} MB, which no board needs. "
            "Check that it is the right file."
        )
    # NFKC undoes what word processors do: wide digits, no-break spaces, three dots as one sign.
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", decode(data)))
    lines = _LINE_END.split(text, MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(
            f"The file has {MAX_LINES:,} lines or more, which no board needs. "
            "Check that it is the right file."
        )
    return [Line(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    text = data.decode(_encoding(data), "replace").removeprefix("\ufeff").rstrip("\0")
    if "\0" in text:
        raise InputError("The file is not text. Save the board as plain text, a row a line.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Boards are nearly all ASCII, so the places of the zero bytes give a wide encoding away.
    head = data.rstrip(b"\0")[:4096]
    for size in (4, 2):
        for order, high in (("le", head[size - 1 :: size]), ("be", head[::size])):
            next_high = head[2 if order == "le" else 1 :: size] if size == 4 else high
            if _mostly_zero(high) and _mostly_zero(next_high):
                return f"utf-{8 * size}-{order}"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _mostly_zero(data: bytes) -> bool:
    return 2 * data.count(0) > len(data)
