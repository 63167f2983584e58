from itertools import combinations, islice, product

import numpy as np
import pytest

from support.perfect_play import PerfectPlay, number, small_positions, stuck_positions
from sweepbench.games.minesweeper.best_move import analyze
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.review.win_chance import (
    QUICK,
    first_click_chances,
    win_chances,
    with_win_chances,
)


def position_of(rows, mines):
    return Position(len(rows[0]), len(rows), mines, tuple(rows))


def test_every_cells_win_chance_is_that_of_a_brute_force_search():
    others = [(*x, PerfectPlay(*x)) for x in islice(small_positions(1), 60)]
    for rows, mines, game in [*stuck_positions()[:60], *others]:
        found = with_win_chances(analyze(position_of(rows, mines)))
        assert found.are_chances_exact
        for x, y in game.hidden:
            assert found.win_chances[y][x] == game.wins_after((x, y)) / len(game.layouts), rows
        assert game.wins_after(found.best) == game.wins(game.layouts)


@pytest.mark.parametrize(
    ("board", "wins", "layouts"),
    [((3, 3, 2), 24, 28), ((5, 2, 3), 21, 84), ((4, 3, 3), 124, 165), ((4, 4, 4), 961, 1365)],
)
def test_the_best_first_click_wins_what_perfect_play_is_known_to(board, wins, layouts):
    found = first_click_chances(BoardSize(*board), "safe", [])
    assert (found.is_exact, found.best_chance) == (True, pytest.approx(wins / layouts))


def test_a_promised_opening_is_rated_on_the_layouts_that_keep_the_promise():
    cells = list(product(range(5), range(3)))
    found = first_click_chances(BoardSize(5, 3, 2), "opening", cells)
    game = PerfectPlay(["HHHHH"] * 3, 2)
    for cell in cells:
        kept = frozenset(
            x for x in combinations(game.hidden, 2) if cell not in x and not number(x, cell)
        )
        assert found.ratings[cell].chance == pytest.approx(game.wins(kept) / len(kept))
    assert found.best_chance == max(rating.chance for rating in found.ratings.values())


def test_estimates_are_marked_and_do_not_overstate_what_a_click_loses():
    errors, no_endgame = [], QUICK._replace(endgame_layouts=1)
    for rows, mines, game in stuck_positions():
        found = win_chances(position_of(rows, mines).clues(), mines, game.hidden, no_endgame)
        assert not found.is_exact
        for cell in game.hidden:
            lost = (game.wins(game.layouts) - game.wins_after(cell)) / len(game.layouts)
            errors.append(found.best_chance - found.ratings[cell].chance - lost)
    assert abs(np.mean(errors)) < 0.01
    assert np.mean(np.abs(errors)) < 0.03
