"""A run's games, one plain record each."""

from collections.abc import Iterator

from sweepbench.games.base import JsonDict
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile


def all_records(run: RunFile, bulk: bool = True) -> Iterator[GameRecord]:
    """Ordered by board, solver and index."""
    for deck in range(len(run.plan.decks)):
        for solver in range(len(run.plan.solvers)):
            yield from run.records(deck, solver, bulk)


def identity(run: RunFile, record: GameRecord) -> JsonDict:
    deck = run.plan.decks[record.deck]
    return {
        "solver": run.plan.solvers[record.solver].label,
        "board": deck.board,
        "index": record.number,
        "id": deck.id(record.number),
        "outcome": record.outcome,
        "detail": record.detail,
    }


def exported_game(run: RunFile, record: GameRecord, logs: bool = False) -> JsonDict:
    """With `logs`, also what the solver said, which may differ between equal games."""
    story, fields = record.story(), identity(run, record)
    fields |= run.game.export(fields["id"], story.moves, record.grades)
    if logs:
        for position, note in story.notes.items():
            fields["moves"][position]["note"] = note
        fields |= {"log": story.log, "trace": story.trace}
    return fields
