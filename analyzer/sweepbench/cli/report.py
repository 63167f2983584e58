"""`sweepbench report`."""

from pathlib import Path

import click

from sweepbench.cli import options


@click.command("report")
@options.run_file
@click.option("--grade", is_flag=True, help="First grade a run that was played with --no-grade.")
@options.as_json
def command(path: Path | None, grade: bool, as_json: bool) -> None:
    """Show a saved run: RUN, or the newest in sweepbench-runs/. It may still be playing."""
    from sweepbench.results.runfile import RunFile
    from sweepbench.results.shelf import named_or_newest
    from sweepbench.results.summary import summarize
    from sweepbench.ui.progress import grade_with_progress
    from sweepbench.ui.summary import show_summary

    with RunFile(named_or_newest(path), write=grade) as run:
        if grade:
            grade_with_progress(run)
        show_summary(summarize(run), run, as_json)
