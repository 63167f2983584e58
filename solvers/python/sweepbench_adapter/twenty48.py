"""Hands a 2048 solver its tiles, and writes its moves as JSON."""

from __future__ import annotations

import json
import numbers
from types import ModuleType
from typing import Any

from sweepbench_adapter.loading import method
from sweepbench_api import Direction, GameInfo

DIRECTIONS = ("up", "down", "left", "right")
_quote = json.encoder.encode_basestring_ascii


class Twenty48:
    """One process's view of the game."""

    TYPES = ("Direction", "Slide")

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
        way = method(move, ("direction", "Direction"))
        fields = f'"direction":{_quote(_name(move if way is None else way))}'
        if self.notes and (note := method(move, ("note", "Note"))) is not None:
            fields += f',"note":{_quote(str(note))}'
        return f"{{{fields}}}"


def _name(way: Any) -> str:
    """Whatever is no direction is passed on as text, for the analyzer to refuse by name."""
    way = getattr(way, "name", way)
    if isinstance(way, numbers.Integral) and not isinstance(way, bool) and 0 <= int(way) < 4:
        return DIRECTIONS[int(way)]
    return way[:200].lower() if isinstance(way, str) else repr(way)[:200]
