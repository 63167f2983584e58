"""The trial loop: one solver plays one game. Every command that plays goes through it."""

from collections.abc import Iterator

from sweepbench.games.base import IllegalMove, Match, Move
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.protocol.process import Died, Fault


class Trial:
    def __init__(self, player: SolverClient, match: Match, training: bool = False) -> None:
        self.player, self.match, self.training = player, match, training
        self.outcome: str | None = None
        self.fault: Fault | None = None

    def steps(self) -> Iterator[Move]:
        """Yield each move once it is made, and set `outcome` after the last.

        Raises SolverError if the solver cannot be started.
        """
        player, match = self.player, self.match
        if match.opening is not None and not match.moves:
            match.play(match.opening)
            yield Move(note="The board's file opens this cell.")
        try:
            try:
                yield from self._turns()
            except Died:
                if not player.is_idle_veteran:
                    raise
                player.stop()  # It may have died between games, which is not this game's fault.
                yield from self._turns()
        except IllegalMove as illegal:
            self.fault = Fault("illegal", str(illegal))
        except Fault as fault:
            self.fault = fault
        if self.fault:
            self.outcome = self.fault.outcome
            player.stop()
        else:
            self.outcome = match.result or "gave_up"
            secrets = match.secrets() if self.training else None
            player.finish(self.outcome, secrets)

    def _turns(self) -> Iterator[Move]:
        player, match = self.player, self.match
        player.begin(match.start_fields())
        ask, full = player.ask, player.wants_full
        turn_fields, encode, play = match.turn_fields, match.encode, match.play
        while not match.result:
            moves = ask(turn_fields(full))
            for move in moves:
                play(encode(move))
                yield move
                if match.result:
                    return
            if player.fault_after_moves:
                raise player.fault_after_moves
            if not moves:
                return

    def play_out(self) -> str:
        for _ in self.steps():
            pass
        assert self.outcome is not None
        return self.outcome
