"""The user's display, mouse and Escape key."""

import contextlib
import importlib
import threading
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image

from sweepbench.errors import INTERRUPTED, InputError, SweepbenchError
from sweepbench.screen.vision.tile_grid import Pixel
from sweepbench.system.permissions import check_display_access, check_mouse_access, display_error

_TOLERANCE = 2  # Pixels that a mouse may drift without counting as moved.


class PlayStopped(SweepbenchError):
    """Play cannot safely go on."""


class Interrupted(PlayStopped):
    """The user has taken over."""

    exit_code = INTERRUPTED


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def contains(self, other: "Box") -> bool:
        return (
            self.left <= other.left <= self.left + self.width - other.width
            and self.top <= other.top <= self.top + self.height - other.height
        )


class Display:
    """Boxes are in the mouse's units. On a HiDPI display, a capture has more pixels than that."""

    def __init__(self, grabber: Any) -> None:
        self._grabber = grabber
        boxes = [Box(*(monitor[key] for key in Box._fields)) for monitor in grabber.monitors]
        self.bounds, self.monitors = boxes[0], boxes[1:] or boxes

    def capture(self, box: Box) -> Image.Image:
        try:
            shot = self._grabber.grab(box._asdict())
        except Exception as error:  # Each of mss's back ends has errors of its own.
            raise PlayStopped(f"The display can no longer be captured: {error}") from None
        return Image.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX")


class Mouse:
    """Clicks for as long as the user neither moves the mouse nor presses Escape."""

    def __init__(self, pynput: Any) -> None:
        self._pynput = pynput
        self._controller = pynput.mouse.Controller()
        self._last_position: Pixel | None = None
        self._escaped = threading.Event()

    def on_key(self, key: object) -> None:
        if key == self._pynput.keyboard.Key.esc:
            self._escaped.set()

    def check_escape(self) -> None:
        if self._escaped.is_set():
            raise Interrupted("Stopped, because Escape was pressed.")

    def moved_by_user(self) -> bool:
        return self._last_position is not None and not self._is_at(self._last_position)

    def check_interrupt(self) -> None:
        self.check_escape()
        if self.moved_by_user():
            raise Interrupted("Stopped, because the mouse was moved.")

    def wait_until_released(self) -> None:
        while self._last_position is None or self.moved_by_user():
            self.check_escape()
            self._last_position = self._controller.position
            time.sleep(0.4)

    def click(self, pixel: Pixel, right: bool = False) -> None:
        self.check_interrupt()
        before, self._controller.position = self._controller.position, pixel
        self._last_position = pixel
        for _ in range(200):  # Some systems move the pointer a moment later.
            if self._is_at(pixel) or not self._is_at(before):
                break
            time.sleep(0.005)
        else:
            raise PlayStopped("The pointer does not move. Allow this program to control the mouse.")
        self.check_interrupt()
        buttons = self._pynput.mouse.Button
        self._controller.click(buttons.right if right else buttons.left)

    def press_f2(self) -> None:
        self.check_interrupt()
        self._pynput.keyboard.Controller().tap(self._pynput.keyboard.Key.f2)

    def _is_at(self, pixel: Pixel) -> bool:
        x, y = self._controller.position
        return bool(max(abs(x - pixel[0]), abs(y - pixel[1])) <= _TOLERANCE)


@contextlib.contextmanager
def open_display() -> Iterator[Display]:
    with _needs_screen_extra():
        check_display_access()
        mss = importlib.import_module("mss")
    with contextlib.ExitStack() as stack:
        try:
            display = Display(stack.enter_context((getattr(mss, "MSS", None) or mss.mss)()))
        except Exception as error:
            raise display_error(error) from None
        yield display


@contextlib.contextmanager
def open_mouse() -> Iterator[Mouse]:
    with _needs_screen_extra():
        pynput = importlib.import_module("pynput")
    check_mouse_access()
    mouse = Mouse(pynput)
    listener = pynput.keyboard.Listener(on_press=mouse.on_key)
    listener.start()
    # The listener's own wait never returns if its thread has died.
    ready = threading.Thread(target=listener.wait, daemon=True)
    ready.start()
    while ready.is_alive() and listener.is_alive():
        ready.join(0.05)
    if not listener.is_alive():
        raise InputError(
            "The keyboard cannot be watched, so Escape could not stop play. "
            "Use an X server that has the RECORD and XTEST extensions."
        )
    try:
        yield mouse
    finally:
        with contextlib.suppress(Exception):  # The display may be gone.
            listener.stop()


@contextlib.contextmanager
def _needs_screen_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError:
        raise InputError(
            "Playing on the screen needs the extra `screen`. In sweepbench's folder, run: "
            'pip install ".[screen]"'
        ) from None
    except ImportError as error:  # pynput connects to the display as it loads.
        reason = str(error).partition("\n")[0]
        raise InputError(f"The mouse cannot be reached ({reason}). Check DISPLAY.") from None
