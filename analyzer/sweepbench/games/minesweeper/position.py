"""What a player knows, and the files that hold it: `.mine` and minesweepr positions."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import MAX_SIDE, BoardSize
from sweepbench.games.minesweeper.formats.lines import Line, read_lines


class Position(NamedTuple):
    """`rows` has a digit for a revealed cell, H for a hidden one and F for a flag."""

    width: int
    height: int
    mines: int
    rows: tuple[str, ...]

    @property
    def board(self) -> BoardSize:
        return BoardSize(self.width, self.height, self.mines)

    def clues(self) -> bytearray:
        """A signed byte a cell, row by row, as the odds engine takes them: -1 unless revealed."""
        return bytearray("".join(self.rows), "ascii").translate(_TO_CLUE)


_TO_CLUE = bytes.maketrans(b"012345678HF", bytes([*range(9), 0xFF, 0xFF]))

# The mines of a layout (M) are no part of what a player knows. A known mine counts as a flag.
_MEANINGS = {".": "0"} | dict.fromkeys("HhXxMm", "H") | dict.fromkeys("FfOoIi?*", "F")
_TO_CELL = str.maketrans(_MEANINGS)
_STRANGER = re.compile(f"[^0-8{re.escape(''.join(_MEANINGS))}]")
_SPACED = re.compile(r"[^\s,;](?:[\s,;]++[^\s,;])++")
_HEADER = re.compile(r"([0-9]{1,30})\s*[x×]\s*([0-9]{1,30})\s*[x×/]\s*(-?[0-9]{1,30})", re.I)
_UNLETTERED = "012345678xX.*"
_MINESWEEPR_ROW = re.compile(r"[1-8xX.*]+")


def write_position(position: Position, comment: str = "") -> str:
    """The text of a `.mine` file. The comment goes below the rows, where readers ignore it."""
    header = f"{position.width}x{position.height}x{position.mines}"
    notes = [f"# {line}".rstrip() for line in comment.splitlines()]
    return "\n".join([header, *position.rows, *notes]) + "\n"


def read_position(data: bytes, mines: int | None = None) -> Position:
    """Read a position that some layout fits. `mines` gives the count where the file does not."""
    lines = [Line(number, tidy) for number, text in read_lines(data) if (tidy := _tidy(text))]
    if not lines:
        raise InputError("The position is empty. Give a line such as 9x9x10, then a row a line.")
    if found := _find_header(lines):
        at, board = found
        rows = _rows_under(lines[at], board, lines[at + 1 :])
        if mines not in (None, board.mines):
            raise InputError(
                f"Line {lines[at].number} gives {board.mines} mines, but --mines gives {mines}. "
                "Leave out --mines, or change that line."
            )
        mines = board.mines
    else:
        rows = _rows_among(lines)
    _refuse_plain_layout(rows)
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


def _is_row(line: Line) -> bool:
    return not _STRANGER.search(line.text)


def _find_header(lines: list[Line]) -> tuple[int, BoardSize] | None:
    # A minesweepr row such as 1x2x1 looks like a header too, but no rows with an H follow it.
    lettered = {len(line.text) for line in lines if _is_row(line) and line.text.strip(_UNLETTERED)}
    for at, line in enumerate(lines):
        if match := _HEADER.fullmatch(line.text):
            board = BoardSize(*map(int, match.groups()))
            beside = lines[max(at - 1, 0) : at] + lines[at + 1 : at + 2]
            widths = [len(each.text) for each in beside if _is_row(each)]
            fits_in = _MINESWEEPR_ROW.fullmatch(line.text) and (
                not widths or len(line.text) in widths
            )
            if board.width in lettered or not fits_in:
                return at, board
    return None


def _rows_under(header: Line, board: BoardSize, lines: list[Line]) -> list[Line]:
    _check_size(board.width, board.height, f"Line {header.number} gives a size of")
    rows = lines[: board.height]
    for row in rows:
        _check_row(row, board.width, f"line {header.number} gives a width of {board.width}")
    if len(rows) < board.height:
        raise InputError(
            f"The position is cut off after line {(rows or [header])[-1].number}: it has "
            f"{len(rows)} of the {board.height} rows that line {header.number} gives. Add the rest."
        )
    for extra in lines[board.height : board.height + 1]:
        if _is_row(extra) and len(extra.text) == board.width:
            raise InputError(
                f"Line {extra.number} is one row too many: line {header.number} gives a height "
                f"of {board.height}. Remove the row, or correct the height."
            )
    return rows


def _rows_among(lines: list[Line]) -> list[Line]:
    """Without a header, the rows are the largest run of lines that hold nothing but cells."""
    runs = [list(run) for is_row, run in groupby(lines, _is_row) if is_row]
    if not runs:
        raise InputError(
            f"There is no position here: line {lines[0].number} is {lines[0].text[:40]!r}, and no "
            "line is a row of cells. Use 0 to 8 for a revealed cell and H for a hidden one."
        )
    run = max(runs, key=lambda run: sum(len(row.text) for row in run))
    width = Counter(len(row.text) for row in run).most_common(1)[0][0]
    # A row with a typing error must not pass for a title, and leave a smaller board behind.
    kept = _without_captions(run, width)
    alike = [line for line in lines if _resembles_row(line, width)]
    first = min(line.number for line in kept + alike)
    last = max(line.number for line in kept + alike)
    rows = [line for line in lines if first <= line.number <= last]
    _check_size(width, len(rows), f"The position from line {first} on is")
    model = next(row for row in run if len(row.text) == width)
    for row in rows:
        _check_row(row, width, f"line {model.number} has {width}")
    return rows


def _without_captions(run: list[Line], width: int) -> list[Line]:
    """Drop a line such as `2024` or `...` that stands apart, above or below a solid block."""
    full = [row for row in run if len(row.text) == width]
    if len(full) == 1 or full[-1].number - full[0].number >= len(full):
        return run
    return [row for row in run if full[0].number - 1 <= row.number <= full[-1].number + 1]


def _resembles_row(line: Line, width: int) -> bool:
    if width < 3 or abs(len(line.text) - width) > 1:
        return False
    strangers = len(_STRANGER.findall(line.text))
    return strangers <= max(1, width // 5) if strangers else len(line.text) == width


def _check_size(width: int, height: int, subject: str) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"{subject} {width}x{height}. Use sides from 1 to {MAX_SIDE}.")


def _check_row(row: Line, width: int, expected: str) -> None:
    if stranger := _STRANGER.search(row.text):
        raise InputError(
            f"Line {row.number} should be a row, but its cell {stranger.start() + 1} is "
            f"{stranger.group()!r}. Use 0 to 8 for a revealed cell, H for a hidden one and F for "
            "a flag."
        )
    if len(row.text) != width:
        raise InputError(
            f"Line {row.number} has {len(row.text)} cells, but {expected}. "
            "Make every row the same length."
        )


def _refuse_plain_layout(rows: list[Line]) -> None:
    if not any(row.text.strip(".*") for row in rows) and any("*" in row.text for row in rows):
        raise InputError(
            f"The rows from line {rows[0].number} on hold only * and . and so are a layout of "
            "mines, not a position. Write the revealed numbers, and x for each hidden cell."
        )


def _check_possible(position: Position, rows: list[Line]) -> None:
    width, height, mines, cells = position
    hidden = sum(row.count("H") + row.count("F") for row in cells)
    if not 0 <= mines <= hidden:
        raise InputError(
            f"The position is impossible: its {hidden} unrevealed cells cannot hold {mines} "
            "mines. Check the mine count."
        )
    import numpy as np

    from sweepbench.games.minesweeper import odds

    work, clues = odds.new_workspace(), np.frombuffer(position.clues(), np.int8)
    out = np.empty(clues.size)
    if (
        odds.cell_odds(work, clues, width, height, mines, odds.DEFAULT_BUDGET, out)
        != odds.IMPOSSIBLE
    ):
        return
    if (fault := odds.clue_at_fault(work)) < 0:
        raise InputError(
            f"The position is impossible: no layout with a mine count of {mines} fits its clues. "
            "Check the count, which includes flagged mines."
        )
    y, x = divmod(fault, width)
    raise InputError(
        f"The position is impossible: the {cells[y][x]} at ({x}, {y}), on line {rows[y].number}, "
        "cannot be met. Check it and the clues around it."
    )
