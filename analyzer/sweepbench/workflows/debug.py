"""`debug`: one game with no time limits, which stops for the solver's debugger."""

from collections.abc import Callable

from sweepbench.games.base import Match, Move
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.text import Say


class DebugGame:
    """`on_stop` is called just before the solver is asked for move `until`."""

    def __init__(
        self,
        client: SolverClient,
        on_move: Callable[[Match, Move], None],
        on_stop: Callable[[Match], None],
        say: Say,
    ) -> None:
        self._client, self._on_move, self._on_stop, self._say = client, on_move, on_stop, say
        self._turn_start = 0  # The number of the first move of the current turn.
        self.has_stopped = False

    def play(self, game_id: str, until: int | None) -> Trial:
        """Raises SolverError."""
        trial = Trial(self._client, match := self._client.game.new_match(game_id))
        trial.before_turn = lambda: self._before_turn(match, until)
        self._turn_start = 0
        for move in trial.steps():
            self._on_move(match, move)
            if self._has_passed(until, len(match.moves)):
                break
        # A turn's moves are known only once it is over, so one inside a list takes a second try.
        if self._has_passed(until, len(match.moves) + bool(trial.fault)):
            self._say(
                f"Move {until} is one of a list that begins with move {self._turn_start}. "
                "Playing the game again, to stop there."
            )
            self._client.stop()
            return self.play(game_id, self._turn_start)
        return trial

    def _has_passed(self, until: int | None, move: int) -> bool:
        return not self.has_stopped and 0 < self._turn_start < (until or 0) <= move

    def _before_turn(self, match: Match, until: int | None) -> None:
        self._turn_start = len(match.moves) + 1
        if until and not self.has_stopped and self._turn_start >= until:
            self.has_stopped = True
            self._on_stop(match)
            if self._client.program.adapter:
                self._client.break_at_next_turn()
