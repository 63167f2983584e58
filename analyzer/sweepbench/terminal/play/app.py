"""The screen of `play`."""

import dataclasses
import threading
from collections.abc import Callable, Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Static

from sweepbench.games.base import Game
from sweepbench.terminal.board import Scene
from sweepbench.terminal.console import shown
from sweepbench.terminal.play import controls
from sweepbench.terminal.play.hints import Answer, Sidekick
from sweepbench.terminal.play.session import Sitting
from sweepbench.terminal.play.solver_view import solver_view
from sweepbench.terminal.play.widgets import BoardView, Face
from sweepbench.terminal.viewer.app import key_line
from sweepbench.terminal.viewer.panels import move_line
from sweepbench.text import one_line, percent
from sweepbench.views.replay import Frame

_SOLVING_PACE = 0.06
_FACES = {None: ":-)", "won": "B-)", "lost": "X-("}
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_REVIEW_KEYS = (
    ("←→", "step through"),
    ("m", "mistake"),
    ("o", "odds"),
    ("n", "new"),
    ("q", "quit"),
)
Odds = list[list[float | None]] | None


class Done(Message):
    """Work in another thread has ended, and this is to be done about it."""

    def __init__(self, then: Callable[[], None]) -> None:
        super().__init__()
        self.then = then


class Play(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen { overflow: hidden hidden; }
    #top, #keys { height: 1; }
    #status { width: 30; }
    Face { width: 5; }
    #clock { width: 1fr; padding-left: 2; }
    BoardView { height: auto; }
    #words { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(name, f"arrow('{name}')") for name in _DIRECTIONS),
        Binding("space,enter", "reveal"),
        Binding("f", "flag"),
        Binding("h", "hint"),
        Binding("s", "solve"),
        Binding("escape", "halt"),
        Binding("v", "toggle_view"),
        Binding("o", "toggle_odds"),
        Binding("m", "mistake"),
        Binding("n", "new"),
        Binding("q", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, game: Game, ids: Iterator[str], sidekick: Sidekick, colour: bool) -> None:
        super().__init__(ansi_color=True)
        self.game, self.ids, self.sidekick, self.colour = game, ids, sidekick, colour
        self.hands = controls.hands_for(game)
        self.sitting = Sitting(game, next(ids))
        self.cursor = (0, 0)
        self.solving = self.thinking = self.shows_view = self.shows_odds = False
        self.message = ""
        self._odds: tuple[object, Odds] = (None, None)
        self._reckoning = False

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="status")
            yield Face()
            yield Static(id="clock")
        yield BoardView()
        yield Static(id="words")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.25, self._draw_top)
        self._draw()

    def on_unmount(self) -> None:
        self._ticker.stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_done(self, done: Done) -> None:
        done.then()
        self._draw()

    def _in_thread(self, work: Callable[[], None]) -> None:
        def run() -> None:
            work()
            self.post_message(Done(lambda: None))

        threading.Thread(target=run, daemon=True).start()

    # The player's moves

    def on_face_pressed(self) -> None:
        self.action_new()

    def on_board_view_pressed(self, press: BoardView.Pressed) -> None:
        self.cursor = press.spot
        (self.action_flag if press.secondary else self.action_reveal)()

    def action_arrow(self, direction: str) -> None:
        dx, dy = _DIRECTIONS[direction]
        if self.sitting.over:
            self.sitting.step(dx + dy)
        elif self.hands.points:
            width, height = self.sitting.reel.scene().size
            x, y = self.cursor
            self.cursor = (min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1))
        else:
            self._make(controls.slide(self.game, self.sitting.reel.match, direction))
        self._draw()

    def action_reveal(self) -> None:
        if self.hands.points:
            self._make(controls.reveal(self.game, self.sitting.reel.match, self.cursor))

    def action_flag(self) -> None:
        if self.hands.points:
            self._make(controls.toggle_flag(self.game, self.sitting.reel.match, self.cursor))

    def _make(self, moves: list[int]) -> None:
        if moves and not self.sitting.over:
            self.action_halt()
            for move in moves:
                self.sitting.play(Frame(move), own=True)
            self._after_move()
        self._draw()

    def _after_move(self) -> None:
        self.message = ""
        if self.sitting.over:
            self.solving = False
            self._in_thread(self.sitting.grade)

    def action_new(self) -> None:
        self.action_halt()
        self.sitting, self.message = Sitting(self.game, next(self.ids)), ""
        self._draw()

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def action_mistake(self) -> None:
        if self.sitting.over:
            self.sitting.step(1, mistakes_only=True)
            self._draw()

    # The solver's moves

    def action_hint(self) -> None:
        if self.thinking or self.sitting.over:
            return
        self.thinking, asked_in = True, self._state()

        def deliver(answer: Answer) -> None:
            self.post_message(Done(lambda: self._take(answer, asked_in)))

        self.sidekick.ask(self.sitting.reel.id, self.sitting.reel.match.moves, deliver)
        self._draw()

    def _take(self, answer: Answer, asked_in: object) -> None:
        if not self.thinking or asked_in != self._state():
            return
        self.thinking = False
        if isinstance(answer, str):
            self.message, self.solving = answer, False
            return
        self.sitting.play(answer, own=False)
        self.cursor = self.sitting.reel.match.spot(answer.move) or self.cursor
        self._after_move()
        self.set_timer(_SOLVING_PACE, self._solve_on)

    def _solve_on(self) -> None:
        if self.solving:
            self.action_hint()

    def action_solve(self) -> None:
        self.solving = not self.sitting.over
        self.action_hint()

    def action_halt(self) -> None:
        self.sidekick.cancel()
        self.solving = self.thinking = False
        self._draw()

    # What is shown

    def action_toggle_view(self) -> None:
        self.shows_view = not self.shows_view
        self._draw()

    def action_toggle_odds(self) -> None:
        self.shows_odds = self.hands.points and not self.shows_odds
        self._draw()

    def _state(self) -> object:
        return self.sitting.reel.id, self.sitting.reel.position, self.sitting.over

    def _scene(self) -> Scene:
        reel = self.sitting.reel
        if self.sitting.over:
            return reel.scene(self.shows_odds and self.sitting.graded)
        scene = reel.scene()
        if self.hands.points:
            scene = dataclasses.replace(scene, spot=self.cursor)
        return dataclasses.replace(scene, odds=self._odds_now()) if self.shows_odds else scene

    def _odds_now(self) -> Odds:
        """None until they have been worked out, in a thread."""
        state, reel = self._state(), self.sitting.reel
        if self._odds[0] != state and not self._reckoning:
            self._reckoning, moves = True, list(reel.match.moves)

            def reckon() -> None:
                self._odds = (state, self.game.replay(reel.id, moves).odds())
                self._reckoning = False

            self._in_thread(reckon)
        return self._odds[1] if self._odds[0] == state else None

    def _draw_top(self) -> None:
        if not self.query("#clock"):  # The screen is being taken down.
            return
        reel = self.sitting.reel
        self.query_one("#status", Static).update(Text(reel.match.status(), "bold"))
        self.query_one(Face).update(
            Text(f" {_FACES.get(reel.outcome, ':-|')} ", "bold #000000 on #ffd75f")
        )
        minutes, seconds = divmod(self.sitting.seconds, 60)
        clock = Text.assemble((f"{minutes}:{seconds:02}", "bold"), (f"  {reel.id[:40]}", "dim"))
        self.query_one("#clock", Static).update(clock)

    def _draw(self) -> None:
        if not self.query("#keys"):
            return
        self._draw_top()
        scene = self._scene()
        room = (self.size.width, max(self.size.height - 8, 1))
        self.query_one(BoardView).show(scene, self.colour, room)
        self.query_one("#words", Static).update(Text("\n").join(self._words(scene)))
        keys = _REVIEW_KEYS if self.sitting.over else self.hands.keys
        self.query_one("#keys", Static).update(
            key_line((("esc", "stop"),) if self.solving else keys)
        )

    def _words(self, scene: Scene) -> Iterator[Text]:
        sitting, reel, label = self.sitting, self.sitting.reel, one_line(self.sidekick.label, 30)
        if reel.outcome:
            style = "bold green" if reel.outcome == "won" else "bold red"
            verdict = sitting.verdict() if sitting.graded else "Grading…"
            yield Text.assemble((f"{reel.outcome.capitalize()}. ", style), verdict)
        if self.message:
            yield shown(self.message, "yellow")
        elif self.thinking and not (self.solving and reel.frame):
            yield shown(f"{label} is thinking…", "dim")
        elif reel.frame and (reel.position not in sitting.own or sitting.over):
            who = "You" if reel.position in sitting.own else label
            yield Text.assemble(shown(f"{who}: ", "bold"), move_line(reel))
        if self.shows_view:
            yield solver_view(reel, self.cursor)
        if usual := scene.usual_risk():
            yield Text(f"Each other hidden cell: {percent(usual)}", "dim")
        elif self.shows_odds and self._reckoning:
            yield Text("Working out the odds…", "dim")
        if reel.frame and reel.frame.note and not self.message:
            yield shown(reel.frame.note[:2000], "italic")
