from pathlib import Path

import pytest

from support import write
from support.adapters import sources
from sweepbench.games import GAMES
from sweepbench.solvers.build.fingerprints import changed_sources, compiled_sources, fingerprint
from sweepbench.solvers.builtins import builtins
from sweepbench.solvers.spec import parse_spec


def spec(text, folder=Path()):
    return parse_spec(text, "minesweeper", folder)


@pytest.mark.parametrize(
    ("solver", "name"),
    [
        ("exact", "sweepbench/games/minesweeper/best_move.py"),
        ("lookahead", "exact.py"),
        ("lookahead", "sweepbench/games/minesweeper/best_move.py"),
        ("lookahead", "sweepbench/games/minesweeper/search/weights.npy"),
    ],
)
def test_a_builtin_whose_games_may_differ_counts_as_changed(solver, name):
    earlier = fingerprint(spec(solver))
    assert name in earlier
    assert changed_sources(spec(solver), earlier) == []
    assert changed_sources(spec(solver), earlier | {name: "0" * 64}) == [name]


def test_a_builtins_model_may_move_but_not_change(tmp_path):
    for folder in "ab":
        write(tmp_path / folder / "model.json", "{}")
    earlier = fingerprint(spec("patterns,model=model.json", tmp_path / "a"))
    moved = spec("patterns,model=model.json", tmp_path / "b")
    assert changed_sources(moved, earlier) == []
    write(tmp_path / "b" / "model.json", "[]")
    assert [Path(name).name for name in changed_sources(moved, earlier)] == ["model.json"]


@pytest.mark.parametrize("game", GAMES)
def test_the_builtins_that_import_our_package_are_those_listed_as_compiled(game):
    for builtin in builtins(game):
        imports_ours = any(
            "from sweepbench." in path.read_text("utf-8") for path in sources(builtin.path)
        )
        is_listed = compiled_sources(parse_spec(builtin.spec, game, Path())) is not None
        assert is_listed == imports_ours, builtin.spec


def test_a_file_that_an_earlier_release_did_not_count_is_no_change(tmp_path):
    write(tmp_path / "S.py", "import helper")
    write(tmp_path / "helper.py", "")
    solver = spec("S.py", tmp_path)
    earlier = {"S.py": fingerprint(solver)["S.py"]}
    assert changed_sources(solver, earlier) == ["helper.py"]
    assert changed_sources(solver, earlier, same_release=False) == []
    write(tmp_path / "S.py", "import helper  # Edited.")
    assert changed_sources(solver, earlier, same_release=False) == ["S.py"]
