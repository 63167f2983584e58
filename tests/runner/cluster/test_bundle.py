"""What travels with a solver."""

import pytest

from support.adapters import write
from sweepbench.errors import SolverError
from sweepbench.runner.cluster import bundle
from sweepbench.solvers.spec import parse_spec

SOLVER = """
def get_next_move(grid):
    open("bot/from_the_working_folder.txt"), open(HERE / 'beside.txt'), open(f"{HERE}/tables/{n}")
    return ".", "..", "/", "", ".env", "../../outside.txt", "missing.txt", "x" * 5
"""


@pytest.fixture
def spec(tmp_path):
    names = ["bot/from_the_working_folder.txt", "bot/beside.txt", "bot/tables/a/1", "w.bin"]
    names += ["bot/.env", "bot/unnamed.txt", "../outside.txt", "models/m.json"]
    write(tmp_path / "work", {"bot/S.py": SOLVER} | dict.fromkeys(names, "x" * 1000))
    text = f"bot,weights=w.bin,model={tmp_path}/work/models/m.json"
    return parse_spec(text, "minesweeper", tmp_path / "work")


def test_the_files_that_a_solver_names_travel_and_no_others(spec):
    packed = bundle.pack(spec, "bot")
    data = {"bot/from_the_working_folder.txt", "bot/beside.txt", "bot/tables/a/1", "w.bin"}
    assert packed.files.keys() == {"bot/S.py", "models/m.json", *data}
    there = bundle.unpack(packed)
    assert all((there.folder / there.options[name]).is_file() for name in ("weights", "model"))
    assert spec.folder not in (there.folder / there.options["model"]).parents


def test_too_much_data_stays_behind_and_too_much_code_is_refused(spec, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_BYTES", 2000)
    said = []
    assert bundle.pack(spec, "bot", said.append).files.keys() == {"bot/S.py", "models/m.json"}
    assert "stay here" in said[0]
    monkeypatch.setattr(bundle, "MAX_BYTES", 1000)
    with pytest.raises(SolverError, match="Install it on the workers"):
        bundle.pack(spec, "bot")
