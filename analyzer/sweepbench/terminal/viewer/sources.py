"""Where the games to look at come from: solvers that play them now, or a run file."""

import threading
import time
from collections.abc import Iterable, Iterator
from typing import Protocol

from sweepbench.errors import SolverError
from sweepbench.runner.recorder import detail_of
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.protocol.replies import marks_of
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.views.replay import Frame, Replay

_GRADE_EVERY = 0.2
_MAX_NOTE = 2000
_MAX_MARKS = 2**20  # Bytes of JSON for one move.


class Programme(Protocol):
    def next_game(self) -> list[Replay] | None:
        """One board, as each solver plays it."""

    def close(self) -> None: ...


class LiveProgramme:
    """Each solver plays in a thread, as fast as it likes. What is shown lags behind at leisure."""

    def __init__(self, players: list[SolverClient], ids: Iterable[str], grade: bool) -> None:
        self._players, self._ids, self._grade = players, iter(ids), grade
        self._threads: list[threading.Thread] = []
        self._leaving = threading.Event()

    def next_game(self) -> list[Replay] | None:
        if (game_id := next(self._ids, None)) is None:
            return None
        self.close()
        self._leaving.clear()
        reels = [Replay(player.game, game_id, player.program.label) for player in self._players]
        self._threads = [
            threading.Thread(target=self._film, args=pair, daemon=True)
            for pair in zip(self._players, reels, strict=True)
        ]
        for thread in self._threads:
            thread.start()
        return reels

    def _film(self, player: SolverClient, reel: Replay) -> None:
        trial = Trial(player, player.game.deal(reel.id))
        graded_at = time.monotonic()
        try:
            for move in trial.steps():
                note = move.note and move.note[:_MAX_NOTE]
                marks = marks_of(move) if len(move.marks) <= _MAX_MARKS else ()
                reel.frames.append(Frame(trial.match.moves[-1], note, marks))
                if self._leaving.is_set():
                    return
                if time.monotonic() - graded_at > _GRADE_EVERY:
                    reel.log = player.log.text()
                    reel.set_grades(player.game.review(trial.match, self._grade)[1])
                    graded_at = time.monotonic()
        except SolverError as error:
            reel.detail, reel.outcome = str(error), "crashed"
            return
        reel.set_grades(player.game.review(trial.match, self._grade)[1])
        reel.log, reel.trace = player.log.text(), trial.fault.trace if trial.fault else None
        reel.detail, reel.outcome = detail_of(trial), trial.outcome

    def close(self) -> None:
        self._leaving.set()
        for player, thread in zip(self._players, self._threads, strict=False):
            thread.join(0.05)
            if thread.is_alive():
                while thread.is_alive():
                    player.interrupt()
                    thread.join(0.05)
                player.stop()


class SavedProgramme:
    """Each of these games, with the same board as the `beside` solvers played it."""

    def __init__(self, run: RunFile, records: Iterator[GameRecord], beside: list[int]) -> None:
        self._run, self._records, self._beside = run, records, beside

    def next_game(self) -> list[Replay] | None:
        if (lead := next(self._records, None)) is None:
            return None
        others = [solver for solver in self._beside if solver != lead.solver][:1]
        found = (self._run.record(lead.deck, x, lead.number) for x in (lead.solver, *others))
        return [Replay.of_record(self._run, record) for record in found if record]

    def close(self) -> None:
        pass
