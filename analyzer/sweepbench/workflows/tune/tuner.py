"""Plays a tuning's trials, and then its confirmation. Each is a run like any other."""

import contextlib
import dataclasses
import functools
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from sweepbench.analysis.summary import summarize
from sweepbench.config import RunConfig
from sweepbench.reports.model import Report
from sweepbench.runner.batch import OnProgress, play_batch
from sweepbench.runner.planning import plan_run, specs_to_resume
from sweepbench.runner.scheduler import Scheduler
from sweepbench.solvers.build.fingerprints import hashes_of, model_files, model_path
from sweepbench.solvers.spec import SolverSpec
from sweepbench.stats.proportions import ALPHA
from sweepbench.storage.plan import LibraryFile, Plan
from sweepbench.storage.record import FAULTS, GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.tuning import TuningTrial
from sweepbench.text import Say
from sweepbench.workflows.tune.pruning import Pruned, Pruner
from sweepbench.workflows.tune.scores import FirstGames
from sweepbench.workflows.tune.search import Search

ShowProgress = Callable[[RunFile], contextlib.AbstractContextManager[OnProgress]]


class Tuner:
    """`run` holds the tuning. `config` says where to play. Raises InputError."""

    def __init__(self, run: RunFile, config: RunConfig, say: Say, progress: ShowProgress) -> None:
        assert run.plan.tuning
        self.run, self.tuning, self.search = run, run.plan.tuning, Search(run.plan.tuning)
        self.spec = specs_to_resume(run)[-1]  # As given.
        self._say = functools.cache(say)  # Every trial would repeat the same notices.
        self._progress = progress
        self._config = dataclasses.replace(
            run.plan.applied_to(config),
            boards=self.tuning.boards,
            rules=run.plan.rules,
            games=run.plan.board_sets[0].games,
        )

    @property
    def best_spec(self) -> str | None:
        return self._spec_with(best.values) if (best := self.tuning.best) else None

    def play_trials(self) -> Iterator[TuningTrial]:
        """Those that are still to be played. Each is saved before it is yielded."""
        while len(self.tuning.trials) < self.search.total:
            values = self.search.next_values()
            plan, specs, config = self._plan(self.tuning.seed, self._spec_with(values))
            with (
                tempfile.TemporaryDirectory(prefix="sweepbench-trial-") as folder,
                RunFile.create(Path(folder, "trial.run"), plan) as run,
            ):
                pruner = Pruner(run, self.tuning.best_scores)
                is_pruned = self._play(run, specs, config, pruner)
                trial = self._judge(run, values, pruner, is_pruned)
                self._remember_files(run.plan, specs[0])
            specs_to_resume(self.run)  # A trial of an edited solver is not kept.
            self.tuning.trials.append(trial)
            if self.tuning.best is trial:
                self.tuning.best_scores = [scores.pack() for scores in pruner.scores]
            self.run.save(plan=True)
            yield trial

    def confirm(self) -> Report:
        """The best against the spec as given. A new best replaces the games of an earlier one."""
        assert self.best_spec
        old = self.run.plan
        plan, specs, config = self._plan(old.seed, self.best_spec, self.spec.text)
        if [x.spec for x in old.solvers] != [x.spec for x in plan.solvers]:
            plan.tuning, plan.folder = self.tuning, old.folder
            for solver in plan.solvers:
                solver.libraries = dict(old.solvers[-1].libraries)
            self.run.plan = plan
            self.run.save(plan=True, clear=True)
        with self._progress(self.run) as show:
            play_batch(self.run, specs, config, self._say, show)
        return Report(self.run, summarize(self.run))

    def _spec_with(self, values: dict[str, str]) -> str:
        name = self.spec.options.get("name")
        return self.spec.with_options(values | ({"name": f"{name}-tuned"} if name else {}))

    def _plan(self, seed: int, *solvers: str) -> tuple[Plan, list[SolverSpec], RunConfig]:
        config = dataclasses.replace(self._config, solvers=solvers, seed=seed)
        with contextlib.chdir(self.spec.typed_in):
            return *plan_run(config, self._say), config

    def _play(
        self, run: RunFile, specs: list[SolverSpec], config: RunConfig, pruner: Pruner
    ) -> bool:
        """Whether the trial was pruned."""
        try:
            with self._progress(run) as show:

                def on_progress(scheduler: Scheduler, records: list[GameRecord]) -> None:
                    show(scheduler, records)
                    pruner.follow(scheduler, records)

                play_batch(run, specs, config, self._say, on_progress)
            if run.plan.can_go_on:
                pruner.finish()
        except Pruned:
            return True
        return False

    def _judge(
        self, run: RunFile, values: dict[str, str], pruner: Pruner, is_pruned: bool
    ) -> TuningTrial:
        if not run.plan.can_go_on:
            return TuningTrial(values=values, state="failed", failure=_failure(run))
        counted = FirstGames(run, pruner.games)
        scores, difference = pruner.scores[-1], pruner.difference
        if (faults := counted.faults()) == len(scores.raw):
            return TuningTrial(values=values, state="failed", failure=_failure(run))
        objective, best = scores.mean, self.tuning.best
        if is_pruned:  # Its own mean would hold the luck of the first boards.
            assert best and best.score is not None and difference
            objective = best.score + difference.mean
        return TuningTrial(
            values=values,
            state="pruned" if is_pruned else "complete",
            games=len(scores.raw),
            faults=faults,
            score=scores.mean,
            objective=objective,
            differs=difference is not None and difference.p_value <= ALPHA,
            moves_hash=counted.moves_hash(),
        )

    def _remember_files(self, trial_plan: Plan, spec: SolverSpec) -> None:
        """What a trial has loaded must not change either. By path, as trials may differ in it."""
        models = hashes_of(model_files(model_path(spec))).items()
        for path, digest in (*trial_plan.solvers[0].libraries.values(), *models):
            self.run.plan.solvers[-1].libraries.setdefault(path, LibraryFile(path, digest))


def _failure(run: RunFile) -> str:
    """Why a trial failed. If none of its games went well, what happened in the first."""
    if all(record.outcome in FAULTS for record in run.all_records(brief=True)) and (
        groups := summarize(run, adjust=False).faults
    ):
        first = min(groups, key=lambda group: group.index)
        return f"{first.outcome}: {first.detail}\n  See it happen: {first.command}"
    return run.plan.solvers[0].failure or "Its first games all ended in faults."
