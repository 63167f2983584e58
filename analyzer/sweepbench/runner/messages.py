"""What passes between a run and its workers, in frames that begin with their length."""

import math
from typing import Any

import msgspec

from sweepbench.solvers.build.program import Program
from sweepbench.solvers.protocol.client import Manners
from sweepbench.storage.record import GameRecord


class Setup(msgspec.Struct, tag=True):
    game: str
    programs: dict[int, Program]
    manners: Manners
    grade: bool


class Task(msgspec.Struct, tag=True):
    """Some games for one solver: the index and the id of each."""

    deck: int
    solver: int
    games: list[tuple[int, str]]
    quick: bool = False  # Whether it should be over so soon that another can queue behind it.
    allowance: float = math.inf  # Seconds of thinking, after which a game is broken off.


class Finish(msgspec.Struct, tag=True):
    """Let the solvers exit in their own way, then stop."""


class Played(msgspec.Struct, tag=True, array_like=True):
    record: GameRecord
    seconds: float
    afterwards: str | None = None  # A warning of what went wrong once the game was over.


class Failed(msgspec.Struct, tag=True, array_like=True):
    """A solver cannot play. The rest of its task is dropped."""

    solver: int
    reason: str


OUT_OF_TIME = "It has used up its allowance."
Report = Played | Failed


def frame(message: msgspec.Struct) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(4, "big") + body


class FrameDecoder:
    def __init__(self, kinds: Any) -> None:
        self._decode = msgspec.msgpack.Decoder(kinds).decode
        self._unread = bytearray()

    def feed(self, data: bytes) -> list[Any]:
        """The messages that this data completes."""
        unread, found = self._unread, []
        unread += data
        while len(unread) >= (end := 4 + int.from_bytes(unread[:4], "big")):
            found.append(self._decode(unread[4:end]))
            del unread[:end]
        return found
