"""Rollout moves a second of `montecarlo`, against a plain C bitboard with row tables.

    python benchmarks/rollouts_2048.py        needs `cc`

Both play from the positions of one game of `montecarlo`, in turns, and the best of a few rounds
counts. Only moves that move something are counted. Their mean points must agree.
"""

import ctypes
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sweepbench.games.twenty48.game import Twenty48
from sweepbench.paths import DATA

sys.path += [str(DATA / "solvers" / "python" / part) for part in ("", "builtin/2048")]

from bitboard import pack
from common import legal_moves
from montecarlo import mean_points
from rollouts import Uint64Array, implied_score, play_out

ROUNDS = 5
POSITIONS = {50: 1000, 1500: 40}  # For each number of rollouts.
Engine = Callable[
    [Uint64Array, int], tuple[int, int]
]  # Gives the moves made and the points scored.


class Round(NamedTuple):
    speed: float  # Moves a second.
    mean_points: float


def positions() -> list[Uint64Array]:
    """For each turn of a game, the board after each legal direction."""
    random.seed(0)
    match, turns = Twenty48().new_match("2048-1-0"), []
    while not match.outcome:
        board = pack([list(row) for row in match.grid])
        turns.append(np.array([*legal_moves(board).values()], np.uint64))
        means = mean_points(board, 100)
        match.play(max(means, key=lambda direction: means[direction]))
    return turns


def numba_rollouts(starts: Uint64Array, rollouts: int) -> tuple[int, int]:
    totals, moves = play_out(starts, rollouts, random.getrandbits(48))
    return moves, sum(totals.tolist()) - rollouts * sum(map(implied_score, starts))


def c_rollouts(library: ctypes.CDLL, starts: Uint64Array, rollouts: int) -> tuple[int, int]:
    points = ctypes.c_int64()
    moves = sum(library.play_out(board, rollouts, points) for board in starts.tolist())
    return moves, points.value


def compile_c(folder: str) -> ctypes.CDLL:
    source, built = Path(__file__).with_suffix(".c"), Path(folder, "rollouts.so")
    flags = ["-O3", "-march=native", "-Wall", "-Wextra", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, "-o", str(built), str(source)], check=True)
    library = ctypes.CDLL(str(built))
    library.play_out.argtypes = [ctypes.c_uint64, ctypes.c_int64, ctypes.POINTER(ctypes.c_int64)]
    library.play_out.restype = ctypes.c_int64
    library.make_tables()
    return library


def measure(engine: Engine, turns: list[Uint64Array], rollouts: int) -> Round:
    began = time.process_time()
    played = [engine(starts, rollouts) for starts in turns]
    seconds = time.process_time() - began
    moves, points = map(sum, zip(*played, strict=True))
    return Round(moves / seconds, points / (rollouts * sum(map(len, turns))))


def main() -> None:
    game = positions()
    with tempfile.TemporaryDirectory() as folder:
        engines: list[Engine] = [numba_rollouts, partial(c_rollouts, compile_c(folder))]
        print("rollouts  million moves/s: Numba      C  ratio  mean points: Numba      C")
        for rollouts, count in POSITIONS.items():
            turns = game[:: max(len(game) // count, 1)]
            rounds = [[measure(x, turns, rollouts) for x in engines] for _ in range(ROUNDS)]
            numba, c = map(max, zip(*rounds, strict=True))
            print(
                f"{rollouts:8} {numba.speed / 1e6:23.1f} {c.speed / 1e6:6.1f} "
                f"{numba.speed / c.speed:6.2f} "
                f"{numba.mean_points:19.1f} {c.mean_points:6.1f}"
            )
            if abs(numba.mean_points / c.mean_points - 1) > 0.01:
                raise SystemExit("The two do not play the same game.")


if __name__ == "__main__":
    main()
