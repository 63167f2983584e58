"""A summary in GitHub's Markdown, to paste into a pull request."""

import re

from msgspec.structs import replace

from sweepbench.analysis.summary import Summary
from sweepbench.reports import headline, sentences
from sweepbench.solvers.labels import numbered
from sweepbench.storage.merged import caveats, parts_of
from sweepbench.storage.run_file import RunFile
from sweepbench.text import one_line, printable

_LEFT = ("board", "other endings")
_MOST_TOLD = 10
_NAME_LENGTH = 60  # Its fences may triple it, and sentences cut a name at 200.
_PLAIN = re.compile(r"(?!.*www\.)(?!.*:.*:)[a-z0-9]+([./_:-][a-z0-9]+)*", re.I)


def markdown(run: RunFile, summary: Summary) -> str:
    summary = _quoted(summary)
    results = headline.table_order(summary)
    told = headline.evidence(summary)
    others = [x for x in sentences.comparison_sentences(summary) if x not in told]
    notes = headline.warnings(summary) + [_escaped(x) for x in caveats(run)]
    advice = [(x.solver, x.advice.words) for x in headline.lessons(summary) if x.advice]
    faults = [sentences.trouble_sentence(x) for x in summary.faults]
    faults += [f"{x.solver} failed: {x.reason}" for x in summary.failed]
    blocks = [
        f"### {headline.headline(summary)}",
        _bullets(told),
        *(f"> {note}" for note in notes),
        _table(sentences.columns(results, run.game)),
        *map(_table, sentences.further_tables(results, run.game)),
        _section("Other comparisons", others),
        _section("What to build next", [f"{solver}: {_escaped(x)}" for solver, x in advice]),
        _section("Faults", faults),
        f"{_escaped(sentences.heading(summary))}. To play it again:",
        _fenced("\n".join(part.plan.command for part in parts_of(run))),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _quoted(summary: Summary) -> Summary:
    """Whatever a solver or a file named goes in a code span.

    Backslashes would not do: GitHub finds mentions, links and emoji in the text that they leave.
    """
    solvers = {x.solver: None for x in summary.results} | {x.solver: None for x in summary.faults}
    short = numbered(one_line(solver, _NAME_LENGTH) for solver in solvers)
    names = {solver: _name(x) for solver, x in zip(solvers, short, strict=True)}
    return replace(
        summary,
        results=[replace(x, solver=names[x.solver], board=_name(x.board)) for x in summary.results],
        comparisons=[
            replace(
                x,
                a=names[x.a],
                b=names[x.b],
                better=x.better and names[x.better],
                board=_name(x.board),
            )
            for x in summary.comparisons
        ],
        faults=[replace(x, solver=names[x.solver], detail=_code(x.detail)) for x in summary.faults],
        failed=[replace(x, solver=_name(x.solver), reason=_code(x.reason)) for x in summary.failed],
    )


def _name(text: str) -> str:
    return text if len(text) <= _NAME_LENGTH and _PLAIN.fullmatch(text) else _code(text)


def _code(text: str) -> str:
    text = one_line(text, 180) or " "
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _fenced(text: str) -> str:
    return f"{_fence(text, 3)}\n{printable(text)}\n{_fence(text, 3)}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~$|]", r"\\\g<0>", one_line(text, 1000))


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _section(title: str, lines: list[str]) -> str:
    if len(lines) > _MOST_TOLD:
        lines = [*lines[:_MOST_TOLD], f"And {len(lines) - _MOST_TOLD} more."]
    return f"**{title}**\n\n{_bullets(lines)}" if lines else ""


def _table(columns: dict[str, list[str]]) -> str:
    if not columns:
        return ""
    rule = [":--" if not at or title in _LEFT else "--:" for at, title in enumerate(columns)]
    rows = [list(columns), rule, *zip(*columns.values(), strict=True)]
    return "\n".join("| " + " | ".join(x.replace("|", r"\|") for x in row) + " |" for row in rows)
