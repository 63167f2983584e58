"""One finished game: its place in the plan, its moves, and what was worked out from them."""

import zlib

import msgspec

from sweepbench.games.base import JsonDict
from sweepbench.storage.failures import DamagedRecord
from sweepbench.storage.plan import SeriesKey

FAULTS = ("illegal", "timeout", "crashed")
OUTCOMES = ("won", "lost", "gave_up", "stalled", *FAULTS)
UNPACKING_ERRORS = (zlib.error, msgspec.DecodeError, UnicodeDecodeError, TypeError)

_decode_stats = msgspec.json.Decoder(JsonDict).decode


class Transcript(msgspec.Struct, omit_defaults=True, rename={"stack_trace": "trace"}):
    """All that the solver did and said. It is most of a record, so it is kept compressed."""

    moves: list[int] = []
    notes: dict[int, str] = {}  # By index in `moves`.
    log: str = ""
    stack_trace: str | None = None

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)


class GameRecord(msgspec.Struct, array_like=True, gc=False):
    """A row of the run file, in its order. A *brief* record lacks the two packed fields."""

    board_index: int
    solver_index: int
    index: int
    outcome: str
    detail: str | None
    moves: int
    turns: int
    ms: float
    stats_json: str
    # These three are None in games that an earlier release played.
    slowest_move_ms: float | None = None
    slowest_move: int | None = None  # Its number, from 1.
    peak_memory_mb: float | None = None  # Of the solver's process so far, if that was still alive.
    packed_grades: bytes | None = None
    packed_transcript: bytes = b""

    @property
    def series(self) -> SeriesKey:
        return SeriesKey(self.board_index, self.solver_index)

    def stats(self) -> JsonDict:
        try:
            return _decode_stats(self.stats_json)
        except UNPACKING_ERRORS as error:
            raise DamagedRecord(error) from None

    def transcript(self) -> Transcript:
        try:
            return msgspec.msgpack.decode(zlib.decompress(self.packed_transcript), type=Transcript)
        except UNPACKING_ERRORS as error:
            raise DamagedRecord(error) from None
