"""`--boards-from`: gathers the files. The game makes sense of them."""

import re
from pathlib import Path

from sweepbench.errors import InputError, file_errors
from sweepbench.games.optional import MAX_FILE_BYTES

MAX_FILES = 100_000
MAX_TOTAL_BYTES = 256 * 2**20
_NOT_BOARDS = re.compile(r"(\.|readme|licen[cs]e|thumbs\.db$|desktop\.ini$|__macosx$)", re.I)


def read_board_files(path: Path, max_count: int | None) -> dict[str, bytes]:
    """A file, or those in and below a folder, in the order that people count: 2 before 10."""
    files, total = {}, 0
    with file_errors(f"read {path}", "Check the path."):
        found = _files_in(path) if path.is_dir() else [path]
    for file in found[:max_count]:
        with file_errors(f"read {file}", "Check the path."), file.open("rb") as source:
            files[str(file)] = content = source.read(MAX_FILE_BYTES + 1)
        if (total := total + len(content)) > MAX_TOTAL_BYTES:
            limit = MAX_TOTAL_BYTES // 2**20
            raise InputError(f"{path} holds over {limit} MiB. Name a smaller folder.")
    return files


def _files_in(folder: Path) -> list[Path]:
    found = []
    for path in folder.rglob("*"):
        if path.is_file() and not any(map(_NOT_BOARDS.match, path.relative_to(folder).parts)):
            found.append(path)
            if len(found) > MAX_FILES:
                raise InputError(f"{folder} holds over {MAX_FILES:,} files. Name a smaller folder.")
    if not found:
        raise InputError(f"{folder} holds no board files. Check the path.")
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
