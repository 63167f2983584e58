"""What release 0.1.0 wrote and printed, against today's code. Fields may be added, and no more.

The files in `fixtures/release-0.1.0` were made by commit a79255e. Each run file holds the command
that made it; `printed.json` has the output of further commands, and `flags.json` their flags.
"""

import contextlib
import csv
import json
import shlex
import shutil
import sqlite3

import click
import pytest

from support import ROOT, assert_holds, summary, sweepbench
from sweepbench.cli import main
from sweepbench.storage.record import Transcript

RELEASE = ROOT / "tests" / "fixtures" / "release-0.1.0"
PRINTED = json.loads((RELEASE / "printed.json").read_text())


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "release")


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def plan_of(path):
    return json.loads(query(path, "SELECT json FROM plan")[0][0])


def games_of(path):
    """All that depends neither on the machine, nor on how many moves a built-in sends at once."""
    columns = "deck, solver, number, outcome, detail, moves, grades, facts, packed"
    rows = query(path, f"SELECT {columns} FROM games ORDER BY deck, solver, number")
    return [(*row, json.loads(stats), Transcript.unpack(packed)) for *row, stats, packed in rows]


def parsed(command, text):
    if "csv" not in command:
        return [json.loads(text)] if "--json" in command else [*map(json.loads, text.splitlines())]
    rows = csv.DictReader(text.splitlines())
    return [{column: number_or_text(cell) for column, cell in row.items()} for row in rows]


def with_leeway(value, name=""):
    """A better model of luck moves an adjusted rate, here of 60 games, inside its interval."""
    if isinstance(value, dict):
        return {key: with_leeway(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [with_leeway(each, name) for each in value]
    is_adjusted = name.startswith("adjusted_win_rate") and isinstance(value, float)
    return pytest.approx(value, abs=0.05) if is_adjusted else value


def number_or_text(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


@pytest.mark.parametrize("command", PRINTED)
def test_a_command_prints_all_that_it_did(folder, command):
    printed = sweepbench(*command.split(), cwd=folder).stdout
    assert_holds(parsed(command, printed), with_leeway(parsed(command, PRINTED[command])))


def test_every_command_has_the_flags_that_it_had():
    for name, then in json.loads((RELEASE / "flags.json").read_text()).items():
        command = main.sweepbench.get_command(click.Context(main.sweepbench), name)
        now = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert now >= set(then), name


@pytest.mark.parametrize("name", ["board-files.run", "compare.run", "decided.run"])
def test_the_command_of_a_run_writes_the_same_file_again(folder, name):
    then = plan_of(folder / name)
    sweepbench(*shlex.split(then["command"])[1:], "--out", "again.run", cwd=folder)
    for solver in then["solvers"]:
        del solver["sources"]
    del then["versions"]
    assert_holds(plan_of(folder / "again.run"), then)
    assert games_of(folder / "again.run") == games_of(folder / name)
    now, then = (query(folder / x, "PRAGMA table_info(games)") for x in ("again.run", name))
    assert now[: len(then)] == then
    assert not any(is_required for _, _, _, is_required, _, _ in now[len(then) :])


def test_figures_that_a_release_did_not_record_are_null_until_more_games_are_played(folder):
    before = (folder / "compare.run").read_bytes()
    fields = ("slowest_move_ms", "slowest_move_id", "peak_memory_mb")
    result = summary("report", "compare.run", cwd=folder)["results"][0]
    assert [result[name] for name in fields] == [None] * 3
    assert (folder / "compare.run").read_bytes() == before
    query(folder / "compare.run", "DELETE FROM games WHERE number = 1")
    result = summary("resume", "compare.run", cwd=folder)["results"][0]
    assert all(result[name] for name in fields)
    assert result["slowest_move_id"].endswith("-1")


@pytest.mark.parametrize("name", ["builtins.run", "builtins-2048.run"])
def test_a_run_of_every_builtin_resumes_with_the_same_games(folder, name):
    query(folder / name, "DELETE FROM games WHERE number > 0")
    if name == "builtins.run":  # `lookahead` starts elsewhere on some boards, though not on this.
        assert "lookahead has changed" in sweepbench("resume", name, cwd=folder, code=2).stderr
        query(folder / name, "UPDATE plan SET json = json_remove(json, '$.solvers[#-1].sources')")
    sweepbench("resume", name, cwd=folder, timeout=900)
    assert games_of(folder / name) == games_of(RELEASE / name)
