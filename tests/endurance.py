"""Two trials that are too long for the suite: `python tests/endurance.py [soak] [kills]`."""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from support import exported, saved_games, sweepbench, wait_until
from support.faulty_runs import Started, expected, spec

FLAGS = ("--board", "5x5/3", "-j", 2, "--keep-going")


def left_after_two_seconds(run):
    time.sleep(2)
    return run.alive()


def footprint(run):
    """Megabytes and open files of the run and its workers."""
    main = psutil.Process(run.process.pid)
    processes = [main, *main.children()]
    return sum(x.memory_info().rss for x in processes) >> 20, sum(x.num_fds() for x in processes)


def soak(folder):
    samples = []
    with Started(
        "run", spec(how="any"), "-n", 20_000, "--move-timeout", 2, *FLAGS, cwd=folder
    ) as run:
        while run.process.poll() is None:
            samples.append(footprint(run))
            time.sleep(1)
        assert run.process.returncode == 0
        assert not left_after_two_seconds(run)
    games = exported(cwd=folder)
    assert [game["index"] for game in games] == list(range(20_000))
    assert not [x for x in games if (x["outcome"], len(x["moves"])) != expected(x["id"], "any")]
    print("Each game is there once and rightly scored:", dict(Counter(x["outcome"] for x in games)))
    quarter = len(samples) // 4
    for name, part in (("second", samples[quarter : 2 * quarter]), ("last", samples[-quarter:])):
        print(
            "Peak in the {} quarter: {} MB, {} open files".format(
                name, *map(max, zip(*part, strict=True))
            )
        )


def kills(folder):
    command = ("compare", spec(how="exit", delay=0.02), "js:pairs", "-n", 1500, *FLAGS)
    sweepbench(*command, "--out", "unbroken", cwd=folder, timeout=None)
    chance, killed = random.Random(1), 0
    while killed < 20:
        begun = (folder / "broken").exists()
        arguments = ("resume", "broken", "-j", 2) if begun else (*command, "--out", "broken")
        with Started(*arguments, cwd=folder) as run:
            if killed % 4:  # The others land while it is starting up.
                before = saved_games(folder / "broken")
                wait_until(lambda: saved_games(folder / "broken") > before)  # noqa: B023
            time.sleep(chance.uniform(0.2, 1.2))
            assert run.process.poll() is None, "the run ended before it could be killed"
            run.process.kill()
            assert not left_after_two_seconds(run)
        killed += 1
    saved = len(exported("broken", cwd=folder))
    assert saved > 0
    sweepbench("resume", "broken", cwd=folder, timeout=None)
    assert exported("broken", cwd=folder) == exported("unbroken", cwd=folder)
    print(f"Killed {killed} times within the first {saved:,} games; it equals the unbroken run.")


if __name__ == "__main__":
    for trial in sys.argv[1:] or ("soak", "kills"):
        with tempfile.TemporaryDirectory() as scratch:
            {"soak": soak, "kills": kills}[trial](Path(scratch))
