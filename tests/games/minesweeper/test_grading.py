import json
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from support.reference_grader import SlowGame
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import CLICK, FLAG, UNFLAG, BoardSize
from sweepbench.games.minesweeper.grades import GRADES, REASONS, Grades
from sweepbench.games.minesweeper.grading import grade_click, grade_game
from sweepbench.games.minesweeper.position import Position

NO_GRADE = (None, None, None, None)
SMALL = [
    BoardSize(4, 4, 4),
    BoardSize(5, 3, 4),
    BoardSize(2, 7, 4),
    BoardSize(9, 1, 3),
    BoardSize(4, 4, 6),
]


def position(mines, *rows):
    return Position(len(rows[0]), len(rows), mines, rows)


def lucky_clicks(game, rng, skill):
    """Clicks that use `skill` clues at a time, and otherwise guess, mostly well."""
    while not game.over:
        safe, mines = game.deduce(use_pairs=skill == 2) if skill else (set(), set())
        options = sorted(safe) or [cell for cell in game.hidden if cell not in mines]
        if not game.shown or rng.random() < 0.8:
            options = [cell for cell in options if cell not in game.mines] or options
        yield (cell := rng.choice(options))
        game.click(cell)


def test_every_click_gets_the_grade_that_brute_force_gives_it():
    rng, seen = random.Random(4), Counter()
    for index in range(450):
        board = SMALL[index % len(SMALL)]
        game = SlowGame(board, rng.sample(range(board.cells), board.mines))
        moves, expected = [], []
        for cell in lucky_clicks(game, rng, skill=index % 3):
            verdict = game.verdict(cell) if game.shown else ("first", 0, 0, None)
            if game.shown:
                y, x = divmod(cell, board.width)
                alone = grade_click(Position(*board, game.rows()), x, y)
                assert alone == pytest.approx(verdict), (game.rows(), x, y)
            moves += [4 * rng.randrange(board.cells) + FLAG, 4 * cell + CLICK]
            expected += [NO_GRADE, verdict]
            seen.update([verdict[0], verdict[3]])
            seen["coin toss"] += verdict[:3] == ("forced", 0.5, 0)
        grades = grade_game(board, "safe", sorted(game.mines), moves)
        for move, verdict in enumerate(expected):
            assert grades.of_move(move) == pytest.approx(verdict), (board, game.mines, moves)
    assert all(seen[name] for name in [*GRADES[:-1], *REASONS, "coin toss"]), seen


@pytest.mark.parametrize("skill", [1, 2])
def test_a_solver_is_never_told_to_add_reasoning_that_it_already_has(skill):
    rng, board, reasons = random.Random(skill), BoardSize(12, 10, 25), Counter()
    for _ in range(40):
        game = SlowGame(board, rng.sample(range(board.cells), board.mines))
        moves = [4 * cell for cell in lucky_clicks(game, rng, skill)]
        reasons.update(grade_game(board, "safe", sorted(game.mines), moves).facts()["reasons"])
    assert reasons[REASONS[skill]] > 0
    assert not reasons.keys() & set(REASONS[:skill])


def test_on_a_larger_board_the_replay_agrees_with_a_fresh_look_at_each_position():
    rng, board = random.Random(5), BoardSize(16, 12, 38)
    for index in range(12):
        game = SlowGame(board, rng.sample(range(board.cells), board.mines))
        moves, expected = [], []
        for cell in lucky_clicks(game, rng, skill=index % 3):
            y, x = divmod(cell, board.width)
            moves.append(4 * cell)
            expected.append(grade_click(Position(*board, game.rows()), x, y))
        grades = grade_game(board, "unprotected", sorted(game.mines), moves)
        assert [grades.of_move(move) for move in range(len(moves))] == expected


def test_a_coin_toss_is_forced_even_while_a_cell_is_safe():
    toss = position(3, "HH", "33", "HH", "22", "HH")
    assert grade_click(toss, 0, 0) == ("forced", 0.5, 0, None)


def test_an_even_chance_that_later_clues_could_settle_is_no_coin_toss():
    assert grade_click(position(1, "H1HH"), 0, 0) == ("needless", 0.5, 0, "mine_count")


def test_a_risk_exactly_a_tenth_above_the_best_is_forced():
    assert grade_click(position(3, "H1HHHHHH"), 0, 0) == pytest.approx(("forced", 0.5, 0.4, None))
    assert grade_click(position(3, "H1HHHHHHH"), 0, 0)[0] == "risky"


def test_flags_are_not_trusted():
    assert grade_click(position(1, "1HF"), 2, 0) == ("safe", 0, 0, None)


def test_a_lone_click_needs_an_unrevealed_cell_of_a_possible_position():
    assert grade_click(position(1, "1HH"), 0, 0) == NO_GRADE
    assert grade_click(position(1, "HHHH"), 0, 0) == ("first", 0.25, 0.25, None)
    with pytest.raises(InputError, match="off the 3x1 board"):
        grade_click(position(1, "1HH"), 3, 0)
    with pytest.raises(InputError, match="No layout fits"):
        grade_click(position(1, "2HH"), 2, 0)


@pytest.mark.parametrize(("rule", "risk"), [("safe", 0), ("opening", 0), ("unprotected", 0.2)])
def test_the_first_click_has_a_risk_only_when_it_is_unprotected(rule, risk):
    assert grade_game(BoardSize(5, 1, 1), rule, [3], [0]).of_move(0) == ("first", risk, risk, None)


def test_flags_and_clicks_on_revealed_cells_have_no_grade():
    moves = [4 * 1 + FLAG, 0, 4 * 1, 4 * 3 + UNFLAG, 4 * 3]
    grades = grade_game(BoardSize(5, 1, 1), "safe", [3], moves)
    assert [grades.of_move(i)[0] for i in range(5)] == [None, "first", None, None, "blunder"]
    facts = grades.facts()
    assert facts["grades"] == {"first": 1, "blunder": 1}
    assert facts["reasons"] == {"one_clue": 1}
    assert (facts["last"], facts["last_reason"]) == ("blunder", "one_clue")


def test_a_game_without_clicks_has_nothing_to_grade():
    grades = grade_game(BoardSize(9, 9, 10), "safe", [], [])
    assert Grades.unpack(grades.pack()) == grades
    assert (grades.facts()["grades"], grades.facts()["last"]) == ({}, None)


@pytest.mark.parametrize("mines", [[-1], [9], [2, 2]])
def test_mines_that_do_not_fit_the_board_are_refused(mines):
    with pytest.raises(ValueError, match="different cells of the board"):
        grade_game(BoardSize(3, 3, len(mines)), "safe", mines, [0])


def test_past_the_budget_a_guess_is_ungraded_and_easy_clicks_are_still_safe():
    moves = [4 * cell for cell in (0, 6, 4, 3)]
    grades = grade_game(BoardSize(9, 1, 3), "safe", [1, 5, 8], moves, budget=1)
    assert [grades.of_move(i)[0] for i in range(4)] == ["first", "forced", "ungraded", "ungraded"]
    assert grades.of_move(2) == ("ungraded", None, None, None)
    grades = grade_game(BoardSize(6, 1, 2), "safe", [1, 5], [0, 4 * 2, 4 * 3], budget=0)
    assert [grades.of_move(i)[0] for i in range(3)] == ["first", "ungraded", "safe"]


def test_the_largest_board_is_graded_within_its_budget():
    board, cells = BoardSize(1000, 1000, 150_000), np.random.default_rng(0).permutation(10**6)
    mines, clicks = cells[: board.mines], cells[board.mines :]
    counts = grade_game(board, "safe", mines, 4 * clicks, budget=50_000_000).facts()["grades"]
    assert counts["ungraded"] > 1000 and counts["safe"] > 1000
    assert 1 < sum(counts.values()) - counts["ungraded"] - counts["safe"] < 10


def test_packed_grades_come_back_exactly_and_take_little_room():
    rng, board = random.Random(3), BoardSize(16, 16, 40)
    for _ in range(5):
        game = SlowGame(board, rng.sample(range(board.cells), board.mines))
        moves = [4 * cell for cell in lucky_clicks(game, rng, skill=2)]
        grades = grade_game(board, "unprotected", sorted(game.mines), moves)
        back = Grades.unpack(grades.pack())
        assert all(back.of_move(i) == grades.of_move(i) for i in range(len(moves)))
        assert back.facts() == grades.facts() == json.loads(json.dumps(grades.facts()))
        assert len(grades.pack()) < 80 + len(moves) / 8 + 70 * len(grades.notable)


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b"\x09" + b[1:], lambda b: b""])
def test_damaged_grades_are_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        Grades.unpack(damage(grade_game(BoardSize(5, 1, 1), "safe", [3], [0]).pack()))


@pytest.mark.parametrize(
    ("rule", "kept_free"), [("safe", {0}), ("opening", {0, 1, 4, 5}), ("unprotected", set())]
)
def test_over_all_layouts_every_kind_of_luck_adds_up_to_nothing(rule, kept_free):
    board, luck = BoardSize(4, 4, 3), []
    for mines in combinations(set(range(board.cells)) - kept_free, board.mines):
        game, moves = SlowGame(board, mines), []
        while not game.over:
            safe, proved = game.deduce(use_pairs=False)
            cell = min(safe or set(game.hidden) - proved, key=lambda cell: cell * 7 % 16)
            moves.append(4 * cell)
            game.click(cell)
        guesses = grade_game(board, rule, mines, moves).facts()["guesses"]
        for risk, survived, *rest in guesses["rows"]:
            features, surprises = rest[: guesses["features"]], rest[guesses["features"] :]
            luck.append(np.outer([1, *features], [survived - (1 - risk), *surprises]))
    assert np.abs(np.mean(luck, axis=0)).max() < 1e-5
    assert np.std(luck, axis=0)[0].min() > 1e-3


def test_the_bytes_of_version_one_keep_their_meaning():
    saved = bytes.fromhex(
        "01 03000000 01000000 00000000"  # the header
        "a0"  # a click, a flag, a click
        "02000000 04 01 000000000000d03f 0000000000000000"
    )
    grades = Grades.unpack(saved)
    verdicts = [("safe", 0, 0, None), NO_GRADE, ("needless", 0.25, 0, "two_clues")]
    assert [grades.of_move(i) for i in range(3)] == verdicts
    assert grades.pack() == saved


def test_saved_grades_can_be_read_without_numba():
    code = "import sys, sweepbench.games.minesweeper.grades; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
