"""Says why `patterns` moves: the table's entry, the windows in view, and the queue."""

from typing import NamedTuple

from pattern_table.padded_board import PaddedBoard
from pattern_table.table import ANY, HIDDEN, Prediction, Table
from sweepbench_api import Mark

MAX_QUEUED = 5
MAX_MARKS = 200


class Choice(NamedTuple):
    """A prediction, with the padded indexes of its window's centre and of its cell."""

    prediction: Prediction
    centre: int
    padded: int


def reason(prediction: Prediction, table: Table) -> str:
    seen, mines = _counts(prediction, table)
    right = mines[prediction.slot] if prediction.is_mine else seen - mines[prediction.slot]
    what = "A mine" if prediction.is_mine else "Safe"
    prefix = "" if prediction.is_trusted else "A guess. "
    return f"{prefix}{what} {right:,} of {seen:,} times in this window."


def explain(
    choice: Choice, queue: list[Choice], centres: list[int], board: PaddedBoard, table: Table
) -> tuple[str, list[Mark]]:
    """A note of at most 16 lines of 56 characters, which fits beside a small board, and marks."""
    by_cell = {choice.padded: choice}
    for other in queue:
        by_cell.setdefault(other.padded, other)
    queue = list(by_cell.values())
    heading = "Queued" if choice.prediction.is_trusted else "Only guesses"
    lines = [
        f"Windows in view: {len(centres)} (blue). At {board.point(choice.centre)} (yellow):",
        "",
        *_entry_lines(choice.prediction, table),
        "",
        reason(choice.prediction, table),
        f"{heading}, with the 99% bound on being right:",
        *(_queue_line(each, board) for each in queue[:MAX_QUEUED]),
    ]
    if len(queue) > MAX_QUEUED:
        lines.append(f"  and {len(queue) - MAX_QUEUED} more")
    return "\n".join(lines), _marks(queue, centres, board)


def _counts(prediction: Prediction, table: Table) -> tuple[int, dict[int, int]]:
    seen, *mines = table.entries[prediction.pattern.key]
    return seen, dict(zip(prediction.pattern.slots, mines, strict=True))


def _entry_lines(prediction: Prediction, table: Table) -> list[str]:
    """The window, and beside it how often each hidden cell was a mine, both as on the board."""
    window, (seen, mines) = prediction.pattern.window, _counts(prediction, table)
    shares = [_percent(mines[i], seen) if x == HIDDEN else x for i, x in enumerate(window)]
    shares = [f"[{x}]" if i == prediction.slot else f"{x} " for i, x in enumerate(shares)]
    legend = ("# hidden", "F its flag", ". anything else" if ANY in window else "- off the board")
    lines = ["  window    how often a mine"]
    for start, words in zip((0, 3, 6), legend, strict=True):
        beside = "".join(share.rjust(7) for share in shares[start : start + 3])
        lines.append(f"  {' '.join(window[start : start + 3])}  {beside}    {words}")
    return lines


def _percent(mines: int, seen: int) -> str:
    """Only never and always show as 0% and 100%."""
    percent = round(100 * mines / seen)
    return f"{percent if mines in (0, seen) else min(max(percent, 1), 99)}%"


def _queue_line(choice: Choice, board: PaddedBoard) -> str:
    action = "flag" if choice.prediction.is_mine else "click"
    bound = int(choice.prediction.confidence * 10_000) / 100
    return f"  {action:5} {board.point(choice.padded)!s:10} {bound:5.2f}%"


def _marks(queue: list[Choice], centres: list[int], board: PaddedBoard) -> list[Mark]:
    marks = {centre: Mark(*board.point(centre), "blue") for centre in centres[:MAX_MARKS]}
    marks[queue[0].centre] = Mark(*board.point(queue[0].centre), "yellow")
    for prediction, _, padded in queue[1:MAX_MARKS]:
        color, text = ("red", "F") if prediction.is_mine else ("green", "o")
        if not prediction.is_trusted:
            text = str(min(int(100 * prediction.confidence), 99))
        marks[padded] = Mark(*board.point(padded), color, text)
    return list(marks.values())
