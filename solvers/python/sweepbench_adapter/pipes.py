"""The protocol's pipes, and the JSON that goes through them."""

from __future__ import annotations

import io
import json
import os
import sys
from typing import Any, BinaryIO

MAX_DESCRIPTION_LENGTH = 200

quote = json.encoder.encode_basestring_ascii


def take_pipes(terminal: str | None) -> tuple[BinaryIO, int]:
    """Move the pipes off stdin and stdout, so that the solver may print and read freely."""
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(int(terminal) if terminal else os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", write_through=True
    )
    return os.fdopen(requests, "rb"), replies


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def send(descriptor: int, message: dict[str, Any]) -> None:
    write_all(descriptor, json.dumps(message).encode() + b"\n")


def describe(value: object) -> str:
    """Any value as short text, so that sweepbench can show what was wrong with a move."""
    return repr(value)[:MAX_DESCRIPTION_LENGTH]
