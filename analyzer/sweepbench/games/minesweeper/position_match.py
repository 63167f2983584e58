"""A position put to a solver with no layout behind it: its first click is graded, not played."""

import zlib
from collections.abc import Iterator, Sequence

from sweepbench.games.base import Grade
from sweepbench.games.minesweeper.board import CLICK
from sweepbench.games.minesweeper.formats import write_position
from sweepbench.games.minesweeper.generator import SeededLayout
from sweepbench.games.minesweeper.match import MinesweeperMatch
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.rules import HIDDEN
from sweepbench.games.minesweeper.verdicts import verdict


class PositionMatch(MinesweeperMatch):
    def __init__(self, position: Position) -> None:
        # The solver's seed comes from the position, so it is the same from a run as from a file.
        cells = "".join(position.rows)
        super().__init__("", SeededLayout(position.board, "safe", "0", zlib.crc32(cells.encode())))
        self.position = position
        for cell, letter in enumerate(cells):
            self.field.seen[self.field.places[cell]] = "012345678HF".index(letter)
        self.field.safe_left -= sum(map(str.isdigit, cells))

    def play(self, move: int) -> None:
        if move & 3 == CLICK and self.field.seen[self.field.places[move >> 2]] >= HIDDEN:
            self.moves.append(move)
            self.result = "gave_up"  # Nobody knows how it would have gone on.
        else:
            super().play(move)

    def last_grade(self) -> Grade | None:
        from sweepbench.games.minesweeper.grading import grade_click

        if self.result != "gave_up":
            return None
        return verdict(*grade_click(self.position, *self.spot(self.moves[-1])))


def mistaken_positions(
    match: MinesweeperMatch, moves: Sequence[int], grades: Sequence[Grade | None]
) -> Iterator[tuple[int, str]]:
    """The position before each mistake, as the text of a position file, with the move's number."""
    for number, (move, grade) in enumerate(zip(moves, grades, strict=True), 1):
        if grade and grade.mistake:
            comment = f"Game {match.id}, move {number}: {match.describe(move)}, {grade.words}"
            yield number, write_position(_with_proved_flags(match), comment)
        match.play(move)


def _with_proved_flags(match: MinesweeperMatch) -> Position:
    """A wrong flag of the old solver's would mislead the new one."""
    odds = match.odds()
    rows = (
        "".join(
            "H" if c == "F" and not (odds and odds[y][x] == 1) else c for x, c in enumerate(row)
        )
        for y, row in enumerate(match.rows())
    )
    return Position(*match.board, tuple(rows))
