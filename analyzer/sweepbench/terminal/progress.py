"""Shows how a batch is going, on stderr."""

import shlex
import time
from typing import Self

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Table

from sweepbench.reports import sentences
from sweepbench.runner.batch import Observer
from sweepbench.runner.scheduler import Scheduler
from sweepbench.solvers.warmup import warm_grading
from sweepbench.stats.proportions import wilson
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.record import FAULTS, GameRecord
from sweepbench.storage.regrade import grade_run
from sweepbench.storage.run_file import RunFile
from sweepbench.terminal.console import err, say, shown, warn
from sweepbench.terminal.viewer.live import Showcase
from sweepbench.text import counted, one_line, percent

_REDRAW = 0.1
_PIPED_EVERY = 10.0
_ROWS_SHOWN = 8


def progress_bar() -> Progress:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    live = err().is_terminal
    return Progress(
        *columns, TimeRemainingColumn(), console=err(), transient=True, disable=not live
    )


class LiveArea:
    """The foot of the terminal, drawn again and again while a `with` block lasts."""

    def __init__(self) -> None:
        self._live = Live(console=err(), transient=True, auto_refresh=False, redirect_stdout=False)
        self._drawn = time.monotonic()

    def __enter__(self) -> Self:
        if err().is_terminal:
            self._live.update(shown("Starting…", "dim"))
            self._live.start(refresh=True)
        return self

    def __exit__(self, *_: object) -> None:
        if self._live.is_started:
            self._live.stop()


class BatchProgress(LiveArea, Observer):
    """A bar with each solver's running win rate. Without a terminal, a line now and then."""

    def __init__(self, run: RunFile, show_games: bool) -> None:
        super().__init__()
        self.played = 0
        self._may_hint = True
        self._plan, self._path = run.plan, run.path
        self._showcase = Showcase(run) if show_games else None
        self._bar = progress_bar()
        self._task = self._bar.add_task("Playing")

    def say(self, message: str) -> None:
        say(message)

    def update(self, schedule: Scheduler, records: list[GameRecord]) -> None:
        self.played = schedule.played
        if records and self._may_hint and (slow := schedule.straggler()) is not None:
            self._may_hint = False
            if schedule.budget is None:
                warn(
                    f"{one_line(self._plan.solvers[slow].label)} is far slower than the rest. To "
                    "cap it, press Ctrl-C and run: "
                    f"sweepbench resume {shlex.quote(str(self._path))} --time-budget SECONDS"
                )
        if self._showcase:
            self._showcase.offer(records)
        if not err().is_terminal:
            self._update_piped(schedule)
        elif time.monotonic() - self._drawn >= _REDRAW / (1.5 if self._showcase else 1):
            self._drawn = time.monotonic()
            self._bar.update(self._task, completed=self.played, total=schedule.total)
            self._live.update(self._picture(schedule), refresh=True)

    def _update_piped(self, schedule: Scheduler) -> None:
        if self._showcase and (still := self._showcase.still()):
            err().print(still)
        if time.monotonic() - self._drawn >= _PIPED_EVERY:
            self._drawn = time.monotonic()
            rates = "; ".join(" ".join(filter(None, row)) for row in self._rates(schedule))
            say(f"{self.played:,} of {schedule.total:,} games. {rates}")

    def _picture(self, schedule: Scheduler) -> RenderableType:
        rows = self._rates(schedule)
        if self._showcase:
            rows = rows[: max(err().height - 22, 2)]
        table = Table.grid(padding=(0, 2))
        for row in rows:
            styles = ("", "dim", "bold", "dim", "yellow")
            table.add_row(*(shown(x, style) for x, style in zip(row, styles, strict=True)))
        parts: list[RenderableType] = [self._bar, table]
        if self._showcase:
            parts.insert(0, self._showcase.picture(err(), err().height - len(rows) - 2))
        return Group(*parts)

    def _rates(self, schedule: Scheduler) -> list[tuple[str, ...]]:
        plan = self._plan
        rows: list[tuple[str, ...]] = []
        for (deck, solver), counts in schedule.scores.counts.items():
            if plan.solvers[solver].failure is None and len(rows) < _ROWS_SHOWN:
                games, wins = counts.total(), counts["won"]
                faults = sum(counts[name] for name in FAULTS)
                rows.append(
                    (
                        one_line(plan.solvers[solver].label, 30),
                        plan.decks[deck].board,
                        percent(wins / games if games else None),
                        f"({sentences.interval(wilson(wins, games))})" if games else "",
                        counted(faults, "fault") if faults else "",
                    )
                )
        return rows


def grade_with_progress(run: RunFile) -> None:
    warm_grading(run.game, say)
    total = sum(counts.total() for counts in OutcomeTable(run).counts.values())
    with progress_bar() as bar:
        task = bar.add_task("Grading", total=total)
        grade_run(run, lambda count: bar.advance(task, count))
