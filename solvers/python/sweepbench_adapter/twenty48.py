"""Hands a 2048 solver its tiles, and writes its moves as JSON."""

from __future__ import annotations

import numbers
from types import ModuleType
from typing import Any

from sweepbench_adapter.loading import find_attribute
from sweepbench_adapter.pipes import MAX_DESCRIPTION_LENGTH, describe, quote
from sweepbench_api import Direction, GameInfo, Result

DIRECTIONS = ("up", "down", "left", "right")


class Twenty48:
    MOVE_CLASS = Direction
    UPDATES = "changes"

    @staticmethod
    def is_played_by(module: ModuleType, api_names: set[str]) -> bool:
        return bool(api_names & {"Direction", "Slide"})

    def __init__(self, module: ModuleType, hello: dict[str, Any]) -> None:
        self.options = hello.get("options", {})
        self.notes = bool(hello.get("notes"))

    def start(self, message: dict[str, Any]) -> GameInfo:
        size = message["size"]
        return GameInfo(size, size, 0, "", message["seed"], dict(self.options), self.notes)

    def grid(self, message: dict[str, Any]) -> list[list[int]]:
        tiles: list[list[int]] = message["tiles"]
        return tiles

    def encode(self, move: Any) -> str:
        if type(move) is Direction:
            return f'{{"direction":"{DIRECTIONS[move]}"}}'
        direction = find_attribute(move, ("direction", "Direction"))
        fields = f'"direction":{quote(_direction_name(move if direction is None else direction))}'
        if self.notes and (note := find_attribute(move, ("note", "Note"))) is not None:
            fields += f',"note":{quote(str(note))}'
        return f"{{{fields}}}"

    def end(self, message: dict[str, Any]) -> Result:
        return Result(message["result"])


def _direction_name(direction: Any) -> str:
    """Whatever is no direction is passed on as text, for sweepbench to refuse by name."""
    direction = getattr(direction, "name", direction)
    is_integer = isinstance(direction, numbers.Integral) and not isinstance(direction, bool)
    if is_integer and 0 <= int(direction) < len(DIRECTIONS):
        return DIRECTIONS[int(direction)]
    if isinstance(direction, str):
        return direction[:MAX_DESCRIPTION_LENGTH].lower()
    return describe(direction)
