"""The slowest move and the peak memory of a result."""

import shlex
import sys

from support import summary, sweepbench, write

FLAGS = ("--board", "7x5/4", "--no-grade", "-n", 3, "-j", 1)


def test_the_slowest_move_and_memory_that_was_freed_again_are_reported(tmp_path):
    source = """
        import time
        games = 0
        class Solver:
            def OnStart(self, game):
                global games
                games += 1
            def GetNextMoves(self, grid):
                if grid[0][0].state == CellState.HIDDEN:
                    return [Move(MoveType.FLAG, x, 0) for x in range(4)]
                if games == 2:
                    b"x" * (200 << 20)
                    time.sleep(1.5)
        """
    write(tmp_path / "S.py", source)
    hog, small = summary("compare", "S.py", "random", *FLAGS, cwd=tmp_path)["results"]
    assert (hog["slowest_move_id"], hog["slowest_move"]) == ("7x5x4-safe-0-1", 5)
    assert 1500 <= hog["slowest_move_ms"] <= 3 * hog["ms_per_game"]
    assert 190 < hog["peak_memory_mb"] - small["peak_memory_mb"] < 215
    assert "move 5 of 7x5x4-safe-0-1" in sweepbench("report", cwd=tmp_path).stdout


def test_the_memory_of_a_solvers_children_counts(tmp_path):
    bot = "ballast = b'x' * (100 << 20); input(); print('quit', flush=True); list(open(0))"
    script = f"{shlex.join([sys.executable, '-c', bot])}; true"
    spec = f"cmd,api=text:sh -c {shlex.quote(script)}"
    assert summary("run", spec, *FLAGS, cwd=tmp_path)["results"][0]["peak_memory_mb"] > 100


def test_memory_that_forks_share_counts_once(tmp_path):
    source = """
        import multiprocessing
        ballast = b"x" * (100 << 20)
        pool = multiprocessing.get_context("fork").Pool(4)
        def get_next_move(grid): pass
        """
    write(tmp_path / "S.py", source)
    assert 100 < summary("run", "S.py", *FLAGS, cwd=tmp_path)["results"][0]["peak_memory_mb"] < 200
