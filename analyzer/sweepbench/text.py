"""Makes text from a solver or a file safe to show, and words numbers for people."""

import re

# Control characters, lone surrogates, and the marks that reorder or break lines.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelled out. Line breaks stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 200) -> str:
    line = printable(re.sub(r"\s*[\r\n\t]\s*", " ", text[: limit * 4].strip()))
    return line if len(line) <= limit else line[: limit - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(rate: float | None, digits: int = 1) -> str:
    return "–" if rate is None else f"{rate:.{digits}%}"
