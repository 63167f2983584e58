import re
import runpy
import signal
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import sweepbench
import sweepbench.envs
from support import COMMAND, exported, summary, wait_until, write
from support import sweepbench as command

# Its choice depends on all that it sees, so any difference in an observation changes the game.
HASHING = """
    import zlib
    import numpy as np

    def slides(board):
        turned = (np.rot90(board, action) for action in range(4))
        gaps = [(x[1:] > 0) & ((x[:-1] == 0) | (x[:-1] == x[1:])) for x in turned]
        return [action for action in range(4) if gaps[action].any()]

    def choose(board):
        assert board.dtype == np.int8
        choices = np.flatnonzero(board < 0) if board.min() < 0 else slides(board)
        return choices[zlib.crc32(board.tobytes()) % len(choices)]

    def policy(boards):
        return [choose(board) for board in boards]
"""


def first_hidden(boards):
    return (boards.reshape(len(boards), -1) < 0).argmax(axis=1)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "choice",
    [
        {"board": "7x5/4"},
        {"board": "5x8/5", "first_click": "opening"},
        {"board": "8x6/7", "no_guess": True},
        {"game": "2048"},
    ],
)
def test_the_environment_a_policy_and_a_subprocess_play_the_same_game(tmp_path, choice):
    policy = runpy.run_path(str(write(tmp_path / "hashing.py", HASHING)))["policy"]
    solvers = [sweepbench.Policy(policy, batch=7), f"hashing.py,python={sys.executable}"]
    run = sweepbench.compare(*solvers, games=30, seed=5, **choice)
    games = [{**game, "solver": None} for game in exported(run.path)]
    assert games[:30] == games[30:]
    assert [x["peak_memory_mb"] is None for x in run.summary()["results"]] == [True, False]

    name = "2048" if "game" in choice else "Minesweeper"
    env = gymnasium.make(f"sweepbench/{name}-v0", **choice)
    for game in games[:30]:
        (board, info), actions, ends = env.reset(options={"id": game["id"]}), [], ()
        while not any(ends):
            actions += policy([board])
            board, _, *ends, info = env.step(actions[-1])
        played = [
            move["y"] * board.shape[1] + move["x"]
            if "x" in move
            else ["up", "right", "down", "left"].index(move["direction"])
            for move in game["moves"]["no_guess" in choice :]
        ]
        assert played == actions
        assert game["outcome"] == (
            "won" if info["is_success"] else "lost" if ends[0] else "stalled"
        )


def test_a_policy_gets_full_batches_of_one_board_beside_another_solver():
    shapes = []

    def recording(boards):
        shapes.append(boards.shape)
        return first_hidden(boards)

    policy = sweepbench.Policy(recording, batch=100)
    run = sweepbench.compare(policy, "single", board=["beginner", "6x4/3"], games=400)
    assert max(shapes) == (100, 9, 9)
    assert {shape[1:] for shape in shapes} == {(9, 9), (4, 6)}
    assert list(run.results().games) == [400] * 4
    assert list(run.comparisons().better) == ["single"] * 2
    assert run.summary()["results"][0]["mistakes_per_game"] > 0
    assert "recording" in run._repr_html_()
    assert (
        "lost" in command("replay", run.path, "--solver", "recording", "--outcome", "lost").stdout
    )


def test_until_decided_stops_a_policy_too():
    policy = sweepbench.Policy(first_hidden)
    run = sweepbench.compare(policy, "pairs", board="beginner", games=50_000, until_decided=True)
    assert run.results().games.max() < 100


def going_wrong(wrong):
    calls = iter(range(10**6))
    return sweepbench.Policy(lambda x: first_hidden(x) if next(calls) < 30 else wrong(x), batch=8)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda x: np.zeros((len(x), 81)), r"shape \(8, 81\), where .* \(8,\).*argmax"),
        (lambda x: np.full(len(x), np.nan), "a NaN"),
        (lambda x: np.full(len(x), 81), "action 81, which is off the board"),
        (lambda x: np.full(len(x), 0.5), "action 0.5, which is not whole"),
        (lambda x: None, "returned None"),
        (lambda x: (first_hidden(x), None), "tuple that is no array"),
    ],
)
def test_a_wrong_answer_is_named_and_the_finished_games_are_kept(wrong, words):
    with pytest.raises(sweepbench.SweepbenchError, match=words):
        sweepbench.run(going_wrong(wrong), board="beginner", games=500, out="a.run")
    assert 10 < len(exported("a.run")) < 500


def test_an_error_keeps_its_traceback_and_the_run_resumes_with_the_policy():
    with pytest.raises(ZeroDivisionError) as caught:
        sweepbench.run(going_wrong(lambda x: 1 // 0), board="beginner", games=200, out="a.run")
    assert caught.traceback[-1].path.name == "test_policies.py"
    assert "open_run('a.run')" in caught.value.__notes__[0]
    assert "open_run(FILE).resume(it)" in command("resume", "a.run", code=2).stderr
    with pytest.raises(ValueError, match="<in memory: policy>"):
        sweepbench.open_run("a.run").resume()
    resumed = sweepbench.open_run("a.run").resume(sweepbench.Policy(first_hidden))
    whole = sweepbench.run(
        sweepbench.Policy(first_hidden, 3, "policy"), board="beginner", games=200
    )
    assert exported(resumed.path) == exported(whole.path)


def test_a_policy_that_repeats_a_click_stalls_and_is_told_of_no_command_that_cannot_work():
    with pytest.warns(UserWarning, match="actions that change nothing"):
        run = sweepbench.run(sweepbench.Policy(lambda x: [0] * len(x)), games=3, out="a.run")
    assert run.summary()["results"][0]["outcomes"]["stalled"] == 3
    warning = command("report", run.path).stderr
    assert "stalled" in command(*re.search("sweepbench (replay .*)", warning)[1].split()).stdout
    assert "in memory" not in warning


def test_policy_files_play_in_batches_each_with_its_own_modules_and_may_print(tmp_path):
    for name, choice in (("a", "argmax(1)"), ("b", "cumsum(1).argmax(1)")):
        write(tmp_path / name / "model.py", f"def choose(hidden): return hidden.{choice}")
        source = """
            import sweepbench

            def OnLoad(options):
                print("options", options)

            def play(boards):
                from model import choose

                print("batch of", len(boards), chr(27))
                return choose(boards.reshape(len(boards), -1) < 0)

            policy = sweepbench.Policy(play, batch=20)
        """
        write(tmp_path / name / "net.py", source)
    done = command("compare", "a/net.py,depth=2", "b/net.py", "-n", 60, "--json")
    assert done.stdout.startswith("{")
    assert "batch of 20" in done.stderr
    assert chr(27) not in done.stderr
    assert "options {'depth': '2'}" in done.stderr
    first_clicks = [game["moves"][0]["x"] for game in exported()]
    assert first_clicks == [0] * 60 + [15] * 60
    command("check", "a/net.py")


@pytest.mark.parametrize("source", ["policy = 1 // 0", "def policy(boards):\n    return 1 // 0"])
def test_an_error_in_a_policy_file_shows_its_line_and_the_others_play_on(tmp_path, source):
    write(tmp_path / "net.py", source)
    found = summary("compare", "net.py", "single", "-n", 20, code=3)
    assert "1 // 0" in found["failed"][0]["reason"]
    assert [(x["solver"], x["games"]) for x in found["results"]] == [("single", 20)]


def test_ctrl_c_stops_a_policy_that_never_returns_and_keeps_the_finished_games(tmp_path):
    source = """
        import itertools, pathlib, time
        calls = itertools.count()

        def policy(boards):
            if next(calls) == 25:
                pathlib.Path("hung").touch()
                time.sleep(600)
            return (boards.reshape(len(boards), -1) < 0).argmax(1)
    """
    write(tmp_path / "net.py", source)
    with subprocess.Popen([*COMMAND, "run", "net.py", "-n", "5000"]) as process:
        wait_until((tmp_path / "hung").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
    assert len(exported()) > 10


def test_a_class_of_a_notebook_plays_with_the_globals_that_it_uses(tmp_path):
    cells = """
        import sweepbench

        COLUMN = 3

        class Mine:
            def GetNextMove(self, grid):
                cells = [cell for row in grid for cell in row[COLUMN:] + row]
                hidden = [cell for cell in cells if cell.State == CellState.HIDDEN]
                return Move(MoveType.CLICK, hidden[0].X, hidden[0].Y)

        sweepbench.compare(Mine, "single", games=5, out="a.run")
    """
    subprocess.run([sys.executable], input=write(tmp_path / "x", cells).read_bytes(), check=True)
    game = exported("a.run")[0]
    assert (game["solver"], game["outcome"], game["moves"][0]["x"]) == ("Mine", "lost", 3)


class Plain:
    def GetNextMove(self, grid):
        return None


def test_what_is_no_solver_is_told_what_would_be():
    class Locked(Plain):
        lock = (x for x in ())

    cases = [(first_hidden, "sweepbench.Policy"), (Plain(), "its class"), (Locked, "in __init__")]
    for solver, words in cases:
        with pytest.raises(ValueError, match=words):
            sweepbench.run(solver)
    with pytest.raises(ValueError, match="batch is 0"):
        sweepbench.Policy(first_hidden, batch=0)
