"""What grading costs and gains on expert boards, through the command line.

    python benchmarks/grading.py cost [GAMES]      the time that it adds to a run of `pairs`
    python benchmarks/grading.py gain [GAMES]      ungraded clicks, and the luck adjustment

GAMES is 10,000 unless given. The times are those of the whole command, start-up included.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

from sweepbench.stats.proportions import Z_95

ROUNDS = 3


def run(solver: str, games: int, *options: str) -> dict[str, Any]:
    command = ["run", solver, "--board", "expert", "-n", str(games), "--json", *options]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, "-m", "sweepbench", *command], cwd=folder, capture_output=True
        )
    if done.returncode:
        sys.exit(done.stderr.decode())
    result: dict[str, Any] = json.loads(done.stdout)["results"][0]
    return result


def clocks() -> tuple[float, float]:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), used.ru_utime + used.ru_stime


def seconds(games: int, *options: str) -> tuple[float, float]:
    """On the clock, and of CPU."""
    before = clocks()
    run("pairs", games, *options)
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def cost(games: int) -> None:
    run("pairs", 10)  # Compiles the kernels, if need be.
    start_up = min(seconds(10)[1] for _ in range(ROUNDS))
    start_up -= min(seconds(10, "--no-grade")[1] for _ in range(ROUNDS))
    print(f"Loading the grader takes {start_up:.1f} s of CPU in all, however long the run.")
    # In turns, so that a machine that drifts slows both alike.
    rounds = [(seconds(games, "--no-grade"), seconds(games)) for _ in range(ROUNDS)]
    for index, name in enumerate(["clock", "CPU"]):
        plain = statistics.median(each[index] for each, _ in rounds)
        added = sorted(graded[index] / bare[index] - 1 for bare, graded in rounds)
        print(
            f"{name:<6}{plain:.1f} s for {games:,} games without grades; grading adds "
            f"{statistics.median(added):.1%} ({added[0]:.1%} to {added[-1]:.1%} in {ROUNDS} rounds)"
        )


def gain(games: int) -> None:
    for solver in ("pairs", "exact"):
        result = run(solver, games)
        grades, raw = result["grades"], result["win_rate"]
        print(f"{solver}: {grades.get('ungraded', 0)} of {sum(grades.values()):,} clicks ungraded")
        if result["adjusted_win_rate"] is not None:
            low, high = result["adjusted_win_rate_ci"]
            ratio = raw * (1 - raw) / games / ((high - low) / 2 / Z_95) ** 2
            print(
                f"  raw {raw:.2%}, adjusted {result['adjusted_win_rate']:.2%} ± "
                f"{(high - low) / 2:.2%}; the raw rate has {ratio:.2f} times the variance"
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["cost" | "gain" as part, *size] if len(size) <= 1 and all(map(str.isdecimal, size)):
            (cost if part == "cost" else gain)(int(size[0]) if size else 10_000)
        case _:
            sys.exit(__doc__)
