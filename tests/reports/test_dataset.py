import numpy as np
import pytest

from support import exported, sweepbench
from sweepbench import mine_probabilities


def arrays(folder, *flags):
    sweepbench("export", "--format", "npz", "--out", "data.npz", *flags, cwd=folder)
    with np.load(folder / "data.npz") as data:
        return dict(data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("run")
    boards = ("--board", "8x5/7", "--board", "beginner")
    sweepbench("compare", "pairs", "single", *boards, "-n", 15, cwd=path)
    return path


def test_a_row_is_a_click_with_the_position_before_it_and_its_labels(folder):
    data = arrays(folder, "--board", "8x5/7")
    games = [game for game in exported(cwd=folder) if game["board"] == "8x5/7"]
    clicks = [(n, move) for n, game in enumerate(games) for move in game["moves"] if move["grade"]]
    assert {len(array) for array in data.values()} == {len(clicks)}
    for row, (number, move) in enumerate(clicks):
        board, odds, x, y = data["boards"][row], data["probability"][row], move["x"], move["y"]
        assert (data["game"][row], data["action"][row], board[y, x]) == (number, 8 * y + x, -1)
        assert data["won"][row] == (games[number]["outcome"] == "won")
        assert np.argwhere(data["mines"][row])[:, ::-1].tolist() == games[number]["mines"]
        rows = ["".join("H" if cell < 0 else str(cell) for cell in line) for line in board]
        assert np.allclose(odds, np.nan_to_num(mine_probabilities(rows, 7)), atol=1e-6)
        assert move["grade"] == "first" or odds[y, x] == pytest.approx(move["risk"], abs=1e-6)


def test_guesses_of_one_solver_are_the_same_from_a_run_without_grades(folder, tmp_path):
    data = arrays(folder, "--board", "beginner", "--solver", "single", "--guesses")
    grades = [move["grade"] for game in exported(cwd=folder)[-15:] for move in game["moves"]]
    assert len(data["action"]) == sum(x in ("forced", "risky", "needless") for x in grades) > 0
    sweepbench("run", "single", "--board", "beginner", "-n", 15, "--no-grade", cwd=tmp_path)
    ungraded = arrays(tmp_path, "--guesses")
    assert all(np.array_equal(data[name], ungraded[name]) for name in data)


def test_no_guess_games_of_exact_have_no_guesses_and_no_row_for_the_start(tmp_path):
    sweepbench("run", "exact", "--no-guess", "--board", "beginner", "-n", 5, cwd=tmp_path)
    assert (arrays(tmp_path)["boards"][:, 4, 4] == 0).all()
    assert arrays(tmp_path, "--guesses")["boards"].shape == (0, 9, 9)


def test_2048_has_a_row_for_each_move(tmp_path):
    sweepbench("run", "corner", "--game", "2048", "-n", 1, cwd=tmp_path)
    data, (game,) = arrays(tmp_path), exported(cwd=tmp_path)
    names = ["up", "right", "down", "left"]
    assert [names[x] for x in data["action"]] == [move["direction"] for move in game["moves"]]
    assert [[2**x if x else 0 for x in row] for row in data["boards"][0].tolist()] == game["tiles"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--format", "npz"], "needs --out"),
        (["--out", "x.npz"], "--board: 8x5/7, 9x9/10"),
        (["--out", "x.npz", "--board", "expert"], "--board: 8x5/7, 9x9/10"),
        (["--guesses"], "are for --format npz"),
    ],
)
def test_a_wrong_request_writes_nothing(folder, flags, words):
    assert words in sweepbench("export", *flags, cwd=folder, code=2).stderr
    assert not (folder / "x.npz").exists()


def test_out_takes_the_other_formats_too_but_never_the_place_of_a_run(folder):
    sweepbench("export", "--out", "games.csv", cwd=folder)
    printed = sweepbench("export", "--format", "csv", cwd=folder).stdout
    assert (folder / "games.csv").read_text("utf-8") == printed
    (run,) = (folder / "sweepbench-runs").iterdir()
    assert "never overwritten" in sweepbench("export", "--out", run, cwd=folder, code=2).stderr
