"""Files that hold a layout or a position. The format is told from the content."""

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import check_fits
from sweepbench.games.minesweeper.formats import grid, mbf, mine_layout, plain, uci
from sweepbench.games.minesweeper.formats.lines import Line, read_lines, unknown_format
from sweepbench.games.minesweeper.formats.positions import read_position, write_position
from sweepbench.games.minesweeper.layout import FixedLayout

WRITERS = {"mine": mine_layout.write, "mbf": mbf.write}
_KNOWN = "a .mine layout, MBF or ABF, a UCI world, or rows of * and . with one row a line"


def read_layout(data: bytes) -> FixedLayout:
    if not mbf.is_binary(data):
        layout = _read_text(read_lines(data, _KNOWN))
    elif mbf.resembles(data):
        layout = mbf.read(data)
    else:
        raise unknown_format("it is neither text nor MBF", _KNOWN)
    check_fits(layout.board, "unprotected")
    return layout


def _read_text(lines: list[Line]) -> FixedLayout:
    if not lines:
        raise InputError("The file is empty. Remove it, or save the board again.")
    if layout := _under_header(lines) or mbf.read_hex(lines) or plain.read_without_header(lines):
        return layout
    raise unknown_format(f"line {lines[0].number} is {lines[0].text[:40]!r}", _KNOWN)


def _under_header(lines: list[Line]) -> FixedLayout | None:
    """The layout under the first header, if there is one. Text around it is passed over."""
    for at, line in enumerate(lines):
        is_plain = at + 1 < len(lines) and plain.GRID.is_row(grid.as_row(lines[at + 1]))
        layout = None
        if board := grid.parse_header(line):
            if is_plain:  # Above a plain layout, it is only a title.
                return None
            layout = mine_layout.read(line, board, lines[at + 1 :])
        elif size := grid.parse_two_numbers(line):
            height, width = size
            if is_plain:
                layout = plain.read(line, width, height, lines[at + 1 :])
            else:
                layout = uci.read(lines, at, width, height)
        if layout:
            for reader in (plain.GRID, mine_layout.GRID):
                reader.check_no_board_in([grid.as_row(above) for above in lines[:at]])
            return layout
    return None
