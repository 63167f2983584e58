"""A result never mixes two versions of a solver."""

import os

import pytest

from support import exported, saved_games, summary, sweepbench, wait_until, write
from support.faulty_runs import Started
from sweepbench.storage.run_file import RunFile

FLAGS = ("--board", "5x5/3", "--no-grade", "-j", 1, "--out", "a")
PYTHONPATH = os.environ.get("PYTHONPATH", "")
# It edits a file in its second game, as its author might.
EDITOR = """
    import os, pathlib
    {before}
    def get_next_move(grid):
        {during}
        with open("games", "a") as games:
            print(file=games)
            if games.tell() == 2: {edit}
    """


def editor(folder, edit, before="", during=""):
    return write(folder / "S.py", EDITOR.format(before=before, during=during, edit=edit))


def logs(folder):
    return [game["log"] for game in exported("a", "--logs", cwd=folder)]


@pytest.mark.parametrize("api", ["", ",api=text"])
def test_a_run_plays_on_with_its_own_version_while_the_sources_are_edited(api, tmp_path):
    write(tmp_path / "logic/helper.py", "VERSION = 'old'")
    write(tmp_path / "gone.py", "")
    edits = "[pathlib.Path(x).write_text('(') for x in ('S.py', 'logic/helper.py')]"
    during = "import gone; from logic import helper; print(helper.VERSION, helper.__file__)"
    solver = editor(tmp_path, f"{edits}; os.remove('gone.py')", during=during)
    if api:
        solver.write_text(f"{solver.read_text()}get_next_move(input()); print('quit')")
    sweepbench("run", f"S.py{api}", "-n", 4, "--fresh", *FLAGS, cwd=tmp_path)
    assert logs(tmp_path) == [f"old {tmp_path}/logic/helper.py\n"] * 4
    assert "has changed" in sweepbench("resume", "a", cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize("where", ["before", "during"])
def test_a_library_that_changes_stops_the_run_until_it_is_put_back(where, tmp_path):
    library = write(tmp_path / "installed/deep.py", "VERSION = 'old'")
    write(tmp_path / "installed/mylib.py", "from deep import VERSION")
    (tmp_path / "bot").mkdir()
    edit = f"pathlib.Path({str(library)!r}).write_text('VERSION = 2')"
    code = {"before": "", "during": "print(mylib.VERSION)"}
    code[where] = f"mylib = __import__('mylib'); {code[where]}"
    editor(tmp_path / "bot", edit, **code)
    settings = {"cwd": tmp_path, "env": {"PYTHONPATH": f"{library.parent}:{PYTHONPATH}"}}
    stopped = sweepbench("run", "bot", "-n", 4, "--fresh", *FLAGS, code=3, **settings)
    assert f"{library} was edited while bot was playing" in stopped.stderr
    assert str(library) in sweepbench("resume", "a", code=2, **settings).stderr
    write(library, "VERSION = 'old'")
    sweepbench("resume", "a", **settings)
    assert logs(tmp_path) == ["old\n"] * 4


@pytest.mark.parametrize(("model", "file"), [("m", "m"), ("~/m", "m"), ("net", "net/layer/1")])
def test_a_model_that_changes_stops_the_run_and_its_game_does_not_count(model, file, tmp_path):
    write(tmp_path / file, "old")
    editor(tmp_path, f"pathlib.Path({file!r}).write_text('new')")
    settings = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}}
    stopped = sweepbench("run", f"S.py,model={model}", "-n", 4, *FLAGS, code=3, **settings)
    assert f"{tmp_path / file} was edited" in stopped.stderr
    assert saved_games(tmp_path / "a") == 1
    assert f"({file})" in sweepbench("resume", "a", code=2, **settings).stderr


def test_a_commands_script_brings_the_files_that_it_imports(tmp_path):
    write(tmp_path / "bot.py", "import helper\nprint('quit')")
    write(tmp_path / "helper.py", "")
    sweepbench("run", "cmd,api=text:python3 bot.py", "-n", 1, *FLAGS, cwd=tmp_path)
    write(tmp_path / "helper.py", "# Edited.")
    assert "(helper.py)" in sweepbench("resume", "a", cwd=tmp_path, code=2).stderr


LEARNER = """
    import os, time
    class Solver:
        def OnStart(self, game): self.model = game.options["model"]
        def GetNextMove(self, grid):
            open("begun", "w").close()
            while not os.path.exists("go"): time.sleep(0.02)
        def OnExit(self): print("trained", file=open(self.model, "w"), flush=True)
    """


def test_a_model_has_one_trainer_and_nobodys_work_is_lost(tmp_path):
    write(tmp_path / "S.py", LEARNER)
    train = ("train", "S.py", "--model", "m", "-n", 1, "--move-timeout", 300)
    with Started(*train, cwd=tmp_path) as first:
        wait_until((tmp_path / "begun").exists)
        assert "being trained by another" in sweepbench(*train, cwd=tmp_path, code=2).stderr
        write(tmp_path / "m", "from another machine")
        write(tmp_path / "go", "")
        _, said = first.process.communicate()
    (kept,) = tmp_path.glob(".sweepbench-training-*/m")
    assert str(kept.parent) in said
    assert [x.read_text() for x in (tmp_path / "m", kept)] == ["from another machine", "trained\n"]


def test_time_spent_after_a_game_counts_against_the_budget(tmp_path):
    source = """
        import time
        class Solver:
            def GetNextMove(self, grid): pass
            def OnEnd(self, result): time.sleep(0.5)
        """
    write(tmp_path / "S.py", source)
    found = summary("run", "S.py", "-n", 4, "--time-budget", 0.3, *FLAGS, cwd=tmp_path, code=3)
    assert "used up its --time-budget" in found["failed"][0]["reason"]


LOADS = {
    "a library that is edited in the game that first loads it": (
        "sys.path.append('lib'); helper = __import__('helper')"
    ),
    "a helper that is loaded by its path": (
        "spec = importlib.util.spec_from_file_location('h', 'lib/helper.py'); "
        "spec.loader.exec_module(importlib.util.module_from_spec(spec))"
    ),
}


@pytest.mark.parametrize("case", LOADS)
def test_a_module_counts_as_it_was_when_it_was_loaded(case, tmp_path):
    write(tmp_path / "lib/helper.py", "print('old')")
    during = f"{LOADS[case]}; pathlib.Path('lib/helper.py').write_text('print(2)')"
    editor(tmp_path, "pass", "import importlib.util, sys", during)
    sweepbench("run", "S.py", "-n", 3, "--fresh", *FLAGS, cwd=tmp_path, code=3)
    assert logs(tmp_path) == ["old\n"]


def test_a_process_that_the_solver_spawns_has_the_runs_version(tmp_path):
    write(tmp_path / "helper.py", "def show(): print('old')")
    during = "p = mp.get_context('spawn').Process(target=helper.show); p.start(); p.join()"
    edit = "pathlib.Path('helper.py').write_text('def show(): print(2)')"
    editor(tmp_path, edit, "import helper, multiprocessing as mp", during)
    sweepbench("run", "S.py", "-n", 3, *FLAGS, cwd=tmp_path)
    assert logs(tmp_path) == ["old\n"] * 3


def test_a_module_that_the_solver_generates_is_not_served_from_an_earlier_run(tmp_path):
    write(tmp_path / "table.py", "DEPTH = 1")
    before = "pathlib.Path('table.py').write_text('DEPTH = 2'); import table"
    editor(tmp_path, "pass", before, "print(table.DEPTH)")
    sweepbench("run", "S.py", "-n", 2, "--fresh", *FLAGS, cwd=tmp_path)
    assert logs(tmp_path) == ["2\n"] * 2


@pytest.mark.parametrize(("model", "file"), [("net", "net/2"), ("absent", "absent")])
def test_a_model_that_gains_a_file_has_changed(model, file, tmp_path):
    write(tmp_path / "net/1", "old")
    editor(tmp_path, f"pathlib.Path({file!r}).write_text('new')")
    sweepbench("run", f"S.py,model={model}", "-n", 4, *FLAGS, cwd=tmp_path, code=3)
    assert saved_games(tmp_path / "a") == 1


def test_a_run_of_an_earlier_release_gains_the_files_that_it_did_not_count(tmp_path):
    write(tmp_path / "net/1", "old")
    editor(tmp_path, "pass")
    sweepbench("run", "S.py,model=net", "-n", 1, *FLAGS, cwd=tmp_path)
    with RunFile(tmp_path / "a", write=True) as run:
        run.plan.versions["sweepbench"] = "0.2.0"
        del run.plan.solvers[0].sources["net/1"]
        run.save(plan=True)
    sweepbench("resume", "a", cwd=tmp_path)
    write(tmp_path / "net/1", "new")
    assert "(net/1)" in sweepbench("resume", "a", cwd=tmp_path, code=2).stderr
