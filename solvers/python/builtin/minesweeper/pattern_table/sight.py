"""The board as `patterns` sees it: one character a cell, and the windows that have changed."""

from pattern_table.table import FLAG, HIDDEN, OUTSIDE
from sweepbench_api import Cell


class Sight:
    """A spot is a position in `cells`, which has a border so that every window is whole."""

    def __init__(self, width: int, height: int) -> None:
        self.stride = stride = width + 2
        edge, row = OUTSIDE * stride, OUTSIDE + HIDDEN * width + OUTSIDE
        self.cells = list(edge + row * height + edge)
        self.steps = [dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        self._rows: list[list[Cell]] = [[]] * height
        self._changed: list[int] = []

    def spot(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def point(self, spot: int) -> tuple[int, int]:
        return spot % self.stride - 1, spot // self.stride - 1

    def read(self, grid: list[list[Cell]]) -> None:
        """Take in the numbers. Flags on the board may be somebody else's, so they are not read."""
        cells = self.cells
        for y, row in enumerate(grid):
            if row != self._rows[y]:  # Quick, since grids share the cells that have not changed.
                for spot, cell in enumerate(row, self.spot(0, y)):
                    if cell.value is not None and cells[spot] in (HIDDEN, FLAG):
                        self.put(spot, str(cell.value))
        self._rows = grid

    def put(self, spot: int, symbol: str) -> None:
        self.cells[spot] = symbol
        self._changed.append(spot)

    def changed_windows(self) -> dict[int, str]:
        """By the spot in the middle, the windows that differ from the last call's."""
        cells, stride = self.cells, self.stride
        near = {spot + step for spot in self._changed for step in self.steps}
        self._changed.clear()
        return {
            spot: "".join(
                cells[spot - stride - 1 : spot - stride + 2]
                + cells[spot - 1 : spot + 2]
                + cells[spot + stride - 1 : spot + stride + 2]
            )
            for spot in near
            if "1" <= cells[spot] <= "8"
        }

    def all(self, symbol: str) -> list[int]:
        return [spot for spot, cell in enumerate(self.cells) if cell == symbol]
