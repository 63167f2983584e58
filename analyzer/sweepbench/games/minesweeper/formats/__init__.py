"""Files that hold a layout or a position. The format is told from the content."""

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import check_fits
from sweepbench.games.minesweeper.formats import grid, mbf, mine_layout, plain, uci
from sweepbench.games.minesweeper.formats.lines import Line, read_lines
from sweepbench.games.minesweeper.formats.positions import read_position, write_position
from sweepbench.games.minesweeper.layout import FixedLayout

WRITERS = {"mine": mine_layout.write, "mbf": mbf.write}


def read_layout(data: bytes) -> FixedLayout:
    layout = mbf.read(data) if mbf.is_binary(data) else _read_text(read_lines(data))
    check_fits(layout.board, "unprotected")
    return layout


def _read_text(lines: list[Line]) -> FixedLayout:
    if not lines:
        raise InputError("The file is empty. Remove it, or save the board again.")
    if layout := _under_header(lines) or mbf.read_hex(lines) or plain.read_without_header(lines):
        return layout
    raise InputError(
        f"There is no board here: line {lines[0].number} is {lines[0].text[:40]!r}. Use a "
        ".mine layout, MBF or ABF, a UCI world, or rows of * and . with one row a line."
    )


def _under_header(lines: list[Line]) -> FixedLayout | None:
    """The layout under the first header, if there is one. Text around it is passed over."""
    for at, line in enumerate(lines):
        is_plain = at + 1 < len(lines) and plain.GRID.is_row(grid.as_row(lines[at + 1]))
        if board := grid.parse_header(line):
            # Above a plain layout, it is only a title.
            return None if is_plain else mine_layout.read(line, board, lines[at + 1 :])
        if size := grid.parse_two_numbers(line):
            height, width = size
            if is_plain:
                return plain.read(line, width, height, lines[at + 1 :])
            if world := uci.read(lines, at, width, height):
                return world
    return None
