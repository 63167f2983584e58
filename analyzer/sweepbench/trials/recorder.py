"""Plays one game of a run and writes it up as a record."""

import math

import msgspec

from sweepbench.errors import SolverError
from sweepbench.results.record import Record, Story
from sweepbench.solvers.player import FLUSH_HINT, Player
from sweepbench.trials.messages import OUT_OF_TIME
from sweepbench.trials.trial import Trial

MAX_NOTE = 500
MAX_NOTES = 10_000


def play_and_record(
    player: Player,
    key: tuple[int, int, int],
    game_id: str,
    grade: bool,
    allowance: float = math.inf,
) -> Record:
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
    story = Story(match.moves, notes if player.manners.notes else {}, player.log.text(), trace)
    return Record(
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
