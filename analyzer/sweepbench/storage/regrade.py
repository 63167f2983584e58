"""Grades a run that was played without grades."""

from collections.abc import Callable
from itertools import islice

import msgspec

from sweepbench.reports.export import all_records
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile


def grade_run(run: RunFile, advance: Callable[[int], None]) -> None:
    """It saves as it goes, so after an interruption it picks up where it was."""
    ungraded = (record for record in all_records(run) if record.grades is None)
    while batch := [_graded(run, record) for record in islice(ungraded, 500)]:
        run.save(batch)
        advance(len(batch))
    run.plan.grade = True
    run.save(plan=True)


def _graded(run: RunFile, record: GameRecord) -> GameRecord:
    match = run.game.replay(run.plan.decks[record.deck].id(record.number), record.story().moves)
    facts, grades = run.game.review(match, grade=True)
    return record._replace(facts=msgspec.json.encode(facts).decode(), grades=grades)
