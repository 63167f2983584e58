import numpy as np
import pytest

from support.perfect_play import stuck_positions
from sweepbench.games.minesweeper.odds import mine_probabilities
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.search import EFFORTS, Search

SEARCH = Search(EFFORTS["normal"])


def guess(rows, mines, **switches):
    SEARCH.configure(EFFORTS["normal"]._replace(**switches))
    clues = Position(len(rows[0]), len(rows), mines, rows).clues()
    return SEARCH.best_guess(clues, mines, mine_probabilities(rows, mines))


def test_the_endgame_finds_the_true_chance_and_a_move_that_keeps_it():
    for rows, mines, game in stuck_positions():
        cell = guess(rows, mines, coin_tosses=False, pockets=False)
        why = SEARCH.explain()
        assert (why.technique, why.size) == ("endgame", len(game.layouts))
        assert why.chance == game.wins(game.layouts) / len(game.layouts)
        assert game.wins_after(cell) == game.wins(game.layouts), rows


def test_coin_tosses_and_pockets_never_cost_a_win():
    techniques = set()
    for rows, mines, game in stuck_positions():
        assert game.wins_after(guess(rows, mines)) == game.wins(game.layouts), rows
        techniques.add(SEARCH.explain().technique)
        assert game.wins_after(guess(rows, mines, coin_tosses=False)) == game.wins(game.layouts)
        techniques.add(SEARCH.explain().technique)
    assert techniques == {"coin_toss", "pocket", "endgame"}


def test_the_search_alone_is_close_to_perfect_play():
    shares = [
        game.wins_after(guess(rows, mines, coin_tosses=False, pockets=False, endgame=False))
        / game.wins(game.layouts)
        for rows, mines, game in stuck_positions()
    ]
    assert np.mean(shares) > 0.98


def test_the_tree_gives_each_number_its_true_chance():
    for rows, mines, game in stuck_positions():
        guess(rows, mines, coin_tosses=False, pockets=False, endgame=False)
        move = SEARCH.memory[0]["moves"][0]
        sizes = sorted(map(len, game.parts(game.layouts, SEARCH.explain().candidates[0])))
        chances = SEARCH.memory[0]["nodes"]["chance"][move["first_child"] :][: move["child_count"]]
        assert move["safety"] == pytest.approx(sum(sizes) / len(game.layouts))
        assert sorted(chances) == pytest.approx(np.divide(sizes[-len(chances) :], sum(sizes)), 0.02)


def test_a_coin_toss_is_taken_before_a_safer_guess():
    # The clues make the third column all mines, so nothing can tell the top left two cells apart.
    rows = [row.ljust(30, "H") for row in ["HH", "14", "03", "02"]]
    assert guess(rows, 20) in {(0, 0), (1, 0)}
    why = SEARCH.explain()
    assert (why.technique, set(why.candidates)) == ("coin_toss", {(0, 0), (1, 0)})


def test_a_choice_does_not_depend_on_earlier_searches():
    rows = ["1".ljust(30, "H")] + ["H" * 30] * 15
    first = guess(rows, 99), SEARCH.explain()
    for other, mines, _ in stuck_positions():
        guess(other, mines, endgame=False)
    assert (guess(rows, 99), SEARCH.explain()) == first
    assert first[1].technique == "tree" and 0.2 < first[1].chance < 0.5
