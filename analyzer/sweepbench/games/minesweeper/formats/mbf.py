"""MBF and ABF: width, height, a two-byte mine count, then x and y of each mine. Bytes or hex."""

import re
import struct
from itertools import groupby

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.formats.lines import Line
from sweepbench.games.minesweeper.layout import FixedLayout
from sweepbench.text import decode

MAX_SIDE = 255
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BETWEEN_HEX = re.compile(r"[\s,;]+|\b0x", re.I)
_HEX = re.compile(r"[0-9a-f]+", re.I)


def is_binary(data: bytes) -> bool:
    """Whether it is MBF in bytes, whole or damaged."""
    if len(data) >= 4:
        width, height, mines = struct.unpack(">BBH", data[:4])
        if not (width and height):
            return False
        inside = all(x < width for x in data[4::2]) and all(y < height for y in data[5::2])
        if inside and len(data) == 4 + 2 * mines:
            return True
    # Small coordinates are control characters. Text has few, unless zero bytes pad its end.
    head = decode(data)[:4096].rstrip("\0")
    if not re.search("[0-9*.]", head):  # They can also pass for UTF-16, though not for a board.
        head = data[:4096].decode("latin-1").rstrip("\0")
    return len(_CONTROL.findall(head)) * 20 >= len(head) > 0


def read(data: bytes) -> FixedLayout:
    if len(data) < 4:
        raise InputError("As MBF it is cut off within its four-byte header. Save it again.")
    board = BoardSize(*struct.unpack(">BBH", data[:4]))
    if not board.cells:
        raise InputError(f"As MBF it gives a board of {board}, which has no cells. Check the file.")
    if len(data) != (due := 4 + 2 * board.mines):
        problem = "is cut off" if len(data) < due else "is too long"
        raise InputError(
            f"As MBF it {problem}: a board of {board} takes {due} bytes, and it has {len(data)}. "
            "Check that it is a board file, and whole."
        )
    cells: set[int] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if x >= board.width or y >= board.height:
            raise InputError(f"Its mine at ({x}, {y}) is off the {board} board. Check the file.")
        if y * board.width + x in cells:
            raise InputError(f"It lists the mine at ({x}, {y}) twice. Check the file.")
        cells.add(y * board.width + x)
    return FixedLayout(board, tuple(sorted(cells)))


def read_hex(lines: list[Line]) -> FixedLayout | None:
    """The longest run of lines that hold only hex digits, if there is one."""
    digits = (_BETWEEN_HEX.sub("", line.text) for line in lines)
    runs = ["".join(run) for is_hex, run in groupby(digits, _is_hex) if is_hex]
    # A date or a serial number beside a grid of * and . is no board.
    if not (runs := [run for run in runs if len(run) >= 8]) or any(map(_is_grid_row, lines)):
        return None
    if len(runs) > 1 and sorted(map(len, runs))[-2] > 10:
        raise InputError("It holds several boards in hex. Give each a file of its own.")
    text = max(runs, key=len)
    if len(text) % 2:
        raise InputError(
            "As MBF in hex it is cut off: it has an odd number of digits. Copy it all."
        )
    return read(bytes.fromhex(text))


def _is_grid_row(line: Line) -> bool:
    return "*" in line.text and "." in line.text and not line.text.strip("*. \t")


def _is_hex(text: str) -> bool:
    return _HEX.fullmatch(text) is not None


def write(layout: FixedLayout) -> bytes:
    width, height, _ = layout.board
    if max(width, height) > MAX_SIDE:
        raise InputError(f"MBF holds sides up to {MAX_SIDE}. Use --format mine for this board.")
    coordinates = (number for cell in layout.cells for number in divmod(cell, width)[::-1])
    return struct.pack(">BBH", *layout.board) + bytes(coordinates)
