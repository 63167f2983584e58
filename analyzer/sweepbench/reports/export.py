"""A run's games, one plain record each."""

from collections.abc import Iterator, Sequence

from sweepbench.games.base import Game, JsonDict
from sweepbench.games.optional import Grade, Proof
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_reader import RunReader

REVIEW_FIELDS = ("win_chance", "best", "best_win_chance", "win_chance_exact")  # Of a MoveReview.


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
        for index, proof in _proofs(run.game, fields["id"], transcript.moves, grades):
            fields["moves"][index]["proof"] = proof and proof.fields
    for index, review in run.reviewed_moves(record).items():
        fields["moves"][index] |= zip(REVIEW_FIELDS, review, strict=True)
    if logs:
        for index, note in transcript.notes.items():
            fields["moves"][index]["note"] = note
        fields |= {"log": transcript.log, "trace": transcript.stack_trace}
    return fields


def _proofs(
    game: Game, game_id: str, moves: Sequence[int], grades: Sequence[Grade | None]
) -> Iterator[tuple[int, Proof | None]]:
    """The index of each mistake, and its proof."""
    mistakes = [(index, grade) for index, grade in enumerate(grades) if grade and grade.mistake]
    if mistakes and game.grader:
        match = game.new_match(game_id)
        for index, grade in mistakes:
            match.play_all(moves[len(match.moves) : index])
            yield index, game.grader.prove_mistake(match, moves[index], grade)
