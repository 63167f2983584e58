import pytest

from support import exported, summary, sweepbench


def test_every_click_has_the_lowest_exact_risk(tmp_path):
    boards = ["--board", "6x6/8", "--board", "4x4/7", "--board", "9x1/3", "--board", "9x9/14"]
    sweepbench("run", "bruteforce", *boards, "-n", 60, "-j1", cwd=tmp_path)
    games = exported(cwd=tmp_path)
    assert {game["outcome"] for game in games} == {"won", "lost"}
    clicks = [x for game in games for x in game["moves"] if x["grade"] not in (None, "first")]
    assert sum(x["risk"] > 0 for x in clicks) > 200
    assert [x["risk"] for x in clicks] == pytest.approx([x["best_risk"] for x in clicks], abs=1e-4)
    for game in games:
        assert all(
            [x["x"], x["y"]] in game["mines"] for x in game["moves"] if x["action"] == "flag"
        )


def test_without_a_budget_it_plays_as_pairs_does(tmp_path):
    solvers = ["pairs", "bruteforce,budget=0", "bruteforce"]
    summary("compare", *solvers, "--board", "9x9/14", "-n", 30, "-j1", "--no-grade", cwd=tmp_path)
    games = exported(cwd=tmp_path)
    pairs, no_budget, with_budget = (
        [x["moves"] for x in games if x["solver"] == y] for y in solvers
    )
    assert pairs == no_budget != with_budget


@pytest.mark.parametrize(
    ("option", "words"),
    [("budget=-1", "not a number of steps"), ("budgte=5", "no option 'budgte'")],
)
def test_a_bad_option_is_refused_before_any_game(tmp_path, option, words):
    done = sweepbench("run", f"bruteforce,{option}", "--no-grade", cwd=tmp_path, code=3)
    assert done.stderr.count(words) == 1
    assert "Traceback" not in done.stderr
