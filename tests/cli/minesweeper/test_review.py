import os
import signal
from itertools import combinations

import pytest

from support import exported, summary, sweepbench, wait_until, write
from support.faulty_runs import Started
from sweepbench import open_run
from sweepbench.storage.run_file import RunFile

PUBLISHED = "5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n"
QUITTER = """
    from sweepbench_api import Move, MoveType

    class Solver:
        def get_next_move(self, grid):
            hidden = [cell for row in grid for cell in row if cell.value is None]
            if len(hidden) in (5, 6):
                return None
            return Move(MoveType.CLICK, hidden[-1].x, hidden[-1].y)
"""


def test_analyze_finds_the_published_win_chance_of_a_position():
    found = summary("analyze", "-", "--win-chance", stdin=PUBLISHED)
    best, chances = found["best"], found["win_chance"]
    assert chances[best["y"]][best["x"]] == pytest.approx(285 / 360)
    assert (found["win_chance_exact"], chances[1][1]) == (True, None)
    assert "exact" in sweepbench("analyze", "-", "--win-chance", stdin=PUBLISHED).stdout


def test_analyze_marks_an_estimate_and_always_has_one_for_the_best_cell():
    position = "16x16x40\n1" + "H" * 15 + "\n" + ("H" * 16 + "\n") * 15
    found = summary("analyze", "-", "--win-chance", stdin=position)
    rated = [chance for row in found["win_chance"] for chance in row if chance is not None]
    assert not found["win_chance_exact"]
    assert found["win_chance"][found["best"]["y"]][found["best"]["x"]] == max(rated)
    assert 0.6 < max(rated) < 0.8
    assert len(rated) < 20
    assert "estimated" in sweepbench("analyze", "-", "--win-chance", stdin=position).stdout


def test_on_a_small_board_any_solvers_wins_and_what_it_lost_make_the_perfect_rate(tmp_path):
    # Every layout once, so that nothing is left to chance.
    for index, mines in enumerate(combinations(range(12), 3)):
        cells = "".join("*" if cell in mines else "." for cell in range(12))
        write(tmp_path / f"all/{index}.txt", "\n".join(cells[n : n + 4] for n in (0, 4, 8)))
    write(tmp_path / "Quitter.py", QUITTER)
    sweepbench("compare", "exact", "lookahead", "Quitter.py", "--boards-from", "all", cwd=tmp_path)
    exact, best, quitter = results = summary("report", "--review", cwd=tmp_path)["results"]
    for result in results:
        assert result["win_rate"] + result["win_chance_lost"] == pytest.approx(124 / 220)
        assert result["win_chance_exact"]
    assert best["win_chance_lost"] == 0 < exact["win_chance_lost"]
    assert "perfectly" in best["advice"]["words"]
    lost = quitter["win_chance_lost_by_kind"]
    assert min(lost["mistake"], lost["unfinished"]) > 0


def test_a_review_is_kept_exported_and_points_to_its_costliest_click(tmp_path):
    before = summary("run", "exact", "--no-grade", "-n", 150, "--out", "a", cwd=tmp_path)
    assert before["results"][0]["win_chance_lost"] is None
    found = summary("report", "a", "--review", cwd=tmp_path)
    assert summary("report", "a", cwd=tmp_path) == found
    (result,), games = found["results"], exported("a", cwd=tmp_path)
    clicks = [move for game in games for move in game["moves"] if move["grade"]]
    searched = [move for move in clicks if "win_chance" in move]
    assert searched == [move for move in clicks if move["grade"] != "safe"]
    assert all(0 <= x["win_chance"] <= x["best_win_chance"] <= 1 for x in searched)
    assert {move["win_chance_exact"] for move in searched} == {True, False}
    lost = sum(move["best_win_chance"] - move["win_chance"] for move in searched) / len(games)
    assert (result["win_chance_lost"], result["win_chance_exact"]) == (pytest.approx(lost), False)
    assert "estimated" in result["advice"]["words"]
    *_, game_id, _, number = result["advice"]["command"].split()
    move = next(game for game in games if game["id"] == game_id)["moves"][int(number) - 1]
    assert f"({move['x']}, {move['y']}) wins" in result["advice"]["words"]
    shown = sweepbench("replay", "a", "--id", game_id, cwd=tmp_path).stdout
    assert f"where {tuple(move['best'])} wins" in shown
    assert open_run(tmp_path / "a").moves().win_chance.count() == len(searched)


def test_an_interrupted_review_keeps_its_work_and_goes_on_from_there(tmp_path):
    def reviewed():
        with RunFile(tmp_path / "a") as run:
            return sum("review" in record.stats() for record in run.all_records(brief=True))

    sweepbench("run", "exact", "--board", "expert", "-n", 400, "--out", "a", cwd=tmp_path)
    with Started("report", "a", "--review", cwd=tmp_path) as review:
        wait_until(reviewed)
        os.killpg(review.process.pid, signal.SIGINT)
        _, err = review.process.communicate()
    assert (review.process.returncode, 0 < reviewed() < 400) == (130, True)
    assert "sweepbench report a --review" in err
    assert summary("report", "a", cwd=tmp_path)["results"][0]["win_chance_lost"] is None
    assert summary("report", "a", "--review", cwd=tmp_path)["results"][0]["win_chance_lost"] > 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("corner", "--game", "2048"), "have no review"),
        (("pairs", "--board", "60x50/900"), "cells"),
    ],
)
def test_games_that_cannot_be_reviewed_are_refused(flags, message, tmp_path):
    sweepbench("run", *flags, "-n", 1, cwd=tmp_path)
    assert message in sweepbench("report", "--review", cwd=tmp_path, code=2).stderr
