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
_ENOUGH_MINES = 8  # So many different places on the board do not come about by chance.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BETWEEN_HEX = re.compile(r"[\s,;]+|\b0x", re.I)
_HEX = re.compile(r"[0-9a-f]+", re.I)


def is_binary(data: bytes) -> bool:
    """Whether it is whole MBF, or else no text."""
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


def resembles(data: bytes) -> bool:
    """Whether it is MBF, whole or damaged. MBF has no signature, so its numbers must show it."""
    if len(data) < 4:
        return False
    board = BoardSize(*struct.unpack(">BBH", data[:4]))
    if not board.cells or board.mines > board.cells:
        return False
    due = 4 + 2 * board.mines
    points = list(zip(data[4:due:2], data[5:due:2], strict=False))
    sound = len({(x, y) for x, y in points if x < board.width and y < board.height})
    if len(data) == due:
        return 2 * sound >= len(points)
    is_about_as_long = due / 2 <= len(data) <= due * 2
    return sound == len(points) and sound >= (1 if is_about_as_long else _ENOUGH_MINES)


def read(data: bytes) -> FixedLayout:
    """From bytes that resemble MBF."""
    board = BoardSize(*struct.unpack(">BBH", data[:4]))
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
    """The longest run of lines that hold only bytes in hex, if it resembles MBF."""
    runs = ["".join(run) for is_hex, run in groupby(map(_hex_digits, lines), bool) if is_hex]
    text = max(runs, key=len, default="")
    data = bytes.fromhex(text[: len(text) // 2 * 2])
    # A date or a serial number beside a grid of * and . is no board.
    if not resembles(data) or any(map(_is_grid_row, lines)):
        return None
    if len(runs) > 1 and sorted(map(len, runs))[-2] > 10:
        raise InputError("It holds several boards in hex. Give each a file of its own.")
    if len(text) % 2:
        raise InputError(
            "As MBF in hex it is cut off: it has an odd number of digits. Copy it all."
        )
    return read(data)


def _is_grid_row(line: Line) -> bool:
    return "*" in line.text and "." in line.text and not line.text.strip("*. \t")


def _hex_digits(line: Line) -> str:
    """Empty unless it is bytes in hex. A byte has two digits, unlike the numbers of `1,10,1`."""
    parts = [part for part in _BETWEEN_HEX.split(line.text) if part]
    digits = "".join(parts)
    are_bytes = not any(len(part) % 2 for part in parts[:-1])  # The last may be cut or wrapped.
    return digits if are_bytes and _HEX.fullmatch(digits) else ""


def write(layout: FixedLayout) -> bytes:
    width, height, _ = layout.board
    if max(width, height) > MAX_SIDE:
        raise InputError(f"MBF holds sides up to {MAX_SIDE}. Use --format mine for this board.")
    coordinates = (number for cell in layout.cells for number in divmod(cell, width)[::-1])
    return struct.pack(">BBH", *layout.board) + bytes(coordinates)
