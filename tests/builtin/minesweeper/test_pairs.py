"""`pairs` is one solver in five languages."""

import pytest

from support import exported, sweepbench
from support.adapters import exchange, start, turn
from sweepbench.solvers.build.languages import LANGUAGES

FILES = {
    "python": "pairs.py",
    "js": "pairs.js",
    "java": "Pairs.java",
    "csharp": "Pairs.cs",
    "cpp": "Pairs.cpp",
}


def test_the_five_play_identical_games(tmp_path):
    specs = [f"{key}:pairs" for key in FILES]
    boards = ["--board", "expert", "--board", "7x12/14"]
    sweepbench("compare", *specs, *boards, "-n", 20, "-j", 1, "--no-grade", cwd=tmp_path)
    games = {spec: [] for spec in specs}
    for game in exported(cwd=tmp_path):
        games[game.pop("solver")].append(game)
    first, *others = games.values()
    assert len(first) == 40
    assert {game["outcome"] for game in first} == {"won", "lost"}
    assert others == [first] * 4


@pytest.mark.parametrize("key", ["js", "java", "csharp", "cpp"])
def test_each_gives_the_notes_and_marks_of_the_python_one(key):
    one_clue = [start(), turn(), turn((0, 0, 1), (1, 0, 1), (0, 1, 1)), turn((1, 1, "flagged"))]
    two_clues = [start(), turn((0, 0, 1), (1, 0, 2), (2, 0, 1), (1, 1, "flagged"))]
    guess = [start(2**31 - 1, 9, 9), turn((4, 4, 3)), turn()]
    python, other = (
        exchange(
            LANGUAGES[name].home / "builtin" / "minesweeper" / FILES[name],
            *one_clue,
            *two_clues,
            *guess,
        )
        for name in ("python", key)
    )
    # Python's sends several moves in a turn where it can, and the others one.
    assert other.moves == [reply["moves"][0] for reply in python.replies[1:]]
    for words in ("corner", "every cell", "all its mines", "together", "guess"):
        assert any(words in note for note in other.notes)
