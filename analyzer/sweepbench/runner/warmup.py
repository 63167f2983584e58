"""Compiles a game's kernels: here and now, or in another process while games are played."""

import contextlib
import sys
from collections.abc import Iterator

from sweepbench.errors import InputError
from sweepbench.games import game_named
from sweepbench.games.base import Game
from sweepbench.solvers.warmup import Marker
from sweepbench.system import OS
from sweepbench.text import Say


def warm_grading(game: Game) -> None:
    if game.grader:
        game.grader.warm_up()


def warm_odds(game: Game) -> None:
    if game.grader:
        game.grader.warm_up_odds()


def warm_rules(game: Game, game_id: str) -> None:
    """Workers would compile them too, but in silence."""
    if not (marker := Marker(f"the {game.name} rules", [])).is_set():
        game.new_match(game_id)
        marker.set()


@contextlib.contextmanager
def compiling_meanwhile(game: Game, say: Say) -> Iterator[None]:
    """Whoever needs the grader before that process is done waits for it, on the cache's lock."""
    if game.grader is None or (marker := _marker(game)).is_set():
        yield
        return
    marker.require_writable()
    say(marker.notice)
    with OS.start_worker([sys.executable, "-P", "-m", __name__, game.name]) as process:
        try:
            yield
        finally:
            process.kill()


def _marker(game: Game) -> Marker:
    return Marker(f"the {game.name} grader", [])


if __name__ == "__main__":
    with contextlib.suppress(InputError):  # The run meets the same error, and reports it.
        warm_grading(_game := game_named(sys.argv[1]))
        _marker(_game).set()
