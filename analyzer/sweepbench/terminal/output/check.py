"""Prints what `check` found."""

from textwrap import indent

from sweepbench.terminal.console import out, shown
from sweepbench.workflows.check import CheckResult

_VERDICTS = {True: ("ok  ", "green"), False: ("FAIL", "bold red"), None: ("n/a ", "yellow")}


def print_finding(finding: CheckResult, watch_command: str) -> None:
    out().print(shown(*_VERDICTS[finding.passed]) + shown(f"  {finding.name}", "none"))
    lines = [
        finding.problem,
        finding.fix and f"Fix: {finding.fix}",
        finding.id and f"See it: {watch_command} {finding.id}",
    ]
    for line in filter(None, lines):
        out().print(shown(indent(line, " " * 6)), soft_wrap=True)
