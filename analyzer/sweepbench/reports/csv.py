"""CSV that a spreadsheet opens without running any of it."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from sweepbench.reports.flat_tables import FlatTable, result_rows
from sweepbench.reports.model import Report
from sweepbench.text import printable

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def render(report: Report) -> bytes:
    return b"".join(csv_lines(result_rows(report)))


def csv_lines(rows: FlatTable) -> Iterator[bytes]:
    """In UTF-8, whatever the locale."""
    for row in chain([rows.columns], rows.values):
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(map(_cell, row))
        yield line.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
