"""One game by hand: who made which move, the clock, and the player's marks at the end."""

import time
from collections import Counter

from sweepbench.games.base import Game, Grade
from sweepbench.text import counted
from sweepbench.views.replay import Frame, Replay


class Sitting:
    def __init__(self, game: Game, game_id: str) -> None:
        self.reel = Replay(game, game_id, "you")
        self.own: set[int] = set()  # The positions that the player's own moves led to.
        self.graded = False
        self._began: float | None = None
        self._ended: float | None = None
        if (opening := self.reel.match.opening) is not None:
            self.play(Frame(opening, "The board's file opens this cell."), own=False)

    @property
    def over(self) -> bool:
        return self.reel.outcome is not None

    @property
    def seconds(self) -> int:
        return 0 if self._began is None else int((self._ended or time.monotonic()) - self._began)

    def play(self, frame: Frame, own: bool) -> None:
        if self.over:
            return
        self._began = self._began or time.monotonic()
        self.reel.frames.append(frame)
        self.reel.seek(len(self.reel.frames))
        if own:
            self.own.add(self.reel.position)
        if result := self.reel.match.result:
            self.reel.outcome, self._ended = result, time.monotonic()

    def grade(self) -> None:
        """Slow the first time, so it belongs in a thread."""
        game = self.reel.game
        match = game.replay(self.reel.id, [frame.move for frame in self.reel.frames])
        self.reel.set_grades(game.review(match, grade=True)[1])
        self.graded = True

    def own_grades(self) -> dict[int, Grade]:
        found = ((at, self.reel.frames[at - 1].grade) for at in sorted(self.own))
        return {at: grade for at, grade in found if grade}

    def verdict(self) -> str:
        grades = self.own_grades().values()
        if not grades:
            return ""
        counts = ", ".join(f"{n} {x}" for x, n in Counter(x.name for x in grades).most_common())
        mistakes = sum(grade.mistake for grade in grades)
        return f"Your clicks: {counts}. That is {counted(mistakes, 'mistake')}."

    def step(self, direction: int, mistakes_only: bool = False) -> None:
        """To the player's next or last graded move; in a game without grades, to any move."""
        grades, here = self.own_grades(), self.reel.position
        stops = [at for at, grade in grades.items() if grade.mistake or not mistakes_only]
        if not mistakes_only:
            stops = [*stops, len(self.reel.frames)] if grades else [here + direction]
        ahead = sorted(at for at in stops if (at - here) * direction > 0)[::direction]
        if goal := ahead or (stops if mistakes_only else []):
            self.reel.seek(goal[0])
