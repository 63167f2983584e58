"""Positions, in `.mine` files and as minesweepr's rows, which have no header."""

import re
from itertools import groupby

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import SIZE_PATTERN, BoardSize
from sweepbench.games.minesweeper.formats.grid import GridReader, parse_header, typical_row
from sweepbench.games.minesweeper.formats.lines import Line, read_lines, unknown_format
from sweepbench.games.minesweeper.formats.possible_rows import possible_rows
from sweepbench.games.minesweeper.position import Position

# The mines of a layout (M) are no part of what a player knows. A known mine counts as a flag.
_MEANINGS = {".": "0"} | dict.fromkeys("HhXxMm", "H") | dict.fromkeys("FfOoIi?*", "F")
_TO_CELL = str.maketrans(_MEANINGS)
_GRID = GridReader(
    "position",
    "012345678" + "".join(_MEANINGS),
    "Use 0 to 8 for a revealed cell, H for a hidden one and F for a flag.",
)
_MINESWEEPR_CELLS = "12345678xX.*"
# Two commas in a row are an empty cell, which must not vanish.
_SPACED = re.compile(r"[^\s,;](?:(?:\s*+[,;]\s*+|\s++)[^\s,;])++")
_KNOWN = (
    "a .mine or minesweepr position: a row a line, with 0 to 8 for a revealed cell and H or x "
    "for a hidden one"
)


def write_position(position: Position, comment: str = "") -> str:
    """The text of a `.mine` file. The comment goes below the rows, where readers ignore it."""
    header = f"{position.width}x{position.height}x{position.mines}"
    notes = [f"# {line}".rstrip() for line in comment.splitlines()]
    return "\n".join([header, *position.rows, *notes]) + "\n"


def read_position(data: bytes, mines: int | None = None) -> Position:
    """Read a position that some layout fits. `mines` gives the count where the file does not."""
    lines = [Line(x.number, tidy) for x in read_lines(data, _KNOWN) if (tidy := _tidy(x.text))]
    if not lines:
        raise InputError("The position is empty. Give a line such as 9x9x10, then a row a line.")
    if found := _find_header(lines):
        at, board = found
        rows = _GRID.rows_under(lines[at], board.width, board.height, lines[at + 1 :])
        _GRID.check_no_board_in(lines[:at])
        if mines not in (None, board.mines):
            raise InputError(
                f"Line {lines[at].number} gives {board.mines} mines, but --mines gives {mines}. "
                "Leave out --mines, or change that line."
            )
        mines = board.mines
    else:
        rows = _rows_without_header(lines)
    if not any(row.text.strip(".*") for row in rows) and any("*" in row.text for row in rows):
        raise InputError(
            f"The rows from line {rows[0].number} on hold only * and . and so are a layout of "
            "mines, not a position. Write the revealed numbers, and x for each hidden cell."
        )
    if mines is None:
        raise InputError(
            "The position does not give its mine count. Pass --mines N, or put a line "
            f"{len(rows[0].text)}x{len(rows)}xN above the rows."
        )
    cells = tuple(row.text.translate(_TO_CELL) for row in rows)
    position = Position(len(cells[0]), len(cells), mines, cells)
    _check_possible(position, rows)
    return position


def _tidy(text: str) -> str:
    """Drop a mail's quoting, a spreadsheet's empty cells, and separators between single cells."""
    text = text.lstrip("> \t,;").rstrip(" \t,;")
    return re.sub(r"[\s,;]", "", text) if _SPACED.fullmatch(text) else text


def _find_header(lines: list[Line]) -> tuple[int, BoardSize] | None:
    # A minesweepr row such as 1x2x1 looks like a header too, but no rows with an H follow it.
    rows = filter(_GRID.is_row, lines)
    lettered = {len(row.text) for row in rows if row.text.strip("0" + _MINESWEEPR_CELLS)}
    for at, line in enumerate(lines):
        if board := parse_header(line):
            beside = lines[max(at - 1, 0) : at] + lines[at + 1 : at + 2]
            widths = [len(each.text) for each in beside if _GRID.is_row(each)]
            fits_in = not widths or len(line.text) in widths
            if board.width in lettered or line.text.strip(_MINESWEEPR_CELLS) or not fits_in:
                return at, board
    return None


def _rows_without_header(lines: list[Line]) -> list[Line]:
    """The largest run of lines that hold nothing but cells."""
    runs = [list(run) for is_row, run in groupby(lines, _GRID.is_row) if is_row]
    run = max(runs, key=lambda run: sum(len(row.text) for row in run), default=[])
    # Other text may well have a line of digits, dots or stars.
    if 3 * len(run) < len(lines) and not any(row.text.strip("012345678.*") for row in run):
        raise unknown_format(f"line {lines[0].number} is {lines[0].text[:40]!r}", _KNOWN)
    typical = typical_row(run)
    width = len(typical.text)
    likely = _without_captions(run, width) + possible_rows(lines, _GRID.cells, width)
    rows = _GRID.rows_spanning(likely, typical, lines)
    for line in lines:
        size = None if _GRID.is_row(line) else SIZE_PATTERN.search(line.text)
        if size and int(size[1]) == width and int(size[2]) != len(rows):
            raise InputError(
                f"Line {line.number} gives a height of {size[2]}, but the rows make {len(rows)}. "
                "Correct one or the other."
            )
    return rows


def _without_captions(run: list[Line], width: int) -> list[Line]:
    """Drop a line such as `2024` or `...` that stands apart, above or below a solid block."""
    full = [row for row in run if len(row.text) == width]
    if len(full) == 1 or full[-1].number - full[0].number >= len(full):
        return run
    return [row for row in run if full[0].number - 1 <= row.number <= full[-1].number + 1]


def _check_possible(position: Position, rows: list[Line]) -> None:
    mines, cells = position.mines, position.rows
    hidden = sum(row.count("H") + row.count("F") for row in cells)
    if not 0 <= mines <= hidden:
        raise InputError(
            f"The position is impossible: its {hidden} unrevealed cells cannot hold {mines} "
            "mines. Check the mine count."
        )
    from sweepbench.games.minesweeper import odds

    try:
        odds.exact_odds(position.clues(), mines)
    except odds.OverBudget:
        pass
    except odds.NoLayoutFits as error:
        if error.clue is None:
            raise InputError(
                f"The position is impossible: no layout with a mine count of {mines} fits its "
                "clues. Check the count, which includes flagged mines."
            ) from None
        x, y = error.clue
        raise InputError(
            f"The position is impossible: the {cells[y][x]} at ({x}, {y}), on line "
            f"{rows[y].number}, cannot be met. Check it and the clues around it."
        ) from None
