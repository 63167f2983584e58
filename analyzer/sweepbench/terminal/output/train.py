"""Shows a training session: a bar and the learning curve as it goes, and how it ended."""

import shlex
import time

from rich.console import Group
from rich.text import Text

from sweepbench.reports import sentences
from sweepbench.stats.proportions import wilson
from sweepbench.terminal.console import out, print_json, say, shown, warn
from sweepbench.terminal.progress import LiveArea, progress_bar
from sweepbench.text import counted, one_line, percent
from sweepbench.workflows.train import CURVE_POINTS, Point, Training

_REDRAW = 0.2
_PIPED_EVERY = 10.0
_ROWS = 10
_BLOCKS = " ▁▂▃▄▅▆▇█"
_TRACE_LINES = 12


def draw_curve(curve: list[Point]) -> Text:
    """The win rate of each stretch of games as a column, on a scale from 0 to 100%."""
    width = 3 * CURVE_POINTS // len(curve)
    text = Text(no_wrap=True, overflow="crop")
    for row in reversed(range(_ROWS)):
        text.append(f"{(row + 1) / _ROWS:4.0%} ┤" if row % 2 else "     │", "dim")
        eighths = (round(8 * (point.win_rate * _ROWS - row)) for point in curve)
        text.append("".join(_BLOCKS[min(max(x, 0), 8)] * width for x in eighths).rstrip(), "cyan")
        text.append("\n")
    last = f"{curve[-1].last:,}".rjust(width * len(curve) - len("game 1"))
    return text.append(f"  0% └{'─' * width * len(curve)}\n      game 1{last}", "dim")


def _stretch(point: Point) -> str:
    bounds = sentences.interval(wilson(point.wins, point.games))
    return f"{percent(point.win_rate)} ({bounds}) of games {point.first:,} to {point.last:,}"


class TrainingProgress(LiveArea):
    """On stderr. Without a terminal, a line now and then."""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self._bar = progress_bar()
        self._task = self._bar.add_task("Training", total=training.total)

    def update(self) -> None:
        training, live = self._training, self._live.is_started
        played = len(training.won)
        if not played or time.monotonic() - self._drawn < (_REDRAW if live else _PIPED_EVERY):
            return
        self._drawn = time.monotonic()
        curve = training.curve()
        faults = f" {counted(training.faults, 'fault')} so far." if training.faults else ""
        lately = f"It won {_stretch(curve[-1])}.{faults}"
        if live:
            self._bar.update(self._task, completed=played)
            self._live.update(Group(draw_curve(curve), self._bar, shown(lately)), refresh=True)
        else:
            say(f"{played:,} of {training.total:,} games. {lately}")


def show_training(training: Training, as_json: bool) -> None:
    if as_json:
        print_json(training.as_json())
    elif curve := training.curve():
        boards = ", ".join(deck.board for deck in training.decks)
        games, seed = counted(len(training.won), "training game"), training.request.seed
        out().print(shown(f"{one_line(training.label)}: {games} on {boards}, seed {seed}", "bold"))
        out().print(draw_curve(curve))
        ends = dict.fromkeys((curve[0], curve[-1]))
        out().print(shown("It won " + ",\nand ".join(map(_stretch, ends)) + "."))
    _warn_of_troubles(training)
    _tell_of_model(training)


def _warn_of_troubles(training: Training) -> None:
    for trouble in training.troubles.values():
        warn(sentences.trouble_sentence(trouble))
        say(f"  {sentences.trouble_place(trouble)}")
        lines = (trouble.trace or "").splitlines()
        if len(lines) > _TRACE_LINES:
            lines[_TRACE_LINES // 2 : -_TRACE_LINES // 2] = ["…"]
        for line in lines + trouble.last_output.splitlines():
            say(f"    {line[:300]}")
        say(f"  {sentences.trouble_fix(trouble)} {trouble.command}")
    if training.launches > 1:
        warn(
            f"Its process was replaced {counted(training.launches - 1, 'time')}, "
            "and forgot what it had not saved."
        )


def _tell_of_model(training: Training) -> None:
    model = training.model
    if training.saved:
        words = ["sweepbench", "run", training.trained_spec]
        if training.request.game != "minesweeper":
            words += ["--game", training.request.game]
        for board in training.request.boards:
            words += ["--board", board]
        if training.request.first_click:
            words += ["--first-click", training.request.first_click]
        say(f"Saved as {model}. Play it: {shlex.join(words)}")
    elif training.failure or training.stopping:
        warn(f"{model} is as it was." if model.exists() else "No model was saved.")
    else:
        warn(
            f"{one_line(training.label)} saved nothing in {model}. A solver that learns writes "
            "the file that its option `model` names when its input closes, in OnExit."
        )
    if training.strays:
        names = one_line(", ".join(path.name for path in training.strays))
        warn(f"A model is one file. It also wrote {names}, left in {training.strays[0].parent}")
