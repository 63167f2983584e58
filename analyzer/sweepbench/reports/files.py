"""Writes reports to disk, whole or not at all."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path

from sweepbench.errors import InputError


def check_target(path: Path, folder: bool = False) -> None:
    """Refuse at once what would otherwise fail, or destroy a run, after all the work."""
    try:
        nearest = next(x for x in (path, *path.absolute().parents) if x.exists())
        if (folder or nearest != path) and not nearest.is_dir():
            raise InputError(f"Cannot write {path}: {nearest} is a file. Name another place.")
        if not folder and path.is_dir():
            raise InputError(f"{path} is a folder. Name a file, such as {path / 'report.html'}.")
        if path.is_file() and _is_database(path):
            raise InputError(f"{path} is a run, and a run is never overwritten. Name another file.")
    except OSError as error:
        raise _unwritable(path, error) from None


def write_whole(files: Mapping[Path, bytes]) -> None:
    """No file takes its place until all are written, so a full disk leaves the old ones be."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in files.items():
            check_target(path)
            if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
                path.write_bytes(content)
                continue
            folder = path.resolve().parent
            folder.mkdir(parents=True, exist_ok=True)
            drafts[path] = folder / f".sweepbench-{secrets.token_hex(6)}"
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Make room, or name another place.")
