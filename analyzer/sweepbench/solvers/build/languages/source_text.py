"""Reads source files as editors save them."""

import codecs
from pathlib import Path


def read_source(path: Path) -> str:
    """UTF-8 or UTF-16 without its byte-order mark; failing that, the usual Windows code page."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_folder(folder: Path, pattern: str = "*") -> dict[str, str]:
    """The text of the files in one of our own folders, by name."""
    files = sorted(folder.glob(pattern), key=lambda path: (path.stem != "Solver", path.name))
    return {path.name: read_source(path) for path in files if path.is_file()}
