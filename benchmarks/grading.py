"""What grading costs and gains on expert boards, through the command line.

    python benchmarks/grading.py cost [GAMES]      the time that it adds to a run of `pairs`
    python benchmarks/grading.py gain [GAMES]      ungraded clicks, and the luck adjustment
    python benchmarks/grading.py review [GAMES]    what a review of `exact` finds, and its time

GAMES is 10,000 unless given. The times are those of the whole command, start-up included.
"""

import resource
import statistics
import sys
import tempfile
import time
from typing import Any

from harness_tools import json_of

ROUNDS = 3


def run(solver: str, games: int, *options: str) -> Any:
    return json_of("run", solver, "--board", "expert", "-n", games, *options)["results"][0]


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
    found = json_of("compare", "lookahead", "exact", "pairs", "--board", "expert", "-n", games)
    for result in found["results"]:
        grades = result["grades"]
        ungraded = f"{grades.get('ungraded', 0)} of {sum(grades.values()):,} clicks ungraded"
        print(f"{result['solver']}: {ungraded}")
        raw = result["win_rate"], result["win_rate_ci"]
        show_gain(*raw, result["adjusted_win_rate"], result["adjusted_win_rate_ci"])
    for pair in found["comparisons"]:
        print(f"{pair['a']} less {pair['b']}:")
        raw, adjusted = (pair["difference"], pair["difference_ci"]), pair["luck_adjusted"]
        show_gain(*raw, adjusted["difference"], adjusted["difference_ci"])


def show_gain(raw: float, raw_ci: list[float], adjusted: float, adjusted_ci: list[float]) -> None:
    raw_half, half = ((high - low) / 2 for low, high in (raw_ci, adjusted_ci))
    print(
        f"  raw {raw:.2%} ± {raw_half:.2%}, adjusted {adjusted:.2%} ± {half:.2%}: "
        f"the raw one has {(raw_half / half) ** 2:.2f} times the variance"
    )


def review(games: int) -> None:
    expert = ("--board", "expert", "-n", games)
    with tempfile.TemporaryDirectory() as folder:
        # Compiles the kernels, if need be.
        json_of("run", "lookahead", "-n", 2, "--out", "first", folder=folder)
        json_of("report", "first", "--review", folder=folder)
        began = clocks()[1]
        best = json_of("run", "lookahead", *expert, "--out", "best", folder=folder)["results"][0]
        playing = clocks()[1] - began
        json_of("run", "exact", *expert, "--out", "exact", folder=folder)
        began = clocks()[1]
        exact = json_of("report", "exact", "--review", folder=folder)["results"][0]
        reviewing = clocks()[1] - began
        (gap,) = json_of("report", "best", "exact", folder=folder)["comparisons"]
    lost, (low, high) = exact["win_chance_lost"], gap["luck_adjusted"]["difference_ci"]
    for kind, part in exact["win_chance_lost_by_kind"].items():
        print(f"  {kind:<16}{part:.2%}")
    for name, rate in (("raw", "win_rate"), ("adjusted", "adjusted_win_rate")):
        total = f"{exact[rate]:.2%} + {lost:.2%} = {exact[rate] + lost:.2%}"
        print(f"{name}: exact's rate and what it lost, {total}; lookahead's rate, {best[rate]:.2%}")
    print(f"lookahead's adjusted lead is {low:.2%} to {high:.2%}")
    print(
        f"CPU a game: {1000 * reviewing / games:.1f} ms to review, {1000 * playing / games:.1f} ms "
        f"for lookahead to play, a ratio of {reviewing / playing:.2f}"
    )


PARTS = {"cost": cost, "gain": gain, "review": review}

if __name__ == "__main__":
    match sys.argv[1:]:
        case [part, *size] if part in PARTS and len(size) <= 1 and all(map(str.isdecimal, size)):
            PARTS[part](int(size[0]) if size else 10_000)
        case _:
            sys.exit(__doc__)
