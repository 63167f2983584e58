"""Keeps the table as JSON. docs/training.md describes the format."""

import json
import re
import zlib
from pathlib import Path
from typing import Any

from pattern_table.table import HIDDEN, Table
from sweepbench_api import Unusable

FORMAT = "sweepbench patterns"
VERSION = 1
MAX_BYTES = 2**28
MAX_COUNT = 2**53

_KEY = re.compile(r"[-0-8#F.]{4}[0-8][-0-8#F.]{4}")
_ADVICE = "Name another file, restore it from a copy, or delete it and train again."


def load(path: Path) -> Table:
    document = _read(path)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unusable(f"{path} is not a model that patterns wrote. Name another file.")
    version, games, entries = (document.get(name) for name in ("version", "games", "windows"))
    if _is_count(version) and version != VERSION:
        raise Unusable(
            f"{path} is a model of format {version}, and this sweepbench reads format {VERSION}. "
            "Upgrade sweepbench, or train a new model."
        )
    if not (_is_count(version) and _is_count(games) and isinstance(entries, dict)):
        raise Unusable(f"{path} is damaged: it needs a version, games and windows. {_ADVICE}")
    for key, counts in entries.items():
        if not _is_entry(key, counts):
            raise Unusable(f"{path} is damaged at the window {key[:20]!r}. {_ADVICE}")
    if document.get("checksum") != checksum(entries):
        raise Unusable(f"{path} is damaged: its windows do not match its checksum. {_ADVICE}")
    return Table(entries, document["games"])


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unusable(f"Cannot read the model {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_BYTES:
        raise Unusable(f"{path} is over {MAX_BYTES // 2**20} MiB, too large for a model. {_ADVICE}")
    try:
        return json.loads(data)  # From bytes, it knows a byte-order mark and UTF-16.
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unusable(f"{path} is damaged, or is no model: bad JSON{where}. {_ADVICE}") from None


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_COUNT


def _is_entry(key: str, counts: object) -> bool:
    return (
        _KEY.fullmatch(key) is not None
        and isinstance(counts, list)
        and len(counts) == 1 + key.count(HIDDEN)
        and all(map(_is_count, counts))
        and 0 < counts[0] == max(counts)
    )


def checksum(entries: dict[str, list[int]]) -> int:
    """Of the values, not the file, so that other line ends or spacing do no harm."""
    return zlib.crc32(json.dumps(entries, sort_keys=True, separators=(",", ":")).encode())


def save(table: Table, path: Path) -> None:
    """A plain write is safe: only `train` leads here, and it gives the solver a staged copy."""
    head = {"format": FORMAT, "version": VERSION, "games": table.games}
    fields = json.dumps(head | {"checksum": checksum(table.entries)})[1:-1]
    lines = ",\n".join(f'"{key}": {counts}' for key, counts in sorted(table.entries.items()))
    try:
        path.write_text(f'{{{fields}, "windows": {{\n{lines}\n}}}}\n', "utf-8")
    except OSError as error:
        raise Unusable(f"Cannot write the model {path}: {error.strerror}.") from None
