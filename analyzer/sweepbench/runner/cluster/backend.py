"""Plays tasks on a Dask cluster: the run's side of it."""

import logging
import queue
import secrets
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sweepbench import __version__
from sweepbench.config import RunConfig
from sweepbench.errors import InputError, SolverError
from sweepbench.runner.cluster import worker
from sweepbench.runner.cluster.bundle import pack
from sweepbench.runner.framing import decoder, encode
from sweepbench.runner.messages import NextTask, SolverFailed, Task, WorkerMessage
from sweepbench.solvers.spec import SolverSpec
from sweepbench.storage.plan import Plan
from sweepbench.text import Say

_CONNECT_TIMEOUT = 5
_WORKER_TIMEOUT = 30
_MAX_LOST_TASKS = 5


class Cluster:
    task_seconds = 0.5  # Dask takes milliseconds over a task, so they are longer than local ones.

    def __init__(self, config: RunConfig, plan: Plan, specs: list[SolverSpec], say: Say) -> None:
        assert config.cluster
        self._address, self._say = config.cluster, say
        self._dask: Any = _connect(config.cluster)
        self._pending: dict[Any, Task] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._requeued: deque[Task] = deque()
        self._lost_tasks = 0
        self._threads, self._counted_at = 0, 0.0
        self._priority = 0
        try:
            self._await_a_worker()
            self._setups = self._prepare(plan, specs, config)
        except BaseException:
            self.close(graceful=False)
            raise

    def _await_a_worker(self) -> None:
        deadline = time.monotonic() + _WORKER_TIMEOUT
        while not self._count_threads():
            if time.monotonic() > deadline:
                raise InputError(
                    f"The cluster at {self._address} has no workers. "
                    f"Start some with: dask worker {self._address}"
                )
            time.sleep(0.1)

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted_at > 1:
            try:
                if self._dask.status != "running":
                    raise OSError("it has gone away")
                threads = sum(self._dask.nthreads().values())
            except OSError as error:
                raise InputError(
                    f"Lost the scheduler at {self._address}: {error}. The games so far are saved; "
                    "go on with `sweepbench resume`."
                ) from None
            if not threads and (self._threads or not self._counted_at):
                self._say(f"Waiting for a worker. Start one with: dask worker {self._address}")
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    def _prepare(self, plan: Plan, specs: list[SolverSpec], config: RunConfig) -> dict[int, bytes]:
        """Build every solver on every worker now, so that what is missing shows at once."""
        for address, version in self._on_each(_version_probe()).items():
            if version != __version__:
                raise InputError(
                    f"The worker at {address} needs sweepbench {__version__}, and has "
                    f"{version or 'none'}. Install the same version there."
                )
        setups, token = {}, secrets.token_hex(8)
        for index in plan.playing:
            entry = plan.solvers[index]
            try:
                bundle = pack(specs[index], entry.label, self._say)
                setups[index] = encode(worker.SolverSetup(token, index, bundle, config))
                for address, problem in self._on_each(worker.prepare, setups[index]).items():
                    if problem:
                        raise SolverError(f"On the worker at {address}: {problem}")
            except SolverError as error:
                entry.failure = str(error)
        return setups

    def _on_each(self, function: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """A worker that is lost meanwhile is left out."""
        answers = self._dask.run(function, *arguments, on_error="return")
        return {at: x for at, x in answers.items() if not isinstance(x, Exception)}

    def step(self, next_task: NextTask) -> list[WorkerMessage]:
        threads = self._count_threads()
        while len(self._pending) < 2 * threads:
            task = self._requeued.popleft() if self._requeued else next_task(threads)
            if task is None:
                break
            self._priority -= 1
            setup, work = self._setups[task.series.solver_index], encode(task)
            future = self._dask.submit(
                worker.play, setup, work, pure=False, priority=self._priority
            )
            self._pending[future] = task
            future.add_done_callback(self._done.put)
        try:
            future = self._done.get(timeout=0.1)
        except queue.Empty:
            return []
        return self._collect(future)

    def _collect(self, future: Any) -> list[WorkerMessage]:
        task = self._pending.pop(future)
        try:
            # With a limit: if its worker has just been lost, Dask would wait to play it again.
            packed = future.result(timeout=1) if future.status != "pending" else None
        except Exception as error:  # Dask has many ways to say that a task was lost.
            self._lost_tasks += not isinstance(error, TimeoutError)
            packed = None
            if self._lost_tasks > _MAX_LOST_TASKS and self._count_threads():
                return [
                    SolverFailed(
                        task.series.solver_index, f"The cluster keeps failing its games: {error}"
                    )
                ]
        if packed is None:
            self._requeued.append(task)
            return []
        self._lost_tasks = 0
        return list(decoder(list[WorkerMessage])(packed))

    def close(self, graceful: bool) -> None:
        self._pending.clear()
        self._dask.close(timeout=1)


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
        return client(address, timeout=_CONNECT_TIMEOUT, set_as_default=False)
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
