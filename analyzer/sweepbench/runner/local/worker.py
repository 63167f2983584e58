"""A worker process: it plays the tasks that come on stdin, and reports each game on stdout."""

import os
import queue
import threading
from collections.abc import Iterator
from time import perf_counter

from sweepbench.errors import SolverError
from sweepbench.games import game_named
from sweepbench.runner.messages import (
    Failed,
    Finish,
    FrameDecoder,
    Played,
    Report,
    Setup,
    Task,
    frame,
)
from sweepbench.runner.recorder import play_and_record
from sweepbench.solvers.protocol.client import EXIT_PATIENCE, SolverClient
from sweepbench.system.affinity import Affinity
from sweepbench.text import one_line


class Table:
    """Where a worker's solvers sit, each in its own process."""

    def __init__(self, setup: Setup) -> None:
        game = game_named(setup.game)
        self.grade = setup.grade
        self.players = {n: SolverClient(x, game, setup.manners) for n, x in setup.programs.items()}
        self.affinity = Affinity()

    def play(self, task: Task) -> Iterator[Report]:
        player = self.players[task.solver]
        player.before_launch = lambda: self.affinity.before_game(task.solver, None)
        for number, game_id in task.games:
            began = perf_counter()
            self.affinity.before_game(task.solver, player.process.pid if player.process else None)
            try:
                key = (task.deck, task.solver, number)
                record = play_and_record(player, key, game_id, self.grade, task.allowance)
            except SolverError as error:
                yield Failed(task.solver, str(error))
                return
            self.affinity.after_game(task.solver, player.waited / max(player.turns, 1))
            warning = None
            if fault := player.fault_after_game:
                warning = (
                    f"{one_line(player.program.label)} went wrong in OnEnd: {fault.detail}. That "
                    "changes no result, but costs a restart each time. `check` shows more."
                )
            yield Played(record, perf_counter() - began, warning)

    def close(self) -> None:
        for player in self.players.values():
            if player.process:
                player.process.hang_up()
        deadline = perf_counter() + EXIT_PATIENCE
        for player in self.players.values():
            player.stop(max(deadline - perf_counter(), 0))
        self.affinity.release()


def _listen(inbox: "queue.SimpleQueue[Setup | Task | Finish]") -> None:
    unframer = FrameDecoder(Setup | Task | Finish)
    while data := os.read(0, 2**16):
        for message in unframer.feed(data):
            inbox.put(message)
    # The run is gone or wants us gone, whatever game is under way. The solvers' guards see to them.
    os._exit(0)


def main() -> None:
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: queue.SimpleQueue[Setup | Task | Finish] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[inbox], daemon=True).start()
    setup = inbox.get()
    assert isinstance(setup, Setup)
    table = Table(setup)
    try:
        while isinstance(task := inbox.get(), Task):
            for report in table.play(task):
                reports.write(frame(report))
                reports.flush()
        table.close()
    except BrokenPipeError:
        pass
    os._exit(0)


if __name__ == "__main__":
    main()
