"""`corner` is one solver in five languages."""

from support import exported, sweepbench
from sweepbench.solvers.builtins import builtins


def test_the_five_play_identical_games_with_identical_notes(tmp_path):
    specs = [builtin.spec for builtin in builtins("2048") if builtin.name == "corner"]
    sweepbench("compare", *specs, "--game", 2048, "-n", 5, "-j", 1, cwd=tmp_path)
    games = {spec: [] for spec in specs}
    for game in exported("--logs", cwd=tmp_path):
        games[game.pop("solver")].append(game)
    first, *others = games.values()
    assert [game["outcome"] for game in first] == ["lost"] * 5
    assert all(move["spawn"] and move["note"] for game in first for move in game["moves"])
    assert others == [first] * 4
