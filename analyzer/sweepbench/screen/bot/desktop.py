"""The user's display, mouse and Escape key."""

import contextlib
import importlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image

from sweepbench.errors import InputError, SweepbenchError
from sweepbench.screen.vision.grid import Spot

_SLACK = 2  # Pixels that a resting mouse may tremble.
_MAC_SETTINGS = "System Settings > Privacy & Security"


class Stopped(SweepbenchError):
    """Play cannot safely go on."""


class Interrupted(Stopped):
    """The user has taken over."""

    exit_code = 130


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left <= self.left + self.width - other.width
            and self.top <= other.top <= self.top + self.height - other.height
        )


class Display:
    """Boxes are in the mouse's units. On a dense display, a capture has more pixels than that."""

    def __init__(self, grabber: Any) -> None:
        self._grabber = grabber
        boxes = [Box(*(monitor[key] for key in Box._fields)) for monitor in grabber.monitors]
        self.whole, self.monitors = boxes[0], boxes[1:] or boxes

    def capture(self, box: Box) -> Image.Image:
        try:
            shot = self._grabber.grab(box._asdict())
        except Exception as error:  # Each of mss's back ends has errors of its own.
            raise Stopped(f"The display can no longer be captured: {error}") from None
        return Image.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX")


class Hand:
    """Works the mouse for as long as the user leaves it alone."""

    def __init__(self, pynput: Any) -> None:
        self._pynput = pynput
        self._mouse = pynput.mouse.Controller()
        self._left_at: Spot | None = None
        self._escaped = threading.Event()

    def on_key(self, key: object) -> None:
        if key == self._pynput.keyboard.Key.esc:
            self._escaped.set()

    def check_escape(self) -> None:
        if self._escaped.is_set():
            raise Interrupted("Stopped, because Escape was pressed.")

    def is_taken(self) -> bool:
        return self._left_at is not None and not self._is_at(self._left_at)

    def check(self) -> None:
        self.check_escape()
        if self.is_taken():
            raise Interrupted("Stopped, because the mouse was moved.")

    def take(self) -> None:
        """Wait for the user to let go of the mouse."""
        while self._left_at is None or self.is_taken():
            self.check_escape()
            self._left_at = self._mouse.position
            time.sleep(0.4)

    def click(self, spot: Spot, right: bool = False) -> None:
        self.check()
        before, self._mouse.position = self._mouse.position, spot
        self._left_at = spot
        for _ in range(200):  # Some systems move the pointer a moment later.
            if self._is_at(spot) or not self._is_at(before):
                break
            time.sleep(0.005)
        else:
            raise Stopped("The pointer does not move. Allow this program to control the mouse.")
        self.check()
        buttons = self._pynput.mouse.Button
        self._mouse.click(buttons.right if right else buttons.left)

    def press_f2(self) -> None:
        self.check()
        self._pynput.keyboard.Controller().tap(self._pynput.keyboard.Key.f2)

    def _is_at(self, spot: Spot) -> bool:
        x, y = self._mouse.position
        return bool(max(abs(x - spot[0]), abs(y - spot[1])) <= _SLACK)


@contextlib.contextmanager
def open_display() -> Iterator[Display]:
    _check_session()
    mss = _extra("mss")
    with contextlib.ExitStack() as stack:
        try:
            display = Display(stack.enter_context((getattr(mss, "MSS", None) or mss.mss)()))
        except Exception as error:
            raise InputError(
                f"The display {os.environ.get('DISPLAY', '')} cannot be opened ({error}). Check "
                "DISPLAY and XAUTHORITY, and run this as the user who is logged in there."
            ) from None
        yield display


@contextlib.contextmanager
def open_hand() -> Iterator[Hand]:
    pynput = _extra("pynput")
    if sys.platform == "darwin" and not importlib.import_module("HIServices").AXIsProcessTrusted():
        raise InputError(
            f"macOS does not let this terminal work the mouse. Allow it under {_MAC_SETTINGS} > "
            "Accessibility and Input Monitoring, then restart the terminal."
        )
    hand = Hand(pynput)
    listener = pynput.keyboard.Listener(on_press=hand.on_key)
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
        yield hand
    finally:
        with contextlib.suppress(Exception):  # The display may be gone.
            listener.stop()


def _check_session() -> None:
    if sys.platform == "darwin":
        if not _extra("Quartz").CGPreflightScreenCaptureAccess():
            raise InputError(
                f"macOS does not let this terminal see the screen. Allow it under {_MAC_SETTINGS} "
                "> Screen Recording, then restart the terminal."
            )
    elif os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise InputError(
            "Wayland lets no program see other windows or work the mouse. Log in to an X11 "
            "(Xorg) session, or take a screenshot and use `sweepbench analyze`."
        )
    elif not os.environ.get("DISPLAY"):
        raise InputError(
            "There is no display: DISPLAY is not set. Run this in a terminal on the desktop "
            "that shows the game."
        )


def _extra(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        raise InputError(
            "Playing on the screen needs the extra `screen`. In sweepbench's folder, run: "
            'pip install ".[screen]"'
        ) from None
    except ImportError as error:  # pynput connects to the display as it loads.
        reason = str(error).partition("\n")[0]
        raise InputError(f"The mouse cannot be reached ({reason}). Check DISPLAY.") from None
