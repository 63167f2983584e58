"""Plain layouts: rows of `*` and `.`, under an optional `rows columns` line."""

from itertools import pairwise

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import SIZE_PATTERN, BoardSize
from sweepbench.games.minesweeper.formats import grid
from sweepbench.games.minesweeper.formats.lines import Line
from sweepbench.games.minesweeper.formats.possible_rows import possible_rows
from sweepbench.games.minesweeper.layout import FixedLayout

GRID = grid.GridReader("layout", "*.", "Use * for a mine and . for none.")


def read(header: Line, width: int, height: int, below: list[Line]) -> FixedLayout:
    return grid.layout_of(GRID.layout_rows_under(header, width, height, below), "*")


def read_without_header(lines: list[Line]) -> FixedLayout | None:
    """Nothing gives the size of these rows, so whatever is odd is refused."""
    candidates = [grid.as_row(line) for line in lines]
    clean = list(filter(GRID.is_row, candidates))
    if 2 * len(clean) < len(lines) and all(len(set(row.text)) == 1 for row in clean):
        return None  # Other text may well have a line of dots or stars.
    typical = grid.typical_row(clean)
    filled = [line for line, row in zip(lines, candidates, strict=True) if row.text]
    alike = possible_rows(filled, GRID.cells, len(typical.text))
    rows = GRID.rows_spanning(clean + alike, typical, candidates)
    if len({below.number - above.number for above, below in pairwise(rows)}) > 1:
        raise InputError(
            f"Blank lines split the rows from line {rows[0].number} on, so they may be several "
            "boards. Give each a file of its own, or put a line `ROWS COLUMNS` above the rows."
        )
    layout = grid.layout_of(rows, "*")
    if not layout.cells:
        raise InputError(
            f"The rows from line {rows[0].number} on hold no mine. Mark each with a *."
        )
    for number, text in lines:
        size = SIZE_PATTERN.search(text)
        if size and (board := BoardSize(*map(int, size.groups()))) != layout.board:
            raise InputError(
                f"Line {number} gives {board}, but the rows make {layout.board}. "
                "Correct one or the other."
            )
    return layout
