"""The types that a Python solver works with. They need nothing but the standard library."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Iterable, Sequence

# Not `Moves`: `import *` would replace a solver's own variable of that name.
__all__ = [
    "Cell",
    "CellState",
    "Direction",
    "GameInfo",
    "Mark",
    "Move",
    "MoveType",
    "Result",
    "Slide",
    "Unusable",
]


class CellState(IntEnum):
    HIDDEN = 0
    FLAGGED = 1
    REVEALED = 2


class MoveType(IntEnum):
    CLICK = 0
    FLAG = 1
    UNFLAG = 2


class Cell:
    """One cell of the board, at `grid[y][x]`. `Value` is None unless it is revealed."""

    __slots__ = ("State", "Value", "X", "Y", "__dict__", "__weakref__")
    x: int
    y: int
    state: CellState
    value: int | None

    def __init__(
        self, x: int, y: int, state: CellState = CellState.HIDDEN, value: int | None = None
    ) -> None:
        self.X = x
        self.Y = y
        self.State = state
        self.Value = value

    def __hash__(self) -> int:
        # Not the address, so that a set of cells has the same order in every process.
        return self.Y * 1021 + self.X

    def __repr__(self) -> str:
        return f"Cell({self.X}, {self.Y}, {getattr(self.State, 'name', self.State)}, {self.Value})"


@dataclass
class Mark:
    """A cell to point out while watching: green, red, yellow or blue, and up to two characters."""

    x: int
    y: int
    color: str = "yellow"
    text: str = ""


class Move:
    """What to do and where. `note` and `marks` say why, to whoever is watching."""

    __slots__ = ("Marks", "MoveType", "Note", "X", "Y", "__dict__")
    move_type: MoveType
    x: int
    y: int
    note: str | None
    marks: Sequence[Mark]

    def __init__(
        self,
        move_type: MoveType = MoveType.CLICK,
        x: int = 0,
        y: int = 0,
        note: str | None = None,
        marks: Sequence[Mark] = (),
    ) -> None:
        self.MoveType = move_type
        self.X = x
        self.Y = y
        self.Note = note
        self.Marks = marks

    def __repr__(self) -> str:
        return f"Move({getattr(self.MoveType, 'name', self.MoveType)}, {self.X}, {self.Y})"


@dataclass
class Moves:
    """The same move on many cells, each given as `y * width + x`. A NumPy array of them will do."""

    move_type: MoveType
    cells: Iterable[int]
    note: str | None = None


class Direction(IntEnum):
    """A move in 2048."""

    UP = Up = 0
    DOWN = Down = 1
    LEFT = Left = 2
    RIGHT = Right = 3


@dataclass
class Slide:
    """A direction with a note that says why, to whoever is watching."""

    direction: Direction
    note: str | None = None


@dataclass
class GameInfo:
    """What `on_start` receives. `notes` and `marks` tell whether anyone will see them.

    In 2048, `mines` is 0 and `first_click` is empty.
    """

    width: int
    height: int
    mines: int
    first_click: str
    seed: int
    options: dict[str, str] = field(default_factory=dict)
    notes: bool = False
    marks: bool = False
    start: tuple[int, int] | None = None  # The (x, y) of a cell that is open at the start.


class Result(str):
    """What `on_end` receives: "won", "lost", "gave_up" or "stalled".

    In training, `mines` holds the (x, y) of every mine.
    """

    mines: list[tuple[int, int]] | None = None

    @property
    def won(self) -> bool:
        return self == "won"


class Unusable(Exception):
    """The solver cannot play as asked. The user sees the message, and no traceback.

    Raise it from a top-level `on_load(options)`, which runs once, before the first game.
    """


# Both spellings of a field name one slot, so that neither is slower than the other.
for _name in ("X", "Y", "State", "Value"):
    setattr(Cell, _name.lower(), getattr(Cell, _name))
for _name in ("X", "Y", "MoveType", "Note", "Marks"):
    setattr(Move, "move_type" if _name == "MoveType" else _name.lower(), getattr(Move, _name))
