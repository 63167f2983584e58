"""Gets solvers ready to play in this process, for the commands that play one game at a time."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.games import game_named, game_of
from sweepbench.games.contract import Game
from sweepbench.solvers.labels import labels
from sweepbench.solvers.player import Manners, Player
from sweepbench.solvers.program import build
from sweepbench.solvers.spec import SolverSpec, parse_spec
from sweepbench.solvers.trace import begin_trace
from sweepbench.solvers.warmup import Say, warm_solver
from sweepbench.trials.request import MAX_GAMES, Request, check_timeouts


def games_in_turn(request: Request, first_id: str | None) -> tuple[Game, Iterator[str]]:
    """The ids to play: those that follow from an id, or else those that a run would play."""
    if first_id is None:
        game = game_named(request.game)
        decks = game.decks(request.choices())
        most = request.games or MAX_GAMES
        return game, (deck.id(number) for number in range(most) for deck in decks)
    if request.boards or request.first_click or request.seed:
        raise InputError("An id names its own board, first-click rule and seed. Give it alone.")
    game, first_id = game_of(first_id), first_id.strip()
    game.deal(first_id)
    most = request.choices().games
    stem, _, number = first_id.rpartition("-")
    if not number.isdecimal():
        return game, iter([first_id])
    return game, (f"{stem}-{int(number) + later}" for later in range(most))


def specs_of(texts: Sequence[str], game: Game) -> list[SolverSpec]:
    return [parse_spec(text, game.name, Path.cwd()) for text in texts]


@contextlib.contextmanager
def players(
    specs: list[SolverSpec], game: Game, manners: Manners, say: Say
) -> Iterator[list[Player]]:
    """Built, but not yet started. Raises InputError or SolverError."""
    check_timeouts(manners.move_timeout, manners.start_timeout)
    if manners.trace:
        begin_trace(Path(manners.trace))
    with contextlib.ExitStack() as stack:
        ready = []
        for spec, label in zip(specs, labels(specs), strict=True):
            program = build(spec, label)
            warm_solver(spec, program, game, say)
            ready.append(stack.enter_context(Player(program, game, manners)))
        yield ready
