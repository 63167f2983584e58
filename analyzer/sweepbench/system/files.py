"""Files that appear whole or not at all, and locks between processes."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A path to write a file or folder at. It takes the target's place if the block ends well."""
    draft = target.with_name(f".{target.name[:50]}.draft-{secrets.token_hex(6)}")
    try:
        yield draft
        put_in_place(draft, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with contextlib.suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, target: Path) -> None:
    """By one rename. A file is on the disk first, and keeps the rights of the one it replaces."""
    if draft.is_file():
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, draft)
    draft.replace(target)


def remove_drafts(folder: Path) -> None:
    """Those that a killed process left while it made this folder. Hold its lock."""
    for draft in folder.parent.glob(f".{folder.name[:50]}.draft-*"):
        shutil.rmtree(draft, ignore_errors=True)


def lock(path: Path, wait: bool = True) -> contextlib.AbstractContextManager[object]:
    """A lock that is a file of its own. Without `wait`, a taken one raises TimeoutError."""
    from filelock import FileLock

    return FileLock(path, blocking=wait)
