"""Tells a title, a comment or a rule from a line that could be a row of the board.

Where no header gives the height, passing over such a line would leave a smaller board that looks
sound. So a row with a typing error, in other symbols or with a note beside it must be found.
"""

import re
from itertools import pairwise

from sweepbench.games.minesweeper.board import SIZE_PATTERN
from sweepbench.games.minesweeper.formats.lines import SEPARATORS, Line

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_FENCE_OR_DATE = re.compile(r"```|(19|20)\d\d-[01]\d-[0-3]\d")


def possible_rows(lines: list[Line], cells: str, width: int) -> list[Line]:
    """The lines that could be rows of this width, or of a grid beside them."""
    found = [line for line in lines if _could_be_row(line.text, cells, width)]
    for above, below in pairwise(lines):
        is_grid = below.number == above.number + 1 and len(above.text) == len(below.text) > 2
        if is_grid and not (_is_text(above.text) or _is_text(below.text)):
            found += [above, below]
    return found


def _could_be_row(text: str, cells: str, width: int) -> bool:
    if _FENCE_OR_DATE.match(text):
        return False
    parts = SEPARATORS.split(text)
    joined = "".join(parts)
    typos = len(joined) - sum(map(joined.count, cells))
    if len(text) == width and not typos:
        return True
    is_about_as_wide = width > 2 and abs(len(joined) - width) <= 1
    if _is_text(text):  # One wrong letter among H, F and M can make a word.
        is_row = is_about_as_wide and len(parts) == 1 and 0 < typos <= max(1, width // 5)
    else:
        is_number_or_dots = not text.strip("0123456789.")
        is_row = is_about_as_wide and 2 * typos < len(joined) and not is_number_or_dots
        is_row |= width in (len(text), len(parts), len(joined))
    return is_row or _has_row_at_an_end(parts, cells, width)


def _has_row_at_an_end(parts: list[str], cells: str, width: int) -> bool:
    """As in `01HHH  <- here` or `My board: H H H 1 0`, but not `Seed 12345`."""
    first, last = [parts[0]], [parts[-1]]
    for rows, end in ((first, parts[:width]), (last, parts[-width:])):
        if all(len(part) == 1 for part in end):
            rows.append("".join(end))
    return width > 2 and any(
        len(row) == width and not (row.strip(cells) or _is_text(row))
        for row in first + [row for row in last if not row.isdigit()]
    )


def _is_text(text: str) -> bool:
    """Whether it is a size, a date or has a word. Unlike a row's, a word's letters vary."""
    runs = _LETTERS.findall(text.lower())
    has_word = any(len(set(run)) > max(2, len(run) / 2) for run in runs)
    return has_word or bool(_FENCE_OR_DATE.match(text) or SIZE_PATTERN.fullmatch(text))
