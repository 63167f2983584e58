import re
import shlex

import pytest

from support import exported, summary, sweepbench, wait_until, write
from support.tmux import Terminal


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    sweepbench("compare", "single", "pairs", "-n", 20, cwd=folder)
    return folder


def test_watch_fits_an_expert_board_in_80_by_24_and_obeys_its_keys(tmp_path):
    with Terminal(
        "watch", "pairs", "--board", "expert", "--speed", 0.001, cwd=tmp_path
    ) as terminal:
        terminal.wait_for("q quit")
        wait_until(lambda: terminal.screen().count("·") >= 479)
        terminal.press("Space")
        terminal.wait_for("paused")
        wait_until(lambda: terminal.press("End") or "pairs  lost" in terminal.screen())
        terminal.wait_for("X")
        terminal.press("Home", "Right")
        terminal.wait_for("1. click (0, 0)  first")
        terminal.wait_for("A corner is the likeliest")
        terminal.press("g", "o")
        terminal.wait_for("% risk before this move")
        terminal.wait_for("guess: ")
        terminal.press("n", "+")
        terminal.wait_for("30x16x99-safe-0-1  0.25 moves a second")
        terminal.press("q")
        terminal.wait_for("[exit 0]")


def test_two_solvers_stand_side_by_side_and_read_without_colour(tmp_path):
    arguments = ("watch", "single", "js:pairs", "--board", "beginner", "--speed", 0)
    with Terminal(*arguments, cwd=tmp_path, env=["NO_COLOR=1"]) as terminal:
        terminal.wait_for("game over")
        title = terminal.wait_for("js:pairs").splitlines()[1]
        assert title.index("single") < title.index("js:pairs")
        assert "[38;" not in terminal.screen(colours=True)
        terminal.press("C-c")
        terminal.wait_for("[exit 130]")


def test_a_solver_that_hangs_does_not_freeze_the_screen(tmp_path):
    write(
        tmp_path / "S.py", "class Solver:\n    def GetNextMove(self, grid):\n        while 1: pass"
    )
    with Terminal("watch", "S.py", "--move-timeout", 900, cwd=tmp_path) as terminal:
        terminal.wait_for("Thinking")
        terminal.press("n")
        terminal.wait_for("safe-0-1")
        terminal.press("q")
        terminal.wait_for("[exit 0]")


def test_live_shows_games_above_the_running_win_rate(tmp_path):
    arguments = ("run", "pairs", "--board", "expert", "--live", "-n", 10**6, "-j", 1, "--no-grade")
    with Terminal(*arguments, cwd=tmp_path) as terminal:
        wait_until(lambda: re.search(r"(?s)cleared.*/1000000.*%\)", terminal.screen()))
        terminal.press("C-c")
        assert "sweepbench resume" in terminal.wait_for("[exit 130]")


def test_without_a_terminal_watch_lists_the_moves_of_the_game_that_the_run_played(run):
    game = exported(cwd=run)[3]
    text = sweepbench("watch", "single", "--id", game["id"]).stdout
    for number, move in enumerate(game["moves"], 1):
        assert f"\n{number}. {move['action']} ({move['x']}, {move['y']})" in text
    assert f"single  {game['outcome']}" in text
    assert "\x1b" not in text


def test_notes_and_marks_stay_text(tmp_path):
    source = r"""
        class Solver:
            def GetNextMove(self, grid):
                marks = [Mark(1, 1, "red", "\x1b["), Mark(2, 1, "on red", "hi"), Mark(-5, 99)]
                if grid[0][0].State == 0: return Move(MoveType.FLAG, 0, 0, "[/b]\x1b[2J", marks)
        """
    write(tmp_path / "S.py", source)
    text = sweepbench("watch", "S.py", "--no-grade", cwd=tmp_path).stdout
    assert r"[/b]\x1b[2J" in text
    assert " #?#hi #" in text
    assert "\x1b" not in text


def test_replay_opens_the_example_that_the_summary_names(run):
    advice = summary("report", cwd=run)["results"][0]["advice"]
    words = shlex.split(advice["command"])
    assert f"single plays {words[3]}" in sweepbench("replay", cwd=run).stdout
    with Terminal(*words[1:], cwd=run) as terminal:
        terminal.wait_for("game over")
        wait_until(lambda: re.search(r"(?s)shown\s.*two\s.*clues", terminal.screen()))
        terminal.press("Home", "m")
        terminal.wait_for("paused")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--index", 7, "--solver", "pairs"), "pairs plays 16x16x40-safe-0-7\n"),
        (("--outcome", "won", "--board", "intermediate"), "single  won"),
        (("--cause", "forced", "--solver", "pairs"), "forced guess"),
    ],
)
def test_replay_picks_the_game_asked_for(run, flags, words):
    assert words in sweepbench("replay", *flags, cwd=run).stdout


def test_replay_says_when_no_game_fits(run):
    assert "no game with index 99" in sweepbench("replay", "--index", 99, cwd=run, code=2).stderr
    assert "single, pairs" in sweepbench("replay", "--solver", "x", cwd=run, code=2).stderr
