"""Tells the user that this process is about to wait for kernels to compile."""

from collections.abc import Callable

_untold: list[Callable[[str], None]] = []


def notice(what: str) -> str:
    return f"Compiling {what}. This happens once, and takes some seconds."


def announce_with(say: Callable[[str], None]) -> None:
    _untold[:] = [say]


def announce() -> None:
    """Only the first call says anything."""
    if _untold:
        _untold.pop()(notice("the code that this needs"))
