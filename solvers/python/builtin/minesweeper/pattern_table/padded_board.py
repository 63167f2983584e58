"""The board as `patterns` sees it: one character a cell, and the windows that have changed."""

from pattern_table.table import FLAG, HIDDEN, OUTSIDE
from sweepbench_api import Cell


class PaddedBoard:
    """`cells` has a border, so that every window is whole. `padded` is an index into it."""

    def __init__(self, width: int, height: int) -> None:
        self.stride = stride = width + 2
        edge, row = OUTSIDE * stride, OUTSIDE + HIDDEN * width + OUTSIDE
        self.cells = list(edge + row * height + edge)
        self.offsets = [dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._rows: list[list[Cell]] = [[]] * height
        self._changed: list[int] = []

    def padded_index(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def point(self, padded: int) -> tuple[int, int]:
        return padded % self.stride - 1, padded // self.stride - 1

    def read(self, grid: list[list[Cell]]) -> None:
        """Read the clues. Flags on the board may be somebody else's, so they are not read."""
        cells = self.cells
        for y, row in enumerate(grid):
            if row != self._rows[y]:  # Quick, since grids share the cells that have not changed.
                for padded, cell in enumerate(row, self.padded_index(0, y)):
                    if cell.value is not None and cells[padded] in (HIDDEN, FLAG):
                        self.put(padded, str(cell.value))
        self._rows = grid

    def put(self, padded: int, symbol: str) -> None:
        self.cells[padded] = symbol
        self._changed.append(padded)

    def changed_windows(self) -> dict[int, str]:
        """The windows that have changed since the last call, by their centre's padded index."""
        cells, stride = self.cells, self.stride
        near = {padded + offset for padded in self._changed for offset in self.offsets}
        self._changed.clear()
        return {
            padded: "".join(
                cells[padded - stride - 1 : padded - stride + 2]
                + cells[padded - 1 : padded + 2]
                + cells[padded + stride - 1 : padded + stride + 2]
            )
            for padded in near
            if "1" <= cells[padded] <= "8"
        }

    def find_all(self, symbol: str) -> list[int]:
        return [padded for padded, cell in enumerate(self.cells) if cell == symbol]
