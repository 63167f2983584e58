"""Prints what `check` found."""

from textwrap import indent

from sweepbench.reports.sentences import DEBUG_IT
from sweepbench.terminal.console import out, plain_text
from sweepbench.text import command_line
from sweepbench.workflows.check import CheckResult

_LABELS = {True: ("ok  ", "green"), False: ("FAIL", "bold red"), None: ("n/a ", "yellow")}


def print_check(result: CheckResult, solver: str) -> None:
    out().print(plain_text(*_LABELS[result.passed]) + plain_text(f"  {result.name}", "none"))
    lines = [
        result.problem,
        result.fix and f"Fix: {result.fix}",
        result.id and f"See it: {command_line('watch', solver, '--id', result.id)}",
        result.debug_command and f"{DEBUG_IT} {result.debug_command}",
    ]
    for line in filter(None, lines):
        out().print(plain_text(indent(line, " " * 6)), soft_wrap=True)
