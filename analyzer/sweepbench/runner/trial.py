"""The trial loop: one solver plays one game. Every command that plays goes through it."""

from collections.abc import Iterator

from sweepbench.games.base import IllegalMove, Match, Move
from sweepbench.solvers.protocol.client import FLUSH_HINT, SolverClient
from sweepbench.solvers.protocol.process import Fault, ProcessDied

START_MOVE_NOTE = "The board's file opens this cell."


class Trial:
    def __init__(self, client: SolverClient, match: Match) -> None:
        self.client, self.match = client, match
        self.outcome: str | None = None
        self.fault: Fault | None = None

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
            client.stop()
        else:
            self.outcome = match.outcome or "gave_up"
            client.finish(self.outcome, match.training_info() if client.config.training else None)

    def _turns(self) -> Iterator[Move]:
        client, match = self.client, self.match
        client.begin(match.start_fields())
        ask, full = client.ask, client.wants_full
        turn_fields, move_code, play = match.turn_fields, match.move_code, match.play
        while not match.outcome:
            moves = ask(turn_fields(full))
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
        if self.outcome == "timeout" and self.client.may_not_flush and not self.client.log.text():
            return f"{self.fault.detail}. {FLUSH_HINT}"
        return self.fault.detail

    @property
    def stack_trace(self) -> str | None:
        return self.fault.stack_trace if self.fault else None
