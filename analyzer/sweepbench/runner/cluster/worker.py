"""Plays tasks on a Dask cluster: the side that runs inside a Dask worker.

Each of its threads drives an ordinary worker process, so games go just as in a local run.
"""

import threading
import time
from collections import Counter
from typing import Any

import msgspec

from sweepbench.config import RunConfig
from sweepbench.errors import SweepbenchError
from sweepbench.games import game_named
from sweepbench.runner.cluster.bundle import SolverBundle, unpack
from sweepbench.runner.framing import decoder, encode
from sweepbench.runner.local.pool import Pool
from sweepbench.runner.messages import (
    MAX_LIVE_SOLVERS,
    SolverFailed,
    Task,
    WorkerMessage,
    WorkerSetup,
)
from sweepbench.runner.warmup import warm_grading
from sweepbench.solvers.build.program import hash_seed
from sweepbench.solvers.warmup import ready_program

_IDLE_SECONDS = 1.0  # Nobody says when a run has been killed, so an idle process is ended.


class SolverSetup(msgspec.Struct):
    """What a worker needs to play one solver's tasks."""

    run: str  # A random id.
    solver_index: int
    bundle: SolverBundle
    config: RunConfig
    hash_seed: str = msgspec.field(default_factory=hash_seed)


Key = tuple[str, int]  # The run's random id, and a solver's index in it.
_built: dict[Key, WorkerSetup] = {}


class _IdlePools:
    """Worker processes between tasks, the one idle longest first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pools: dict[Pool, tuple[Key, float]] = {}
        self._busy: Counter[str] = Counter()  # Tasks in play, by run.
        self._closer: threading.Thread | None = None

    def take(self, wanted: Key) -> Pool | None:
        with self._lock:
            self._busy[wanted[0]] += 1
            for pool, (key, _) in self._pools.items():
                if key == wanted:
                    del self._pools[pool]
                    return pool
        return None

    def give_back(self, key: Key, pool: Pool | None, limit: int) -> None:
        with self._lock:
            self._busy -= Counter([key[0]])
            if pool is not None:
                self._pools[pool] = (key, time.monotonic())
            if self._closer is None:
                self._closer = threading.Thread(target=self._close_stale, daemon=True)
                self._closer.start()
            surplus = list(self._pools)[:-limit]
            for each in surplus:
                del self._pools[each]
        for each in surplus:
            each.close(graceful=True)

    def _close_stale(self) -> None:
        while True:
            time.sleep(0.2)
            with self._lock:
                recent = time.monotonic() - _IDLE_SECONDS
                live = {key[0] for key, at in self._pools.values() if at > recent} | {*self._busy}
                stale = [pool for pool, (key, _) in self._pools.items() if key[0] not in live]
                for pool in stale:
                    del self._pools[pool]
            for pool in stale:
                pool.close(graceful=True)


_idle = _IdlePools()


def _build(setup: SolverSetup) -> None:
    game = game_named(setup.config.game)
    program = ready_program(unpack(setup.bundle), setup.bundle.label, game, print)
    program.hash_seed = setup.hash_seed  # Dask sets one of its own.
    if setup.config.grade:
        warm_grading(game)
    _built[setup.run, setup.solver_index] = WorkerSetup(setup.config, {setup.solver_index: program})


async def prepare(packed_setup: bytes) -> str | None:
    """Build a solver here, and tell what stands in the way."""
    import asyncio

    try:
        # In a thread, or the worker would miss its heartbeats.
        await asyncio.to_thread(_build, decoder(SolverSetup)(packed_setup))
    except (SweepbenchError, OSError) as error:
        return str(error)
    return None


def play(run: str, packed_task: bytes) -> bytes | None:
    """None if the task's solver has not been prepared here."""
    tasks = [decoder(Task)(packed_task)]
    if (key := (run, tasks[0].series.solver_index)) not in _built:
        return None
    messages: list[WorkerMessage] = []
    pool = _idle.take(key)
    try:
        pool = pool or Pool(_built[key], jobs=1)
        while (tasks or pool.busy) and _still_wanted():
            messages += pool.step(lambda *_: tasks.pop() if tasks else None)
    except SweepbenchError as error:
        messages.append(SolverFailed(key[1], f"On the worker at {_dask_worker().address}: {error}"))
    finally:
        if pool is not None and pool.busy:
            pool.close(graceful=False)
            pool = None
        _idle.give_back(key, pool, MAX_LIVE_SOLVERS * _dask_worker().state.nthreads)
    return encode(messages)


def _dask_worker() -> Any:
    import distributed

    return distributed.get_worker()


def _still_wanted() -> bool:
    """Dask cannot stop a thread, but it marks the task once the run has let go of it."""
    worker = _dask_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is not None and task.state != "cancelled"
