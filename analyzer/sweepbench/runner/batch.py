"""Plays what a run file still lacks, saving as it goes."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from sweepbench.errors import InputError, SolverError
from sweepbench.runner.local.pool import Backend, Pool
from sweepbench.runner.messages import Failed, Setup
from sweepbench.runner.planning import Venue
from sweepbench.runner.scheduler import TASK_SECONDS, Scheduler
from sweepbench.solvers.build.program import Program, build, fingerprint
from sweepbench.solvers.protocol.client import Manners
from sweepbench.solvers.protocol.trace import begin_trace
from sweepbench.solvers.spec import SolverSpec, parse_specs
from sweepbench.solvers.warmup import warm_grading, warm_solver
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

SAVE_EVERY = 0.5


class Observer:
    """Told how a batch is going. This one does nothing about it."""

    def say(self, message: str) -> None:
        pass

    def update(self, schedule: Scheduler, records: list[GameRecord]) -> None:
        pass


def play_batch(run: RunFile, specs: list[SolverSpec], venue: Venue, observer: Observer) -> None:
    """Raises KeyboardInterrupt after Ctrl-C, once the finished games are saved."""
    scores = OutcomeTable(run)
    if Scheduler(scores).done:
        run.save(plan=True)
        return
    backend, task_seconds = _backend(run, specs, venue, observer)
    gently = False
    try:
        run.save(plan=True)
        with _stop_requests() as stop:
            schedule = Scheduler(scores, task_seconds, venue.time_budget)
            _drive(run, schedule, backend, observer, stop)
        if stop.is_set():
            raise KeyboardInterrupt
        gently = True
    finally:
        backend.close(gently)


def _drive(
    run: RunFile, schedule: Scheduler, backend: Backend, observer: Observer, stop: threading.Event
) -> None:
    unsaved: list[GameRecord] = []
    warned: set[int] = set()
    last_save = time.monotonic()

    def save() -> None:
        records = unsaved.copy()
        unsaved.clear()
        run.save(records, schedule.plan_changed)
        schedule.plan_changed = False

    try:
        observer.update(schedule, [])
        while not schedule.done and not stop.is_set():
            fresh = []
            for report in backend.step(schedule.next_task):
                if isinstance(report, Failed):
                    schedule.fail(report)
                elif schedule.accept(report):
                    fresh.append(report.record)
                    if report.afterwards and report.record.solver not in warned:
                        warned.add(report.record.solver)
                        observer.say(report.afterwards)
            unsaved += fresh
            observer.update(schedule, fresh)
            if time.monotonic() - last_save >= SAVE_EVERY:
                save()
                last_save = time.monotonic()
    finally:
        save()


def _backend(
    run: RunFile, specs: list[SolverSpec], venue: Venue, observer: Observer
) -> tuple[Backend, float]:
    """Where to play, with the solvers built there, and how long a task should take."""
    plan, trace = run.plan, str(venue.trace.absolute()) if venue.trace else None
    manners = Manners(plan.move_timeout, plan.start_timeout, plan.notes, False, plan.fresh, trace)
    setup = Setup(plan.game, {}, manners, plan.grade)
    if venue.cluster:
        from sweepbench.runner.cluster import backend as cluster

        backend = cluster.Cluster(venue.cluster, plan, specs, setup, observer.say)
        return backend, cluster.TASK_SECONDS
    if venue.trace:
        begin_trace(venue.trace)
    for number in plan.playing:
        try:
            setup.programs[number] = _ready(run, specs[number], number, observer)
        except SolverError as error:
            plan.solvers[number].failure = str(error)
    if plan.grade and plan.playing:
        warm_grading(run.game, observer.say)
    return Pool(setup, venue.jobs), TASK_SECONDS


def _ready(run: RunFile, spec: SolverSpec, number: int, observer: Observer) -> Program:
    program = build(spec, run.plan.solvers[number].label)
    warm_solver(spec, program, run.game, observer.say)
    return program


@contextlib.contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl-C and its kin into a flag, so that they cannot land in the middle of a save."""
    stop = threading.Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    earlier = {number: signal.signal(number, lambda *_: stop.set()) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def specs_to_resume(run: RunFile) -> list[SolverSpec]:
    """The run's solvers, which must be as they were. Those that failed get another chance."""
    plan, texts = run.plan, [solver.spec for solver in run.plan.solvers]
    try:
        specs = parse_specs(texts, plan.game, run.folder if run.folder.is_dir() else Path.cwd())
    except InputError:  # The run file may have been moved away from its solvers.
        specs = parse_specs(texts, plan.game, Path.cwd())
    for number, (solver, spec) in enumerate(zip(plan.solvers, specs, strict=True)):
        now = fingerprint(spec)
        has_played = any(any(run.outcomes(deck, number)) for deck in range(len(plan.decks)))
        if solver.failure is not None and not has_played:
            solver.sources = now  # It never started, and may have been put right.
        then = solver.sources
        if changed := sorted(name for name in now | then if now.get(name) != then.get(name)):
            raise InputError(
                f"{solver.label} has changed since this run began ({', '.join(changed)}), so new "
                "games would not belong with the old. Restore the source, or start a new run."
            )
        solver.failure = None
    return specs
