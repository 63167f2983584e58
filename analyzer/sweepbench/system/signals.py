"""Ctrl-C, and the request to terminate."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


def treat_termination_as_ctrl_c() -> None:
    """So that every command cleans up after itself, and leaves the terminal as it was."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def on_interrupt(action: Callable[[], None]) -> contextlib.AbstractContextManager[None]:
    """Call this on either signal."""
    return _handled([signal.SIGINT, signal.SIGTERM], action)


def raising_on_interrupt() -> contextlib.AbstractContextManager[None]:
    """Either signal raises KeyboardInterrupt, even inside `on_interrupt`."""

    def interrupt() -> None:
        raise KeyboardInterrupt

    return on_interrupt(interrupt)


def on_ctrl_c(action: Callable[[], None]) -> contextlib.AbstractContextManager[None]:
    return _handled([signal.SIGINT], action)


@contextlib.contextmanager
def _handled(numbers: list[signal.Signals], action: Callable[[], None]) -> Iterator[None]:
    """Only the main thread can handle signals, so in any other this does nothing."""
    in_main = threading.current_thread() is threading.main_thread()
    earlier = {x: signal.signal(x, lambda *_: action()) for x in numbers if in_main}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
