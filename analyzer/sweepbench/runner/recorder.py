"""Plays one game of a run and writes it up as a record."""

import math

import msgspec

from sweepbench.errors import SolverError
from sweepbench.runner.messages import OUT_OF_TIME
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.client import FLUSH_HINT, SolverClient
from sweepbench.storage.record import GameRecord, Transcript

MAX_NOTE = 500
MAX_NOTES = 10_000


def play_and_record(
    player: SolverClient,
    key: tuple[int, int, int],
    game_id: str,
    grade: bool,
    allowance: float = math.inf,
) -> GameRecord:
    """`key` is the deck, the solver and the game's index. Raises SolverError."""
    match = player.game.deal(game_id)
    trial = Trial(player, match)
    notes: dict[int, str] = {}
    for position, move in enumerate(trial.steps()):
        if move.note and len(notes) < MAX_NOTES:
            notes[position] = move.note[:MAX_NOTE]
        if player.waited > allowance and not match.result:
            player.stop()
            raise SolverError(OUT_OF_TIME)
    assert trial.outcome is not None

    facts, grades = player.game.review(match, grade)
    trace = trial.fault.trace if trial.fault else None
    story = Transcript(match.moves, notes if player.manners.notes else {}, player.log.text(), trace)
    return GameRecord(
        *key,
        outcome=trial.outcome,
        detail=detail_of(trial),
        moves=len(match.moves),
        turns=player.turns,
        ms=player.waited * 1000,
        facts=msgspec.json.encode(facts).decode(),
        grades=grades,
        packed=story.pack(),
    )


def detail_of(trial: Trial) -> str | None:
    """What happened, where the outcome alone does not say."""
    if trial.outcome == "stalled":
        last = trial.match.describe(trial.match.moves[-1])
        return f"its moves had stopped making progress; the last was {last}"
    if trial.fault is None:
        return None
    player = trial.player
    if trial.outcome == "timeout" and player.may_not_flush and not player.log.text():
        return f"{trial.fault.detail}. {FLUSH_HINT}"
    return trial.fault.detail
