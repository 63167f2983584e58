"""Plays tasks on a Dask cluster: the run's side of it."""

import logging
import queue
import secrets
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec

from sweepbench import __version__
from sweepbench.errors import InputError, SolverError
from sweepbench.runner.cluster import worker
from sweepbench.runner.cluster.bundle import SolverBundle, wrap
from sweepbench.runner.local.pool import NextTask
from sweepbench.runner.messages import Failed, Report, Setup, Task
from sweepbench.solvers.spec import SolverSpec
from sweepbench.storage.plan import Plan

TASK_SECONDS = 0.5  # Dask takes milliseconds over a task, so they are longer than local ones.
_CONNECT_SECONDS = 5
_WORKER_WAIT = 30
_MOST_LOSSES = 5


class Cluster:
    def __init__(
        self,
        address: str,
        plan: Plan,
        specs: list[SolverSpec],
        setup: Setup,
        say: Callable[[str], None],
    ) -> None:
        self._address, self._say = address, say
        self._client: Any = _connect(address)
        self._pending: dict[Any, Task] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._retries: deque[Task] = deque()
        self._losses = 0
        self._threads, self._counted_at = 0, 0.0
        self._order = 0
        try:
            self._await_a_worker()
            self._jobs = self._prepare(plan, specs, setup)
        except BaseException:
            self.close(gently=False)
            raise

    def _await_a_worker(self) -> None:
        give_up = time.monotonic() + _WORKER_WAIT
        while not self._count_threads():
            if time.monotonic() > give_up:
                raise InputError(
                    f"The cluster at {self._address} has no workers. "
                    f"Start some with: dask worker {self._address}"
                )
            time.sleep(0.1)

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted_at > 1:
            try:
                if self._client.status != "running":
                    raise OSError("it has gone away")
                threads = sum(self._client.nthreads().values())
            except OSError as error:
                raise InputError(
                    f"Lost the scheduler at {self._address}: {error}. The games so far are saved; "
                    "go on with `sweepbench resume`."
                ) from None
            if not threads and (self._threads or not self._counted_at):
                self._say(f"Waiting for a worker. Start one with: dask worker {self._address}")
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    def _prepare(self, plan: Plan, specs: list[SolverSpec], setup: Setup) -> dict[int, bytes]:
        """Build every solver on every worker now, so that what is missing shows at once."""
        for address, version in self._on_each(_version_probe()).items():
            if version != __version__:
                raise InputError(
                    f"The worker at {address} needs sweepbench {__version__}, and has "
                    f"{version or 'none'}. Install the same version there."
                )
        jobs, token = {}, secrets.token_hex(8)
        for number in plan.playing:
            entrant = plan.solvers[number]
            try:
                parcel: SolverBundle = wrap(specs[number], entrant.label)
                jobs[number] = msgspec.msgpack.encode(worker.Job(token, number, parcel, setup))
                for address, problem in self._on_each(worker.prepare, jobs[number]).items():
                    if problem:
                        raise SolverError(f"On the worker at {address}: {problem}")
            except SolverError as error:
                entrant.failure = str(error)
        return jobs

    def _on_each(self, function: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """A worker that is lost meanwhile is left out."""
        answers = self._client.run(function, *arguments, on_error="return")
        return {at: x for at, x in answers.items() if not isinstance(x, Exception)}

    def step(self, next_task: NextTask) -> list[Report]:
        threads = self._count_threads()
        while len(self._pending) < 2 * threads:
            task = self._retries.popleft() if self._retries else next_task(threads)
            if task is None:
                break
            self._order -= 1
            job, work = self._jobs[task.solver], msgspec.msgpack.encode(task)
            future = self._client.submit(worker.play, job, work, pure=False, priority=self._order)
            self._pending[future] = task
            future.add_done_callback(self._done.put)
        try:
            future = self._done.get(timeout=0.1)
        except queue.Empty:
            return []
        return self._harvest(future)

    def _harvest(self, future: Any) -> list[Report]:
        task = self._pending.pop(future)
        try:
            # With a limit: if its worker has just been lost, Dask would wait to play it again.
            packed = future.result(timeout=1) if future.status != "pending" else None
        except Exception as error:  # Dask has many ways to say that a task was lost.
            self._losses += not isinstance(error, TimeoutError)
            packed = None
            if self._losses > _MOST_LOSSES and self._count_threads():
                return [Failed(task.solver, f"The cluster keeps failing its games: {error}")]
        if packed is None:
            self._retries.append(task)
            return []
        self._losses = 0
        return msgspec.msgpack.decode(packed, type=list[Report])

    def close(self, gently: bool) -> None:
        self._pending.clear()
        self._client.close(timeout=1)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--cluster needs Dask. In the sweepbench folder, run: pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    client: Any = distributed.Client
    try:
        return client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError):
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give "
            "the address that it prints, as in tcp://HOST:8786."
        ) from None


def _version_probe() -> Callable[[], str | None]:
    # A nested function travels by value, so it runs even where sweepbench is missing.
    def probe() -> str | None:
        try:
            import sweepbench
        except ImportError:
            return None
        return sweepbench.__version__

    return probe
