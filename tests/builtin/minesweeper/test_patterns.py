import contextlib
import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from support import ROOT, summary, sweepbench
from sweepbench.config import RunConfig
from sweepbench.games import game_named
from sweepbench.games.minesweeper.board import CLICK, FLAG
from sweepbench.runner.foreground import ForegroundSolvers
from sweepbench.runner.trial import Trial
from sweepbench.solvers.protocol.replies import marks_of

sys.path += [str(ROOT / "solvers/python"), str(ROOT / "solvers/python/builtin/minesweeper")]
from pattern_table import model_file
from pattern_table.table import Table, confidence
from sweepbench_api import Unusable

# Written by the first release. Never write it again: users have files like it.
FORMAT_1 = Path(__file__).parent / "models" / "format1.json"
TRAINED = f"patterns,model={FORMAT_1}"
GAME = game_named("minesweeper")
quick = settings(derandomize=True, deadline=None, database=None)


@contextlib.contextmanager
def playing(spec, watched=False):
    with ForegroundSolvers(RunConfig((spec,), notes=watched, marks=watched), print).clients() as (
        client,
    ):
        yield client


def test_training_teaches_it_to_win_on_boards_that_it_has_not_seen(tmp_path):
    board = ["--board", "10x10/10", "--first-click", "opening"]
    curve = summary("train", "patterns", "--model", "m", *board, "-n", 800, cwd=tmp_path)["curve"]
    assert curve[0]["win_rate"] < 0.6
    before = (tmp_path / "m").read_bytes()
    ran = summary("run", "patterns,model=m", *board, "-n", 200, "-j1", "--no-grade", cwd=tmp_path)
    assert ran["results"][0]["win_rate"] > 0.8
    assert (tmp_path / "m").read_bytes() == before


def test_it_goes_on_from_a_model_of_format_1(tmp_path):
    (tmp_path / "m").write_bytes(FORMAT_1.read_bytes())
    sweepbench("train", "patterns", "--model", "m", "--board", "5x5/2", "-n", 10, cwd=tmp_path)
    old, new = model_file.load(FORMAT_1), model_file.load(tmp_path / "m")
    assert (old.games, new.games) == (150, 160)
    assert all(new.entries[key][0] >= counts[0] for key, counts in old.entries.items())
    prediction = max(old.predictions("#1001100-"))
    assert (prediction.is_trusted, prediction.is_mine, prediction.slot) == (True, True, 0)


@pytest.mark.parametrize("spec", ["patterns", "patterns,model=patterns.json"])
def test_without_a_model_it_gives_the_line_to_type(tmp_path, spec):
    done = sweepbench("run", spec, "--no-grade", cwd=tmp_path, code=3)
    assert done.stderr.count("sweepbench train patterns --model patterns.json") == 1


def test_a_damaged_model_is_named_and_is_not_trained_over(tmp_path):
    half = FORMAT_1.read_bytes()[:900]
    (tmp_path / "m.json").write_bytes(half)
    done = sweepbench("train", "patterns", "--model", "m.json", cwd=tmp_path, code=3)
    assert "did not start: m.json is damaged" in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [half]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "format 2"),
        ({"format": "other"}, "not a model"),
        ({"games": "many"}, "damaged"),
        ({"windows": {"#...1....": [3, 4]}}, "damaged at the window"),
        ({"windows": {"#...1....": [0, 0]}}, "damaged at the window"),
        ({"windows": {"#...1....": [4, 3]}}, "checksum"),
    ],
)
def test_a_model_that_makes_no_sense_is_refused(tmp_path, change, words):
    (tmp_path / "m").write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(Unusable, match=words):
        model_file.load(tmp_path / "m")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_model_that_an_editor_has_saved_reads_the_same(tmp_path, encoding):
    (tmp_path / "m").write_text(f"\n{FORMAT_1.read_text()}\n", encoding, newline="\r\n")
    assert model_file.load(tmp_path / "m").entries == model_file.load(FORMAT_1).entries


@quick
@given(where=st.integers(0, FORMAT_1.stat().st_size - 1), replacement=st.binary(max_size=3))
def test_no_changed_byte_changes_the_table_unnoticed(tmp_path_factory, where, replacement):
    data, path = FORMAT_1.read_bytes(), tmp_path_factory.getbasetemp() / "changed.json"
    path.write_bytes(data[:where] + replacement + data[where + 1 :])
    with contextlib.suppress(Unusable):
        assert model_file.load(path).entries == model_file.load(FORMAT_1).entries


@quick
@given(st.text("##F-012", min_size=8, max_size=8), st.integers(0, 3), st.booleans(), st.data())
def test_what_it_learns_holds_in_every_rotation_and_reflection(neighbours, turns, mirror, data):
    def moved(cells):
        rows = [cells[0:3], cells[3:6], cells[6:9]]
        for _ in range(turns):
            rows = list(zip(*rows[::-1], strict=True))
        return [cell for row in rows for cell in (row[::-1] if mirror else row)]

    window = f"{neighbours[:4]}3{neighbours[4:]}"
    mined = [cell == "#" and data.draw(st.booleans()) for cell in window]
    table = Table({}, 0)
    table.learn([(window, mined)])
    # Where a window is its own image, either way round is right.
    entries = {key: sorted(counts) for key, counts in table.entries.items()}
    other = Table({}, 0)
    other.learn([("".join(moved(window)), moved(mined))])
    assert {key: sorted(counts) for key, counts in other.entries.items()} == entries
    assert all(x.is_mine == mined[x.slot] for x in table.predictions(window))


def test_a_turned_window_points_at_the_turned_cell():
    table = Table({}, 0)
    table.learn([("##1011000", [True] + [False] * 8)])
    assert {(x.slot, x.is_mine) for x in table.predictions("00#01#011")} == {(2, True), (5, False)}


@pytest.mark.parametrize(("right", "seen"), [(1, 1), (27, 27), (0, 9), (700, 1000)])
def test_confidence_is_the_low_end_of_a_99_percent_interval(right, seen):
    expected = binomtest(right, seen).proportion_ci(0.99, "wilson").low
    assert confidence(right, seen) == pytest.approx(expected, abs=1e-9)


def test_the_explanation_fits_beside_the_board_and_changes_no_move():
    with playing(TRAINED, watched=True) as watched, playing(TRAINED) as alone:
        moves = []
        for index in range(5):
            shown, plain = (GAME.new_match(f"10x10x10-opening-0-{index}") for _ in range(2))
            moves += Trial(watched, shown).steps()
            Trial(alone, plain).play_out()
            assert shown.moves == plain.moves
    assert (moves[0].x, moves[0].y) == (5, 5)
    explained = [move for move in moves if "how often a mine" in move.note]
    assert len(explained) > len(moves) / 2
    for move in explained:
        lines = move.note.splitlines()
        assert len(lines) <= 16
        assert max(map(len, lines)) <= 56
        assert lines[9].split("%")[0].strip().startswith(f"{move.action:5} ({move.x}, {move.y})")
        (centre,) = [mark for mark in marks_of(move) if mark.color == "yellow"]
        assert max(abs(centre.x - move.x), abs(centre.y - move.y)) == 1


@pytest.mark.parametrize("spec", [TRAINED, "bruteforce"], ids=["patterns", "bruteforce"])
def test_flags_that_it_finds_on_the_board_change_none_of_its_clicks(spec):
    with playing(spec) as client:
        for index in range(10):
            clicks = []
            for flags in ([], range(81)):
                match = GAME.new_match(f"9x9x12-opening-0-{index}")
                for move in [4 * 40 + CLICK, *(4 * cell + FLAG for cell in flags)]:
                    match.play(move)
                assert Trial(client, match).play_out() in ("won", "lost")
                clicks.append([move for move in match.moves if move & 3 == CLICK])
            assert clicks[0] == clicks[1]


@pytest.mark.parametrize("spec", [TRAINED, "bruteforce"], ids=["patterns", "bruteforce"])
def test_it_finishes_its_games_on_odd_boards(spec):
    boards = ["1x1x0", "2x1x1", "1x30x5", "3x3x8", "5x5x20", "200x2x60", "40x40x200"]
    with playing(spec) as client:
        for game_id in (f"{board}-safe-0-{index}" for board in boards for index in range(3)):
            assert Trial(client, GAME.new_match(game_id)).play_out() in ("won", "lost"), game_id
