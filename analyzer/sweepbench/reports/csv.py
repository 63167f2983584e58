"""CSV that a spreadsheet opens without running any of it."""

import csv
import io
from typing import BinaryIO

from sweepbench.reports.rows import Table
from sweepbench.text import printable

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def write_csv(table: Table, stream: BinaryIO) -> None:
    """In UTF-8, whatever the locale."""
    columns, rows = table
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")

    def write(row: list[object]) -> None:
        line.seek(0)
        line.truncate()
        writer.writerow(map(_cell, row))
        stream.write(line.getvalue().encode())

    write([*columns])
    for row in rows:
        write(row)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
