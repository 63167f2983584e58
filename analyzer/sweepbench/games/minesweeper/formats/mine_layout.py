"""`.mine` layouts: a `WxHxM` header, then a letter for each cell."""

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import BoardSize, neighbours
from sweepbench.games.minesweeper.formats.grid import GridReader, layout_of
from sweepbench.games.minesweeper.formats.lines import Line
from sweepbench.games.minesweeper.layout import FixedLayout

GRID = GridReader("layout", "012345678HFOIM?")


def read(header: Line, board: BoardSize, below: list[Line]) -> FixedLayout:
    rows = GRID.layout_rows_under(header, board.width, board.height, below)
    layout = layout_of(rows, "M?I")
    if layout.board != board:  # Some programs write a flagged mine as just a flag.
        flagged = layout_of(rows, "M?IFO")
        if flagged.board != board:
            raise InputError(
                f"Line {header.number} gives {board.mines} mines, but the rows show "
                f"{layout.board.mines}. Mark every mine with M; for a position whose mines are "
                "unknown, use `sweepbench analyze`."
            )
        layout = flagged
    mines = set(layout.cells)
    for cell, letter in enumerate("".join(row.text for row in rows)):
        if letter.isdigit() and int(letter) != len(mines.intersection(neighbours(board, cell))):
            y, x = divmod(cell, board.width)
            raise InputError(
                f"The {letter} at ({x}, {y}), on line {rows[y].number}, contradicts the mines "
                "around it. Correct one or the other."
            )
    return layout


def write(layout: FixedLayout) -> bytes:
    width, height, mines = layout.board
    letters = bytearray(b"h" * layout.board.cells)
    for cell in layout.cells:
        letters[cell] = ord("m")
    rows = (letters[y * width : (y + 1) * width] for y in range(height))
    return b"\n".join([b"%dx%dx%d" % (width, height, mines), *rows, b""])
