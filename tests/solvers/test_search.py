"""Finding the solver in a folder."""

import os

import pytest

from support.adapters import write
from sweepbench.errors import InputError
from sweepbench.solvers import search
from sweepbench.solvers.spec import parse_spec

SOLVER = "class Bot:\n    def GetNextMove(self, grid): return Move(MoveType.CLICK, 0, 0)\n"
OWN_SOLVER = "class Solver:\n    def solve(self, board): pass\n"
# In each case, the first file is the one to find.
CASES = {
    "far down": {"a/b/c/d/e/f/bot.py": SOLVER, "main.py": "print(1)"},
    "past what tools have made": {
        "src/deep/er/bot.py": SOLVER,
        **{f"{x}/bot.py": SOLVER for x in (".git", "node_modules", "build", "target", "Obj")},
        **{f"{x}/bot.py": SOLVER for x in ("py311", "conda", "release", "tests", "Bot.Tests")},
        "py311/pyvenv.cfg": "",
        "conda/conda-meta/history": "",
        "release/CMakeCache.txt": "",
    },
    "among tests, if nowhere else": {"test/bot.py": SOLVER, "main.py": ""},
    "a package with the name of build output": {
        "src/main/java/build/Bot.java": "class Bot { Move GetNextMove(Cell[][] g) {} }"
    },
    "a wrapper beside the user's own Solver": {"wrapper.py": SOLVER, "solver.py": OWN_SOLVER},
    "a wrapper below the user's own Solver": {"tools/wrapper.py": SOLVER, "solver.py": OWN_SOLVER},
    "a wrapper of a Solver with a move method of its own": {
        "wrapper.py": f"import solver\n{SOLVER}",
        "solver.py": "class Solver:\n    def get_next_move(self, board): return 0, 0",
    },
    "a Solver that inherits its move": {
        "Solver.py": "from base import Bot\nclass Solver(Bot): pass",
        "base.py": SOLVER,
        "old/bot.py": SOLVER,
    },
    "the usual name, though a variant builds on it": {
        "Solver.py": SOLVER,
        "variant.py": f"import Solver\n{SOLVER}",
    },
    "in UTF-16": {"Bot.cs": "class Bot { Move GetNextMove(Cell[,] g) {} }".encode("utf-16")},
}


def found_in(folder):
    return parse_spec(".", "minesweeper", folder).entry


@pytest.mark.parametrize("case", CASES)
def test_the_solver_is_found(case, tmp_path):
    entry = write(tmp_path, CASES[case])
    assert found_in(tmp_path) == entry


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": "", "b/c.py": "", "M.java": ""}, "2 Python files, 1 Java file, and none"),
        ({"src/main.rs": ""}, "no source file .* PROGRAM,api=text"),
        ({f"{n}.py": SOLVER for n in range(7)}, r"Name one: 0\.py, .*4\.py and 2 more"),
    ],
)
def test_a_folder_without_one_solver_says_what_it_holds(files, words, tmp_path):
    write(tmp_path, files)
    with pytest.raises(InputError, match=words):
        found_in(tmp_path)


def test_links_that_loop_or_lead_nowhere_and_pipes_do_no_harm(tmp_path):
    entry = write(tmp_path, {"a/b/c/bot.py": SOLVER})
    (tmp_path / "a" / "up").symlink_to(tmp_path)
    (tmp_path / "gone.py").symlink_to("nowhere")
    (tmp_path / "itself.py").symlink_to("itself.py")
    os.mkfifo(tmp_path / "pipe.py")
    assert found_in(tmp_path) == entry


def test_only_files_that_could_be_a_solver_are_decoded(tmp_path, monkeypatch):
    entry = write(tmp_path, {"a/bot.py": SOLVER} | {f"{n}.java": "class A {}" for n in range(50)})
    asked, java = [], search.language_of(tmp_path / "0.java")
    monkeypatch.setattr(type(java), "is_solver", lambda self, path: asked.append(path))
    assert (found_in(tmp_path), asked) == (entry, [])
