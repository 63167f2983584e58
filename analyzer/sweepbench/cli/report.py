"""`sweepbench report`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sweepbench.cli import options
from sweepbench.errors import InputError

if TYPE_CHECKING:
    from sweepbench.analysis.summary import Summary
    from sweepbench.storage.run_file import RunFile


@click.command("report")
@click.argument("paths", metavar="[RUN]...", type=options.PATH, nargs=-1)
@click.option("--html", type=options.PATH, metavar="FILE", help="Write a page with replays.")
@click.option(
    "--include",
    multiple=True,
    metavar="GAME",
    help="Add this game's replay to the page, by id or index. May repeat.",
)
@click.option("--charts", type=options.PATH, metavar="DIR", help="Write PNG and SVG charts.")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request.")
@click.option("--csv", is_flag=True, help="Print a row for each solver and board.")
@options.as_json
@click.option("--grade", is_flag=True, help="First grade a run that was played with --no-grade.")
def command(
    paths: tuple[Path, ...],
    html: Path | None,
    include: tuple[str, ...],
    charts: Path | None,
    markdown: bool,
    csv: bool,
    as_json: bool,
    grade: bool,
) -> None:
    """Show a saved run: RUN, or the newest in sweepbench-runs/. It may still be playing.

    Several runs of the same boards are compared, as if their solvers had played in one.

    \b
    sweepbench report --html report.html
    sweepbench report last-week.run today.run --markdown
    """
    from sweepbench.analysis.examples import named_games
    from sweepbench.reports.write import check_targets, publish
    from sweepbench.storage.merged import open_runs, summarize_runs
    from sweepbench.storage.run_paths import named_or_newest
    from sweepbench.terminal.console import say

    if markdown + csv + as_json > 1:
        raise InputError("--markdown, --csv and --json all print to stdout. Choose one.")
    if include and not html:
        raise InputError("--include adds a replay to the page. Add --html FILE.")
    check_targets(html, charts)
    paths = paths or (named_or_newest(None),)
    for path in paths if grade else ():
        _grade(path)
    with open_runs(paths) as run:
        named = named_games(run, include)
        summary = summarize_runs(run)
        for message in publish(run, summary, html, charts, named):
            say(message)
        if markdown or csv:
            _print_table(run, summary, markdown)
        elif as_json or not (html or charts):
            _show(run, summary, as_json)


def _grade(path: Path) -> None:
    from sweepbench.storage.run_file import RunFile
    from sweepbench.terminal.progress import grade_with_progress

    with RunFile(path, write=True) as run:
        grade_with_progress(run)


def _print_table(run: "RunFile", summary: "Summary", as_markdown: bool) -> None:
    from sweepbench.reports import headline
    from sweepbench.reports.csv import write_csv
    from sweepbench.reports.markdown import markdown
    from sweepbench.reports.rows import results_table
    from sweepbench.storage.merged import caveats
    from sweepbench.terminal.console import warn

    if as_markdown:
        sys.stdout.buffer.write(markdown(run, summary).encode())
        return
    write_csv(results_table(summary), sys.stdout.buffer)
    for message in headline.warnings(summary) + caveats(run):
        warn(message)


def _show(run: "RunFile", summary: "Summary", as_json: bool) -> None:
    from sweepbench.storage.merged import caveats
    from sweepbench.terminal.console import warn
    from sweepbench.terminal.output.report import show_summary

    show_summary(summary, run, as_json)
    for message in caveats(run):
        warn(message)
