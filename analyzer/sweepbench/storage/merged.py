"""Several runs of the same boards, read as if their solvers had played in one."""

import contextlib
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from sweepbench.analysis.summary import NextStep, Summary, summarize
from sweepbench.errors import InputError
from sweepbench.games.base import BoardSet
from sweepbench.solvers.labels import numbered
from sweepbench.storage.plan import Plan, SolverEntry
from sweepbench.storage.query import replay_command, solver_number, with_run
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import DAMAGE, RunFile
from sweepbench.text import counted


class MergedRun(RunFile):
    """For reading only. It has the games that every part was to play, in the first one's order."""

    def __init__(self, parts: Sequence[RunFile]) -> None:
        first = parts[0]
        for other in parts[1:]:
            _refuse_unlike(first, other)
        self.parts, self.path, self.game = parts, first.path, first.game
        self.origins = [(part, x) for part in parts for x in range(len(part.plan.solvers))]
        self.plan = replace(
            first.plan,
            decks=[_common(deck.board, parts) for deck in first.plan.decks],
            solvers=_entrants(parts),
            grade=all(part.plan.grade for part in parts),
            # Only the always-valid test is fair to games that stopped because of their results.
            until_decided=any(part.plan.until_decided for part in parts),
        )

    def _lane(self, deck: int, solver: int) -> tuple[RunFile, int, int]:
        part, own_solver = self.origins[solver]
        return part, _boards(part.plan).index(self.plan.decks[deck].board), own_solver

    def records(self, deck: int, solver: int, bulk: bool = True) -> Iterator[GameRecord]:
        part, own_deck, own_solver = self._lane(deck, solver)
        for record in part.records(own_deck, own_solver, bulk):
            if record.number >= self.plan.decks[deck].games:
                return
            yield record._replace(deck=deck, solver=solver)

    def outcomes(self, deck: int, solver: int) -> Iterator[tuple[int, str]]:
        part, own_deck, own_solver = self._lane(deck, solver)
        games = self.plan.decks[deck].games
        return (x for x in part.outcomes(own_deck, own_solver) if x[0] < games)

    def record(self, deck: int, solver: int, number: int) -> GameRecord | None:
        part, own_deck, own_solver = self._lane(deck, solver)
        record = part.record(own_deck, own_solver, number)
        return record and record._replace(deck=deck, solver=solver)

    def is_empty(self) -> bool:
        return all(part.is_empty() for part in self.parts)


@contextlib.contextmanager
def open_runs(paths: Sequence[Path]) -> Iterator[RunFile]:
    """One run as it is, or several joined."""
    with contextlib.ExitStack() as stack:
        parts = [stack.enter_context(RunFile(path)) for path in paths]
        if len(parts) == 1:
            yield parts[0]
            return
        try:
            yield MergedRun(parts)
        except DAMAGE as error:
            raise InputError(
                f"{' or '.join(map(str, paths))} is damaged ({error}). "
                "Report on each alone to see which."
            ) from None


def parts_of(run: RunFile) -> Sequence[RunFile]:
    return run.parts if isinstance(run, MergedRun) else [run]


def command_to_replay(run: RunFile, solver: int, game_id: str) -> str:
    """It names the file that holds the game, and the solver as that file knows it."""
    part, number = run.origins[solver] if isinstance(run, MergedRun) else (run, solver)
    return with_run(replay_command(part, number, game_id), part)


def example_of(step: NextStep) -> str:
    """The id of the game that a piece of advice points to."""
    words = shlex.split(step.command)
    return words[words.index("--id") + 1]


def summarize_runs(run: RunFile) -> Summary:
    """With several runs, each command names its own: the newest would be the wrong one."""
    summary = summarize(run)
    for result in summary.results if isinstance(run, MergedRun) else []:
        if step := result.advice:
            solver = solver_number(run, result.solver)
            step.command = command_to_replay(run, solver, example_of(step))
    return summary


def caveats(run: RunFile) -> list[str]:
    """How the parts differ, in ways that leave them comparable."""
    plans, found = [part.plan for part in parts_of(run)], []
    for deck in run.plan.decks:
        if any(_deck(plan, deck.board).games > deck.games for plan in plans):
            first = counted(deck.games, "game")
            found.append(f"The runs differ in length: on {deck.board}, the first {first} count.")
    if len(limits := dict.fromkeys(f"{plan.move_timeout:g} s" for plan in plans)) > 1:
        found.append(f"The runs allowed different times for a move: {', '.join(limits)}.")
    return found


def _boards(plan: Plan) -> list[str]:
    return [deck.board for deck in plan.decks]


def _deck(plan: Plan, board: str) -> BoardSet:
    return plan.decks[_boards(plan).index(board)]


def _common(board: str, parts: Sequence[RunFile]) -> BoardSet:
    return min((_deck(part.plan, board) for part in parts), key=lambda deck: deck.games)


def _refuse_unlike(first: RunFile, other: RunFile) -> None:
    if differences := _differences(first.plan, other.plan):
        raise InputError(
            f"{first.path} and {other.path} did not play the same games: {'; '.join(differences)}. "
            f"Report on each alone, or play the solver again as in: {first.plan.command}"
        )


def _differences(a: Plan, b: Plan) -> list[str]:
    if a.game != b.game:
        return [f"the game is {a.game} against {b.game}"]
    rules = [
        {"seed": plan.seed, **plan.settings, "board": ", ".join(sorted(_boards(plan)))}
        for plan in (a, b)
    ]
    found = [
        f"the {key.replace('_', ' ')} is {rules[0].get(key)} against {rules[1].get(key)}"
        for key in rules[0] | rules[1]
        if rules[0].get(key) != rules[1].get(key)
    ]
    return found or [
        f"the layouts of {deck.board} differ"
        for deck in a.decks
        if not _same_deals(deck, _deck(b, deck.board))
    ]


def _same_deals(a: BoardSet, b: BoardSet) -> bool:
    if not (a.ids or b.ids):
        return a.stem == b.stem
    return all(a.id(index) == b.id(index) for index in range(min(a.games, b.games)))


def _entrants(parts: Sequence[RunFile]) -> list[SolverEntry]:
    """A label that several runs use gets its file's name."""
    uses = Counter(solver.label for part in parts for solver in part.plan.solvers)
    stems_differ = len({part.path.stem for part in parts}) == len(parts)
    solvers = [(part.path, solver) for part in parts for solver in part.plan.solvers]
    labels = numbered(
        f"{x.label} ({path.stem if stems_differ else path})" if uses[x.label] > 1 else x.label
        for path, x in solvers
    )
    return [replace(x, label=label) for (_, x), label in zip(solvers, labels, strict=True)]
