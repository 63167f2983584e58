"""A position put to a solver with no layout behind it: its first click is noted, not played."""

import zlib
from collections.abc import Sequence

from sweepbench.games.base import Point
from sweepbench.games.minesweeper.board import CLICK
from sweepbench.games.minesweeper.layout import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.padded_grid import HIDDEN, LETTERS
from sweepbench.games.minesweeper.position import Position


class PositionMatch(MinesweeperMatch):
    def __init__(self, position: Position) -> None:
        # The solver's seed comes from the position, so it is the same from a run as from a file.
        cells = "".join(position.rows)
        super().__init__("", SeededLayout(position.board, "safe", "0", zlib.crc32(cells.encode())))
        self.position = position
        self.click: Point | None = None
        self.state.show({cell: LETTERS.index(x) for cell, x in enumerate(cells) if x != "H"})

    def play_all(self, moves: Sequence[int]) -> None:
        for move in moves:
            if move & 3 == CLICK and self.state.code(move >> 2) >= HIDDEN:
                self.moves.append(move)
                self.click = self.target(move)
                self.outcome = "gave_up"  # Nobody knows how it would have gone on.
            else:
                super().play_all((move,))
            if self.outcome:
                return
