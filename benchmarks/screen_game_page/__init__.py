"""Our own Minesweeper page, in Chromium on a private Xvfb display, and a log of its games."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

PAGE = Path(__file__).with_name("game.html")
WIDTH, HEIGHT = 900, 700
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server", "--test-type"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Audit(NamedTuple):
    tiles: int
    misread_tiles: int
    clicks: int
    stray_clicks: int
    wrong_outcomes: int


class GamePage(ThreadingHTTPServer):
    def __init__(self, display: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.env = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
        self.events: list[dict[str, Any]] = []
        self.queries: queue.Queue[str] = queue.Queue()

    def logged(self, kind: str) -> list[Any]:
        return [event[kind] for event in self.events if kind in event]

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 180
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The page fell silent after {self.events[-3:]}.")
            time.sleep(0.02)

    def show(self, query: str) -> None:
        """Load the page afresh."""
        query = f"?{query}&load={time.monotonic_ns()}"
        self.queries.put(query)
        self.wait_until(lambda: query in self.logged("ready"))
        self.events.clear()

    def audit(self, played: list[dict[str, Any]]) -> Audit:
        """Compare what the bot read and meant to click with what the page showed and got."""
        self.wait_until(lambda: len(self.logged("truth")) >= len(played))
        tiles = misread_tiles = wrong_outcomes = 0
        ends = zip(played, self.logged("truth"), self.logged("outcome"), strict=True)
        for game, truth, outcome in ends:
            pairs = zip("".join(game["rows"]), truth, strict=True)
            read = [seen == real for seen, real in pairs if seen != "H"]
            tiles, misread_tiles = tiles + len(read), misread_tiles + read.count(False)
            wrong_outcomes += game["outcome"] != outcome
        intended = [tuple(click) for game in played for click in game["clicks"]]
        received = [tuple(click) for click in self.logged("click")]
        blocks = SequenceMatcher(None, intended, received, autojunk=False).get_matching_blocks()
        sent = max(len(intended), len(received) + len(self.logged("stray")))
        return Audit(
            tiles, misread_tiles, sent, sent - sum(block.size for block in blocks), wrong_outcomes
        )


class _Handler(BaseHTTPRequestHandler):
    server: GamePage

    def do_GET(self) -> None:
        is_page = self.path != "/next"
        self._reply(PAGE.read_bytes() if is_page else self.server.queries.get().encode())

    def do_POST(self) -> None:
        self.server.events.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._reply(b"")

    def _reply(self, body: bytes) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def _running(command: list[str], **keywords: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, process_group=0, **keywords) as child:
        try:
            yield child
        finally:
            os.killpg(child.pid, signal.SIGTERM)


@contextlib.contextmanager
def virtual_display() -> Iterator[str]:
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"]
    with _running(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE) as server:
        assert server.stdout
        yield f":{int(server.stdout.readline())}"


@contextlib.contextmanager
def open_game_page() -> Iterator[GamePage]:
    with (
        virtual_display() as display,
        GamePage(display) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = [
            shutil.which("chromium") or "chromium",
            *CHROMIUM_FLAGS,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={profile}",
            *("--kiosk", "--window-position=0,0", f"--window-size={WIDTH},{HEIGHT}"),
            f"http://127.0.0.1:{server.server_port}/",
        ]
        try:
            with _running(browser, env=os.environ | server.env, stdout=subprocess.DEVNULL):
                server.wait_until(lambda: server.logged("ready"))
                yield server
        finally:
            server.shutdown()
