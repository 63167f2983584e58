"""Prints a report in the terminal."""

import sys
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from sweepbench.reports import FORMATS
from sweepbench.reports.model import Report
from sweepbench.reports.sentences import DEBUG_IT, FaultText
from sweepbench.reports.text_tables import Table
from sweepbench.reports.write import render
from sweepbench.terminal.console import err, out, plain_table, plain_text, say, warn
from sweepbench.text import counted, one_line

_MAX_GROUPS = 4  # For each solver.
_MAX_TRACE_LINES = 16
_MAX_COLUMN_WIDTH = 32


def show_report(report: Report, format_name: str | None = None) -> None:
    """As tables, or in one of the formats that print."""
    if format_name in (None, "json"):
        _warn_of_faults(report)
        warnings = report.brief_warnings
    else:
        warnings = [] if FORMATS[format_name].has_warnings else report.warnings + report.caveats
    if format_name:
        sys.stdout.buffer.write(render(report, format_name))
        sys.stdout.flush()
    elif report.results:
        _print_results(report, out())
    for warning in warnings:
        warn(warning)
    if not format_name and (hint := report.grade_hint(name_files=True)):
        say(hint)


def _print_results(report: Report, console: Console) -> None:
    for section in report.boards:
        title = Text.assemble(
            (section.board, "bold"), f", {section.games}. ", (report.heading, "dim")
        )
        console.print(title, end="\n\n")
        table = section.table
        for column in sorted((x for x in table if x.drop_order), key=lambda x: x.drop_order):
            if _width(table) > console.width:
                table.remove(column)
        console.print(_drawn(table, stack_titles=True))
        for table in section.further_tables:
            while len(table) > 2 and _width(table) > console.width:
                del table[1]
            console.print()
            console.print(_drawn(table, stack_titles=False))
        if section.comparisons or section.yardstick:
            console.print()
        for sentence, is_decided in section.comparisons:
            console.print(plain_text(sentence, "bold" if is_decided else ""))
        if section.yardstick:
            console.print(plain_text(section.yardstick, "dim"))
        console.print()
    for solver, reason in report.summary.failed:
        failed = plain_text(f"Failed: {one_line(solver)}. ", "red")
        console.print(failed + plain_text(one_line(reason, 160), "none"))
    for item in report.brief_advice:
        lead = plain_text(f"Next for {one_line(item.result.solver)}: ", "cyan")
        console.print(lead + plain_text(item.text))
        console.print(plain_text(f"  {item.command}", "dim"), soft_wrap=True)
    if report.review_hint:
        console.print(plain_text(report.review_hint), soft_wrap=True)


def _drawn(table: Table, stack_titles: bool) -> RichTable:
    drawn = plain_table()
    for column in table:
        drawn.add_column(
            _stacked(column.title) if stack_titles else column.title,
            justify="left" if column.is_text else "right",
            style="bold" if column.is_main else "",
            overflow="fold",
            no_wrap=not column.is_text,
        )
    for row in zip(*(column.cells for column in table), strict=True):
        drawn.add_row(*map(plain_text, row))
    return drawn


def _stacked(title: str) -> str:
    """A heading on two lines, so that the table stays narrow."""
    return title.replace("-", "-\n", 1) if "-" in title else title.replace(" ", "\n", 1)


def _width(table: Table) -> int:
    columns = ([*_stacked(column.title).split("\n"), *column.cells] for column in table)
    return sum(min(max(map(len, lines)), _MAX_COLUMN_WIDTH) + 2 for lines in columns) - 2


def _warn_of_faults(report: Report) -> None:
    labels = [solver.label for solver in report.run.plan.solvers]
    for solver, own in groupby(report.faults, key=lambda fault: fault.group.solver):
        faults, cd = list(own), report.run.cd_prefix(labels.index(solver))
        for fault in faults[:_MAX_GROUPS]:
            warn_of_fault(fault, cd)
        if rest := sum(fault.group.count for fault in faults[_MAX_GROUPS:]):
            warn(f"{one_line(solver)} had other faults in {counted(rest, 'game')}; see --json.\n")
    for failure in report.failures:
        err().print(plain_text("Error: ", "bold red") + plain_text(failure), soft_wrap=True)


def warn_of_fault(fault: FaultText, cd: str = "") -> None:
    console, group = err(), fault.group
    warn(fault.what)
    console.print(plain_text(f"  {fault.where}"))
    lines, half = (group.stack_trace or "").splitlines(), _MAX_TRACE_LINES // 2
    if len(lines) > _MAX_TRACE_LINES + 1:
        lines[half:-half] = ["…"]
    for line in lines:
        console.print(plain_text(f"    {line[:300]}", "dim"), soft_wrap=True)
    if group.last_output:
        console.print("  Its last output:")
        console.print(Padding(plain_text(group.last_output, "dim"), (0, 0, 0, 4), expand=False))
    console.print(plain_text(f"  {fault.fix} {cd}{group.command}"), soft_wrap=True)
    if group.debug_command:
        console.print(plain_text(f"  {DEBUG_IT} {cd}{group.debug_command}"), soft_wrap=True)
    console.print()
