"""`sweepbench resume`."""

from pathlib import Path
from typing import Any

import click

from sweepbench.cli import options
from sweepbench.config import RunConfig


@click.command("resume")
@options.run_file
@options.keep_going
@options.execution
def command(path: Path | None, keep_going: bool, live: bool, as_json: bool, **flags: Any) -> int:
    """Finish an interrupted run: RUN, or the newest in sweepbench-runs/.

    It plays just the games that are missing, so the result is that of an unbroken run.
    """
    from sweepbench.cli.batch import play_and_show
    from sweepbench.runner.planning import specs_to_resume
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import named_or_newest

    config = RunConfig.from_options(**flags)
    with RunFile(named_or_newest(path), write=True) as run:
        specs = specs_to_resume(run)
        run.plan.keep_going |= keep_going
        return play_and_show(run, specs, run.plan.applied_to(config), live, as_json)
