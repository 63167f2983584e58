"""The full-screen viewer behind `watch` and `replay`."""

import time
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from sweepbench.games.optional import Grade
from sweepbench.terminal.console import plain_text
from sweepbench.terminal.full_screen import FullScreenApp
from sweepbench.terminal.viewer.panels import draw_panels
from sweepbench.terminal.viewer.sources import GameSource
from sweepbench.views.replay import Replay

_TICK = 1 / 30
_HOLD_SECONDS = 1.5
_SPEEDS = (0.25, 100_000)
_KEYS = (
    ("space", "pause"),
    ("←→", "step"),
    ("+-", "speed"),
    ("g", "guess"),
    ("m", "mistake"),
    ("o", "odds"),
    ("l", "log"),
    ("n", "next"),
    ("q", "quit"),
)


def key_line(keys: Sequence[tuple[str, str]]) -> Text:
    return Text(" ").join(
        Text.assemble((key, "bold cyan"), (f" {what}", "dim")) for key, what in keys
    )


class ViewerApp(FullScreenApp):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { overflow: hidden hidden; }
    #top, #keys { height: 1; }
    #panels { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause"),
        Binding("right,full_stop,s", "step(1)"),
        Binding("left,comma", "step(-1)"),
        Binding("home", "step(-1000000000)"),
        Binding("end,e", "step(1000000000)"),
        Binding("plus,equals_sign,up", "speed(2)"),
        Binding("minus,down", "speed(0.5)"),
        Binding("g", "guess"),
        Binding("m", "mistake"),
        Binding("o", "odds"),
        Binding("l", "log"),
        Binding("n,enter", "next"),
        Binding("q,escape", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(
        self, source: GameSource, replays: list[Replay], speed: float, colour: bool, auto_next: bool
    ) -> None:
        """With `auto_next`, each game leads to the next by itself, and the last one exits."""
        super().__init__(ansi_color=True)
        self.source, self.replays = source, replays
        self.speed, self.colour, self.auto_next = speed, colour, auto_next
        self.paused = self.is_over or replays[0].move_number > 0
        self.odds = self.shows_log = False
        self._message = ""
        self._due = 0.0  # Moves that are due by the clock, but not yet shown.
        self._ticked = self._moved = time.monotonic()
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Static(id="panels")
        graded = self.replays[0].game.grader
        yield Static(key_line(tuple(x for x in _KEYS if graded or x[0] not in "gmo")), id="keys")

    def on_mount(self) -> None:
        self._ticked = time.monotonic()
        self._timer = self.set_interval(_TICK, self._tick)

    def on_unmount(self) -> None:
        self._timer.stop()

    @property
    def is_over(self) -> bool:
        return all(replay.at_end for replay in self.replays)

    @property
    def move_number(self) -> int:
        return max(replay.move_number for replay in self.replays)

    def _seek(self, move_number: int) -> None:
        # Solvers keep in step: none is shown ahead of one that is still thinking.
        ready = [len(replay.steps) for replay in self.replays if replay.outcome is None]
        for replay in self.replays:
            replay.seek(min([move_number, *ready]))
        self._message, self._moved = "", time.monotonic()

    def _tick(self) -> None:
        now = time.monotonic()
        if not self.paused and not self.is_over:
            steps, self._due = divmod(self._due + (now - self._ticked) * self.speed, 1)
            if steps:
                self._seek(self.move_number + int(steps))
        elif self.auto_next and not self.paused and now - self._moved > _HOLD_SECONDS:
            self.action_next()
        self._ticked = now
        self._draw()

    def _draw(self) -> None:
        progress = [
            (x.id, x.move_number, x.outcome, x.log, x.step and x.step.grade) for x in self.replays
        ]
        state = (progress, self.size, self.odds, self.shows_log, top := self._top())
        if state != self._drawn and self.query("#panels"):
            self._drawn = state
            self.query_one("#top", Static).update(top)
            self.query_one("#panels", Static).update(self._panels())

    def _top(self) -> Text:
        pace = "paused" if self.paused else f"{self.speed:g} moves a second"
        pace = "game over: n for the next" if self.is_over else pace
        hint = self._message or ("% risk before this move" if self.odds else "")
        game_id = self.replays[0].id
        name = game_id if len(game_id) <= 36 else f"{game_id[:35]}…"
        return Text.assemble((f"{name}  ", "dim"), (pace, "cyan"), (f"  {hint}", "yellow"))

    def _panels(self) -> RenderableType:
        width, height = self.size.width, self.size.height - 2
        if not self.shows_log:
            return draw_panels(self.replays, width, height, self.colour, self.odds, proofs=True)
        parts = []
        for replay in self.replays:
            lines = (replay.log + (replay.stack_trace or "")).splitlines() or [
                "(It has printed nothing.)"
            ]
            tail = plain_text(
                "\n".join(x[:width] for x in lines[-(height // len(self.replays) - 1) :])
            )
            parts += [plain_text(f"Output of {replay.label}", "bold"), tail]
        return Group(*parts)

    def action_pause(self) -> None:
        if self.is_over:
            self._seek(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def action_step(self, moves: int) -> None:
        self.paused = True
        self._seek(self.move_number + moves)

    def action_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, _SPEEDS[0]), _SPEEDS[1])

    def action_guess(self) -> None:
        self._jump(lambda grade: grade.guess, "guess")

    def action_mistake(self) -> None:
        self._jump(lambda grade: grade.mistake, "mistake")

    def _jump(self, wanted: Callable[[Grade], bool], name: str) -> None:
        """To the next such move, or round to the first."""
        for after in (self.move_number, 0):
            if found := [at for replay in self.replays if (at := replay.next_where(wanted, after))]:
                self.paused = True
                self._seek(min(found))
                return
        self._message = f"No {name} is known in this game."

    def action_odds(self) -> None:
        self.odds, self._message = not self.odds, ""

    def action_log(self) -> None:
        self.shows_log = not self.shows_log

    def action_next(self) -> None:
        if replays := self.source.next_game():
            self.replays, self.paused, self._message = replays, False, ""
        elif self.auto_next:
            self.exit()
        else:
            self._message = "That was the last game."
