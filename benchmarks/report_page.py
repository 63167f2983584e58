"""Compare the HTML report of 100,000 games with that of 10,000: size, time and peak memory.

    python benchmarks/report_page.py [FOLDER] [--solver pairs] [--board beginner]

Both runs are really played, which takes minutes. FOLDER keeps them for the next time.
Each page is made three times, in turns, by a new process, and the medians are compared.
It exits with 1 if a limit is passed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

COMMAND = [sys.executable, "-m", "sweepbench"]
SMALL, LARGE = 10_000, 100_000
REPEATS = 3
MAX_MB, MAX_TIME, MAX_MEMORY = 5, 10, 1.3
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory_mb: float
    page_mb: float


def played(folder: Path, solver: str, board: str, games: int) -> Path:
    run = folder / f"{solver}-{board}-{games}.run".replace("/", "-")
    start = ["run", solver, "--board", board, "-n", str(games), "--out"]
    words = ["resume"] if run.exists() else start
    subprocess.run([*COMMAND, *words, run], check=True, stdout=subprocess.DEVNULL)
    return run


def cost_of_page(run: Path) -> Cost:
    page, start = run.with_suffix(".html"), time.perf_counter()
    process = subprocess.Popen([*COMMAND, "report", run, "--html", page])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"The report of {run} failed.")
    return Cost(
        time.perf_counter() - start,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * RSS_UNIT / 1e6,
        page.stat().st_size / 1e6,
    )


def median(costs: tuple[Cost, ...]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path), required=False)
@click.option("--solver", default="pairs")
@click.option("--board", default="beginner")
def main(folder: Path | None, solver: str, board: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runs = [played(folder or Path(scratch), solver, board, games) for games in (SMALL, LARGE)]
        rounds = [[cost_of_page(run) for run in runs] for _ in range(REPEATS)]
    small, large = map(median, zip(*rounds, strict=True))
    print(f"{'games':12}{SMALL:10,}{LARGE:10,}{'ratio':>8}")
    for name, few, many in zip(Cost._fields, small, large, strict=True):
        print(f"{name:12}{few:10.2f}{many:10.2f}{many / few:8.2f}")
    if (
        large.page_mb >= MAX_MB
        or large.seconds > MAX_TIME * small.seconds
        or large.memory_mb > MAX_MEMORY * small.memory_mb
    ):
        raise SystemExit(f"Past a limit: {MAX_MB} MB, {MAX_TIME}× time, {MAX_MEMORY}× memory.")


if __name__ == "__main__":
    main()
