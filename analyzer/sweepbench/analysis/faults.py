"""Groups the games that went wrong in like ways, each group with one example."""

import re
from collections.abc import Callable

import msgspec

from sweepbench.config import DEFAULTS
from sweepbench.runner.fault_policy import WARNED_OUTCOMES
from sweepbench.storage.plan import Plan
from sweepbench.storage.record import GameRecord
from sweepbench.text import command_line, last_lines

MAX_GROUPS = 20  # For each solver and outcome. Further kinds share one group.
_NUMBERS = re.compile(r"0x[0-9a-f]+|-?\d+(\.\d+)?")


class FaultGroup(msgspec.Struct, rename={"stack_trace": "trace"}):
    """Like faults or stalls of one solver. All but `count` describes the first of them."""

    solver: str
    outcome: str
    count: int
    detail: str
    board: str
    index: int
    id: str
    turn: int
    stack_trace: str | None
    last_output: str
    command: str  # It has the solver play that game again, under the same clock.


class FaultGrouper:
    def __init__(self, plan: Plan, whole: Callable[[GameRecord], GameRecord] = lambda x: x) -> None:
        """`whole` is needed if the records are brief."""
        self._plan, self._whole = plan, whole
        self._groups: dict[tuple[int, str], dict[str, FaultGroup]] = {}

    def add(self, record: GameRecord, by_detail: bool = True) -> None:
        """Without `by_detail`, the outcome alone decides its group."""
        if record.outcome not in WARNED_OUTCOMES:
            return
        groups = self._groups.setdefault((record.solver_index, record.outcome), {})
        kind = (record.detail or "") if by_detail else record.outcome
        # An exit code tells faults apart; a coordinate or an address does not.
        kind = kind if kind.startswith("the process") else _NUMBERS.sub("#", kind)
        if kind not in groups and len(groups) >= MAX_GROUPS:
            kind = ""
        if kind not in groups:
            groups[kind] = self._new_group(record, "" if kind else "other causes, such as: ")
        groups[kind].count += 1

    def groups(self) -> list[FaultGroup]:
        """In the order in which they came up."""
        return [group for groups in self._groups.values() for group in groups.values()]

    def _new_group(self, record: GameRecord, lead: str) -> FaultGroup:
        plan, transcript = self._plan, self._whole(record).transcript()
        solver, game_id = (
            plan.solvers[record.solver_index],
            plan.game_id(record.series, record.index),
        )
        command = ["watch", solver.spec, "--id", game_id]
        if plan.move_timeout != DEFAULTS.move_timeout:
            command += ["--move-timeout", f"{plan.move_timeout:g}"]
        return FaultGroup(
            solver=solver.label,
            outcome=record.outcome,
            count=0,
            detail=lead + (record.detail or ""),
            board=plan.board(record.series),
            index=record.index,
            id=game_id,
            turn=record.turns,
            stack_trace=transcript.stack_trace,
            last_output=last_lines(transcript.log),
            command=command_line(*command),
        )
