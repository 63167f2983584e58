"""UCI CS171 worlds: `rows columns`, the start cell's `x y`, then rows of 0 and 1."""

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.formats import grid
from sweepbench.games.minesweeper.formats.lines import Line
from sweepbench.games.minesweeper.layout import FixedLayout

_GRID = grid.GridReader("layout", "01")


def read(lines: list[Line], at: int, width: int, height: int) -> FixedLayout | None:
    """The world under the line that gives this size, or None if no world follows it."""
    start = at + 1 < len(lines) and grid.parse_two_numbers(lines[at + 1])
    # In a list of coordinates, the third line is two numbers too.
    has_rows = any(
        _GRID.is_row(grid.as_row(line)) and (width == 2 or not grid.parse_two_numbers(line))
        for line in lines[at + 2 : at + 4]
    )
    if not (start and has_rows) or lines[at].text.startswith("0"):  # 0 begins MBF in hex.
        return None
    x, y = start
    layout = grid.layout_of(_GRID.layout_rows_under(lines[at], width, height, lines[at + 2 :]), "1")
    subject = f"The start cell on line {lines[at + 1].number}"
    if not (1 <= x <= width and 1 <= y <= height):
        raise InputError(f"{subject} is off the board. Count x and y from 1.")
    layout = layout._replace(start=(height - y) * width + x - 1)
    if layout.start in layout.cells or layout.first_click != "opening":
        raise InputError(
            f"{subject} is on or beside a mine, but a UCI world starts on a zero. "
            "Count x from the left and y from the bottom, both from 1."
        )
    return layout
