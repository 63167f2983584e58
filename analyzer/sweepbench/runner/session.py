"""Gets solvers ready to play in this process, for the commands that play one game at a time."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.games import game_named, game_of
from sweepbench.games.base import Game
from sweepbench.runner.planning import MAX_GAMES, Request, check_timeouts
from sweepbench.solvers.build.program import build
from sweepbench.solvers.labels import labels
from sweepbench.solvers.protocol.client import Manners, SolverClient
from sweepbench.solvers.protocol.trace import begin_trace
from sweepbench.solvers.spec import SolverSpec, parse_spec
from sweepbench.solvers.warmup import Say, warm_solver


def game_for(request: Request, game_id: str | None) -> Game:
    return game_named(request.game) if game_id is None else game_of(game_id.strip())


def games_in_turn(
    request: Request, specs: list[SolverSpec], first_id: str | None, say: Say
) -> Iterator[str]:
    """The ids to play: those that follow from an id, or else those that a run would play."""
    game = game_for(request, first_id)
    if first_id is None:
        choices = request.choices_for(specs)
        decks = game.decks(choices)
        if remark := request.remark(game.settings(choices)):
            say(remark)
        return (deck.id(number) for number in range(request.games or MAX_GAMES) for deck in decks)
    if request.boards or request.first_click or request.seed:
        raise InputError("An id names its own board, first-click rule and seed. Give it alone.")
    first_id = first_id.strip()
    rule = game.deal(first_id).start_fields().get("first_click")
    dataclasses.replace(request, first_click=rule).choices_for(specs)
    most = request.choices().games
    stem, _, number = first_id.rpartition("-")
    if not number.isdecimal():
        return iter([first_id])
    return (f"{stem}-{int(number) + later}" for later in range(most))


def specs_of(texts: Sequence[str], game: Game) -> list[SolverSpec]:
    return [parse_spec(text, game.name, Path.cwd()) for text in texts]


def why_no_takeover(spec: SolverSpec) -> str | None:
    """Why a solver cannot be given a game that is under way, if it cannot."""
    if spec.convention is None or spec.convention.can_take_over:
        return None
    return (
        f"A {spec.convention.title} solver hears only of the cells that it uncovers itself, so it "
        "cannot be given a game that is under way."
    )


def refuse_if_no_takeover(spec: SolverSpec) -> None:
    if reason := why_no_takeover(spec):
        raise InputError(f"{reason} See it play a whole game with `sweepbench watch`.")


@contextlib.contextmanager
def players(
    specs: list[SolverSpec], game: Game, manners: Manners, say: Say
) -> Iterator[list[SolverClient]]:
    """Built, but not yet started. Raises InputError or SolverError."""
    check_timeouts(manners.move_timeout, manners.start_timeout)
    if manners.trace:
        begin_trace(Path(manners.trace))
    with contextlib.ExitStack() as stack:
        ready = []
        for spec, label in zip(specs, labels(specs), strict=True):
            program = build(spec, label)
            warm_solver(spec, program, game, say)
            ready.append(stack.enter_context(SolverClient(program, game, manners)))
        yield ready
