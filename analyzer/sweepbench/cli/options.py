"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def complete_solver(context: click.Context, _: object, typed: str) -> list[CompletionItem]:
    """Built-ins where one fits what is typed, and otherwise files."""
    from sweepbench.games import DEFAULT_GAME
    from sweepbench.solvers.builtins import builtins

    specs = [x.spec for x in builtins(context.params.get("game") or DEFAULT_GAME)]
    found = [CompletionItem(spec) for spec in specs if typed and spec.startswith(typed)]
    return found or [CompletionItem(typed, type="file")]


def complete_board(_context: object, _parameter: object, typed: str) -> list[str]:
    from sweepbench.games.minesweeper.board import PRESETS

    return [name for name in PRESETS if name.startswith(typed)]


solver = click.argument("solver", shell_complete=complete_solver)
solvers = click.argument("solvers", nargs=-1, required=True, shell_complete=complete_solver)
run_file = click.argument("path", metavar="[RUN]", type=PATH, required=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
game = click.option(
    "--game",
    default="minesweeper",
    metavar="NAME",
    help="minesweeper (the default) or 2048.",
)
dealing = together(
    game,
    click.option(
        "--board",
        "boards",
        multiple=True,
        metavar="BOARD",
        shell_complete=complete_board,
        help="beginner, intermediate (the default), expert, or WxH/M.",
    ),
    click.option(
        "--first-click",
        type=click.Choice(["safe", "opening", "unprotected"], case_sensitive=False),
        help="What the first click is spared.  [default: safe]",
    ),
    click.option("--seed", default=0, show_default=True, help="Which series of games to deal."),
)
timeouts = together(
    click.option(
        "--move-timeout",
        default=10.0,
        metavar="SECONDS",
        show_default=True,
        help="The time allowed for each reply.",
    ),
    click.option(
        "--start-timeout",
        default=60.0,
        metavar="SECONDS",
        show_default=True,
        help="The time allowed for starting up.",
    ),
)
keep_going = click.option(
    "--keep-going", is_flag=True, help="Play on even if the first 10 games all end in faults."
)
trace = click.option("--trace", type=PATH, metavar="FILE", help="Record all protocol traffic.")
venue = together(
    click.option("-j", "--jobs", type=int, help="Games to play at once.  [default: the cores]"),
    click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    trace,
    click.option(
        "--time-budget",
        type=float,
        metavar="SECONDS",
        help="Drop a solver once it has thought for this long in all.",
    ),
    click.option("--live", is_flag=True, help="Show games while the batch goes on."),
    as_json,
)
batch = together(
    dealing,
    click.option(
        "--boards-from",
        type=PATH,
        metavar="PATH",
        help="Play the layouts in this file or folder, each once.",
    ),
    click.option("-n", "--games", type=int, help="Games on each board.  [default: 1000]"),
    timeouts,
    click.option("--fresh", is_flag=True, help="Start a new process for each game."),
    keep_going,
    click.option("--grade/--no-grade", default=True, help="Grade every click.  [default: grade]"),
    click.option(
        "--notes/--no-notes",
        default=True,
        help="Keep the solver's notes, for replays.  [default: notes]",
    ),
    click.option(
        "--until-decided",
        is_flag=True,
        help="Stop once one of two solvers is shown better; -n is then the most.",
    ),
    click.option(
        "--fail-under", type=float, metavar="PERCENT", help="Exit 1 if a win rate is below this."
    ),
    click.option(
        "--out",
        type=PATH,
        metavar="RUN",
        help="The run file.  [default: a new one in sweepbench-runs/]",
    ),
    venue,
)


def _moves_a_second(_context: object, _parameter: object, speed: float) -> float:
    if not speed >= 0:
        raise click.BadParameter("use a number of moves a second, or 0 for no delay.")
    return min(speed or 1e9, 100_000)


speed = click.option(
    "--speed",
    callback=_moves_a_second,
    default=8.0,
    metavar="MOVES",
    show_default=True,
    help="Moves a second; 0 for no delay.",
)

_OUTCOMES = ["won", "lost", "gave_up", "stalled", "illegal", "timeout", "crashed"]
_CAUSES = ["first", "forced", "risky", "needless", "blunder", "ungraded"]
picking = together(
    click.option("--id", metavar="ID", help="The game with this id."),
    click.option("--index", type=int, help="The game with this index, from 0."),
    click.option("--solver", metavar="NAME", help="Only this solver's games."),
    click.option("--board", metavar="BOARD", help="Only games on this board."),
    click.option(
        "--outcome", type=click.Choice(_OUTCOMES, False), help="Only games that ended so."
    ),
    click.option("--cause", type=click.Choice(_CAUSES, False), help="Only losses with this cause."),
)
