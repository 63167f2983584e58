"""Groups the games that went wrong in like ways, each group with one worked example."""

import re
import shlex

import msgspec

from sweepbench.storage.record import FAULTS, GameRecord
from sweepbench.storage.run_file import RunFile

WORTH_A_WARNING = (*FAULTS, "stalled")
MOST_GROUPS = 20  # For each solver and outcome. Further kinds share one group.
_LAST_LINES = 8
_PARTICULARS = re.compile(r"0x[0-9a-f]+|-?\d+(\.\d+)?")


class FaultGroup(msgspec.Struct):
    """Like faults or stalls of one solver. All but `count` describes the first of them."""

    solver: str
    outcome: str
    count: int
    detail: str
    board: str
    index: int
    id: str
    turn: int
    trace: str | None
    last_output: str
    command: str


class FaultGrouper:
    def __init__(self, run: RunFile) -> None:
        self._run = run
        self._groups: dict[tuple[int, str], dict[str, FaultGroup]] = {}

    def add(self, record: GameRecord) -> None:
        if record.outcome not in WORTH_A_WARNING:
            return
        groups = self._groups.setdefault((record.solver, record.outcome), {})
        detail = record.detail or ""
        # An exit code tells faults apart; a coordinate or an address does not.
        kind = detail if detail.startswith("the process") else _PARTICULARS.sub("#", detail)
        if kind not in groups and len(groups) >= MOST_GROUPS:
            kind = ""
        if kind not in groups:
            groups[kind] = self._example(record, "" if kind else "other causes, such as: ")
        groups[kind].count += 1

    def groups(self) -> list[FaultGroup]:
        """By solver, the commonest first."""
        found = [(key[0], x) for key, groups in self._groups.items() for x in groups.values()]
        return [trouble for _, trouble in sorted(found, key=lambda x: (x[0], -x[1].count))]

    def _example(self, record: GameRecord, lead: str) -> FaultGroup:
        plan = self._run.plan
        story = (self._run.record(*record[:3]) or record).story()
        deck = plan.decks[record.deck]
        return FaultGroup(
            solver=plan.solvers[record.solver].label,
            outcome=record.outcome,
            count=0,
            detail=lead + (record.detail or ""),
            board=deck.board,
            index=record.number,
            id=deck.id(record.number),
            turn=record.turns,
            trace=story.trace,
            last_output="\n".join(x[-300:] for x in story.log.splitlines()[-_LAST_LINES:]),
            command=_watch_command(self._run, record.solver, deck.id(record.number)),
        )


def _watch_command(run: RunFile, solver: int, game_id: str) -> str:
    """The command that has a solver play one game again, under the same clock."""
    words = ["sweepbench", "watch", run.plan.solvers[solver].spec, "--id", game_id]
    if run.plan.move_timeout != 10:
        words += ["--move-timeout", f"{run.plan.move_timeout:g}"]
    return shlex.join(words)
