"""Prints a summary in the terminal."""

import shlex
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sweepbench.analysis.comparisons import MOST_FOR_ALL_PAIRS
from sweepbench.analysis.faults import FaultGroup
from sweepbench.analysis.summary import Result, Summary
from sweepbench.reports import sentences
from sweepbench.storage.merged import parts_of
from sweepbench.storage.query import with_run
from sweepbench.storage.run_file import RunFile
from sweepbench.terminal.console import err, out, plain_table, print_json, say, shown, warn
from sweepbench.text import counted, one_line

_GROUPS_SHOWN = 4  # For each solver.
_TRACE_LINES = 16
_NAME_WIDTH = 32
# Where the terminal is too narrow, columns go in this order.
_SPARE = ("flag accuracy", "other endings", "accuracy", "moves a game", "luck-adjusted")


def show_summary(summary: Summary, run: RunFile, as_json: bool) -> None:
    _warn_of_troubles(summary)
    if as_json:
        print_json(summary.document())
    elif summary.results:
        _print_results(summary, run)
    if summary.results and not summary.complete:
        warn("This run is unfinished: it counts the games that every solver has played.")
    if summary.results and run.game.graded and not run.plan.grade and not as_json:
        paths = shlex.join(str(part.path) for part in parts_of(run))
        say(f"It has no grades. Add them with: sweepbench report {paths} --grade")


def _print_results(summary: Summary, run: RunFile) -> None:
    console = out()
    for board, group in groupby(summary.results, key=lambda result: result.board):
        results = list(group)
        games = counted(results[0].games, "game") + (" each" if len(results) > 1 else "")
        title = Text.assemble((board, "bold"), f", {games}. ", (sentences.heading(summary), "dim"))
        console.print(title, end="\n\n")
        if len(results) > MOST_FOR_ALL_PAIRS:
            results.sort(key=lambda result: result.merit, reverse=True)
        console.print(_table(results, run, console))
        for columns in sentences.further_tables(results, run.game):
            console.print()
            console.print(_further_table(columns, console))
        pairs = [pair for pair in summary.comparisons if pair.board == board]
        if pairs:
            console.print()
        for pair in pairs:
            console.print(
                shown(sentences.comparison_sentence(pair), "bold" if pair.stronger else "")
            )
        console.print()
    for failure in summary.failed:
        reason = one_line(failure.reason, 160)
        console.print(shown(f"Failed: {one_line(failure.solver)}. ", "red") + shown(reason, "none"))
    _print_advice(summary, run, console)


def _table(results: list[Result], run: RunFile, console: Console) -> Table:
    columns = sentences.columns(results, run.game)
    del columns["board"], columns["games"]
    if len(results) > MOST_FOR_ALL_PAIRS:
        ranks = [1 + sum(other.merit > x.merit for other in results) for x in results]
        columns = {"#": list(map(str, ranks))} | columns
    for spare in _SPARE:
        if _width(columns) > console.width:
            columns.pop(spare, None)
    table = plain_table()
    for title in columns:
        wordy = title in ("solver", "other endings")
        table.add_column(
            _stacked(title),
            justify="left" if wordy else "right",
            style="bold" if title == "win rate" else "",
            overflow="fold",
            no_wrap=not wordy,
        )
    for row in zip(*columns.values(), strict=True):
        table.add_row(*map(shown, row))
    return table


def _further_table(columns: dict[str, list[str]], console: Console) -> Table:
    """Where the terminal is too narrow, columns go from the left."""
    first, *others = columns
    while len(others) > 1 and _width({x: columns[x] for x in (first, *others)}) > console.width:
        others.pop(0)
    table = plain_table()
    table.add_column(first, overflow="fold")
    for title in others:
        table.add_column(title, justify="right", no_wrap=True)
    for row in zip(*(columns[title] for title in (first, *others)), strict=True):
        table.add_row(*map(shown, row))
    return table


def _stacked(title: str) -> str:
    """A heading on two lines, so that the table stays narrow."""
    return title.replace("-", "-\n", 1) if "-" in title else title.replace(" ", "\n", 1)


def _width(columns: dict[str, list[str]]) -> int:
    cells = ([*_stacked(title).split("\n"), *column] for title, column in columns.items())
    return sum(min(max(map(len, column)), _NAME_WIDTH) + 2 for column in cells) - 2


def _print_advice(summary: Summary, run: RunFile, console: Console) -> None:
    """For each solver on the last board; with many solvers, the JSON and the page have it."""
    results = [x for x in summary.results if x.board == summary.results[-1].board]
    for result in results if len(results) <= 2 else results[:1]:
        if result.advice:
            lead = shown(f"Next for {one_line(result.solver)}: ", "cyan")
            console.print(lead + shown(result.advice.words))
            command = with_run(result.advice.command, run)
            console.print(shown(f"  {command}", "dim"), soft_wrap=True)


def _warn_of_troubles(summary: Summary) -> None:
    for solver, group in groupby(summary.faults, key=lambda trouble: trouble.solver):
        troubles = list(group)
        for trouble in troubles[:_GROUPS_SHOWN]:
            _warn_of(trouble)
        if rest := sum(trouble.count for trouble in troubles[_GROUPS_SHOWN:]):
            warn(f"{one_line(solver)} had other faults in {counted(rest, 'game')}; see --json.\n")
    for failure in summary.failed:
        named = failure.solver in failure.reason.partition("\n")[0]
        reason = failure.reason if named else f"{one_line(failure.solver)}: {failure.reason}"
        err().print(shown("Error: ", "bold red") + shown(reason), soft_wrap=True)


def _warn_of(trouble: FaultGroup) -> None:
    warn(sentences.trouble_sentence(trouble))
    console = err()
    console.print(shown(f"  {sentences.trouble_place(trouble)}"))
    for line in _shortened((trouble.trace or "").splitlines()):
        console.print(shown(f"    {line[:300]}", "dim"), soft_wrap=True)
    if trouble.last_output:
        console.print("  Its last output:")
        console.print(Padding(shown(trouble.last_output, "dim"), (0, 0, 0, 4), expand=False))
    console.print(shown(f"  {sentences.trouble_fix(trouble)} {trouble.command}\n"), soft_wrap=True)


def _shortened(lines: list[str]) -> list[str]:
    half = _TRACE_LINES // 2
    return lines if len(lines) <= _TRACE_LINES + 1 else [*lines[:half], "…", *lines[-half:]]
