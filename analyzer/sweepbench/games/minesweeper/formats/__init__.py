"""Files that hold a layout of mines. The format is told from the content."""

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import check_fits
from sweepbench.games.minesweeper.formats import grids, mbf
from sweepbench.games.minesweeper.formats.lines import read_lines
from sweepbench.games.minesweeper.layout import FixedLayout

WRITERS = {"mine": grids.write_mine, "mbf": mbf.write}


def read_layout(data: bytes) -> FixedLayout:
    if mbf.is_bytes(data):
        layout = mbf.read(data)
    elif not (lines := read_lines(data)):
        raise InputError("The file is empty. Remove it, or save the board again.")
    elif (found := grids.read(lines) or mbf.read_hex(lines) or grids.read_bare(lines)) is not None:
        layout = found
    else:
        raise InputError(
            f"There is no board here: line {lines[0].number} is {lines[0].text[:40]!r}. Use a "
            ".mine layout, MBF or ABF, a UCI world, or rows of * and . with one row a line."
        )
    check_fits(layout.board, "unprotected")
    return layout
