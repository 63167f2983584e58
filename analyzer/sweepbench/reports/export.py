"""A run's games, one plain record each."""

from sweepbench.games.base import JsonDict
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_reader import RunReader


def identity(run: RunReader, record: GameRecord) -> JsonDict:
    return {
        "solver": run.plan.label(record.series),
        "board": run.plan.board(record.series),
        "index": record.index,
        "id": run.game_id(record),
        "outcome": record.outcome,
        "detail": record.detail,
    }


def exported_game(run: RunReader, record: GameRecord, logs: bool = False) -> JsonDict:
    """With `logs`, also what the solver said, which may differ between equal games."""
    transcript, fields = record.transcript(), identity(run, record)
    fields |= run.game.export(fields["id"], transcript.moves)
    if grader := run.game.grader:
        packed = record.packed_grades
        grades = grader.unpack(packed) if packed else [None] * record.moves
        for move, grade in zip(fields["moves"], grades, strict=True):
            move["grade"], move["risk"], move["best_risk"] = grade[:3] if grade else (None,) * 3
    if logs:
        for index, note in transcript.notes.items():
            fields["moves"][index]["note"] = note
        fields |= {"log": transcript.log, "trace": transcript.stack_trace}
    return fields
