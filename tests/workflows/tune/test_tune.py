import json
import os
import shlex
import signal
from collections import defaultdict

import pytest

from support import exported, summary, sweepbench, wait_until, write
from support.faulty_runs import Started

# It does best with x=3, and gives up more games the further x is from that.
SOLVER = """
    import os, random, time

    def on_load(options):
        if options.get("x") == "refuse":
            raise ValueError("no such x")

    class Solver:
        def on_start(self, game):
            x = game.options.get("x", "1")
            with open("seen", "a") as seen:
                print(game.options.get("x"), game.seed, file=seen)
            while x == os.environ.get("HANG_AT"):
                time.sleep(0.05)
            if x == "flaky":
                x = 3 / (random.random() < 0.5)
            self.gives_up = random.random() < abs(float(x) - 3) / 3

        def get_next_move(self, grid):
            hidden = [cell for row in grid for cell in row if cell.value is None]
            return None if self.gives_up else Move(MoveType.CLICK, hidden[0].x, hidden[0].y)
"""
BOARD = ("--board", "4x4/1")
GRID = ("tune", "Solver.py", "--param", "x=1..4", *BOARD, "-n", 120, "--seed", 1)
QUICK = (*BOARD, "-n", 60, "--no-grade", "-j", 1)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "Solver.py", SOLVER)
    return tmp_path


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    write(folder / "Solver.py", SOLVER)
    done = sweepbench(*GRID, "-j", 1, "--out", "a", "--json", cwd=folder)
    seeds = defaultdict(list)
    for line in (folder / "seen").read_text().splitlines():
        seeds[line.split()[0]].append(line.split()[1])
    return folder, json.loads(done.stdout), done.stderr, seeds


def test_the_best_value_is_found_and_confirmed_against_the_spec_as_given(unbroken):
    folder, found, progress, _ = unbroken
    assert (found["best"], found["spec"]) == ({"x": "3"}, "Solver.py,x=3")
    assert sorted(trial["values"]["x"] for trial in found["trials"]) == list("1234")
    (pair,) = found["confirmation"]["comparisons"]
    assert (pair["a"], pair["b"], pair["better"]) == (found["spec"], "Solver.py", found["spec"])
    assert found["confirmation"] == summary("report", "a", cwd=folder)
    assert "Trial 4 of 4" in progress and "study" not in progress


def test_trials_share_their_boards_and_the_confirmation_has_none_of_them(unbroken):
    *_, seeds = unbroken
    trial_boards, fresh_boards = set(seeds["3"][:120]), set(seeds["3"][120:])
    assert len(trial_boards) == len(fresh_boards) == 120 and not trial_boards & fresh_boards
    assert all(set(seeds[x]) <= trial_boards for x in "124")
    assert set(seeds["None"]) == fresh_boards


def test_a_trial_scores_the_luck_adjusted_rate_that_a_run_of_its_spec_has(unbroken):
    folder, found, *_ = unbroken
    trial = found["trials"][0]
    spec = f"Solver.py,x={trial['values']['x']}"
    (result,) = summary("run", spec, *GRID[4:], "-j", 1, "--out", "b", cwd=folder)["results"]
    assert trial["score"] == pytest.approx(result["adjusted_win_rate"])
    assert trial["score"] != pytest.approx(result["win_rate"])


def test_a_finished_tuning_is_shown_again_from_any_folder_and_plays_nothing(unbroken, tmp_path):
    folder, *_ = unbroken
    seen = (folder / "seen").read_text()
    shown = sweepbench("resume", folder / "a", cwd=tmp_path).stdout
    assert "That is every combination" in shown and "are confirmed" in shown
    assert shown.endswith("Best: Solver.py,x=3\n")
    assert (folder / "seen").read_text() == seen


def test_with_added_trials_ctrl_c_and_other_jobs_a_tuning_equals_an_unbroken_one(
    folder, unbroken, monkeypatch
):
    _, expected, *_ = unbroken
    command = (*GRID, "-j", 1, "--out", "a")
    assert summary(*command, "--trials", 1, cwd=folder)["best"] != expected["best"]
    third = expected["trials"][2]["values"]["x"]
    with monkeypatch.context() as patch:
        patch.setenv("HANG_AT", third)
        started = Started(*command, "--trials", 4, "--json", cwd=folder)
    with started as tuning:
        seen = folder / "seen"
        wait_until(lambda: seen.exists() and f"\n{third} " in seen.read_text())
        os.killpg(tuning.process.pid, signal.SIGINT)
        out, err = tuning.process.communicate()
    assert tuning.process.returncode == 130 and "sweepbench resume a" in err
    assert json.loads(out)["trials"] == expected["trials"][:2]
    assert json.loads(out)["confirmation"] is None
    found = summary("resume", "a", "-j", 2, cwd=folder)
    assert found["trials"] == expected["trials"]
    assert "pruned" in [trial["state"] for trial in found["trials"][2:]]
    assert exported("a", cwd=folder) == exported("a", cwd=unbroken[0])


def test_a_hopeless_trial_stops_playing(folder):
    flags = (*BOARD, "-n", 300, "--no-grade", "-j", 1)
    found = summary("tune", "Solver.py", "--param", "x=9,3", *flags, cwd=folder)
    assert [(x["state"], x["games"]) for x in found["trials"]] == [
        ("complete", 300),
        ("pruned", 20),
    ]
    assert (folder / "seen").read_text().count("\n9 ") < 300


def test_a_changed_tuning_or_solver_is_refused_and_the_file_stays(folder):
    command = ("tune", "Solver.py", *QUICK, "--trials", 1, "--out", "a")
    sweepbench(*command, "--param", "x=2..4", cwd=folder)
    saved = (folder / "a").read_bytes()
    refused = sweepbench(*command, "--param", "x=2..5", "--seed", 1, cwd=folder, code=2)
    assert "differs in --param, --seed" in refused.stderr
    write(folder / "Solver.py", SOLVER.replace("- 3", "- 4"))
    refused = sweepbench("resume", "a", "--trials", 2, cwd=folder, code=2)
    assert "has changed since this run began (Solver.py)" in refused.stderr
    assert (folder / "a").read_bytes() == saved


def test_values_that_fail_or_crash_neither_end_the_tuning_nor_win(folder):
    flags = (*BOARD, "-n", 6, "--no-grade", "-j", 1)
    found = summary("tune", "Solver.py", "--param", "x=refuse,word,flaky,3", *flags, cwd=folder)
    trials = {trial["values"]["x"]: trial for trial in found["trials"]}
    assert found["best"] == {"x": "3"} and trials["flaky"]["faults"] > 0
    assert "no such x" in trials["refuse"]["failure"]
    assert "watch Solver.py,x=word" in trials["word"]["failure"]


def test_a_tuning_in_which_every_trial_fails_says_so_and_names_no_winner(folder):
    flags = ("--param", "x=refuse,word", *BOARD, "-n", 2, "--no-grade", "--json")
    done = sweepbench("tune", "Solver.py", *flags, cwd=folder, code=3)
    found = json.loads(done.stdout)
    assert [found[name] for name in ("best", "spec", "confirmation")] == [None] * 3
    assert "Every trial failed" in done.stderr and not (folder / "sweepbench-runs").exists()


def test_an_ignored_option_is_warned_of_and_no_gain_is_claimed(tmp_path):
    done = sweepbench("tune", "single", "--param", "x=a b,[red]c", *QUICK, cwd=tmp_path)
    assert done.stderr.count("single has no option x=") == 1
    assert "Changing x changed no move" in done.stderr
    assert "not shown to beat the solver as given" in done.stdout and "[red]c" in done.stdout
    assert shlex.split(done.stdout.splitlines()[-1])[1] in ("single,x=a b", "single,x=[red]c")


def test_2048_is_tuned_by_score(tmp_path):
    solver = """
        import random

        class Solver:
            def on_start(self, game):
                self.moves = int(game.options.get("moves", 10))

            def get_next_move(self, grid):
                self.moves -= 1
                return random.choice(list(Direction)) if self.moves else None
    """
    write(tmp_path / "Solver.py", solver)
    flags = ("--game", "2048", "--param", "moves=5,60", "-n", 30, "-j", 1)
    found = summary("tune", "Solver.py,name=mine", *flags, cwd=tmp_path)
    assert found["best"] == {"moves": "60"} and max(x["score"] for x in found["trials"]) > 100
    assert found["confirmation"]["comparisons"][0]["score_better"] == "mine-tuned"


def test_a_bad_range_and_a_missing_optuna_each_get_the_fix_and_leave_no_file(tmp_path):
    done = sweepbench("tune", "pairs", "--param", "x=5..1", cwd=tmp_path, code=2)
    assert "Write x=1..5" in done.stderr
    write(tmp_path / "path/sitecustomize.py", "import sys; sys.modules['optuna'] = None")
    hidden = {"PYTHONPATH": str(tmp_path / "path")}
    done = sweepbench("tune", "pairs", "--param", "x=1..5", cwd=tmp_path, env=hidden, code=2)
    assert 'pip install ".[tune]"' in done.stderr
    assert not (tmp_path / "sweepbench-runs").exists()
