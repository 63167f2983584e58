"""A position put to a solver with no layout behind it: its first click is noted, not played."""

import zlib

from sweepbench.games.base import Match, Point
from sweepbench.games.minesweeper.board import CLICK
from sweepbench.games.minesweeper.layout import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.rules import HIDDEN, LETTERS


class PositionMatch(MinesweeperMatch):
    def __init__(self, position: Position) -> None:
        # The solver's seed comes from the position, so it is the same from a run as from a file.
        cells = "".join(position.rows)
        super().__init__("", SeededLayout(position.board, "safe", "0", zlib.crc32(cells.encode())))
        self.position = position
        self.click: Point | None = None
        for cell, letter in enumerate(cells):
            self.state.visible[self.state.padded[cell]] = LETTERS.index(letter)
        self.state.safe_left -= sum(map(str.isdigit, cells))

    play_all = Match.play_all  # One by one, through `play`.

    def play(self, move: int) -> None:
        if move & 3 == CLICK and self.state.visible[self.state.padded[move >> 2]] >= HIDDEN:
            self.moves.append(move)
            self.click = self.target(move)
            self.outcome = "gave_up"  # Nobody knows how it would have gone on.
        else:
            super().play(move)
