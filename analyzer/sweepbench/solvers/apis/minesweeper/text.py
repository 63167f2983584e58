"""Two text protocols, for a whole program that has no JSON library."""

import re
from collections.abc import Sequence

from sweepbench.errors import SolverError
from sweepbench.games.base import JsonDict, Move
from sweepbench.games.minesweeper.match import CellMove
from sweepbench.games.minesweeper.padded_grid import LETTERS
from sweepbench.solvers.apis.base import RequiredRules, SolverApi, TextGame

_NUMBER = r"[-+]?[0-9]{1,18}"
_MOVE = re.compile(rf"\s*(?:(click|flag|unflag)\s+)?({_NUMBER})\s+({_NUMBER})\s*")
_PAIRS = re.compile(rf"\s*({_NUMBER})\s+({_NUMBER})(?:\s+{_NUMBER}\s+{_NUMBER})*\s*")


class _Rows(TextGame):
    """Writes the board with a symbol for each cell."""

    symbols: str  # For the numbers 0 to 8, a hidden cell and a flag.

    def __init__(self, start: JsonDict) -> None:
        self.size = (start["width"], start["height"], start["mines"])

    def rows(self, turn: JsonDict, separator: str) -> str:
        board, width = turn["board"].translate(str.maketrans(LETTERS, self.symbols)), self.size[0]
        rows = (board[start : start + width] for start in range(0, len(board), width))
        return "".join(f"{separator.join(row)}\n" for row in rows)


class PlainText(_Rows):
    symbols = LETTERS
    reply_form = "`x y`, `flag x y`, `unflag x y` or `quit`"

    def request(self, turn: JsonDict) -> bytes:
        return "{} {} {}\n{}".format(*self.size, self.rows(turn, "")).encode()

    def moves(self, line: str) -> Sequence[Move] | None:
        line = line.strip().lower().removesuffix(";")
        if line == "quit":
            return []
        moves = []
        for part in line.split(";"):
            if not (found := _MOVE.fullmatch(part)):
                return None
            action, x, y = found.groups("click")
            moves.append(CellMove(action, int(x), int(y)))  # type: ignore[arg-type]
        return moves


class CodinGame(_Rows):
    symbols = ".12345678??"
    reply_form = "`x y`"

    def __init__(self, start: JsonDict) -> None:
        super().__init__(start)
        if self.size != (30, 16, 99):
            raise SolverError("A CodinGame solver knows no board but expert, 30x16/99.")

    def request(self, turn: JsonDict) -> bytes:
        return self.rows(turn, " ").encode()

    def moves(self, line: str) -> Sequence[Move] | None:
        """Further pairs only draw flags there, so they are no moves here."""
        found = _PAIRS.fullmatch(line)
        return found and [CellMove("click", int(found[1]), int(found[2]))]


TEXT = SolverApi(key="text", game="minesweeper", text=PlainText)

_CONFLICT = "is a CodinGame solver, which always plays expert with an opening. {}."
CODINGAME = SolverApi(
    key="codingame",
    game="minesweeper",
    text=CodinGame,
    required=RequiredRules(
        {"first_click": "opening"},
        "As on CodinGame, every game has --board expert and --first-click opening.",
        _CONFLICT.format("Choose no other board or first-click rule"),
        _CONFLICT.format("Leave out --boards-from"),
        board="30x16/99",
    ),
)
