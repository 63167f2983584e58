"""A game as something to look at: its moves so far, and a place in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from sweepbench.games.base import Game, Grade
from sweepbench.solvers.protocol.replies import Mark
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.terminal.board import Scene


@dataclass
class Frame:
    move: int
    note: str | None = None
    marks: Sequence[Mark] = ()
    grade: Grade | None = None


class Replay:
    """Frames may still be arriving from a solver; `outcome` is set once the last one has."""

    def __init__(self, game: Game, game_id: str, label: str) -> None:
        self.game, self.id, self.label = game, game_id, label
        self.frames: list[Frame] = []
        self.outcome: str | None = None
        self.detail: str | None = None
        self.trace: str | None = None
        self.log = ""
        self.match = game.deal(game_id)
        self._with_odds: tuple[int, Scene] | None = None

    @classmethod
    def of_record(cls, run: RunFile, record: GameRecord) -> Self:
        game_id = run.plan.decks[record.deck].id(record.number)
        reel, story = cls(run.game, game_id, run.plan.solvers[record.solver].label), record.story()
        reel.frames = [Frame(move, story.notes.get(at)) for at, move in enumerate(story.moves)]
        reel.set_grades(record.grades)
        reel.outcome, reel.detail = record.outcome, record.detail
        reel.trace, reel.log = story.trace, story.log
        return reel

    def set_grades(self, packed: bytes | None) -> None:
        grades = self.game.unpack_grades(packed) if packed else []
        for frame, grade in zip(self.frames, grades, strict=False):
            frame.grade = grade

    @property
    def position(self) -> int:
        """How many moves the board shows."""
        return len(self.match.moves)

    @property
    def frame(self) -> Frame | None:
        return self.frames[self.position - 1] if self.position else None

    @property
    def at_end(self) -> bool:
        return self.outcome is not None and self.position == len(self.frames)

    def seek(self, position: int) -> None:
        position = min(max(position, 0), len(self.frames))
        if position < self.position:
            self.match = self.game.deal(self.id)
        for frame in self.frames[self.position : position]:
            self.match.play(frame.move)

    def scene(self, odds: bool = False) -> Scene:
        """With `odds`, the board is the one on which the last move was chosen."""
        frame = self.frame
        spot, marks = (self.match.spot(frame.move), frame.marks) if frame else (None, ())
        if not odds:
            return Scene(self.match.tiles(), spot, marks)
        if self._with_odds is None or self._with_odds[0] != self.position:
            before = self.game.replay(self.id, self.match.moves[:-1])
            self._with_odds = (self.position, Scene(before.tiles(), spot, marks, before.odds()))
        return self._with_odds[1]

    def next_where(self, wanted: Callable[[Grade], bool], after: int) -> int | None:
        """The position just after the next move with such a grade."""
        later = enumerate(self.frames[after:], after + 1)
        return next((at for at, frame in later if frame.grade and wanted(frame.grade)), None)
