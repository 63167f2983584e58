"""Finds the saved games that somebody wants to see."""

from collections.abc import Iterator
from dataclasses import dataclass

from sweepbench.config import RunConfig
from sweepbench.errors import InputError
from sweepbench.games.selection import select_games
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_reader import RunReader


@dataclass(frozen=True)
class GameFilter:
    """What a game must be, as the user typed it. None leaves a thing open."""

    id: str | None = None
    index: int | None = None
    solver: str | None = None
    board: str | None = None
    outcome: str | None = None
    cause: str | None = None


def solver_index(run: RunReader, name: str) -> int:
    """From a solver's label or its spec."""
    solvers = run.plan.solvers
    for names in ([x.label for x in solvers], [x.spec for x in solvers]):
        if name in names:
            return names.index(name)
    known = ", ".join(solver.label for solver in solvers)
    raise InputError(f"{run.path} has no solver {name!r}. Choose from: {known}.")


def board_named(run: RunReader, name: str | None) -> str | None:
    """A board as the run spells it."""
    if not name or name in run.plan.boards:
        return name
    return select_games(RunConfig(game=run.plan.game, boards=(name,))).board_sets[0].board


def matching(run: RunReader, wanted: GameFilter) -> Iterator[GameRecord]:
    """Brief records, by solver, board and index."""
    board = board_named(run, wanted.board)
    solver = solver_index(run, wanted.solver) if wanted.solver else None
    for series in sorted(run.plan.all_series(), key=lambda series: series.solver_index):
        if solver in (None, series.solver_index) and board in (None, run.plan.board(series)):
            yield from (x for x in run.records(series, brief=True) if _fits(run, x, wanted))


def _fits(run: RunReader, record: GameRecord, wanted: GameFilter) -> bool:
    return (
        wanted.index in (None, record.index)
        and wanted.outcome in (None, record.outcome)
        and (not wanted.id or wanted.id.strip().lower() == run.game_id(record))
        and (not wanted.cause or wanted.cause == run.cause(record))
    )
