"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from sweepbench.config import DEFAULT_GAME_COUNT, DEFAULTS, flag_of
from sweepbench.games import GAMES, RULE_OPTIONS
from sweepbench.storage.record import OUTCOMES

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
_VARIANTS = [game.variants for game in GAMES.values() if game.variants]
_CAUSES = [cause for game in GAMES.values() if game.grader for cause in game.grader.causes]


def setting(name: str, metavar: str | None, text: str) -> Callable[[F], F]:
    """The flag of a RunConfig field whose default is a number."""
    default = getattr(DEFAULTS, name)
    return click.option(
        flag_of(name), default=default, metavar=metavar, show_default=True, help=text
    )


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def complete_solver(context: click.Context, _: object, typed: str) -> list[CompletionItem]:
    """Built-ins where one fits what is typed, and otherwise files."""
    from sweepbench.solvers.builtins import builtins

    specs = [x.spec for x in builtins(context.params.get("game") or DEFAULTS.game)]
    found = [CompletionItem(spec) for spec in specs if typed and spec.startswith(typed)]
    return found or [CompletionItem(typed, type="file")]


def complete_board(_context: object, _parameter: object, typed: str) -> list[str]:
    return [name for variants in _VARIANTS for name in variants.presets if name.startswith(typed)]


solver = click.argument("solver", shell_complete=complete_solver)
solvers = click.argument("solvers", nargs=-1, required=True, shell_complete=complete_solver)
run_file = click.argument("path", metavar="[RUN]", type=PATH, required=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
game = click.option(
    "--game",
    default=DEFAULTS.game,
    metavar="NAME",
    help=" or ".join(f"{x} (the default)" if x == DEFAULTS.game else x for x in GAMES) + ".",
)
game_id = click.option(
    "--id", "game_id", metavar="ID", help="The game to play, as a run or export names it."
)
game_count = click.option(
    "-n", "--games", type=int, help=f"Games on each board.  [default: {DEFAULT_GAME_COUNT}]"
)
selection = together(
    game,
    click.option(
        "--board",
        "boards",
        multiple=True,
        metavar="BOARD",
        shell_complete=complete_board,
        help=" ".join(variants.board_help for variants in _VARIANTS),
    ),
    *(
        click.option(
            flag_of(rule.name),
            type=click.Choice(rule.choices, case_sensitive=False),
            help=f"{rule.help}  [default: {rule.choices[0]}]",
        )
        for rule in RULE_OPTIONS.values()
    ),
    setting("seed", None, "Which series of games to deal."),
)
timeouts = together(
    setting("move_timeout", "SECONDS", "The time allowed for each reply."),
    setting("start_timeout", "SECONDS", "The time allowed for starting up."),
)
grade = click.option(
    "--grade/--no-grade", default=None, help="Grade every click.  [default: grade]"
)
keep_going = click.option(
    "--keep-going", is_flag=True, help="Play on even if the first 10 games all end in faults."
)
trace = click.option("--trace", type=PATH, metavar="FILE", help="Record all protocol traffic.")
execution = together(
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
    selection,
    click.option(
        "--boards-from",
        type=PATH,
        metavar="PATH",
        help="Play the layouts in this file or folder, each once.",
    ),
    game_count,
    timeouts,
    click.option("--fresh", is_flag=True, help="Start a new process for each game."),
    keep_going,
    grade,
    click.option(
        "--notes/--no-notes",
        default=None,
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
    execution,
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

game_filter = together(
    click.option("--id", metavar="ID", help="The game with this id."),
    click.option("--index", type=int, help="The game with this index, from 0."),
    click.option("--solver", metavar="NAME", help="Only this solver's games."),
    click.option("--board", metavar="BOARD", help="Only games on this board."),
    click.option("--outcome", type=click.Choice(OUTCOMES, False), help="Only games that ended so."),
    click.option("--cause", type=click.Choice(_CAUSES, False), help="Only losses with this cause."),
)
