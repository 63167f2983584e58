"""Layouts written a row a line: `.mine` files, UCI worlds, and plain rows of `*` and `.`."""

import re
from collections import Counter
from itertools import pairwise

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import MAX_SIDE, BoardSize
from sweepbench.games.minesweeper.formats.lines import Line
from sweepbench.games.minesweeper.generator import neighbours
from sweepbench.games.minesweeper.layout import FixedLayout

_MINE_HEADER = re.compile(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})\s*[x×/]\s*([0-9]{1,9})", re.I)
_TWO_NUMBERS = re.compile(r"([0-9]{1,9})[\s,;]+([0-9]{1,9})[\s,;]*")
_MINE_CELLS = "012345678HFOIM?"
_BETWEEN_CELLS = re.compile(r"[\s,;]+")


def read(lines: list[Line]) -> FixedLayout | None:
    """None if the lines hold no grid under a header. Text around the grid is passed over."""
    rows = _squeezed(lines)
    for at, line in enumerate(lines):
        if match := _MINE_HEADER.fullmatch(line.text.rstrip(" \t,;")):
            if at + 1 < len(rows) and _made_of(rows[at + 1], "*."):
                return None  # It is the title of a plain layout.
            return _mine_file(_board(match), line, rows[at + 1 :])
        if not (match := _TWO_NUMBERS.fullmatch(line.text)):
            continue
        height, width = map(int, match.groups())
        start = at + 1 < len(lines) and _TWO_NUMBERS.fullmatch(lines[at + 1].text)
        if start and all(_made_of(row, "01") for row in rows[at + 2 : at + 3]) and _not_hex(line):
            x, y = map(int, start.groups())
            return _uci_world(_take(rows[at + 2 :], width, height, "01", line), x, y, lines[at + 1])
        if at + 1 < len(rows) and _made_of(rows[at + 1], "*."):
            return _marked(_take(rows[at + 1 :], width, height, "*.", line), "*")
    return None


def _made_of(row: Line, cells: str) -> bool:
    return bool(row.text) and not row.text.strip(cells)


def _not_hex(line: Line) -> bool:
    return not line.text.startswith("0")


def _take(rows: list[Line], width: int, height: int, cells: str, header: Line) -> list[Line]:
    """The rows that a header announces."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(
            f"Line {header.number} gives {width}x{height}. Use sides from 1 to {MAX_SIDE}."
        )
    rows = [row for row in rows if row.text]
    for row in rows[:height]:
        if stranger := row.text.strip(cells)[:1]:
            raise InputError(
                f"Line {row.number} should be a row, but has {stranger!r}. "
                f"Use only {' '.join(cells)}."
            )
        if len(row.text) != width:
            raise InputError(
                f"Line {row.number} has {len(row.text)} cells, but line {header.number} has a "
                f"width of {width}. Make every row that long."
            )
    if len(rows) < height:
        raise InputError(
            f"It is cut off: it has {len(rows)} of the {height} rows that line {header.number} "
            "gives. Add the rest."
        )
    for above, row in pairwise(rows[height - 1 :]):
        another_grid = above is not rows[height - 1] and len(above.text) == len(row.text) > 1
        if _MINE_HEADER.fullmatch(row.text) or (
            _made_of(row, cells)
            and (len(row.text) == width or (another_grid and _made_of(above, cells)))
        ):
            raise InputError(
                f"Line {row.number} goes on past the {height} rows that line {header.number} "
                "gives. Correct the height, or give each board a file of its own."
            )
    return rows[:height]


def _marked(rows: list[Line], marks: str) -> FixedLayout:
    letters = "".join(row.text for row in rows)
    cells = tuple(cell for cell, letter in enumerate(letters) if letter in marks)
    return FixedLayout(BoardSize(len(rows[0].text), len(rows), len(cells)), cells)


def _mine_file(board: BoardSize, header: Line, below: list[Line]) -> FixedLayout:
    rows = _take(below, board.width, board.height, _MINE_CELLS, header)
    layout = _marked(rows, "M?I")
    if layout.board != board:  # Some programs write a flagged mine as just a flag.
        flagged = _marked(rows, "M?IFO")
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


def _uci_world(rows: list[Line], x: int, y: int, line: Line) -> FixedLayout:
    layout = _marked(rows, "1")
    width, height, _ = layout.board
    if not (1 <= x <= width and 1 <= y <= height):
        raise InputError(
            f"The start cell on line {line.number} is off the board. Count x and y from 1."
        )
    layout = layout._replace(start=(height - y) * width + x - 1)
    if layout.start in layout.cells or layout.first_click != "opening":
        raise InputError(
            f"The start cell on line {line.number} is on or beside a mine, but a UCI world starts "
            "on a zero. Count x from the left and y from the bottom, both from 1."
        )
    return layout


def read_bare(lines: list[Line]) -> FixedLayout | None:
    """Rows of * and . with no header. Nothing gives their size, so whatever is odd is refused."""
    rows = _squeezed(lines)
    grid = [row for row in rows if _made_of(row, "*.")]
    if not grid:
        return None
    width = Counter(len(row.text) for row in grid).most_common(1)[0][0]
    model = next(row for row in grid if len(row.text) == width)
    # A row with a typing error must not pass for a title, and leave a smaller board behind.
    numbers = [row.number for row in rows if _made_of(row, "*.") or _resembles_row(row, width)]
    first, last = min(numbers), max(numbers)
    block = [row for row in rows if first <= row.number <= last and row.text]
    layout = _marked(_take(block, width, len(block), "*.", model), "*")
    gaps = {below.number - above.number for above, below in pairwise(block)}
    if len(gaps) > 1:
        raise InputError(
            f"Blank lines split the rows from line {first} on, so they may be several boards. "
            "Give each a file of its own, or put a line `ROWS COLUMNS` above the rows."
        )
    if not layout.cells:
        raise InputError(f"The rows from line {first} on hold no mine. Mark each with a *.")
    for line in lines:
        if (size := _MINE_HEADER.search(line.text)) and _board(size) != layout.board:
            raise InputError(
                f"Line {line.number} gives {_board(size)}, but the rows make {layout.board}. "
                "Correct one or the other."
            )
    return layout


def _resembles_row(row: Line, width: int) -> bool:
    if abs(len(row.text) - width) > 1:
        return False
    mostly_right = 2 * sum(map(row.text.count, "*.")) > len(row.text)
    return mostly_right or (len(row.text) == width and _made_of(row, "*.XO" + _MINE_CELLS))


def _board(size: re.Match[str]) -> BoardSize:
    return BoardSize(*map(int, size.groups()))


def _squeezed(lines: list[Line]) -> list[Line]:
    return [Line(number, _BETWEEN_CELLS.sub("", text).upper()) for number, text in lines]


def write_mine(layout: FixedLayout) -> bytes:
    width, height, mines = layout.board
    letters = bytearray(b"h" * layout.board.cells)
    for cell in layout.cells:
        letters[cell] = ord("m")
    rows = (letters[y * width : (y + 1) * width] for y in range(height))
    return b"\n".join([b"%dx%dx%d" % (width, height, mines), *rows, b""])
