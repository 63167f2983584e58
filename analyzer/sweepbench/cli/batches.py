"""What `run`, `compare` and `resume` have in common: play, show, and choose the exit code."""

import shlex
from pathlib import Path
from typing import Any

from sweepbench.analysis.summary import Summary, summarize
from sweepbench.cli.main import INTERRUPTED
from sweepbench.errors import SolverError
from sweepbench.runner.batch import play_batch
from sweepbench.runner.planning import Request, Venue, cores
from sweepbench.solvers.spec import SolverSpec
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.run_paths import new_run
from sweepbench.terminal.console import say, warn
from sweepbench.terminal.output.report import show_summary
from sweepbench.terminal.progress import BatchProgress
from sweepbench.text import percent

_QUICK_TO_ADJUST = 20_000  # Games. With more, the luck adjustment would hold up a Ctrl-C.


def venue_from(flags: dict[str, Any]) -> Venue:
    jobs = flags.pop("jobs")
    rest = (flags.pop(name) for name in ("cluster", "trace", "time_budget"))
    return Venue(cores() if jobs is None else jobs, *rest)


def start(
    solvers: tuple[str, ...], out: Path | None, live: bool, as_json: bool, **flags: Any
) -> int:
    venue = venue_from(flags)
    request = Request(solvers, **flags)
    plan, specs = request.plan()
    with new_run(out, plan) as run:
        if remark := request.remark(plan.settings):
            warn(remark)
        return play_and_show(run, specs, venue, live, as_json)


def play_and_show(
    run: RunFile, specs: list[SolverSpec], venue: Venue, live: bool, as_json: bool
) -> int:
    interrupted = False
    try:
        with BatchProgress(run, live) as progress:
            play_batch(run, specs, venue, progress)
    except KeyboardInterrupt:
        interrupted = True
    summary = summarize(run, adjust=not interrupted or progress.played <= _QUICK_TO_ADJUST)
    show_summary(summary, run, as_json)
    path = shlex.quote(str(run.path))
    if interrupted:
        warn(f"Interrupted. Go on with: sweepbench resume {path}")
        return INTERRUPTED
    if not run.is_empty():
        say(f"Saved as {path}")
    return _verdict(summary, run.plan.fail_under)


def _verdict(summary: Summary, fail_under: float | None) -> int:
    low = [x for x in summary.results if x.wins * 100 < round((fail_under or 0) * x.games, 6)]
    for result in low:
        warn(
            f"{result.solver} won {percent(result.win_rate)} on {result.board}, "
            f"below --fail-under {fail_under:g}%."
        )
    return SolverError.exit_code if summary.failed else int(bool(low))
