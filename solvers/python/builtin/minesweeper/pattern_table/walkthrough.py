"""Says why `patterns` moves: the table's entry, the windows in view, and the queue."""

from typing import NamedTuple

from pattern_table.sight import Sight
from pattern_table.table import ANY, HIDDEN, Table, Verdict
from sweepbench_api import Mark

MOST_QUEUED = 5
MOST_MARKS = 200


class Choice(NamedTuple):
    """A verdict, placed on the board."""

    verdict: Verdict
    middle: int
    spot: int


def reason(verdict: Verdict, table: Table) -> str:
    seen, mines = _counts(verdict, table)
    right = mines[verdict.place] if verdict.is_mine else seen - mines[verdict.place]
    what = "A mine" if verdict.is_mine else "Safe"
    lead = "" if verdict.is_trusted else "A guess. "
    return f"{lead}{what} {right:,} of {seen:,} times in this window."


def explain(
    choice: Choice, queue: list[Choice], middles: list[int], sight: Sight, table: Table
) -> tuple[str, list[Mark]]:
    """A note of at most 16 lines of 56 characters, which fits beside a small board, and marks."""
    waiting = {choice.spot: choice}
    for other in queue:
        waiting.setdefault(other.spot, other)
    queue = list(waiting.values())
    heading = "Queued" if choice.verdict.is_trusted else "Only guesses"
    lines = [
        f"Windows in view: {len(middles)} (blue). At {sight.point(choice.middle)} (yellow):",
        "",
        *_entry(choice.verdict, table),
        "",
        reason(choice.verdict, table),
        f"{heading}, with the 99% bound on being right:",
        *(_queued(each, sight) for each in queue[:MOST_QUEUED]),
    ]
    if len(queue) > MOST_QUEUED:
        lines.append(f"  and {len(queue) - MOST_QUEUED} more")
    return "\n".join(lines), _marks(queue, middles, sight)


def _counts(verdict: Verdict, table: Table) -> tuple[int, dict[int, int]]:
    seen, *mines = table.entries[verdict.view.key]
    return seen, dict(zip(verdict.view.places, mines, strict=True))


def _entry(verdict: Verdict, table: Table) -> list[str]:
    """The window, and beside it how often each hidden cell was a mine, both as on the board."""
    window, (seen, mines) = verdict.view.window, _counts(verdict, table)
    shares = [_share(mines[i], seen) if x == HIDDEN else x for i, x in enumerate(window)]
    shares = [f"[{x}]" if i == verdict.place else f"{x} " for i, x in enumerate(shares)]
    legend = ("# hidden", "F its flag", ". anything else" if ANY in window else "- off the board")
    lines = ["  window    how often a mine"]
    for start, words in zip((0, 3, 6), legend, strict=True):
        beside = "".join(share.rjust(7) for share in shares[start : start + 3])
        lines.append(f"  {' '.join(window[start : start + 3])}  {beside}    {words}")
    return lines


def _share(mines: int, seen: int) -> str:
    """Only never and always show as 0% and 100%."""
    percent = round(100 * mines / seen)
    return f"{percent if mines in (0, seen) else min(max(percent, 1), 99)}%"


def _queued(choice: Choice, sight: Sight) -> str:
    action = "flag" if choice.verdict.is_mine else "click"
    bound = int(choice.verdict.confidence * 10_000) / 100
    return f"  {action:5} {sight.point(choice.spot)!s:10} {bound:5.2f}%"


def _marks(queue: list[Choice], middles: list[int], sight: Sight) -> list[Mark]:
    marks = {middle: Mark(*sight.point(middle), "blue") for middle in middles[:MOST_MARKS]}
    marks[queue[0].middle] = Mark(*sight.point(queue[0].middle), "yellow")
    for verdict, _, spot in queue[1:MOST_MARKS]:
        color, text = ("red", "F") if verdict.is_mine else ("green", "o")
        if not verdict.is_trusted:
            text = str(min(int(100 * verdict.confidence), 99))
        marks[spot] = Mark(*sight.point(spot), color, text)
    return list(marks.values())
