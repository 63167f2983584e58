import os
import re
import shutil
import socket
import subprocess
import sys

import psutil
import pytest

from support import exported, saved_games, summary, sweepbench, wait_until, write
from support.faulty_runs import Started, spec

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
FLAGS = ("--board", "beginner", "--no-grade")


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", file)
        found = wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = found and file.read_text().split('"address": "')[1].split('"')[0]

    def start(self, *arguments, **environment):
        home = self.folder / f"home-{len(self.processes)}"
        home.mkdir()
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*DASK, *arguments, *LOOPBACK],
                cwd=home,
                env=os.environ | {"SWEEPBENCH_CACHE": str(home / "cache")} | environment,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process, home

    def worker(self, **environment):
        arguments = ("worker", self.address, "--nthreads", "1", "--no-nanny")
        process, home = self.start(*arguments, **environment)
        wait_until(lambda: "Registered to" in (home / "log").read_text())
        return process


@pytest.fixture
def dask(tmp_path_factory):
    cluster = Dask(tmp_path_factory.mktemp("dask"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_sources_travel_and_the_games_equal_local_ones_though_a_worker_is_lost(dask, tmp_path):
    doomed, _ = dask.worker(), dask.worker(PYTHONHASHSEED="6640")
    write(tmp_path / "bot/lib/pick.py", "def pick(cells): return cells[hash('a') % len(cells)]")
    write(
        tmp_path / "bot/Solver.py",
        """
        import time
        from lib.pick import pick
        class Solver:
            def GetNextMove(self, grid):
                time.sleep(0.004)
                cell = pick([cell for row in grid for cell in row if cell.Value is None])
                return Move(MoveType.CLICK, cell.X, cell.Y)
        """,
    )
    command = ("compare", "bot", "js:pairs", spec(how="exit"), "-n", 120, "--board", "beginner")
    sweepbench(*command, "-j", 4, "--out", "local", cwd=tmp_path)
    with Started(*command, "--cluster", dask.address, "--out", "far", cwd=tmp_path) as run:
        wait_until(lambda: saved_games(tmp_path / "far"))
        shutil.rmtree(tmp_path / "bot")
        doomed.kill()
        _, err = run.process.communicate()
    assert run.process.returncode == 0, err
    assert exported("far", cwd=tmp_path) == exported("local", cwd=tmp_path)


def test_a_worker_without_the_toolchain_is_named_and_a_killed_run_leaves_no_solver(dask, tmp_path):
    (tmp_path / "bin").mkdir()
    worker = psutil.Process(dask.worker(PATH=str(tmp_path / "bin")).pid)
    found = summary("run", "js:pairs", *FLAGS, "--cluster", dask.address, cwd=tmp_path, code=3)
    assert "On the worker at tcp://127.0.0.1" in found["failed"][0]["reason"]
    assert "sweepbench setup js" in found["failed"][0]["reason"]

    hanging = (spec(delay=500), "--move-timeout", 900)
    with Started("run", *hanging, *FLAGS, "--cluster", dask.address, cwd=tmp_path) as run:
        processes = wait_until(lambda: len(x := worker.children(recursive=True)) >= 3 and x)
        run.process.kill()
    wait_until(lambda: not any(x.is_running() and x.status() != "zombie" for x in processes), 20)


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = sweepbench("run", "pairs", "--cluster", address, cwd=tmp_path, code=2)
    assert f"No Dask scheduler answers at {address}" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_late_workers_are_checked_and_cost_no_game_and_a_model_is_sent_once(dask, tmp_path):
    dask.worker()
    (tmp_path / "model.bin").write_bytes(os.urandom(2_000_000))
    source = """
        import os, time
        def get_next_move(grid):
            time.sleep(0.02)
            print(os.environ.get("WHO"))
            assert os.path.getsize("model.bin")
        """
    write(tmp_path / "S.py", source)
    write(tmp_path / "old/sweepbench/__init__.py", "__version__ = '0.0.1'")
    pretend = "import platform; platform._sys_version = lambda _=None: ('CPython', '3.99.0')"
    write(tmp_path / "other/sitecustomize.py", pretend)
    solvers = ("S.py,model=model.bin", "js:pairs")
    command = ("compare", *solvers, "-n", 10**6, *FLAGS, "--cluster", dask.address, "--out", "a")

    def games_by(who):
        return sum(game["log"] == f"{who}\n" for game in exported("a", "--logs", cwd=tmp_path))

    with Started(*command, cwd=tmp_path) as run:
        wait_until(lambda: saved_games(tmp_path / "a"))
        dask.worker(PYTHONPATH=str(tmp_path / "old"))
        dask.worker(PYTHONPATH=os.pathsep.join([str(tmp_path / "other"), *sys.path]))
        dask.worker(PATH=str(tmp_path / "no toolchain"), WHO="unfit")
        said = "".join(lines_until(run.process.stderr, "is left out") for _ in range(3))
        dask.worker(WHO="late")
        wait_until(lambda: games_by("late") > 20)
        sent = bytes_sent(run.process.pid)
        run.process.terminate()
        run.process.communicate()
    for words in ("and has 0.0.1", "runs Python 3.99.0", "needs Node.js"):
        assert words in said
    found = summary("report", "a", cwd=tmp_path)
    assert (found["failed"], found["faults"], games_by("unfit")) == ([], [], 0)
    assert games_by(None) > 20
    assert 2_000_000 < sent < 4 * 2_000_000  # Three workers were asked to build it.


def lines_until(stream, words):
    return next(line for line in stream if words in line)


def bytes_sent(pid):
    """Over the TCP connections that the process has open, by the kernel's own count."""
    listing = subprocess.run(["ss", "-tinpH"], capture_output=True, text=True, check=True).stdout
    counts = re.findall(rf"pid={pid},.*\n.*bytes_sent:(\d+)", listing)
    return sum(map(int, counts))
