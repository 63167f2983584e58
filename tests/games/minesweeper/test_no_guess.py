import zlib
from collections import Counter
from itertools import combinations

import pytest
from scipy.stats import chisquare

from support import exported, summary, sweepbench
from sweepbench.errors import InputError
from sweepbench.games import game_named
from sweepbench.games.minesweeper.board import BoardSize, middle_cell, neighbours

GAME = game_named("minesweeper")


def dealt(game_id):
    match = GAME.new_match(game_id)
    match.play(match.start_move)
    return tuple(match.state.mines)


def clearable_layouts(board):
    """By trying every layout against every other, with none of the product's logic."""
    start = middle_cell(board)
    free = sorted(set(range(board.cells)) - {start, *neighbours(board, start)})
    layouts = list(combinations(free, board.mines))
    clues = {
        layout: [len(set(neighbours(board, cell)) & set(layout)) for cell in range(board.cells)]
        for layout in layouts
    }

    def is_clearable(truth):
        fitting, revealed = layouts, set()
        while safe := set(range(board.cells)).difference(revealed, *fitting):
            revealed |= safe
            fitting = [x for x in fitting if all(clues[x][c] == clues[truth][c] for c in safe)]
        return len(revealed) == board.cells - board.mines

    return set(filter(is_clearable, layouts)), len(layouts)


@pytest.mark.parametrize("board", [BoardSize(5, 4, 3), BoardSize(7, 3, 4)])
def test_every_layout_that_logic_can_clear_is_dealt_equally_often_and_no_other(board):
    clearable, layouts = clearable_layouts(board)
    assert 10 < len(clearable) < layouts
    prefix = "x".join(map(str, board))
    seen = Counter(dealt(f"{prefix}-noguess-0-{n}") for n in range(20 * len(clearable)))
    assert seen.keys() == clearable
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_an_id_deals_the_same_board_for_ever():
    assert dealt("9x9x10-noguess-0-0") == (3, 4, 12, 18, 24, 42, 62, 70, 71, 75)
    ids = [f"{size}-noguess-0-{n}" for size in ("30x16x99", "50x50x450") for n in range(40)]
    assert zlib.crc32(repr([dealt(game_id) for game_id in ids]).encode()) == 2513061745


def test_exact_wins_every_game_and_a_weaker_solver_is_never_forced_to_guess(tmp_path):
    flags = ("--no-guess", "--board", "expert", "-n", 150)
    found = summary("compare", "exact", "pairs", *flags, cwd=tmp_path)
    exact, pairs = found["results"]
    assert (found["no_guess"], found["first_click"]) == (True, "opening")
    assert exact["wins"] == 150
    assert 20 < pairs["wins"] < 130
    assert not any(pairs["grades"].get(grade) for grade in ("forced", "risky"))
    assert (pairs["adjusted_win_rate"], pairs["yardstick"]) == (None, None)
    first = exported(cwd=tmp_path)[0]
    assert first["id"] == "30x16x99-noguess-0-0"
    assert (first["moves"][0]["x"], first["moves"][0]["y"]) == (15, 8)
    page = sweepbench("report", "--markdown", cwd=tmp_path).stdout
    assert "no guess, seed 0" in page
    assert "--board expert --no-guess --games 150" in page
    assert "won" in sweepbench("watch", "exact", "--id", first["id"], "--speed", 0).stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--board", "30x16/200"], "too dense for no-guess games"),
        (["--board", "200x200/10"], "at most 10,000 cells"),
        (["--first-click", "safe"], "Drop --first-click"),
        (["--game", "2048"], "Drop --no-guess"),
    ],
)
def test_what_cannot_be_dealt_is_refused_before_a_run_is_made(tmp_path, flags, words):
    assert words in sweepbench("run", "random", "--no-guess", *flags, cwd=tmp_path, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_an_id_of_a_board_that_is_too_dense_is_refused_too():
    with pytest.raises(InputError, match="too dense"):
        GAME.new_match("30x16x200-noguess-0-0")
