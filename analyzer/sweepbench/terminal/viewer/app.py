"""The full-screen viewer behind `watch` and `replay`."""

import time
from collections.abc import Callable
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from sweepbench.games.base import Grade
from sweepbench.terminal.console import shown
from sweepbench.terminal.viewer.panels import draw_stage
from sweepbench.terminal.viewer.sources import Programme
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


def key_line(keys: tuple[tuple[str, str], ...]) -> Text:
    return Text(" ").join(
        Text.assemble((key, "bold cyan"), (f" {what}", "dim")) for key, what in keys
    )


class Theatre(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { overflow: hidden hidden; }
    #top, #keys { height: 1; }
    #stage { height: 1fr; }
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
        self, programme: Programme, reels: list[Replay], speed: float, colour: bool, runs_on: bool
    ) -> None:
        """If it `runs_on`, each game gives way to the next by itself, and the last to the shell."""
        super().__init__(ansi_color=True)
        self.programme, self.reels = programme, reels
        self.speed, self.colour, self.runs_on = speed, colour, runs_on
        self.paused = all(reel.at_end for reel in reels)
        self.odds = self.shows_log = self.interrupted = False
        self._message = ""
        self._due = 0.0  # Moves that the clock has earned and the board has yet to show.
        self._ticked = self._moved = time.monotonic()
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Static(id="stage")
        graded = self.reels[0].game.graded
        yield Static(key_line(tuple(x for x in _KEYS if graded or x[0] not in "gmo")), id="keys")

    def on_mount(self) -> None:
        self._ticked = time.monotonic()
        self._timer = self.set_interval(_TICK, self._tick)

    def on_unmount(self) -> None:
        self._timer.stop()

    @property
    def position(self) -> int:
        return max(reel.position for reel in self.reels)

    def _seek(self, position: int) -> None:
        # Solvers keep in step: none is shown ahead of one that is still thinking.
        ready = [len(reel.frames) for reel in self.reels if reel.outcome is None]
        for reel in self.reels:
            reel.seek(min([position, *ready]))
        self._message, self._moved = "", time.monotonic()

    def _tick(self) -> None:
        now = time.monotonic()
        over = all(reel.at_end for reel in self.reels)
        if not self.paused and not over:
            steps, self._due = divmod(self._due + (now - self._ticked) * self.speed, 1)
            if steps:
                self._seek(self.position + int(steps))
        elif self.runs_on and not self.paused and now - self._moved > _HOLD_SECONDS:
            self.action_next()
        self._ticked = now
        self._draw()

    def _draw(self) -> None:
        films = [
            (x.id, x.position, x.outcome, x.log, x.frame and x.frame.grade) for x in self.reels
        ]
        state = (films, self.size, self.odds, self.shows_log, top := self._top())
        if state != self._drawn and self.query("#stage"):
            self._drawn = state
            self.query_one("#top", Static).update(top)
            self.query_one("#stage", Static).update(self._stage())

    def _top(self) -> Text:
        over = all(reel.at_end for reel in self.reels)
        pace = (
            "game over: n for the next"
            if over
            else "paused"
            if self.paused
            else f"{self.speed:g} moves a second"
        )
        hint = self._message or ("% risk before this move" if self.odds else "")
        game_id = self.reels[0].id
        name = game_id if len(game_id) <= 36 else f"{game_id[:35]}…"
        return Text.assemble((f"{name}  ", "dim"), (pace, "cyan"), (f"  {hint}", "yellow"))

    def _stage(self) -> RenderableType:
        width, height = self.size.width, self.size.height - 2
        if not self.shows_log:
            return draw_stage(self.reels, width, height, self.colour, self.odds)
        parts = []
        for reel in self.reels:
            lines = (reel.log + (reel.trace or "")).splitlines() or ["(It has printed nothing.)"]
            tail = shown("\n".join(x[:width] for x in lines[-(height // len(self.reels) - 1) :]))
            parts += [shown(f"Output of {reel.label}", "bold"), tail]
        return Group(*parts)

    def action_pause(self) -> None:
        if all(reel.at_end for reel in self.reels):
            self._seek(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def action_step(self, moves: int) -> None:
        self.paused = True
        self._seek(self.position + moves)

    def action_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, _SPEEDS[0]), _SPEEDS[1])

    def action_guess(self) -> None:
        self._jump(lambda grade: grade.guess, "guess")

    def action_mistake(self) -> None:
        self._jump(lambda grade: grade.mistake, "mistake")

    def _jump(self, wanted: Callable[[Grade], bool], name: str) -> None:
        """To the next such move, or round to the first."""
        for after in (self.position, 0):
            if found := [at for reel in self.reels if (at := reel.next_where(wanted, after))]:
                self.paused = True
                self._seek(min(found))
                return
        self._message = f"No {name} is known in this game."

    def action_odds(self) -> None:
        self.odds, self._message = not self.odds, ""

    def action_log(self) -> None:
        self.shows_log = not self.shows_log

    def action_next(self) -> None:
        if reels := self.programme.next_game():
            self.reels, self.paused, self._message = reels, False, ""
        elif self.runs_on:
            self.exit()
        else:
            self._message = "That was the last game."

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()
