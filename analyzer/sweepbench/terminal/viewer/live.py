"""`--live`: plays back the newest games of a batch, at a pace that the eye can follow.

It draws from finished records, so showing them neither slows the batch nor changes a game.
"""

import time
from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment

from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.terminal.console import err
from sweepbench.terminal.viewer.panels import draw_stage, has_colour
from sweepbench.views.replay import Replay

_GAME_SECONDS = 3.0
_LEAST_SPEED = 12.0  # Moves a second.
_HOLD_SECONDS = 0.8
_KEPT = 600  # Games that may wait for the other solvers to finish them too.


class Showcase:
    def __init__(self, run: RunFile) -> None:
        self._run = run
        self._partial: dict[tuple[int, int], dict[int, GameRecord]] = {}
        self._newest: list[GameRecord] = []
        self._reels: list[Replay] = []
        self._began = self._over = 0.0

    def offer(self, records: Iterable[GameRecord]) -> None:
        cast = self._run.plan.playing[: max(err().width // 32, 1)]
        for record in records:
            if record.solver in cast:
                game = self._partial.setdefault((record.deck, record.number), {})
                game[record.solver] = record
                if all(solver in game for solver in cast):
                    self._newest = [game[solver] for solver in cast]
                    del self._partial[record.deck, record.number]
                elif len(self._partial) > _KEPT:
                    del self._partial[next(iter(self._partial))]

    def _advance(self) -> bool:
        """Move on to the newest game once this one has been seen, and tell whether it did."""
        now = time.monotonic()
        if now < self._over or not self._newest:
            return False
        self._reels = [Replay.of_record(self._run, record) for record in self._newest]
        self._newest, self._began = [], now
        longest = max(len(reel.frames) for reel in self._reels)
        self._speed = max(longest / _GAME_SECONDS, _LEAST_SPEED)
        self._over = now + longest / self._speed + _HOLD_SECONDS
        return True

    def picture(self, console: Console, height: int) -> RenderableType:
        self._advance()
        if not self._reels:
            return "Waiting for the first game…"
        for reel in self._reels:
            reel.seek(1 + int((time.monotonic() - self._began) * self._speed))
        scene = self._reels[0].scene()
        height = min(height, scene.size[1] * scene.tile_size(has_colour(console))[1] + 5)
        return _Fixed(draw_stage(self._reels, console.width, height, has_colour(console)), height)

    def still(self) -> RenderableType | None:
        """Without a terminal: now and then, how a game ended."""
        if not self._advance():
            return None
        for reel in self._reels:
            reel.seek(len(reel.frames))
        return draw_stage(self._reels, err().width, None, has_colour(err()))


class _Fixed:
    """Keeps to one height, so that the bar below does not jump as notes come and go."""

    def __init__(self, inner: RenderableType, height: int) -> None:
        self._inner, self._height = inner, max(height, 1)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in console.render_lines(self._inner, options.update(height=self._height)):
            yield from line
            yield Segment.line()
