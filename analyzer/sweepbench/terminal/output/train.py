"""Shows training: a bar and the learning curve as it goes, and how it ended."""

import msgspec
from rich.console import Group
from rich.text import Text

from sweepbench.games import rule_fields
from sweepbench.games.base import JsonDict
from sweepbench.reports.sentences import fault_text
from sweepbench.stats.proportions import wilson
from sweepbench.terminal.console import out, plain_text, print_json, say, warn
from sweepbench.terminal.output.report import warn_of_fault
from sweepbench.terminal.progress import LiveArea, progress_bar
from sweepbench.text import command_line, counted, interval, one_line, percent
from sweepbench.workflows.train import MAX_CURVE_POINTS, CurvePoint, Training

_ROWS = 10
_BLOCKS = " ▁▂▃▄▅▆▇█"


def draw_curve(curve: list[CurvePoint]) -> Text:
    """The win rate of each stretch of games as a column, on a scale from 0 to 100%."""
    width = 3 * MAX_CURVE_POINTS // len(curve)
    text = Text(no_wrap=True, overflow="crop")
    for row in reversed(range(_ROWS)):
        text.append(f"{(row + 1) / _ROWS:4.0%} ┤" if row % 2 else "     │", "dim")
        eighths = (round(8 * (point.win_rate * _ROWS - row)) for point in curve)
        text.append("".join(_BLOCKS[min(max(x, 0), 8)] * width for x in eighths).rstrip(), "cyan")
        text.append("\n")
    last = f"{curve[-1].last:,}".rjust(width * len(curve) - len("game 1"))
    return text.append(f"  0% └{'─' * width * len(curve)}\n      game 1{last}", "dim")


def _stretch(point: CurvePoint) -> str:
    bounds = interval(wilson(point.wins, point.games))
    return f"{percent(point.win_rate)} ({bounds}) of games {point.first:,} to {point.last:,}"


class TrainingProgress(LiveArea):
    """On stderr. Without a terminal, a line now and then."""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self._bar = progress_bar()
        self._task = self._bar.add_task("Training", total=training.total)

    def update(self) -> None:
        training, played = self._training, len(self._training.won)
        if not played or not self._is_due(0.2):
            return
        curve = training.curve()
        faults = f" {counted(count, 'fault')} so far." if (count := training.fault_count) else ""
        lately = f"It won {_stretch(curve[-1])}.{faults}"
        if self._live.is_started:
            self._bar.update(self._task, completed=played)
            self._live.update(Group(draw_curve(curve), self._bar, plain_text(lately)), refresh=True)
        else:
            say(f"{played:,} of {training.total:,} games. {lately}")


def show_training(training: Training, as_json: bool) -> None:
    if as_json:
        print_json(_document(training))
    elif curve := training.curve():
        boards = ", ".join(training.plan.boards)
        games, seed = counted(len(training.won), "training game"), training.plan.seed
        out().print(
            plain_text(
                f"{one_line(training.solver.label)}: {games} on {boards}, seed {seed}", "bold"
            )
        )
        out().print(draw_curve(curve))
        ends = dict.fromkeys((curve[0], curve[-1]))
        out().print(plain_text("It won " + ",\nand ".join(map(_stretch, ends)) + "."))
    for group in training.faults.values():
        warn_of_fault(fault_text(group))
    if training.launches > 1:
        warn(
            f"Its process was replaced {counted(training.launches - 1, 'time')}, "
            "and forgot what it had not saved."
        )
    _tell_of_model(training)


def _document(training: Training) -> JsonDict:
    plan, solver, games, wins = (
        training.plan,
        training.solver,
        len(training.won),
        training.outcomes["won"],
    )
    return {
        "game": plan.game,
        "seed": plan.seed,
        **{name: x for name, x in rule_fields(plan.rules).items() if name in plan.rules},
        "solver": solver.label,
        "boards": plan.boards,
        "model": str(training.model),
        "saved": training.saved,
        "complete": games == training.total,
        "games": games,
        "wins": wins,
        "win_rate": wins / games if games else None,
        "outcomes": dict(training.outcomes),
        "restarts": training.launches - 1,
        "curve": [x._asdict() | {"win_rate": x.win_rate} for x in training.curve()],
        "faults": msgspec.to_builtins([*training.faults.values()]),
        "failed": [{"solver": solver.label, "reason": solver.failure}] if solver.failure else [],
    }


def _tell_of_model(training: Training) -> None:
    model = training.model
    if training.saved:
        flags = training.config.flags("game", "boards", "rules")
        say(f"Saved as {model}. Play it: {command_line('run', training.solver.spec, *flags)}")
    elif training.solver.failure or training.stopping:
        warn(f"{model} is as it was." if model.exists() else "No model was saved.")
    else:
        warn(
            f"{one_line(training.solver.label)} saved nothing in {model}. A solver that learns "
            "writes the file that its option `model` names when its input closes, in OnExit."
        )
    if training.extra_files:
        names = one_line(", ".join(path.name for path in training.extra_files))
        warn(
            f"A model is one file. It also wrote {names}, left in {training.extra_files[0].parent}"
        )
