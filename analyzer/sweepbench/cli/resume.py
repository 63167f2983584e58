"""`sweepbench resume`."""

from pathlib import Path
from typing import Any

import click

from sweepbench.cli import options


@click.command("resume")
@options.run_file
@options.keep_going
@options.venue
def command(path: Path | None, keep_going: bool, live: bool, as_json: bool, **flags: Any) -> int:
    """Finish an interrupted run: RUN, or the newest in sweepbench-runs/.

    It plays just the games that are missing, so the result is that of an unbroken run.
    """
    from sweepbench.cli.batches import play_and_show, venue_from
    from sweepbench.runner.batch import specs_to_resume
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import named_or_newest

    venue = venue_from(flags)
    with RunFile(named_or_newest(path), write=True) as run:
        specs = specs_to_resume(run)
        run.plan.keep_going |= keep_going
        return play_and_show(run, specs, venue, live, as_json)
