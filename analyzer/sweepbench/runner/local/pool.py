"""Worker processes on this machine."""

import contextlib
import fcntl
import os
import select
import subprocess
import sys
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import Protocol

import msgspec

from sweepbench.runner.messages import Failed, Finish, FrameDecoder, Report, Setup, Task, frame
from sweepbench.solvers.protocol.client import EXIT_PATIENCE

NextTask = Callable[[int], Task | None]  # Given the number of workers.
_MOST_DEATHS = 3
_NAP = 0.02
_PIPE_SIZE = 2**20


class Backend(Protocol):
    """Somewhere to play tasks."""

    def step(self, next_task: NextTask) -> list[Report]:
        """Hand out tasks, wait a moment, and return what has been reported."""

    def close(self, gently: bool) -> None: ...


class Worker:
    """A worker process, and the tasks that it has yet to finish."""

    def __init__(self, setup: Setup) -> None:
        # A module of its own, not multiprocessing: that would run the user's script again.
        # Its own process group keeps Ctrl-C for the run, which decides what stops when.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sweepbench.runner.local.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            process_group=0,
        )
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        self.tasks: deque[Task] = deque()
        self.alive = True
        self._unframer = FrameDecoder(Report)
        self._send(setup)

    def fileno(self) -> int:
        return self._output.fileno()

    def give(self, task: Task) -> None:
        self._send(task)
        self.tasks.append(msgspec.structs.replace(task, games=list(task.games)))

    def read(self) -> list[Report]:
        data = os.read(self.fileno(), _PIPE_SIZE)
        self.alive = bool(data)
        reports: list[Report] = self._unframer.feed(data)
        for report in reports:
            del self.tasks[0].games[0]
            if isinstance(report, Failed) or not self.tasks[0].games:
                self.tasks.popleft()
        return reports

    def finish(self) -> None:
        self._send(Finish())

    def stop(self, patience: float = 0) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        self.process.kill()
        self.process.wait()
        self._input.close()
        self._output.close()

    def _send(self, message: msgspec.Struct) -> None:
        data = frame(message)
        with contextlib.suppress(BrokenPipeError):  # `read` notices that it has died.
            while data:
                data = data[self._input.write(data) :]


class Pool:
    def __init__(self, setup: Setup, jobs: int) -> None:
        self._setup, self._jobs = setup, jobs
        self._workers: list[Worker] = []
        self._orphans: deque[Task] = deque()
        self._deaths: Counter[tuple[int, str]] = Counter()
        self._last_read = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._orphans) or any(worker.tasks for worker in self._workers)

    def step(self, next_task: NextTask) -> list[Report]:
        self._hand_out(next_task)
        if all(len(worker.tasks) > 1 for worker in self._workers):
            # Waking for every game would take a core from the workers, who have enough to do.
            time.sleep(max(self._last_read + _NAP - time.monotonic(), 0))
        poll = select.poll()
        for worker in self._workers:
            poll.register(worker, select.POLLIN)
        ready = {descriptor for descriptor, _ in poll.poll(100)}
        self._last_read = time.monotonic()
        reports: list[Report] = []
        for worker in [worker for worker in self._workers if worker.fileno() in ready]:
            reports += worker.read()
            if not worker.alive:
                reports += self._bury(worker)
        return reports

    def _hand_out(self, next_task: NextTask) -> None:
        while True:
            worker = min(self._workers, key=_backlog, default=None)
            may_grow = len(self._workers) < self._jobs and (worker is None or bool(worker.tasks))
            if not may_grow and (worker is None or _backlog(worker) > 1):
                return
            task = self._orphans.popleft() if self._orphans else next_task(self._jobs)
            if task is None:
                return
            if may_grow or worker is None:
                self._workers.append(worker := Worker(self._setup))
            worker.give(task)

    def _bury(self, worker: Worker) -> list[Report]:
        """A worker that died loses no game, unless the same game kills one after another."""
        worker.stop()
        self._workers.remove(worker)
        reports: list[Report] = []
        if worker.tasks:
            task = worker.tasks[0]
            culprit = (task.solver, task.games[0][1])
            self._deaths[culprit] += 1
            if self._deaths[culprit] >= _MOST_DEATHS:
                worker.tasks.popleft()
                reason = (
                    f"Workers died {_MOST_DEATHS} times while playing {culprit[1]} with "
                    f"{self._setup.programs[task.solver].label}. "
                    "If memory ran out, use fewer --jobs."
                )
                reports.append(Failed(task.solver, reason))
        self._orphans += worker.tasks
        return reports

    def close(self, gently: bool) -> None:
        idle = [worker for worker in self._workers if gently and not worker.tasks]
        for worker in idle:
            worker.finish()
        try:
            for worker in idle:
                worker.stop(EXIT_PATIENCE + 1)
        finally:
            for worker in self._workers:
                worker.stop()
            self._workers.clear()


def _backlog(worker: Worker) -> int:
    """How many tasks it has. One that may be slow counts double, so that none waits behind it."""
    return sum(1 if task.quick else 2 for task in worker.tasks)
