"""The commands, with --game 2048."""

import re
import sqlite3
from contextlib import closing

import pytest
from scipy import stats

from support import ROOT, exported, summary, sweepbench, write
from support import reference_2048 as rules

GAME = ("--game", 2048)
SOLVERS = ("expectimax,depth=1", "corner", "random")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("2048") / "three.run"
    return path, summary("compare", *SOLVERS, *GAME, "-n", 6, "-j", 1, "--out", path)


def scores(games, solver):
    return [game["score"] for game in games if game["solver"] == solver]


def test_a_result_has_the_games_own_figures_and_null_for_minesweepers(run):
    path, told = run
    games = exported(path)
    assert (told["game"], told["first_click"]) == ("2048", None)
    for result in told["results"]:
        own = scores(games, result["solver"])
        assert result["board"] == "4x4"
        assert result["accuracy"] is result["grades"] is result["adjusted_win_rate"] is None
        assert result["score"]["mean"] == pytest.approx(sum(own) / 6)
        assert (result["score"]["p5"], result["score"]["max"]) == (min(own), max(own))
        assert result["mean_score_ci"] == pytest.approx(
            stats.ttest_1samp(own, 0).confidence_interval()
        )
        assert result["tiles_reached"].get("2048", 0) == result["win_rate"]
    assert told["results"][0]["wins"] > 0


def test_scores_are_compared_by_the_paired_t_test(run):
    path, told = run
    games = exported(path)
    for pair in told["comparisons"]:
        test = stats.ttest_rel(scores(games, pair["a"]), scores(games, pair["b"]))
        assert pair["score_p_value"] == pytest.approx(test.pvalue)
        assert pair["score_difference_ci"] == pytest.approx(test.confidence_interval())
    first = told["comparisons"][0]
    assert (first["better"], first["score_better"]) == (None, SOLVERS[0])
    assert f"{SOLVERS[0]} scores more than corner" in sweepbench("report", path).stdout


def test_an_exported_game_can_be_followed_from_its_tiles_and_spawns(run):
    for game in exported(run[0]):
        grid, score = tuple(map(tuple, game["tiles"])), 0
        assert len(rules.empty_cells(grid)) == 14
        for move in game["moves"]:
            slid, points = rules.slide(grid, rules.DIRECTIONS.index(move["direction"]))
            assert (move["spawn"] is None) == (slid == grid)
            grid, score = (
                rules.with_tile(slid, *move["spawn"]) if move["spawn"] else slid,
                score + points,
            )
        assert rules.is_stuck(grid)
        assert (game["score"], game["max_tile"]) == (score, rules.largest(grid))


def test_a_resumed_run_plays_the_same_games(run, tmp_path):
    cut = tmp_path / "cut.run"
    cut.write_bytes(run[0].read_bytes())
    with closing(sqlite3.connect(cut)) as database, database:
        database.execute("delete from games where number >= 4")
    assert summary("report", cut)["results"][0]["games"] == 4
    sweepbench("resume", cut, "-j", 2)
    assert exported(cut) == exported(run[0])


def test_a_replay_ends_on_the_games_last_board(run):
    game = next(x for x in exported(run[0]) if x["solver"] == "corner")
    shown = sweepbench("replay", run[0], "--solver", "corner", "--id", game["id"]).stdout
    assert f"score {game['score']:,}" in shown
    assert f"{len(game['moves'])}. {game['moves'][-1]['direction']}" in shown


def test_montecarlo_notes_the_mean_of_each_direction_and_repeats_itself():
    assert summary("check", "montecarlo,rollouts=2", *GAME)["passed"]
    shown = sweepbench("watch", "montecarlo,rollouts=2", "--id", "2048-0-0").stdout
    assert all(word in shown.splitlines()[1] for word in ("Mean", "up", "down", "left", "right"))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["corner"], 2, "corner plays 2048, not minesweeper"),
        (["pairs", *GAME], 2, "pairs plays minesweeper, not 2048"),
        (["corner", *GAME, "--board", "expert"], 2, "Drop --board"),
        (["montecarlo,rollouts=0", *GAME], 3, "Use a whole number from 1"),
        (["expectimax,rollouts=5", *GAME], 3, "The only one is depth"),
    ],
)
def test_a_mismatch_gets_one_clear_error(tmp_path, arguments, code, words):
    done = sweepbench("run", *arguments, "-j", 1, cwd=tmp_path, code=code)
    assert " ".join(done.stderr.split()).count(words) == 1
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("answer", "outcome"), [("Direction.UP", "stalled"), ("4", "illegal")])
def test_a_solver_that_makes_no_headway_loses_that_game(tmp_path, answer, outcome):
    write(tmp_path / "s.py", f"def get_next_move(grid): return {answer}")
    told = summary("run", "s.py", *GAME, "-n", 1, "--keep-going", cwd=tmp_path)
    assert told["results"][0]["outcomes"] == {outcome: 1}


def test_the_manuals_opening_commands_work(tmp_path):
    block = re.search(r"```sh\n(.*?)```", (ROOT / "docs" / "2048.md").read_text("utf-8"), re.S)
    for line in block[1].splitlines():
        done = sweepbench(*line.split()[1:], cwd=tmp_path)
    assert "tiles reached" in done.stdout
