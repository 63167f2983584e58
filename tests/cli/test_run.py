import contextlib
import json
import sqlite3
import subprocess
import sys

import pytest
from scipy.stats import binomtest

from support import COMMAND, ROOT, exported, summary, sweepbench, write
from sweepbench.cli.main import COMMANDS

BOT = ROOT / "protocol" / "bot.py"


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared")
    command = ("compare", "pairs", "single", "--board", "beginner", "--board", "12x6/14", "-n", 150)
    return folder, command, summary(*command, "-j", 3, cwd=folder)


def test_a_summary_agrees_with_the_exported_games(compared):
    folder, _, found = compared
    games = exported(cwd=folder)
    all_series = [(board, x) for board in ("9x9/10", "12x6/14") for x in ("pairs", "single")]
    assert [(x["board"], x["solver"], x["index"]) for x in games] == [
        (*series, index) for series in all_series for index in range(150)
    ]
    assert (found["game"], found["first_click"], found["complete"]) == ("minesweeper", "safe", True)
    for at, result in enumerate(found["results"]):
        own = games[150 * at : 150 * at + 150]
        wins = sum(game["outcome"] == "won" for game in own)
        wilson = binomtest(wins, 150).proportion_ci(method="wilson")
        assert (result["board"], result["solver"], result["wins"]) == (*all_series[at], wins)
        assert result["win_rate_ci"] == pytest.approx(list(wilson))
        grades = [move["grade"] for game in own for move in game["moves"] if move["grade"]]
        assert result["grades"] == {name: grades.count(name) for name in set(grades)}
        good, bad = (
            sum(map(grades.count, x)) for x in (("safe", "forced"), ("needless", "blunder"))
        )
        assert result["accuracy"] == pytest.approx(good / (len(grades) - 150))
        assert result["mistakes_per_game"] == pytest.approx(bad / 150)
        causes = [game["moves"][-1]["grade"] for game in own if game["outcome"] == "lost"]
        assert result["loss_causes"] == {name: causes.count(name) for name in set(causes)}
        assert result["flag_accuracy"] == 1


def test_a_comparison_counts_the_boards_that_only_one_solver_won(compared):
    folder, _, found = compared
    won = [game["outcome"] == "won" for game in exported(cwd=folder)]
    pairs = list(zip(won[:150], won[150:300], strict=True))
    only_a, only_b = pairs.count((True, False)), pairs.count((False, True))
    first = found["comparisons"][0]
    assert (first["only_a"], first["only_b"], first["better"]) == (only_a, only_b, "pairs")
    assert first["p_value"] == pytest.approx(binomtest(only_a, only_a + only_b).pvalue)
    text = sweepbench("report", cwd=folder).stdout
    assert "pairs is better than single" in text
    assert "Add the two-clue rule" in text


def test_report_repeats_the_summary_and_jobs_change_no_game(compared, tmp_path):
    folder, command, found = compared
    assert summary("report", cwd=folder) == found
    sweepbench(*command, "-j", 1, cwd=tmp_path)
    assert exported(cwd=tmp_path) == exported(cwd=folder)


def test_a_run_without_grades_can_be_graded_later(compared, tmp_path):
    folder, command, found = compared
    result = summary(*command, "--no-grade", cwd=tmp_path)["results"][0]
    assert {result[key] for key in ("accuracy", "grades", "loss_causes", "adjusted_win_rate")} == {
        None
    }
    assert exported(cwd=tmp_path)[0]["moves"][0]["grade"] is None
    graded = summary("report", "--grade", cwd=tmp_path)
    assert graded["results"][3]["adjusted_win_rate"] == found["results"][3]["adjusted_win_rate"] > 0
    assert exported(cwd=tmp_path) == exported(cwd=folder)


def test_flags_on_safe_cells_lower_flag_accuracy(tmp_path):
    write(
        tmp_path / "S.py",
        """
        class Solver:
            def GetNextMoves(self, grid):
                cells = [c for row in grid for c in row]
                return [Move(t, c.X, c.Y) for t in (1, 1, 0) for c in cells]
        """,
    )
    found = summary("run", "S.py", "--board", "5x4/5", "-n", 5, cwd=tmp_path)
    assert found["results"][0]["flag_accuracy"] == 0.25


def test_until_decided_stops_at_the_same_game_under_any_jobs(tmp_path):
    command = ("compare", "single", "pairs", "--until-decided", "--no-grade", "-n", 10**7)
    runs = [summary(*command, "-j", jobs, "--out", jobs, cwd=tmp_path) for jobs in (1, 3)]
    assert runs[0]["comparisons"] == runs[1]["comparisons"]
    (pair,) = runs[0]["comparisons"]
    assert (pair["better"], runs[0]["complete"]) == ("pairs", True)
    assert pair["difference_ci"][1] < 0
    assert len(exported(3, cwd=tmp_path)) == 2 * pair["games"] < 600
    assert summary("resume", 3, cwd=tmp_path) == runs[1]


def test_identical_solvers_are_too_close_to_call(tmp_path):
    command = ("compare", "random", "random", "--until-decided", "--no-grade", "-n", 30)
    (pair,) = summary(*command, cwd=tmp_path)["comparisons"]
    assert (pair["b"], pair["p_value"], pair["better"], pair["games"]) == ("random#2", 1, None, 30)
    assert "too close to call" in sweepbench("report", cwd=tmp_path).stdout


def test_more_than_eight_solvers_are_ranked_and_each_set_against_the_first(tmp_path):
    solvers = [f"{BOT},name=bot{n}" for n in range(8)]
    command = ("compare", *solvers, "pairs", "--board", "6x6/4", "-n", 20, "--no-grade", "-j", 1)
    lines = sweepbench(*command, cwd=tmp_path).stdout.splitlines()
    assert any(line.split()[:2] == ["1", "pairs"] for line in lines)
    assert [x["a"] for x in summary("report", cwd=tmp_path)["comparisons"]] == ["bot0"] * 8


@pytest.mark.parametrize(("percent", "code"), [(100, 0), (100.1, 2)])
def test_a_win_rate_at_the_limit_passes_fail_under(tmp_path, percent, code):
    command = ("run", "random", "--board", "2x2/0", "-n", 3, "--no-grade", "--fail-under", percent)
    sweepbench(*command, cwd=tmp_path, code=code)


def test_a_win_rate_below_fail_under_is_exit_1(tmp_path):
    command = ("run", "random", "-n", 3, "--no-grade", "--fail-under", 50)
    assert "below --fail-under 50%" in sweepbench(*command, cwd=tmp_path, code=1).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run pears", "Did you mean pairs?"),
        ("run gone.py", "no file gone.py"),
        ("run pairs --board 5000x9/1", "1 to 1000"),
        ("run pairs -n 0", "--games is 0"),
        ("run pairs -j 0", "--jobs is 0"),
        ("run pairs --seed -1", "--seed is -1"),
        ("run pairs --move-timeout nan", "--move-timeout is nan"),
        ("run pairs --game chess", "no game 'chess'"),
        ("run pairs --until-decided", "two solvers on one board"),
        ("run pairs --margin 1", "--margin is for comparing"),
        ("compare random corner --game 2048 --margin 1", "differ in score too"),
        ("compare pairs exact --margin 0", "--margin is 0.0, which is out of range"),
        ("run pairs --out taken", "already exists"),
        ("run pairs --out taken/below", "Cannot write"),
        ("run pairs --trace taken", "not a trace"),
        ("compare pairs", "at least two"),
        ("report", "no run in sweepbench-runs"),
        ("export taken", "not a run file"),
        ("watch pairs --id nonsense", "not a game id"),
        ("new cobol", "no language"),
        ("compair", "Did you mean compare?"),
    ],
)
def test_bad_input_is_exit_2_with_the_cause_and_leaves_nothing(tmp_path, arguments, words):
    taken = write(tmp_path / "taken", "mine")
    assert words in sweepbench(*arguments.split(), cwd=tmp_path, code=2).stderr
    assert (list(tmp_path.iterdir()), taken.read_text()) == ([taken], "mine")


def test_a_name_stays_text_in_the_terminal(tmp_path):
    command = ("run", "random,name=[/red]:smile:\x1b[2J", "-n", 2, "--no-grade")
    assert r"[/red]:smile:\x1b[2J" in sweepbench(*command, cwd=tmp_path).stdout


def test_export_into_a_closed_pipe_is_quiet(compared):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "export"], cwd=compared[0], **pipes) as export:
        assert json.loads(export.stdout.readline())["index"] == 0
        export.stdout.close()
        assert (export.stderr.read(), export.wait()) == (b"", 0)


def test_new_never_overwrites_a_solver(tmp_path):
    mine = write(tmp_path / "Solver.py", "mine")
    assert "already exists" in sweepbench("new", "python", cwd=tmp_path, code=2).stderr
    assert mine.read_text() == "mine"


def test_solvers_lists_each_built_in_with_how_it_plays():
    listed = {x["solver"]: x["description"] for x in summary("solvers")}
    assert {"random", "single", "pairs", "js:pairs", "java:pairs", "csharp:pairs"} <= set(listed)
    assert all(len(words.split()) > 3 for words in listed.values())


@pytest.mark.parametrize("command", COMMANDS)
def test_help_imports_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", *COMMAND[1:], command, "--help"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "numba", "pandas", "textual", "matplotlib", "scipy"}


@pytest.mark.parametrize(
    ("typed", "offer"),
    [("com", "compare"), ("run js:p", "js:pairs"), ("run x --board e", "expert")],
)
def test_the_shell_completes_commands_solvers_and_boards(typed, offer):
    shell = {"COMP_WORDS": f"sweepbench {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = sweepbench(env=shell | {"_SWEEPBENCH_COMPLETE": "bash_complete"})
    assert done.stdout.split() == [f"plain,{offer}"]


@pytest.mark.parametrize(("flags", "code"), [(("--fail-under", "99", "--json"), 1), ((), 0)])
def test_a_closed_pipe_does_not_change_the_verdict(tmp_path, flags, code):
    command = [*COMMAND, "run", "random", "-n", "2", "--no-grade", *flags]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as run:
        run.stdout.close()
    assert run.returncode == code


def test_a_path_that_is_not_utf8_is_a_clear_error(tmp_path):
    assert "not UTF-8" in sweepbench("run", "caf\udce9.py", cwd=tmp_path, code=2).stderr


def test_games_are_played_while_the_grader_compiles_and_get_the_same_grades(tmp_path):
    command = ("run", "single", "--board", "beginner", "-n", 30, "-j", 1, "--out")
    sweepbench(*command, "warm", cwd=tmp_path)
    said = sweepbench(
        *command, "cold", cwd=tmp_path, env={"SWEEPBENCH_CACHE": str(tmp_path)}
    ).stderr
    assert "Compiling the minesweeper grader" in said
    assert "The games are played. Waiting for the grader" in said
    assert exported("cold", cwd=tmp_path) == exported("warm", cwd=tmp_path)


def test_games_that_an_interruption_left_ungraded_are_told_of_and_graded_on_resuming(tmp_path):
    sweepbench("run", "single", "--board", "beginner", "-n", 5, "--out", "a", cwd=tmp_path)
    whole = exported("a", cwd=tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "a")) as db, db:
        db.execute("UPDATE games SET grades = NULL WHERE number = 2")
    assert "--grade" in sweepbench("report", "a", cwd=tmp_path).stderr
    sweepbench("resume", "a", cwd=tmp_path)
    assert exported("a", cwd=tmp_path) == whole


def test_a_kernel_cache_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    (tmp_path / "kernels").touch()
    env = {"SWEEPBENCH_CACHE": str(tmp_path)}
    said = sweepbench("run", "pairs", "-n", 10**6, cwd=tmp_path, env=env, code=2).stderr
    assert "SWEEPBENCH_CACHE" in said
    assert "Traceback" not in said
