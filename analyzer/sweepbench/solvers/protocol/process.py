"""The one class that owns a solver's process: bytes in, lines out, never past a deadline."""

import os
import select
import signal
from collections.abc import Callable
from time import perf_counter

from sweepbench.solvers.build.program import Program
from sweepbench.system.posix import Family

MAX_LINE = 16 * 2**20
MAX_LOG = 64 * 2**10
_CHUNK = 2**16
_LOOK_UP_MS = 100  # How often a wait checks that the process is alive: a child may hold its pipes.
_SUSPENDED = 1.0  # Seconds without a look at the clock that mean this process was not running.
_BRACE, _NEWLINE = b"{\n"
_BOM = b"\xef\xbb\xbf"


class Fault(Exception):
    """The solver ended a game as `illegal`, `timeout` or `crashed`."""

    def __init__(self, outcome: str, detail: str, trace: str | None = None) -> None:
        super().__init__(detail)
        self.outcome, self.detail, self.trace = outcome, detail, trace


class Died(Fault):
    """The process is gone. `status` is its exit code, or minus the signal."""

    def __init__(self, status: int | None) -> None:
        if status is None:
            detail = "the process closed its output"
        elif status >= 0:
            detail = f"the process exited with code {status}"
        else:
            names = {number.value: number.name for number in signal.Signals}
            detail = f"the process was killed by {names.get(-status, f'signal {-status}')}"
        super().__init__("crashed", detail)
        self.status = status


class Log:
    """The end of what a solver has printed."""

    def __init__(self) -> None:
        self._tail = bytearray()
        self._dropped = 0

    def add(self, data: bytes | bytearray) -> None:
        self._tail += data[-MAX_LOG:]
        self._dropped += max(len(data) - MAX_LOG, 0)
        if (extra := len(self._tail) - MAX_LOG) > 0:
            del self._tail[:extra]
            self._dropped += extra

    def text(self) -> str:
        dropped = f"[{self._dropped:,} earlier bytes were dropped]\n" if self._dropped else ""
        return dropped + self._tail.decode(errors="replace")

    def clear(self) -> None:
        self._tail.clear()
        self._dropped = 0


class SolverProcess:
    def __init__(
        self, program: Program, log: Log, trace: Callable[[int, str, bytes], None] | None = None
    ) -> None:
        # A fixed hash seed keeps the order of Python's sets the same in every process.
        environment = {"PYTHONHASHSEED": "0", **os.environ}
        self._family = Family(program.command, program.folder, environment)
        self._child = child = self._family.child
        assert child.stdin and child.stdout and child.stderr
        self._pipes = (child.stdin, child.stdout, child.stderr)
        self._stdin, self._stdout, self._stderr = (pipe.fileno() for pipe in self._pipes)
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        self._poll = select.poll()
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._stderr, select.POLLIN)
        self._only_a_reply = [(self._stdout, select.POLLIN)]
        self._open = {self._stdout, self._stderr}
        self._unsent = bytearray()
        self._unread = bytearray()
        self._searched = 0  # How much of `_unread` is known to hold no line end.
        self._in_noise = False  # Whether the unfinished line has already gone to the log.
        self._log, self._trace = log, trace
        self._limit = self.asked_at = self._looked_at = 0.0
        self.pid = child.pid
        self.has_spoken = False
        self.be_careful = trace is not None  # Whether to look in the pipe before each request.

    def exchange(self, request: bytes, limit: float) -> bytes:
        """Send a request and return the next line that begins with `{`. Raises Fault."""
        self._limit = limit
        self.asked_at = self._looked_at = perf_counter()
        if self._unsent or self._unread or self._in_noise or self.be_careful or limit < 0.1:
            self._drop_unasked()
            self.send(request)
            return self.next_line()
        # Nearly every turn is one write, one wait and one read of one whole line.
        try:
            sent = os.write(self._stdin, request)
        except OSError:
            sent = 0
        if sent < len(request):
            self.send(request[sent:])
        elif self._poll.poll(_LOOK_UP_MS) == self._only_a_reply:
            data = os.read(self._stdout, _CHUNK)
            if data and data[0] == _BRACE and data[-1] == _NEWLINE and _NEWLINE not in data[:-1]:
                return data
            self._unread += data
        return self.next_line()

    def send(self, message: bytes) -> None:
        """Write what the pipe takes now. The rest goes out during the next wait."""
        if self._trace:
            self._trace(self.pid, "→", message)
        self._unsent += message
        self._write()

    def next_line(self) -> bytes:
        """Another line, on the clock that the last `exchange` started."""
        while (line := self._take_line()) is None:
            now = perf_counter()
            if now - self._looked_at > _SUSPENDED:  # So, perhaps, was the solver.
                self.asked_at += now - self._looked_at
            self._looked_at = now
            if (left := self.asked_at + self._limit - now) <= 0:
                raise Fault("timeout", self._why_no_reply())
            heard = self._wait(min(left * 1000, _LOOK_UP_MS))
            ended = self._stdout not in self._open or self._child.poll() is not None
            if ended and self._stdout not in heard and not self._wait(0) & {self._stdout}:
                raise Died(self._exit_status(0.5))
        return line

    def _why_no_reply(self) -> str:
        detail = f"no reply within {self._limit:g} s"
        if self._unsent:
            return f"{detail}; it has stopped reading its input"
        if self._unread:
            return f"{detail}; it began a line but did not end it"
        return detail

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._stdin, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()  # Nobody is reading. Its output will tell why.

    def _wait(self, milliseconds: float) -> set[int]:
        """Serve the pipes that are ready, and tell which of them gave something to read."""
        writing = bool(self._unsent)
        if writing:
            self._poll.register(self._stdin, select.POLLOUT)
        events = self._poll.poll(milliseconds)
        if writing:
            self._poll.unregister(self._stdin)
        heard = set()
        for pipe, _ in events:
            if pipe == self._stdin:
                self._write()
            elif data := os.read(pipe, _CHUNK):
                heard.add(pipe)
                if pipe == self._stdout:
                    self._unread += data
                else:
                    self._log.add(data)
            else:
                self._poll.unregister(pipe)
                self._open.remove(pipe)
        return heard

    def _take_line(self) -> bytes | None:
        unread = self._unread
        while unread:
            self.has_spoken = True
            end = unread.find(b"\n", self._searched) + 1
            head = unread[: min(end or 64, 64)].removeprefix(_BOM).lstrip(b" \t\r")
            undecided = not end and len(unread) < 64 and _BOM.startswith(head)
            noise = self._in_noise or not (head.startswith(b"{") or undecided)
            if not noise and (end or len(unread)) > MAX_LINE:
                del unread[200:]
                raise Fault("illegal", f"a reply longer than {MAX_LINE // 2**20} MiB")
            if not end and not noise:
                self._searched = len(unread)
                return None
            line = bytes(unread[: end or None])
            del unread[: end or None]
            self._searched, self._in_noise = 0, not end
            if self._trace:
                self._trace(self.pid, "←", line)
            if not noise:
                return line.removeprefix(_BOM)
            self._log.add(line)
        return None

    def _drop_unasked(self) -> None:
        """Whole lines that came before a request cannot be its reply."""
        self._wait(0)
        while (line := self._take_line()) is not None:
            self._log.add(line)

    def _exit_status(self, patience: float) -> int | None:
        give_up = perf_counter() + patience
        while self._child.poll() is None and perf_counter() < give_up:
            self._wait(2)
            self._log.add(self._unread)
            self._unread.clear()
        return self._child.returncode

    def hang_up(self) -> None:
        """Close its input, which asks it to exit."""
        if self._unsent:
            self._write()
        self._unsent.clear()
        self._pipes[0].close()

    def kill(self) -> None:
        """End the process from another thread. Whoever waits on it gets `Died`."""
        self._child.kill()

    def stop(self, patience: float = 0) -> int | None:
        """End it and its children. Returns its exit status, if it left by itself in time."""
        try:
            self.hang_up()
            status = self._exit_status(patience) if patience else None
        finally:
            self._family.end()
        for _ in range(32):  # Its last words. Bounded, in case something still writes.
            if not self._wait(0):
                break
        self._log.add(self._unread)
        for pipe in self._pipes:
            pipe.close()
        return status
