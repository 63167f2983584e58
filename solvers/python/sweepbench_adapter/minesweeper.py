"""Keeps the grid that a Minesweeper solver sees, and writes its moves as JSON.

Making every cell anew each turn would cost more than the rest of a turn together. So grids share
their cells: a change brings a new cell, and a cell that the solver writes to is replaced.
"""

from __future__ import annotations

import json
import operator
import re
from types import ModuleType
from typing import Any

from sweepbench_adapter.loading import method
from sweepbench_api import Cell, CellState, GameInfo, Move, MoveType

ACTIONS = ("click", "flag", "unflag")
_USUAL_CELL = re.compile(rb'"x":(\d+),"y":(\d+),"state":"(\w+)","value":(?:null|(\d))')
_MOST_KNOWN = 50_000
_quote = json.encoder.encode_basestring_ascii

# The cells written to since the last turn, by id, each with what it held before.
_written: dict[int, tuple[Cell, int, int, Any, int | None]] = {}


class _SharedCell(Cell):
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        if id(self) not in _written:
            _written[id(self)] = (self, self.X, self.Y, self.State, self.Value)
        object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy belongs to the solver alone, so it is a plain cell.
        return Cell, (self.X, self.Y, self.State, self.Value), vars(self) or None


def _shared(x: int, y: int, state: Any, value: int | None) -> Cell:
    cell = Cell(x, y, state, value)
    cell.__class__ = _SharedCell
    return cell


class Minesweeper:
    """One process's view of the game."""

    TYPES = ("Cell", "CellState", "Move", "MoveType")

    def __init__(self, module: ModuleType, hello: dict[str, Any]) -> None:
        self.options = hello.get("options", {})
        self.notes = bool(hello.get("notes"))
        self.marks = self.notes and bool(hello.get("marks", True))
        # A file with a `CellState` of its own compares cells with that.
        own = getattr(module, "CellState", CellState)
        self.states = {
            state.name.lower(): getattr(own, state.name, getattr(own, state.name.title(), state))
            for state in CellState
        }
        self.blank: list[list[Cell]] = [[]]
        self.rows = self.blank
        self.known: dict[bytes, Cell] = {}

    def start(self, message: dict[str, Any]) -> GameInfo:
        width, height = message["width"], message["height"]
        self._undo_writes()
        if (len(self.blank[0]), len(self.blank)) != (width, height):
            hidden = self.states["hidden"]
            self.blank = [
                [_shared(x, y, hidden, None) for x in range(width)] for y in range(height)
            ]
        self.rows = list(map(list.copy, self.blank))
        rules = (width, height, message["mines"], message["first_click"], message["seed"])
        start = tuple(message["start"]) if message.get("start") else None
        return GameInfo(*rules, dict(self.options), self.notes, self.marks, start)

    def grid(self, message: dict[str, Any]) -> list[list[Cell]]:
        if _written:
            self._undo_writes()
        rows, states = self.rows, self.states
        for change in message["cells"]:
            x, y = change["x"], change["y"]
            rows[y][x] = _shared(x, y, states[change["state"]], change["value"])
        return list(map(list.copy, rows))

    def recall(self, line: bytes) -> tuple[bytes, list[list[Cell]]] | None:
        """A turn's number and grid, if the line is as the analyzer usually writes it.

        The same few thousand cells come up game after game, so each is parsed and made only once.
        """
        head, _, cells = line.partition(b',"cells":[{')
        if head[:22] != b'{"type":"turn","turn":' or cells[-4:] != b"}]}\n":
            return None
        if _written:
            self._undo_writes()
        rows, known = self.rows, self.known
        for text in cells[:-4].split(b"},{"):
            cell = known.get(text) or self._learn(text)
            if cell is None:
                return None
            rows[cell.Y][cell.X] = cell
        return (head[22:], list(map(list.copy, rows))) if head[22:].isdigit() else None

    def _learn(self, text: bytes) -> Cell | None:
        if not (found := _USUAL_CELL.fullmatch(text)):
            return None
        x, y, state, value = found.groups()
        cell = _shared(int(x), int(y), self.states[state.decode()], int(value) if value else None)
        if len(self.known) < _MOST_KNOWN:
            self.known[text] = cell
        return cell

    def _undo_writes(self) -> None:
        if _written:
            self.known.clear()
        for cell, x, y, state, value in _written.values():
            for rows in (self.rows, self.blank):
                if y < len(rows) and x < len(rows[y]) and rows[y][x] is cell:
                    rows[y][x] = _shared(x, y, state, value)
        _written.clear()

    def encode(self, move: Any) -> str:
        if type(move) is Move:
            kind, x, y, note, marks = move.MoveType, move.X, move.Y, move.Note, move.Marks
        else:
            kind = method(move, ("MoveType", "move_type", "moveType", "Type", "type"))
            x, y = method(move, ("X", "x")), method(move, ("Y", "y"))
            note, marks = method(move, ("Note", "note")), method(move, ("Marks", "marks"))
            if x is None and y is None:
                return _quote(repr(move)[:200])  # The analyzer says what is wrong with it.
        if type(kind) is MoveType and type(x) is int and type(y) is int:
            fields = f'"x":{x},"y":{y},"action":"{ACTIONS[kind]}"'
        elif type(y) is MoveType and type(kind) is not MoveType:  # Move(x, y, MoveType.CLICK)
            return self.encode(Move(y, kind, x, note, marks))
        else:
            fields = f'"x":{_number(x)},"y":{_number(y)},"action":{_quote(_action(kind))}'
        if note is not None and self.notes:
            fields += f',"note":{_quote(str(note))}'
        if self.marks and marks is not None and (marks := list(marks)):
            fields += f',"marks":[{",".join(map(_mark, marks))}]'
        return f"{{{fields}}}"


def _number(value: Any) -> str:
    """A whole number of any library as JSON; anything else as text, to be refused by name."""
    try:
        return str(operator.index(value)) if not isinstance(value, bool) else json.dumps(value)
    except TypeError:
        return _quote(repr(value)[:200])


def _action(kind: Any) -> str:
    if isinstance(kind, int) and not hasattr(kind, "name") and 0 <= kind < len(ACTIONS):
        return ACTIONS[kind]
    return str(getattr(kind, "name", kind)).lower()


def _mark(mark: Any) -> str:
    if hasattr(mark, "__getitem__"):
        x, y, color, text = (*mark, *(0, 0, "yellow", "")[len(mark) :])[:4]
    else:
        x, y = method(mark, ("x", "X")), method(mark, ("y", "Y"))
        color, text = getattr(mark, "color", "yellow"), getattr(mark, "text", "")
    look = f'"color":{_quote(str(color))},"text":{_quote(str(text))}'
    return f'{{"x":{_number(x)},"y":{_number(y)},{look}}}'
