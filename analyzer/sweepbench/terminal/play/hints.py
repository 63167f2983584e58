"""A solver that is asked for one move at a time, and thinks in a thread of its own."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence

from sweepbench.errors import SweepbenchError
from sweepbench.games.base import Game, Move
from sweepbench.runner.recorder import detail_of
from sweepbench.runner.session import why_no_takeover
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.program import build
from sweepbench.solvers.protocol.client import Manners, SolverClient
from sweepbench.solvers.protocol.replies import marks_of
from sweepbench.solvers.spec import SolverSpec
from sweepbench.solvers.warmup import warm_solver
from sweepbench.views.replay import Frame

Answer = Frame | str  # A move, or why there is none.


class Sidekick:
    """It plays its own copy of the game, and takes over afresh whenever the two have parted."""

    def __init__(self, spec: SolverSpec, label: str, game: Game, manners: Manners) -> None:
        self.label = label
        self._spec, self._game, self._manners = spec, game, manners
        self._player: SolverClient | None = None
        self._trial: Trial | None = None
        self._steps: Iterator[Move] = iter(())
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._question = 0
        self._thinking = threading.Lock()
        self._cancelled = False
        threading.Thread(target=self._work, daemon=True).start()

    def ask(self, game_id: str, moves: Sequence[int], deliver: Callable[[Answer], None]) -> None:
        """`deliver` is called from another thread, unless the question is cancelled first."""
        question, moves = self._question, list(moves)

        def job() -> None:
            with self._thinking:
                answer = self._answer(game_id, moves) if question == self._question else ""
            if question == self._question:
                deliver(answer)

        self._jobs.put(job)

    def cancel(self) -> None:
        self._question += 1
        if self._thinking.locked() and self._player:
            self._cancelled = True
            self._player.interrupt()

    def close(self) -> None:
        self.cancel()
        # If it is still busy, its guard ends it when this process exits.
        if self._thinking.acquire(timeout=0.5) and self._player:
            self._player.stop(0.5)

    def _work(self) -> None:
        while True:
            self._jobs.get()()

    def _answer(self, game_id: str, moves: list[int]) -> Answer:
        try:
            trial = self._trial_at(game_id, moves)
            before = trial.match.tiles()
            patience = 2 * len(before) * len(before[0]) + 200
            for idle, move in enumerate(self._steps):
                if trial.match.tiles() != before:
                    return Frame(trial.match.moves[-1], move.note, marks_of(move))
                trial.match.moves.pop()  # It changed nothing, and the player never sees it.
                if idle > patience:
                    return f"{self.label} keeps making moves that change nothing."
        except SweepbenchError as error:
            return str(error)
        self._trial = None
        if detail := detail_of(trial):
            return f"{self.label} has no move ({trial.outcome}): {detail}"
        return f"{self.label} gives up."

    def _trial_at(self, game_id: str, moves: list[int]) -> Trial:
        if self._player is None:
            program = build(self._spec, self.label)
            warm_solver(self._spec, program, self._game, lambda _: None)
            self._player = SolverClient(program, self._game, self._manners)
        if self._cancelled:
            self._cancelled, self._trial = False, None
            self._player.stop()
        trial = self._trial
        if trial is None or (trial.match.id, trial.match.moves) != (game_id, moves):
            if moves and (reason := why_no_takeover(self._spec)):
                raise SweepbenchError(reason)
            self._trial = trial = Trial(self._player, self._game.replay(game_id, moves))
            self._steps = trial.steps()
        return trial
