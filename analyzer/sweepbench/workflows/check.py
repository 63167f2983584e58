"""`check`: small named checks of a solver, each of which says how to fix its failure."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sweepbench.errors import SolverError
from sweepbench.games.base import Match
from sweepbench.runner.recorder import detail_of
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.client import EXIT_PATIENCE, SolverClient

_FIXES = {
    "crashed": "Put right what the message names.",
    "timeout": "Answer every turn with one line and flush it, or allow more with --move-timeout.",
    "illegal": "Send moves that the game allows, in the form that protocol/README.md gives.",
    "stalled": "Choose moves that change the board; give up when there is none.",
    "gave_up": "Make a move on every turn, even if it has to be a guess.",
}


class CheckFailed(Exception):
    def __init__(self, problem: str, fix: str, game_id: str | None = None) -> None:
        super().__init__(problem)
        self.problem, self.fix, self.game_id = problem, fix, game_id


class CheckResult(NamedTuple):
    name: str
    passed: bool | None  # None if it could not be tried; `problem` then says why.
    problem: str | None = None
    fix: str | None = None
    id: str | None = None  # A game that shows it.


def run_checks(player: SolverClient, no_takeover: str | None) -> Iterator[CheckResult]:
    try:
        player.launch()
    except SolverError as error:
        fix = 'Make it start, and answer "hello" with {"type":"ready"} on one flushed line.'
        yield CheckResult("handshake", False, str(error), fix)
        return
    yield CheckResult("handshake", True)
    checks: dict[str, Callable[[SolverClient], None]] = {
        exercise.name: _exercise(index) for index, exercise in enumerate(player.game.exercises())
    }
    checks |= {"same moves for the same seed": _repeatable, "clean exit": _exits_cleanly}
    under_way = [exercise.name for exercise in player.game.exercises() if exercise.under_way]
    for name, check in checks.items():
        if no_takeover and name in under_way:
            yield CheckResult(name, None, no_takeover)
            continue
        try:
            check(player)
            yield CheckResult(name, True)
        except CheckFailed as flunk:
            yield CheckResult(name, False, flunk.problem, flunk.fix, flunk.game_id)
        except SolverError as error:
            yield CheckResult(name, False, str(error), "Make it start every time.")


def _exercise(index: int) -> Callable[[SolverClient], None]:
    def check(player: SolverClient) -> None:
        exercise = player.game.exercises()[index]
        for match in exercise.matches:
            _play_well(player, match, exercise.fix)

    return check


def _play_well(player: SolverClient, match: Match, hint: str) -> None:
    given = len(match.moves)
    trial = Trial(player, match)
    outcome = trial.play_out()
    shown = None if given else match.id
    # Giving up is allowed, but a solver that never moves has shown nothing.
    if outcome in _FIXES and (outcome != "gave_up" or len(match.moves) == given):
        problem = f"{outcome.replace('_', ' ')} on turn {player.turns}"
        if detail := detail_of(trial):
            problem += f": {detail}"
        if trial.fault and trial.fault.trace:
            problem += f"\n{trial.fault.trace.rstrip()}"
        elif output := player.log.text().splitlines()[-8:]:
            problem += "\nIts last output:\n" + "\n".join(line[:300] for line in output)
        raise CheckFailed(problem, f"{hint} {_FIXES[outcome]}".strip(), shown)
    if fault := player.fault_after_game:
        problem = f"after the game: {fault.trace or fault.detail}"
        raise CheckFailed(problem, "Make OnEnd return without an error.", shown)


def _repeatable(player: SolverClient) -> None:
    """The same games in a new process and in the opposite order must go the same way."""
    ids = [match.id for match in player.game.exercises()[0].matches]
    played: dict[str, list[int]] = {}
    for order in (ids, ids[::-1]):
        player.stop()
        for game_id in order:
            match = player.game.deal(game_id)
            Trial(player, match).play_out()
            if played.setdefault(game_id, match.moves) != match.moves:
                raise CheckFailed(
                    "it played one game in two ways",
                    "Draw random numbers only from the game's seed (OnStart receives it), do not "
                    "go by the clock, and keep nothing from one game to the next.",
                    game_id,
                )


def _exits_cleanly(player: SolverClient) -> None:
    Trial(player, player.game.exercises()[0].matches[0]).play_out()
    player.launch()
    status = player.stop(EXIT_PATIENCE)
    if status != 0:
        problem = f"it ended with status {status}"
        if status is None:
            problem = f"it was still running {EXIT_PATIENCE:g} s after its input closed"
        raise CheckFailed(problem, "Exit with code 0 when stdin closes, and make OnExit return.")
