"""Finds the saved games that somebody wants to see."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from sweepbench.errors import InputError
from sweepbench.games.base import Choices
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

_REPLAY = "sweepbench replay"


@dataclass(frozen=True)
class GameFilter:
    """What a game must be. None leaves a thing open."""

    id: str | None = None
    index: int | None = None
    solver: str | None = None
    board: str | None = None
    outcome: str | None = None
    cause: str | None = None


def solver_number(run: RunFile, name: str) -> int:
    """A solver's place in the run, from its label or its spec."""
    solvers = run.plan.solvers
    for names in ([x.label for x in solvers], [x.spec for x in solvers]):
        if name in names:
            return names.index(name)
    known = ", ".join(solver.label for solver in solvers)
    raise InputError(f"{run.path} has no solver {name!r}. Choose from: {known}.")


def board_named(run: RunFile, name: str) -> str:
    """A board as the run spells it."""
    if any(deck.board == name for deck in run.plan.decks):
        return name
    return run.game.decks(Choices(boards=(name,)))[0].board


def matching(run: RunFile, wanted: GameFilter) -> Iterator[GameRecord]:
    """Without their bulk, by solver, board and index."""
    plan = run.plan
    solvers = [solver_number(run, wanted.solver)] if wanted.solver else range(len(plan.solvers))
    for solver in solvers:
        for number, deck in enumerate(plan.decks):
            if wanted.board in (None, deck.board):
                yield from (x for x in run.records(number, solver, False) if _fits(run, x, wanted))


def _fits(run: RunFile, record: GameRecord, wanted: GameFilter) -> bool:
    return (
        wanted.index in (None, record.number)
        and wanted.outcome in (None, record.outcome)
        and (
            not wanted.id
            or wanted.id.strip().lower() == run.plan.decks[record.deck].id(record.number)
        )
        and (
            not wanted.cause or wanted.cause == run.game.cause(record.outcome, record.read_facts())
        )
    )


def most_telling(run: RunFile, wanted: GameFilter) -> GameRecord:
    """The loss that shows what to build next; failing that any loss, any fault, or any game."""
    tally, first = run.game.tally(), None
    first_with: dict[str, GameRecord] = {}
    for record in matching(run, wanted):
        first = first or record
        first_with.setdefault(record.outcome, record)
        if record[:2] == first[:2]:
            tally.add(record.number, record.outcome, record.read_facts())
        elif first_with.keys() - {"won"}:
            break
    if first is None:
        asked = ", ".join(f"{k} {v}" for k, v in vars(wanted).items() if v is not None)
        hint = "Ask for less; `sweepbench export` lists its games."
        if wanted.cause and not run.plan.grade:
            hint = "Causes need grades: add them with `sweepbench report --grade`."
        raise InputError(f"{run.path} has no game{f' with {asked}' if asked else 's'}. {hint}")
    if (advice := tally.advice()) and (example := run.record(*first[:2], advice.example)):
        return example
    return first_with.get("lost") or next((x for k, x in first_with.items() if k != "won"), first)


def replay_command(run: RunFile, solver: int, game_id: str) -> str:
    """The command that opens a saved game at its last move.

    The run's path is left to whoever shows the command, so that a summary does not depend on it.
    """
    words = ["--id", game_id, "--end"]
    if len(run.plan.solvers) > 1:
        words += ["--solver", run.plan.solvers[solver].label]
    return f"{_REPLAY} {shlex.join(words)}"


def with_run(command: str, run: RunFile) -> str:
    """A `replay_command` that names its run, unless it already names one."""
    if not command.startswith(f"{_REPLAY} --id "):
        return command
    return f"{_REPLAY} {shlex.quote(str(run.path))}{command.removeprefix(_REPLAY)}"
