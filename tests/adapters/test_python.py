import sys
import venv

import pytest

from support import exported, summary, sweepbench, write

FLAGS = ("--board", "7x5/4", "--no-grade", "-n", 6, "-j", 1)


def games_of(tmp_path, source, *, spec="Solver.py", env=None):
    write(tmp_path / spec.partition(",")[0], source)
    sweepbench("run", spec, *FLAGS, cwd=tmp_path, env=env)
    games = exported("--logs", cwd=tmp_path)
    assert [game["trace"] or game["detail"] for game in games] == [None] * 6
    return games


def all_finished(games):
    return {game["outcome"] for game in games} <= {"won", "lost"}


@pytest.mark.parametrize("order", ["x, y, type", "type, x, y"])
@pytest.mark.parametrize("base", ["object", "Enum"])
def test_a_file_with_types_of_its_own_runs_unchanged(tmp_path, order, base):
    source = f"""
        from enum import Enum
        class Solver:
            def GetNextMove(self, grid):
                for y in xrange(len(grid)):
                    for x in xrange(len(grid[0])):
                        if grid[y][x].State == CellState.HIDDEN:
                            return Move(x=x, y=y, type=MoveType.CLICK)
        class Cell: pass
        class Move:
            def __init__(self, {order}): self.X, self.Y, self.MoveType = x, y, type
        class CellState({base}): HIDDEN, FLAGGED, REVEALED = 0, 1, 2
        class MoveType({base}): CLICK, FLAG = 0, 1
        """
    assert all_finished(games_of(tmp_path, source))


def test_writes_are_gone_next_turn_and_kept_grids_never_change(tmp_path):
    source = """
        import copy
        def snapshot(grid): return [[(c.X, c.Y, c.State, c.Value) for c in row] for row in grid]
        class Solver:
            kept = None
            def get_next_move(self, grid):
                assert self.kept is None or snapshot(self.kept) == self.then
                assert (len(grid), len(grid[0])) == (5, 7)
                for y, row in enumerate(grid):
                    for x, cell in enumerate(row):
                        assert (cell.x, cell.y) == (x, y) and not hasattr(cell, "risk")
                        assert cell.state != CellState.FLAGGED
                assert snapshot(copy.deepcopy(grid)) == snapshot(grid)
                cell = next(c for row in grid for c in row if c.value is None)
                move = Move(MoveType.CLICK, cell.X, cell.Y)
                grid[4][6].State = CellState.FLAGGED
                grid[3][3].risk = 1
                grid[2][2].x = 99
                grid[1][1] = grid[0][0]
                grid[0].pop()
                self.kept, self.then = grid, snapshot(grid)
                return move
        """
    assert all_finished(games_of(tmp_path, source))


def test_hooks_options_notes_and_output_reach_their_own_game(tmp_path):
    source = """
        import os, sys, numpy
        from sweepbench_api import Move, MoveType
        print("loading")
        GAMES = []
        class Solver:
            def on_start(self, game):
                assert not vars(self)
                GAMES.append(game)
                self.game = game
            def GetNextMoves(self, grid):
                assert sys.stdin.read() == ""
                os.write(1, b'{"type":"moves","moves":[]}')
                points = [(numpy.int64(x), y) for x in range(7) for y in range(5)]
                return [Move(MoveType.CLICK, x, y, "é") for x, y in points]
            def OnEnd(self, result):
                print("", len(GAMES), result, self.game.options, self.game.mines)
            def onExit(self): open("exited", "w").close()
        """
    games = games_of(tmp_path, source, spec="Solver.py,depth=2,name=mine")
    for number, game in enumerate(games, 1):
        assert game["log"].endswith(f" {number} {game['outcome']} {{'depth': '2'}} 4\n")
        assert game["moves"][0]["note"] == "é"
    assert all_finished(games)
    assert (tmp_path / "exited").exists()


def test_random_and_set_order_follow_the_game_alone(tmp_path):
    source = """
        import random, numpy
        class Solver:
            def GetNextMove(self, grid):
                cells = list({c for row in grid for c in row if c.Value is None})
                roll = random.randrange(99) + numpy.random.randint(99) + hash("a")
                cell = cells[roll % len(cells)]
                return Move(MoveType.CLICK, cell.X, cell.Y)
        """
    games = games_of(tmp_path, source)
    sweepbench("run", "Solver.py", *FLAGS, "--fresh", cwd=tmp_path)
    assert exported("--logs", cwd=tmp_path) == games
    assert len({str(game["moves"][0]) for game in games}) > 1


def test_another_interpreter_an_odd_path_and_the_c_locale(tmp_path):
    venv.create(tmp_path / "env")
    source = f"""
        import sys, sweepbench_api
        assert sys.prefix != {sys.prefix!r}
        class Solver:
            def GetNextMove(self, grid): print("déjà ✓")
        """
    spec = "mes bots é/random.py,python=env/bin/python"
    games = games_of(tmp_path, source, spec=spec, env={"LC_ALL": "C", "LANG": "C"})
    assert games[-1]["log"] == "déjà ✓\n"


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("[]", "gave_up"),
        ("(1, 2)", "illegal"),
        ("Move(MoveType.CLICK, 0.5, 0)", "illegal"),
        ("Move(7, 0, 0)", "illegal"),
        ("Move(MoveType.UNFLAG, 0, 0)", "stalled"),
        ("exit(4)", "crashed"),
        ("self.GetNextMove(grid)", "crashed"),
    ],
)
def test_an_odd_answer_has_its_outcome(tmp_path, answer, outcome):
    write(tmp_path / "S.py", f"class Solver:\n    def GetNextMove(self, grid): return {answer}")
    assert summary("run", "S.py", *FLAGS, cwd=tmp_path)["results"][0]["outcomes"] == {outcome: 6}


def test_a_file_without_a_solver_says_what_it_needs(tmp_path):
    write(tmp_path / "S.py", "class Solver: pass")
    assert "GetNextMove(self, grid)" in sweepbench("run", "S.py", cwd=tmp_path, code=3).stderr


def test_a_late_numpy_import_odd_marks_and_the_other_argument_order_all_work(tmp_path):
    source = """
        class Solver:
            def GetNextMove(self, grid):
                import numpy
                cells = [cell for row in grid for cell in row if cell.Value is None]
                cell = cells[numpy.random.randint(len(cells))]
                return Move(cell.X, cell.Y, MoveType.CLICK, None, numpy.array([[0, 0], [1, 1]]))
        """
    games = games_of(tmp_path, source)
    assert all_finished(games)
    text = sweepbench(
        "watch", "Solver.py", "--no-grade", "--id", games[3]["id"], cwd=tmp_path
    ).stdout
    assert "1. click ({x}, {y})".format(**games[3]["moves"][0]) in text
