"""The trial loop: one solver plays one game. Every command that plays goes through it."""

from collections.abc import Callable, Iterator

from sweepbench.config import RunConfig
from sweepbench.games.base import IllegalMove, Match, Move
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.protocol.process import Fault, ProcessDied
from sweepbench.system.cores import core_count
from sweepbench.text import counted

START_MOVE_NOTE = "The board's file opens this cell."


class Trial:
    def __init__(self, client: SolverClient, match: Match) -> None:
        self.client, self.match = client, match
        self.outcome: str | None = None
        self.fault: Fault | None = None
        self.slowest_move = 0  # The number of the first move of the slowest turn.
        self.before_turn: Callable[[], None] | None = None

    def steps(self) -> Iterator[Move]:
        """Yield each move once it is made, and set `outcome` after the last.

        Raises SolverError if the solver cannot be started.
        """
        client, match = self.client, self.match
        if match.start_move is not None and not match.moves:
            match.play(match.start_move)
            yield Move(note=START_MOVE_NOTE)
        try:
            try:
                yield from self._turns()
            except ProcessDied:
                if not client.may_have_died_between_games:
                    raise
                client.stop()  # It may have died between games, which is not this game's fault.
                yield from self._turns()
        except IllegalMove as illegal:
            self.fault = Fault("illegal", str(illegal))
        except Fault as fault:
            self.fault = fault
        if self.fault:
            self.outcome = self.fault.outcome
            client.stop_after(self.fault)
        else:
            self.outcome = match.outcome or "gave_up"
            client.finish(self.outcome, match.training_info() if client.config.training else None)

    def _turns(self) -> Iterator[Move]:
        client, match = self.client, self.match
        client.begin(match.start_fields())
        ask, full = client.ask, client.wants_full
        turn_fields, move_code, play = match.turn_fields, match.move_code, match.play
        before_turn, slowest = self.before_turn, 0.0
        while not match.outcome:
            if before_turn:
                before_turn()
            try:
                moves = ask(turn_fields(full))
            finally:
                if client.slowest_turn > slowest:
                    slowest, self.slowest_move = client.slowest_turn, len(match.moves) + 1
            for move in moves:
                play(move_code(move))
                yield move
                if match.outcome:
                    return
            if client.fault_after_moves:
                raise client.fault_after_moves
            if not moves:
                return

    def play_out(self) -> str:
        for _ in self.steps():
            pass
        assert self.outcome is not None
        return self.outcome

    @property
    def detail(self) -> str | None:
        """What happened, where the outcome alone does not say."""
        if self.outcome == "stalled":
            last = self.match.describe(self.match.moves[-1])
            return f"its moves had stopped making progress; the last was {last}"
        if self.fault is None:
            return None
        if self.outcome == "timeout":
            hints = filter(None, [_overload(self.client.config), self.client.timeout_hint()])
            return " ".join([f"{self.fault.detail}.", *hints]).removesuffix(".")
        return self.fault.detail

    @property
    def stack_trace(self) -> str | None:
        return self.fault.stack_trace if self.fault else None


def _overload(config: RunConfig) -> str | None:
    if config.cluster or not config.jobs or config.jobs < 2 * (cores := core_count()):
        return None
    return (
        f"The load may be the cause: {config.jobs} jobs were sharing {counted(cores, 'core')}. "
        f"Use --jobs {cores}."
    )
