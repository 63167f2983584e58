"""The two terminal streams: results go to stdout, and progress and warnings to stderr."""

import json
import os
import sys
from functools import cache

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sweepbench.text import printable

_PIPED_WIDTH = 120


def _console(stderr: bool) -> Console:
    piped = not (sys.stderr if stderr else sys.stdout).isatty() and "COLUMNS" not in os.environ
    width = _PIPED_WIDTH if piped else None
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


@cache
def out() -> Console:
    return _console(stderr=False)


@cache
def err() -> Console:
    return _console(stderr=True)


def has_colour(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def plain_text(text: str, style: str = "") -> Text:
    """Text that stays text, whoever wrote it."""
    return Text(printable(text), style)


def say(message: str) -> None:
    err().print(plain_text(message, "dim"), soft_wrap=True)


def warn(message: str) -> None:
    err().print(plain_text(message, "yellow"), soft_wrap=True)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def plain_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
