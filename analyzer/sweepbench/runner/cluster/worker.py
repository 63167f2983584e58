"""Plays tasks on a Dask cluster: the side that runs inside a Dask worker.

Each of its threads drives an ordinary worker process, so that games are played just as at home.
"""

import threading
import time
from typing import Any

import msgspec

from sweepbench.errors import SweepbenchError
from sweepbench.games import game_named
from sweepbench.runner.cluster.bundle import SolverBundle, unwrap
from sweepbench.runner.local.pool import Pool
from sweepbench.runner.messages import Failed, Report, Setup, Task
from sweepbench.solvers.build.program import build
from sweepbench.solvers.warmup import warm_grading, warm_solver

_IDLE_SECONDS = 1.0  # Nobody says when a run has been killed, so an idle process is ended.


class Job(msgspec.Struct):
    run: str
    solver: int
    parcel: SolverBundle
    setup: Setup


class _Idle:
    """Worker processes between tasks, by run and solver."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pools: dict[Pool, tuple[tuple[str, int], float]] = {}
        self._busy: dict[str, int] = {}
        self._sweeper: threading.Thread | None = None

    def take(self, job: Job) -> Pool | None:
        with self._lock:
            self._busy[job.run] = self._busy.get(job.run, 0) + 1
            for pool, (key, _) in self._pools.items():
                if key == (job.run, job.solver):
                    del self._pools[pool]
                    return pool
        return None

    def give_back(self, job: Job, pool: Pool | None) -> None:
        with self._lock:
            self._busy[job.run] -= 1
            if not self._busy[job.run]:
                del self._busy[job.run]
            if pool is not None:
                self._pools[pool] = ((job.run, job.solver), time.monotonic())
            if self._sweeper is None:
                self._sweeper = threading.Thread(target=self._sweep, daemon=True)
                self._sweeper.start()

    def _sweep(self) -> None:
        while True:
            time.sleep(0.2)
            with self._lock:
                recent = time.monotonic() - _IDLE_SECONDS
                live = {key[0] for key, at in self._pools.values() if at > recent} | {*self._busy}
                stale = [pool for pool, (key, _) in self._pools.items() if key[0] not in live]
                for pool in stale:
                    del self._pools[pool]
            for pool in stale:
                pool.close(gently=True)


_idle = _Idle()


def _built(job: Job) -> Setup:
    spec, game = unwrap(job.parcel), game_named(job.setup.game)
    program = build(spec, job.parcel.label)
    warm_solver(spec, program, game, print)
    if job.setup.grade:
        warm_grading(game, print)
    return msgspec.structs.replace(job.setup, programs={job.solver: program})


async def prepare(packed_job: bytes) -> str | None:
    """Build a solver here, and tell what stands in the way."""
    import asyncio

    try:
        # In a thread, or the worker would miss its heartbeats.
        await asyncio.to_thread(_built, msgspec.msgpack.decode(packed_job, type=Job))
    except (SweepbenchError, OSError) as error:
        return str(error)
    return None


def play(packed_job: bytes, packed_task: bytes) -> bytes:
    job = msgspec.msgpack.decode(packed_job, type=Job)
    tasks = [msgspec.msgpack.decode(packed_task, type=Task)]
    reports: list[Report] = []
    pool = _idle.take(job)
    try:
        pool = pool or Pool(_built(job), jobs=1)
        while (tasks or pool.busy) and _still_wanted():
            reports += pool.step(lambda _: tasks.pop() if tasks else None)
    except SweepbenchError as error:
        reports.append(Failed(job.solver, f"On the worker at {_dask_worker().address}: {error}"))
    finally:
        if pool is not None and pool.busy:
            pool.close(gently=False)
            pool = None
        _idle.give_back(job, pool)
    return msgspec.msgpack.encode(reports)


def _dask_worker() -> Any:
    import distributed

    return distributed.get_worker()


def _still_wanted() -> bool:
    """Dask cannot stop a thread, but it marks the task once the run has let go of it."""
    worker = _dask_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is not None and task.state != "cancelled"
