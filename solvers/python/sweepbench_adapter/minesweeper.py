"""Keeps the grid that a Minesweeper solver sees, and writes its moves as JSON.

Making every cell anew each turn would cost more than the rest of a turn together. So grids share
their cells: a change brings a new cell, and a cell that the solver writes to is replaced.
"""

from __future__ import annotations

import json
import operator
import re
from functools import lru_cache
from types import ModuleType
from typing import Any

from sweepbench_adapter.loading import find_attribute
from sweepbench_adapter.pipes import describe, quote
from sweepbench_api import Cell, CellState, GameInfo, Move, Moves, MoveType, Result

ACTIONS = ("click", "flag", "unflag")
_CELL_JSON = re.compile(rb'"x":(\d+),"y":(\d+),"state":"(\w+)","value":(?:null|(\d))')
_MAX_CACHED_CELLS = 50_000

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


def _shared_cell(x: int, y: int, state: Any, value: int | None) -> Cell:
    cell = Cell(x, y, state, value)
    cell.__class__ = _SharedCell
    return cell


@lru_cache(maxsize=None)
def _cell_text(cell: int) -> str:
    """Looking a number's digits up is quicker than working them out."""
    return str(operator.index(cell))


class Minesweeper:
    MOVE_CLASS = Move
    UPDATES = "changes"

    @staticmethod
    def is_played_by(module: ModuleType, api_names: set[str]) -> bool:
        """Whether the file uses this game's types, or defines a `MoveType` that has a click."""
        click = find_attribute(getattr(module, "MoveType", None), ("CLICK", "Click"))
        return click is not None or bool(api_names & {"Cell", "CellState", "Move", "MoveType"})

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
        self.cell_cache: dict[bytes, Cell] = {}

    def start(self, message: dict[str, Any]) -> GameInfo:
        width, height = message["width"], message["height"]
        self.clear(width, height)
        rules = (width, height, message["mines"], message["first_click"], message["seed"])
        start = tuple(message["start"]) if message.get("start") else None
        return GameInfo(*rules, dict(self.options), self.notes, self.marks, start)

    def clear(self, width: int, height: int) -> None:
        self._undo_writes()
        if (len(self.blank[0]), len(self.blank)) != (width, height):
            hidden = self.states["hidden"]
            self.blank = [
                [_shared_cell(x, y, hidden, None) for x in range(width)] for y in range(height)
            ]
        self.rows = list(map(list.copy, self.blank))

    def grid(self, message: dict[str, Any]) -> list[list[Cell]]:
        if _written:
            self._undo_writes()
        rows, states = self.rows, self.states
        for change in message["cells"]:
            x, y = change["x"], change["y"]
            rows[y][x] = _shared_cell(x, y, states[change["state"]], change["value"])
        return list(map(list.copy, rows))

    def parse_turn(self, line: bytes) -> tuple[bytes, list[list[Cell]]] | None:
        """A turn's number and grid, if the line is in sweepbench's compact form.

        The same few thousand cells come up game after game, so each is parsed and made only once.
        """
        head, _, cells = line.partition(b',"cells":[{')
        if head[:22] != b'{"type":"turn","turn":' or cells[-4:] != b"}]}\n":
            return None
        if _written:
            self._undo_writes()
        rows, cell_cache = self.rows, self.cell_cache
        for text in cells[:-4].split(b"},{"):
            cell = cell_cache.get(text) or self._parse_cell(text)
            if cell is None:
                return None
            rows[cell.Y][cell.X] = cell
        return (head[22:], list(map(list.copy, rows))) if head[22:].isdigit() else None

    def _parse_cell(self, text: bytes) -> Cell | None:
        if not (found := _CELL_JSON.fullmatch(text)):
            return None
        x, y, state, value = found.groups()
        clue = int(value) if value else None
        cell = _shared_cell(int(x), int(y), self.states[state.decode()], clue)
        if len(self.cell_cache) < _MAX_CACHED_CELLS:
            self.cell_cache[text] = cell
        return cell

    def _undo_writes(self) -> None:
        if _written:
            self.cell_cache.clear()
        for cell, x, y, state, value in _written.values():
            for rows in (self.rows, self.blank):
                if y < len(rows) and x < len(rows[y]) and rows[y][x] is cell:
                    rows[y][x] = _shared_cell(x, y, state, value)
        _written.clear()

    def encode(self, move: Any) -> str:
        if type(move) is Move:
            move_type, x, y, note, marks = move.MoveType, move.X, move.Y, move.Note, move.Marks
        elif type(move) is Moves:
            return self._encode_many(move)
        else:
            move_type = find_attribute(move, ("MoveType", "move_type", "moveType", "Type", "type"))
            x, y = find_attribute(move, ("X", "x")), find_attribute(move, ("Y", "y"))
            note = find_attribute(move, ("Note", "note"))
            marks = find_attribute(move, ("Marks", "marks"))
            if x is None and y is None:
                return quote(describe(move))  # sweepbench says what is wrong with it.
        if type(move_type) is MoveType and type(x) is int and type(y) is int:
            fields = f'"x":{x},"y":{y},"action":"{ACTIONS[move_type]}"'
        elif type(y) is MoveType and type(move_type) is not MoveType:  # Move(x, y, MoveType.CLICK)
            return self.encode(Move(y, move_type, x, note, marks))
        else:
            action = quote(_action_name(move_type))
            fields = f'"x":{_encode_number(x)},"y":{_encode_number(y)},"action":{action}'
        if note is not None and self.notes:
            fields += f',"note":{quote(str(note))}'
        if self.marks and marks is not None and (marks := list(marks)):
            fields += f',"marks":[{",".join(map(_encode_mark, marks))}]'
        return f"{{{fields}}}"

    def _encode_many(self, moves: Moves) -> str:
        cells = moves.cells.tolist() if hasattr(moves.cells, "tolist") else moves.cells
        note = f',"note":{quote(str(moves.note))}' if moves.note is not None and self.notes else ""
        is_known = type(moves.move_type) is MoveType
        action = ACTIONS[moves.move_type] if is_known else _action_name(moves.move_type)
        listed = ",".join(map(_cell_text, cells))
        return f'{{"action":{quote(action)},"cells":[{listed}]{note}}}' if listed else ""

    def end(self, message: dict[str, Any]) -> Result:
        result = Result(message["result"])
        if message.get("mines") is not None:
            result.mines = [(x, y) for x, y in message["mines"]]
        return result


def _encode_number(value: Any) -> str:
    """A whole number of any library as JSON; anything else as text, to be refused by name."""
    try:
        return str(operator.index(value)) if not isinstance(value, bool) else json.dumps(value)
    except TypeError:
        return quote(describe(value))


def _action_name(move_type: Any) -> str:
    is_plain_int = isinstance(move_type, int) and not hasattr(move_type, "name")
    if is_plain_int and 0 <= move_type < len(ACTIONS):
        return ACTIONS[move_type]
    return str(getattr(move_type, "name", move_type)).lower()


def _encode_mark(mark: Any) -> str:
    if hasattr(mark, "__getitem__"):
        x, y, color, text = (*mark, *(0, 0, "yellow", "")[len(mark) :])[:4]
    else:
        x, y = find_attribute(mark, ("x", "X")), find_attribute(mark, ("y", "Y"))
        color, text = getattr(mark, "color", "yellow"), getattr(mark, "text", "")
    style = f'"color":{quote(str(color))},"text":{quote(str(text))}'
    return f'{{"x":{_encode_number(x)},"y":{_encode_number(y)},{style}}}'
