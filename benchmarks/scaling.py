"""How the harness's cost grows: with jobs, with games, with the board, and at start-up.

python benchmarks/scaling.py [jobs] [memory] [flag] [help]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness_tools import SWEEPBENCH, cost_of
from sweepbench.games import GAMES
from sweepbench.games.minesweeper.board import FLAG, UNFLAG
from sweepbench.games.minesweeper.match import CellMove


def jobs(folder: Path) -> None:
    """Whole commands, start-up and summary included."""
    run = (SWEEPBENCH, "run", "pairs", "--board", "expert")
    cost_of(*run, "-n", 10, "--out", folder / "warm")
    one, two = (cost_of(*run, "-n", 4000, "-j", j, "--out", folder / f"j{j}") for j in (1, 2))
    print(f"-j 1 {one.seconds:.1f} s, -j 2 {two.seconds:.1f} s: {one.seconds / two.seconds:.2f}")


def memory(folder: Path) -> None:
    """The largest process of each command."""
    peaks: dict[str, list[float]] = {"run": [], "report": [], "export": []}
    cost_of(SWEEPBENCH, "run", "js:pairs", "-n", 10, "--out", folder / "warm-js")
    for games in (10_000, 100_000):
        out = folder / str(games)
        run = ("run", "js:pairs", "--board", "beginner", "-n", games, "--out", out)
        for command in (run, ("report", out), ("export", out)):
            peaks[command[0]].append(cost_of(SWEEPBENCH, *command).megabytes)
    for name, (small, large) in peaks.items():
        print(f"{name}: {small:.0f} MB, then {large:.0f} MB: {large / small:.2f}")


def flag(_: Path) -> None:
    """Checking a flag, placing it, and writing the next turn's message."""

    def microseconds(board: str) -> float:
        match = GAMES["minesweeper"].new_match(f"{board}-opening-0-0")
        match.start_fields()
        match.play(0)
        width, height = map(int, board.split("x")[:2])
        moves = [
            CellMove(x=width - 1 - n % 10, y=height - 1 - n // 10, action=action)
            for action in ("flag", "unflag")
            for n in range(100)
        ]
        match.turn_fields(False)
        began = time.perf_counter()
        for move in moves * 5:
            match.play(match.move_code(move))
            match.turn_fields(False)
        assert {move & 3 for move in match.moves[1:]} == {FLAG, UNFLAG} and not match.outcome
        return (time.perf_counter() - began) * 1000

    pairs = [(microseconds("30x16x99"), microseconds("300x160x9900")) for _ in range(51)]
    small, large = map(statistics.median, zip(*pairs, strict=True))
    print(f"a flag: {small:.2f} µs on 30x16, {large:.2f} µs on 300x160: {large / small:.2f}")


def start_up(_: Path) -> None:
    commands = ((SWEEPBENCH, "--help"), (sys.executable, "-c", "import click"))
    pairs = [[cost_of(*command).seconds * 1000 for command in commands] for _ in range(21)]
    ours, floor = map(statistics.median, zip(*pairs, strict=True))
    print(f"--help {ours:.0f} ms, import click {floor:.0f} ms: {ours / floor:.2f}")


MEASURES = {"jobs": jobs, "memory": memory, "flag": flag, "help": start_up}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for measure in sys.argv[1:] or MEASURES:
            MEASURES[measure](Path(scratch))
