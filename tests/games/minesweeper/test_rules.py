import itertools
import json
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from sweepbench.config import RunConfig
from sweepbench.errors import DamagedRecord, InputError
from sweepbench.games import GAMES
from sweepbench.games.minesweeper.board import (
    CLICK,
    FLAG,
    UNFLAG,
    BoardSize,
    neighbours,
    parse_board,
)
from sweepbench.games.minesweeper.board_state import BoardState, mines_of
from sweepbench.games.minesweeper.layout import FixedLayout, parse_id
from sweepbench.games.selection import select_games
from sweepbench.games.splitmix import STEP, mix

GAME = GAMES["minesweeper"]
seeded = settings(derandomize=True, deadline=None, max_examples=200)


@pytest.mark.parametrize("text", ["Expert", " 30X16/99", "30x16x99", "30×16/99"])
def test_a_board_has_several_spellings(text):
    assert parse_board(text) == BoardSize(30, 16, 99)


@pytest.mark.parametrize(
    ("board", "rule", "words"),
    [
        ("huge", "safe", "not a board"),
        ("0x5/1", "safe", "sides from 1 to 1000"),
        ("1001x5/1", "safe", "sides from 1 to 1000"),
        ("3x3/9", "safe", "at most 8 mines"),
        ("3x3/9", "unprotected", "at most 8 mines"),
        ("4x4/8", "opening", "at most 7 mines"),
        ("9x1/7", "opening", "at most 6 mines"),
    ],
)
def test_an_impossible_board_is_refused(board, rule, words):
    with pytest.raises(InputError, match=words):
        select_games(RunConfig.from_options(boards=(board,), first_click=rule))


def random_u64(start, count):
    return mix(np.arange(1, count + 1, dtype=np.uint64) * STEP + np.uint64(start))


def test_the_generator_is_splitmix64():
    assert random_u64(0, 2).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_an_id_gives_the_same_game_for_ever():
    layout = parse_id("9x9x10-safe-0-0")
    assert (mines_of(layout, 0), layout.solver_seed) == (
        [1, 2, 10, 18, 40, 53, 55, 69, 75, 79],
        1646507537,
    )


@pytest.mark.parametrize(
    ("rule", "free"), [("unprotected", range(8)), ("safe", range(1, 8)), ("opening", (2, 3, 6, 7))]
)
def test_layouts_are_uniform_outside_the_protected_cells(rule, free):
    seen = Counter(tuple(mines_of(parse_id(f"4x2x2-{rule}-5-{n}"), 0)) for n in range(4000))
    assert set(seen) == set(combinations(free, 2))
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_solvers_that_start_apart_share_all_but_one_mine():
    layout = parse_id("30x16x99-safe-1-2")
    usual = set(
        mines_of(layout, next(cell for cell in range(480) if cell not in mines_of(layout, 0)))
    )
    assert max(len(set(mines_of(layout, cell)) - usual) for cell in range(480)) == 1


def test_training_plays_other_boards_than_runs_do():
    run, training = (select_games(RunConfig(training=x)).board_sets[0].id(0) for x in (False, True))
    assert mines_of(parse_id(run), 0) != mines_of(parse_id(training), 0)


class Model:
    """The rules, written as plainly as they can be."""

    def __init__(self, layout):
        self.layout, self.mines, self.outcome = layout, None, None
        self.width, self.height, _ = layout.board
        self.visible = {(x, y): "H" for y in range(self.height) for x in range(self.width)}

    def play(self, x, y, action):
        if self.visible[x, y].isdigit():
            return
        if action != CLICK:
            self.visible[x, y] = "F" if action == FLAG else "H"
            return
        if self.mines is None:
            self.mines = {
                divmod(c, self.width)[::-1] for c in mines_of(self.layout, y * self.width + x)
            }
        if (x, y) in self.mines:
            self.outcome = "lost"
            return
        near = [p for p in self.visible if max(abs(p[0] - x), abs(p[1] - y)) == 1]
        self.visible[x, y] = str(len(self.mines.intersection(near)))
        for point in near if self.visible[x, y] == "0" else ():
            self.play(*point, CLICK)
        if all(seen.isdigit() or point in self.mines for point, seen in self.visible.items()):
            self.outcome = "won"


def letters(cells):
    return {
        (c["x"], c["y"]): str(c["value"]) if c["state"] == "revealed" else c["state"][0].upper()
        for c in cells
    }


@seeded
@given(st.integers(1, 7), st.integers(1, 7), st.integers(0, 10**6), st.booleans())
def test_play_and_both_kinds_of_update_agree_with_a_plain_model(width, height, seed, full):
    dice = random.Random(seed)
    mines = dice.randrange(width * height) // dice.choice([1, 4])
    match = GAME.new_match(
        f"{width}x{height}x{mines}-{dice.choice(['safe', 'unprotected'])}-{seed}-0"
    )
    model = Model(match.layout)
    told = dict(model.visible)
    while not match.outcome:
        x, y, action = dice.randrange(width), dice.randrange(height), dice.randrange(3)
        match.play(4 * (y * width + x) + action)
        model.play(x, y, action)
        assert (match.outcome, "".join(match.rows())) == (
            model.outcome,
            "".join(model.visible.values()),
        )
        if dice.random() < 0.6:
            update = letters(json.loads(b"{%b}" % match.turn_fields(full))["cells"])
            told |= update
            assert told == model.visible
            assert not full or list(update) == list(model.visible)


@pytest.mark.parametrize("mines", [[-1], [9], [2, 2]])
def test_mines_that_do_not_fit_the_board_are_refused(mines):
    with pytest.raises(ValueError, match="different cells of the board"):
        BoardState(FixedLayout(BoardSize(3, 3, len(mines)), mines))


@pytest.mark.parametrize("board", ["1x2x1", "9x9x10", "9x9x72", "30x16x99", "200x150x6000"])
def test_the_mines_are_the_first_cells_of_the_shuffle_that_are_not_spared(board):
    for index, rule in itertools.product(range(5), ["unprotected", "safe", "opening"]):
        if (board, rule) == ("1x2x1", "opening"):
            continue
        layout = parse_id(f"{board}-{rule}-3-{index}")
        first = random.Random(index).randrange(layout.board.cells)
        spared = {"unprotected": [], "safe": [first]}.get(
            rule, [first, *neighbours(layout.board, first)]
        )
        shuffle = random_u64(layout.stream, layout.board.cells).argsort().tolist()
        expected = [cell for cell in shuffle if cell not in spared][: layout.board.mines]
        assert mines_of(layout, first) == sorted(expected)


def test_a_long_list_of_moves_plays_as_they_do_one_by_one():
    together, apart = (GAME.new_match("100x100x2000-safe-0-0") for _ in range(2))
    mines = mines_of(together.layout, 0)
    moves = [4 * cell + (FLAG if cell in set(mines) else CLICK) for cell in range(3000)]
    moves += [4 * mines[-1] + CLICK, 4 * mines[-2] + FLAG]
    together.play_all(moves)
    for move in moves[:-1]:
        apart.play(move)
    assert (together.outcome, together.moves) == ("lost", moves[:-1])
    assert together.turn_fields(False) == apart.turn_fields(False)


def test_flood_fill_copes_with_a_huge_opening():
    match = GAME.new_match("400x400x1-opening-0-0")
    match.play(0)
    assert match.outcome == "won"


@pytest.mark.parametrize(
    ("board", "actions", "moves"),
    [("9x9x10", [UNFLAG], 200), ("30x16x99", [UNFLAG], 480), ("9x9x10", [FLAG, UNFLAG], 800)],
)
def test_moves_that_get_nowhere_stall_the_game(board, actions, moves):
    match = GAME.new_match(f"{board}-safe-0-0")
    while not match.outcome:
        match.play(actions[len(match.moves) % len(actions)])
    assert (match.outcome, len(match.moves)) == ("stalled", moves)


@seeded
@given(
    st.text("0123456789x-tsafeopning٣ ", max_size=40) | st.from_regex(r"\d+x\d+x\d+-safe-\d+-\d+")
)
def test_any_text_is_a_game_or_a_clear_error(text):
    try:
        assert parse_id(text).board.cells <= 10**6
    except InputError as error:
        assert "board" in str(error) or "game id" in str(error)


@pytest.mark.parametrize("move", [-5, 4 * 81, 4 * 10**8])
def test_a_saved_move_that_is_off_the_board_is_refused(move):
    with pytest.raises(DamagedRecord):
        BoardState(parse_id("9x9x10-safe-0-0")).play([0, move])
