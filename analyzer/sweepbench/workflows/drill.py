"""`drill`: positions where a solver went wrong, and whether one still does."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games.base import Game, Grade, Match
from sweepbench.reports.export import all_records
from sweepbench.runner.recorder import detail_of
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.storage.run_file import RunFile

SUFFIXES = (".mine", ".txt")
_MAX_FILE = 16 * 2**20


class Drill(NamedTuple):
    name: str
    content: bytes  # As a position file holds it.


class Attempt(NamedTuple):
    name: str
    passed: bool
    words: str
    grade: Grade | None
    match: Match


def drills_in_run(run: RunFile, solver: int | None) -> Iterator[Drill]:
    """Every mistake of one solver or of all, each position once."""
    seen = set()
    for record in all_records(run):
        if solver not in (None, record.solver):
            continue
        game_id = run.plan.decks[record.deck].id(record.number)
        for number, text in run.game.mistakes(game_id, record.story().moves, record.grades):
            position = (zlib.crc32(text.partition("#")[0].encode()), game_id)
            if position not in seen:
                seen.add(position)
                stem = re.sub(r"[^\w-]", "_", game_id[:40])
                yield Drill(f"{stem}-move-{number}-{position[0]:08x}.mine", text.encode())


def drills_in_files(path: Path, game: Game) -> list[Drill]:
    """A position file, or those in a folder. All are read before any is played."""
    files = [path]
    if path.is_dir():
        found = (x for x in sorted(path.rglob("*")) if x.is_file() and x.name[0] != ".")
        files = [x for x in found if x.suffix.lower() in SUFFIXES]
    if not files:
        raise InputError(f"{path} has no .mine files. Make some: sweepbench drill … --save {path}")
    drills = []
    for file in files:
        with file.open("rb") as source:
            drills.append(Drill(str(file), source.read(_MAX_FILE + 1)))
        try:
            game.pose(drills[-1].content)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    return drills


def save_drill(drill: Drill, folder: Path) -> None:
    """A file that is already there is the user's, and is kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (target := folder / Path(drill.name).name).exists():
            target.write_bytes(drill.content)
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}. Name another.") from None


def attempt(player: SolverClient, drill: Drill) -> Attempt:
    match = player.game.pose(drill.content)
    trial = Trial(player, match)
    outcome = trial.play_out()
    if (grade := match.last_grade()) is None:
        words = ": ".join(filter(None, [outcome.replace("_", " "), detail_of(trial)]))
        return Attempt(drill.name, False, words, None, match)
    words = f"{match.describe(match.moves[-1])}, {grade.words}"
    return Attempt(drill.name, not grade.mistake, words, grade, match)
