"""Hands a Minesweeper solver the board as a NumPy array, with no object for each cell."""

from __future__ import annotations

from typing import Any

import numpy as np

from sweepbench_adapter.minesweeper import Minesweeper

_VALUES = bytes.maketrans(b"012345678HF", bytes([*range(9), 256 - 1, 256 - 2]))


class MinesweeperArray(Minesweeper):
    """A number is itself, a hidden cell is -1, and a flag is -2."""

    UPDATES = "compact"

    def clear(self, width: int, height: int) -> None:
        self.shape = (height, width)

    def grid(self, message: dict[str, Any]) -> Any:
        return self._array(message["board"].encode())

    def parse_turn(self, line: bytes) -> tuple[bytes, Any] | None:
        head, _, board = line.partition(b',"board":"')
        if head[:22] != b'{"type":"turn","turn":' or board[-3:] != b'"}\n':
            return None
        return (head[22:], self._array(board[:-3])) if head[22:].isdigit() else None

    def _array(self, letters: bytes) -> Any:
        return np.ndarray(self.shape, np.int8, bytearray(letters.translate(_VALUES)))
