"""What the formats with a row a line share: headers, rows, limits and errors."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import MAX_SIDE, SIZE_PATTERN, BoardSize, sides_in_range
from sweepbench.games.minesweeper.formats.lines import SEPARATORS, Line
from sweepbench.games.minesweeper.layout import FixedLayout

_TWO_NUMBERS = re.compile(r"([0-9]{1,9})[\s,;]+([0-9]{1,9})[\s,;]*")


def parse_header(line: Line) -> BoardSize | None:
    match = SIZE_PATTERN.fullmatch(line.text.rstrip(" \t,;"))
    return BoardSize(*map(int, match.groups())) if match else None


def parse_two_numbers(line: Line) -> tuple[int, int] | None:
    match = _TWO_NUMBERS.fullmatch(line.text)
    return (int(match[1]), int(match[2])) if match else None


def as_row(line: Line) -> Line:
    """Its cells alone, in upper case."""
    return Line(line.number, SEPARATORS.sub("", line.text).upper())


def layout_of(rows: list[Line], mine_letters: str) -> FixedLayout:
    letters = "".join(row.text for row in rows)
    cells = tuple(cell for cell, letter in enumerate(letters) if letter in mine_letters)
    return FixedLayout(BoardSize(len(rows[0].text), len(rows), len(cells)), cells)


def typical_row(rows: list[Line]) -> Line:
    """The first row of the most common width. It stands in for a missing header."""
    width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    return next(row for row in rows if len(row.text) == width)


class GridReader(NamedTuple):
    """Reads rows that are written with the characters in `cells`."""

    subject: str  # "layout" or "position"
    cells: str
    advice: str = ""  # Which characters to use, if a list of them would not say enough.

    def is_row(self, line: Line) -> bool:
        return bool(line.text) and not line.text.strip(self.cells)

    def rows_under(self, header: Line, width: int, height: int, lines: list[Line]) -> list[Line]:
        """The rows that a header announces, from the lines below it."""
        _check_size(width, height, f"Line {header.number} gives a size of")
        rows = lines[:height]
        self._check_rows(rows, width, f"line {header.number} gives a width of {width}")
        if len(rows) < height:
            raise InputError(
                f"The {self.subject} is cut off after line {(rows or [header])[-1].number}: it has "
                f"{len(rows)} of the {height} rows that line {header.number} gives. Add the rest."
            )
        for at, extra in enumerate(lines[height:]):
            if self.is_row(extra) and len(extra.text) == width and not at:
                raise InputError(
                    f"Line {extra.number} is one row too many: line {header.number} gives a height "
                    f"of {height}. Remove the row, or correct the height."
                )
            if parse_header(extra) or (self.is_row(extra) and len(extra.text) == width):
                raise InputError(
                    f"Line {extra.number} goes on past the {height} rows that line {header.number} "
                    "gives. Correct the height, or give each board a file of its own."
                )
        self.check_no_board_in(lines[height:])
        return rows

    def layout_rows_under(
        self, header: Line, width: int, height: int, lines: list[Line]
    ) -> list[Line]:
        return self.rows_under(header, width, height, [x for x in map(as_row, lines) if x.text])

    def check_no_board_in(self, lines: list[Line]) -> None:
        """Refuses a second board, above or below the one that is read."""
        for above, below in pairwise(lines):
            if self.is_row(above) and self.is_row(below) and len(above.text) == len(below.text) > 1:
                raise InputError(
                    f"Line {above.number} starts rows that no header covers. Remove them, or give "
                    "each board a file of its own."
                )

    def rows_spanning(self, likely: list[Line], typical: Line, lines: list[Line]) -> list[Line]:
        """With no header, every line from the first likely row to the last must be a row."""
        first, last, width = min(likely).number, max(likely).number, len(typical.text)
        rows = [line for line in lines if first <= line.number <= last and line.text]
        _check_size(width, len(rows), f"The {self.subject} from line {first} on is")
        self._check_rows(rows, width, f"line {typical.number} has {width}")
        return rows

    def _check_rows(self, rows: list[Line], width: int, expected: str) -> None:
        for number, text in rows:
            if text.strip(self.cells):
                cells = re.split(" *[,;\t] *", text)
                numbered = enumerate(cells if len(cells) == width else text, 1)
                at, cell = next(x for x in numbered if x[1] not in set(self.cells))
                advice = self.advice or f"Use only {' '.join(self.cells)}."
                raise InputError(
                    f"Line {number} should be a row, but its cell {at} is {cell[:20]!r}. {advice}"
                )
            if len(text) != width:
                raise InputError(
                    f"Line {number} has {len(text)} cells, but {expected}. "
                    "Make every row the same length."
                )


def _check_size(width: int, height: int, subject: str) -> None:
    if not sides_in_range(width, height):
        raise InputError(f"{subject} {width}x{height}. Use sides from 1 to {MAX_SIDE}.")
