"""Messages as MessagePack, and on a pipe as frames that begin with their length."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec


def encode(message: object) -> bytes:
    return msgspec.msgpack.encode(message, enc_hook=str)  # The hook is for paths.


def decoder(kinds: Any) -> Callable[[bytes | bytearray], Any]:
    return msgspec.msgpack.Decoder(kinds, dec_hook=lambda _, text: Path(text)).decode


def frame(message: msgspec.Struct) -> bytes:
    body = encode(message)
    return len(body).to_bytes(4, "big") + body


class FrameDecoder:
    def __init__(self, kinds: Any) -> None:
        self._decode = decoder(kinds)
        self._unread = bytearray()

    def feed(self, data: bytes) -> list[Any]:
        """The messages that this data completes."""
        unread, found = self._unread, []
        unread += data
        while len(unread) >= (end := 4 + int.from_bytes(unread[:4], "big")):
            found.append(self._decode(unread[4:end]))
            del unread[:end]
        return found
