"""`corner` is one solver in four languages."""

from support import exported, sweepbench
from sweepbench.solvers.build.languages import LANGUAGES


def test_the_four_play_identical_games_with_identical_notes(tmp_path):
    specs = [f"{key}:corner" for key in LANGUAGES]
    sweepbench("compare", *specs, "--game", 2048, "-n", 5, "-j", 1, cwd=tmp_path)
    games = {spec: [] for spec in specs}
    for game in exported("--logs", cwd=tmp_path):
        games[game.pop("solver")].append(game)
    first, *others = games.values()
    assert [game["outcome"] for game in first] == ["lost"] * 5
    assert all(move["spawn"] and move["note"] for game in first for move in game["moves"])
    assert others == [first] * 3
