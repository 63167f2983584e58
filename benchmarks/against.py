"""This checkout against an earlier commit, installed beside it in .benchmarks/. Linux only.

python benchmarks/against.py COMMIT [cold] [warm] [exact] [lookahead] [pairs] [turn] [jobs] [memory]

The last three measure this checkout alone. Without a name, all are measured.
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path

import scaling
from harness_tools import SWEEPBENCH, cost_of

ROOT = Path(__file__).resolve().parents[1]
GAMES = {"exact": 2000, "lookahead": 1000, "pairs": 1000}
_FEW_GAMES = 10
Measure = Callable[[str], float]  # Seconds, given a `sweepbench` command.


def install(commit: str) -> str:
    """Its `sweepbench` command. It borrows our dependencies, so that only the code differs."""
    name = subprocess.check_output(["git", "rev-parse", "--short", commit], cwd=ROOT, text=True)
    home = ROOT / ".benchmarks" / name.strip()
    if not (command := home / "bin" / "sweepbench").exists():
        venv.create(home, clear=True)
        (packages,) = home.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        subprocess.run(["git", "archive", "-o", home / "source.zip", commit], cwd=ROOT, check=True)
        pip = [sys.executable, "-m", "pip", "--python", str(home / "bin" / "python"), "install"]
        subprocess.run(
            [*pip, "-q", "--no-deps", "--ignore-installed", home / "source.zip"], check=True
        )
    return str(command)


def run(command: str, *arguments: object, prefix: tuple[str, ...] = ()) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return cost_of(*prefix, command, "run", *arguments, "--out", Path(folder, "run")).seconds


def cold(command: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        caches = ("env", f"SWEEPBENCH_CACHE={empty}", f"NUMBA_CACHE_DIR={empty}")
        return run(command, "pairs", "-n", 100, prefix=caches)


def warm(command: str) -> float:
    return run(command, "pairs", "--board", "beginner", "-n", _FEW_GAMES)


def one_game(solver: str, command: str) -> float:
    """On one core, graded, saved and summed up. The time to start is taken off."""
    core = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    few, many = (
        run(command, solver, "--board", "expert", "-j", 1, "-n", games, prefix=core)
        for games in (_FEW_GAMES, _FEW_GAMES + GAMES[solver])
    )
    return (many - few) / GAMES[solver]


def compare(name: str, earlier: str, measure: Measure, rounds: int) -> None:
    """The two take turns, so that a change in the machine's load meets both."""
    if measure is not cold:
        for command in (earlier, SWEEPBENCH):
            run(command, name if name in GAMES else "pairs", "-n", 1)
    pairs = [(measure(earlier), measure(SWEEPBENCH)) for _ in range(rounds)]
    then, now = (1000 * statistics.median(column) for column in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{name:10} then {then:9,.2f} ms   now {now:9,.2f} ms   {ratio:.2f}× faster", flush=True)


def main(commit: str, *names: str) -> None:
    earlier = install(commit)
    with tempfile.TemporaryDirectory() as scratch:
        measures: dict[str, Callable[[], object]] = {
            "cold": partial(compare, "cold", earlier, cold, 1),
            "warm": partial(compare, "warm", earlier, warm, 9),
            **{x: partial(compare, x, earlier, partial(one_game, x), 3) for x in GAMES},
            "turn": partial(subprocess.run, [sys.executable, ROOT / "benchmarks/round_trip.py"]),
            "jobs": partial(scaling.jobs, Path(scratch)),
            "memory": partial(scaling.memory, Path(scratch)),
        }
        for name in names or measures:
            measures[name]()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
