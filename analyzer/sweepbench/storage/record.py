"""One finished game: its id and its moves, from which all else can be derived."""

import zlib
from typing import Any, NamedTuple

import msgspec

FAULTS = ("illegal", "timeout", "crashed")
OUTCOMES = ("won", "lost", "gave_up", "stalled", *FAULTS)


class Transcript(msgspec.Struct, omit_defaults=True):
    """The bulk of a record, which is kept compressed."""

    moves: list[int] = []
    notes: dict[int, str] = {}  # By position in `moves`.
    log: str = ""
    trace: str | None = None

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)


class GameRecord(NamedTuple):
    """A row of the run file, in its order. `deck` and `solver` are positions in the plan."""

    deck: int
    solver: int
    number: int  # The game's index.
    outcome: str
    detail: str | None
    moves: int
    turns: int
    ms: float
    facts: str  # JSON: what the game found worth tallying.
    grades: bytes | None
    packed: bytes

    def story(self) -> Transcript:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=Transcript)

    def read_facts(self) -> dict[str, Any]:
        return _decode_facts(self.facts)


_decode_facts = msgspec.json.Decoder(dict[str, Any]).decode
