"""One GetNextMove round trip on expert, against a bare pipe echo by `cat`. Linux only.

The solver replays the moves of `pairs`, one a turn, from a script, so it spends no time thinking
and the games are real ones. The time covers all that a worker does for an ungraded game: layout,
rules, messages, the adapter's grid, and packing the record. Both sides share one core, as in a run.

Name languages to measure those alone: `round_trip.py java cpp`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sweepbench.config import DEFAULTS, RunConfig
from sweepbench.games import GAMES
from sweepbench.runner.framing import frame
from sweepbench.runner.local.worker import Worker
from sweepbench.runner.messages import Task, WorkerSetup
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.program import Program, build
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.spec import parse_spec
from sweepbench.storage.plan import SeriesKey

HERE = Path(__file__).parent / "idle"
GAME = GAMES["minesweeper"]
IDS = [f"30x16x99-safe-0-{index}" for index in range(100)]
LINE = b'{"type":"turn","turn":100,"cells":[{"x":10,"y":10,"state":"revealed","value":1}]}\n'
ROUNDS = 9


def program(spec: str) -> Program:
    return build(parse_spec(spec, GAME.name, HERE), spec)


def script() -> str:
    """The action, x and y of every move that `pairs` makes in these games."""
    numbers: list[int] = []
    with SolverClient(program("pairs"), GAME, DEFAULTS) as client:
        for game_id in IDS:
            match = GAME.new_match(game_id)
            Trial(client, match).play_out()
            numbers += (n for move in match.moves for n in (move & 3, *(match.target(move) or ())))
    return " ".join(map(str, numbers))


def harness_microseconds(worker: Worker) -> float:
    began, turns = time.perf_counter(), 0
    for message in worker.play(Task(SeriesKey(0, 0), list(enumerate(IDS)))):
        frame(message)
        record = getattr(message, "record", None)
        if record is None or record.outcome not in ("won", "lost"):
            raise SystemExit(f"The idle solver went wrong: {message}")
        turns += record.turns
    return (time.perf_counter() - began) / turns * 1e6


def echo_microseconds(echo: "subprocess.Popen[bytes]") -> float:
    assert echo.stdin and echo.stdout
    there, back, count = echo.stdin.fileno(), echo.stdout.fileno(), 20_000
    if len(core := os.sched_getaffinity(0)) > 1:
        raise SystemExit("The worker found no core of its own. Measure on a quiet machine.")
    os.sched_setaffinity(echo.pid, core)
    began = time.perf_counter()
    for _ in range(count):
        os.write(there, LINE)
        os.read(back, 4096)
    return (time.perf_counter() - began) / count * 1e6


def measure(file: str) -> tuple[float, float, float]:
    """The medians of the echo's time, the harness's, and their ratio, over alternating rounds."""
    worker = Worker(WorkerSetup(RunConfig(grade=False), {0: program(file)}))
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo:
        rounds = [
            (harness_microseconds(worker), echo_microseconds(echo)) for _ in range(ROUNDS + 3)
        ]
    worker.close()
    rounds = rounds[3:]  # Once the just-in-time compilers have settled.
    ours, floor = (statistics.median(column) for column in zip(*rounds, strict=True))
    return floor, ours, statistics.median(a / b for a, b in rounds)


def main(keys: list[str]) -> None:
    if unknown := [key for key in keys if key not in LANGUAGES]:
        raise SystemExit(f"There is no language {unknown[0]}. Choose from {', '.join(LANGUAGES)}.")
    with tempfile.NamedTemporaryFile("w") as moves:
        moves.write(script())
        moves.flush()
        os.environ["IDLE_SCRIPT"] = moves.name
        for key in keys or LANGUAGES:
            title, suffix = LANGUAGES[key].title, LANGUAGES[key].suffixes[0]
            floor, ours, ratio = measure(f"Idle{suffix}")
            print(f"{title:11} echo {floor:4.1f} µs   turn {ours:4.1f} µs   ratio {ratio:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
