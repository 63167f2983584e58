import json
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from support.reference_grader import ReferenceGame
from sweepbench.errors import InputError
from sweepbench.games.base import IllegalMove
from sweepbench.games.minesweeper.board import CLICK, FLAG, UNFLAG, BoardSize
from sweepbench.games.minesweeper.board_state import BoardState
from sweepbench.games.minesweeper.grading.game_grades import GameGrades
from sweepbench.games.minesweeper.grading.grade_click import grade_click
from sweepbench.games.minesweeper.grading.grade_game import GAME_BUDGET, grade_game
from sweepbench.games.minesweeper.grading.grades import GRADES, REASON_TEXTS, REASONS
from sweepbench.games.minesweeper.layout import FixedLayout
from sweepbench.games.minesweeper.match import CellMove
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.position_match import PositionMatch

SMALL = [
    BoardSize(4, 4, 4),
    BoardSize(5, 3, 4),
    BoardSize(2, 7, 4),
    BoardSize(9, 1, 3),
    BoardSize(4, 4, 6),
]


def position(mines, *rows):
    return Position(len(rows[0]), len(rows), mines, rows)


def play_and_grade(board, rule, mines, moves, budget=GAME_BUDGET):
    state = BoardState(FixedLayout(board, tuple(mines)))
    state.play(moves)
    return grade_game(board, state.solution, state.moves, rule, budget)


def summary(grade):
    """The name, risk, best risk and reason, as the reference grader gives them."""
    if grade is None:
        return None
    reason = next((name for name, text in REASON_TEXTS.items() if grade.text.endswith(text)), None)
    return grade.name, grade.risk, grade.best_risk, reason


def summaries(grades):
    return list(map(summary, grades.by_move()))


def click_grade(position, x, y):
    return summary(grade_click(position, x, y))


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
        game = ReferenceGame(board, rng.sample(range(board.cells), board.mines))
        moves, expected = [], []
        for cell in lucky_clicks(game, rng, skill=index % 3):
            grade = game.grade(cell) if game.shown else ("first", 0, 0, None)
            if game.shown:
                y, x = divmod(cell, board.width)
                alone = click_grade(Position(*board, game.rows()), x, y)
                assert alone == pytest.approx(grade), (game.rows(), x, y)
            moves += [4 * rng.randrange(board.cells) + FLAG, 4 * cell + CLICK]
            expected += [None, grade]
            seen.update([grade[0], grade[3]])
            seen["coin toss"] += grade[:3] == ("forced", 0.5, 0)
        grades = play_and_grade(board, "safe", sorted(game.mines), moves)
        for found, grade in zip(summaries(grades), expected, strict=True):
            assert found == pytest.approx(grade), (board, game.mines, moves)
    assert all(seen[name] for name in [*GRADES[:-1], *REASONS, "coin toss"]), seen


@pytest.mark.parametrize("skill", [1, 2])
def test_a_solver_is_never_told_to_add_reasoning_that_it_already_has(skill):
    rng, board, reasons = random.Random(skill), BoardSize(12, 10, 25), Counter()
    for _ in range(40):
        game = ReferenceGame(board, rng.sample(range(board.cells), board.mines))
        moves = [4 * cell for cell in lucky_clicks(game, rng, skill)]
        reasons.update(play_and_grade(board, "safe", sorted(game.mines), moves).stats()["reasons"])
    assert reasons[REASONS[skill]] > 0
    assert not reasons.keys() & set(REASONS[:skill])


def test_on_a_larger_board_grading_the_game_agrees_with_a_fresh_look_at_each_position():
    rng, board = random.Random(5), BoardSize(16, 12, 38)
    for index in range(12):
        game = ReferenceGame(board, rng.sample(range(board.cells), board.mines))
        moves, expected = [], []
        for cell in lucky_clicks(game, rng, skill=index % 3):
            y, x = divmod(cell, board.width)
            moves.append(4 * cell)
            expected.append(click_grade(Position(*board, game.rows()), x, y))
        grades = play_and_grade(board, "unprotected", sorted(game.mines), moves)
        assert summaries(grades) == expected


def test_a_coin_toss_is_forced_even_while_a_cell_is_safe():
    toss = position(3, "HH", "33", "HH", "22", "HH")
    assert click_grade(toss, 0, 0) == ("forced", 0.5, 0, None)


def test_an_even_chance_that_later_clues_could_settle_is_no_coin_toss():
    assert click_grade(position(1, "H1HH"), 0, 0) == ("needless", 0.5, 0, "mine_count")


def test_a_risk_exactly_a_tenth_above_the_best_is_forced():
    assert click_grade(position(3, "H1HHHHHH"), 0, 0) == pytest.approx(("forced", 0.5, 0.4, None))
    assert click_grade(position(3, "H1HHHHHHH"), 0, 0)[0] == "risky"


def test_flags_are_not_trusted():
    assert click_grade(position(1, "1HF"), 2, 0) == ("safe", 0, 0, None)


def test_a_lone_click_needs_an_unrevealed_cell_of_a_possible_position():
    assert click_grade(position(1, "1HH"), 0, 0) is None
    assert click_grade(position(1, "HHHH"), 0, 0) == ("first", 0.25, 0.25, None)
    with pytest.raises(IllegalMove, match="off the board"):
        PositionMatch(position(1, "1HH")).move_code(CellMove("click", 3, 0))
    with pytest.raises(InputError, match="No layout fits"):
        click_grade(position(1, "2HH"), 2, 0)


@pytest.mark.parametrize(("rule", "risk"), [("safe", 0), ("opening", 0), ("unprotected", 0.2)])
def test_the_first_click_has_a_risk_only_when_it_is_unprotected(rule, risk):
    grades = play_and_grade(BoardSize(5, 1, 1), rule, [3], [0])
    assert summaries(grades) == [("first", risk, risk, None)]


def test_flags_and_clicks_on_revealed_cells_have_no_grade():
    moves = [4 * 1 + FLAG, 0, 4 * 1, 4 * 3 + UNFLAG, 4 * 3]
    grades = play_and_grade(BoardSize(5, 1, 1), "safe", [3], moves)
    assert [x and x.name for x in grades.by_move()] == [None, "first", None, None, "blunder"]
    stats = grades.stats()
    assert stats["grades"] == {"first": 1, "blunder": 1}
    assert stats["reasons"] == {"one_clue": 1}
    assert (stats["last"], stats["last_reason"]) == ("blunder", "one_clue")


def test_a_game_without_clicks_has_nothing_to_grade():
    grades = play_and_grade(BoardSize(9, 9, 1), "safe", [5], [])
    back = GameGrades.unpack(grades.pack())
    assert (back.pack(), back.by_move()) == (grades.pack(), [])
    assert (grades.stats()["grades"], grades.stats()["last"]) == ({}, None)


def test_past_the_budget_a_guess_is_ungraded_and_easy_clicks_are_still_safe():
    moves = [4 * cell for cell in (0, 6, 4, 3)]
    grades = play_and_grade(BoardSize(9, 1, 3), "safe", [1, 5, 8], moves, budget=1)
    assert [x.name for x in grades.by_move()] == ["first", "forced", "ungraded", "ungraded"]
    assert summaries(grades)[2] == ("ungraded", None, None, None)
    grades = play_and_grade(BoardSize(6, 1, 2), "safe", [1, 5], [0, 4 * 2, 4 * 3], budget=0)
    assert [x.name for x in grades.by_move()] == ["first", "ungraded", "safe"]


def test_the_largest_board_is_graded_within_its_budget():
    board, cells = BoardSize(1000, 1000, 150_000), np.random.default_rng(0).permutation(10**6)
    mines, clicks = cells[: board.mines].tolist(), cells[board.mines :]
    moves = (4 * clicks).tolist()
    counts = play_and_grade(board, "safe", mines, moves, budget=50_000_000).stats()["grades"]
    assert counts["ungraded"] > 1000 and counts["safe"] > 1000
    assert 1 < sum(counts.values()) - counts["ungraded"] - counts["safe"] < 10


def test_packed_grades_come_back_exactly_and_take_little_room():
    rng, board = random.Random(3), BoardSize(16, 16, 40)
    for _ in range(5):
        game = ReferenceGame(board, rng.sample(range(board.cells), board.mines))
        moves = [4 * cell for cell in lucky_clicks(game, rng, skill=2)]
        grades = play_and_grade(board, "unprotected", sorted(game.mines), moves)
        back = GameGrades.unpack(grades.pack())
        assert back.by_move() == grades.by_move()
        assert back.stats() == grades.stats() == json.loads(json.dumps(grades.stats()))
        assert len(grades.pack()) < 80 + len(moves) / 8 + 70 * len(grades.notable)


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b"\x09" + b[1:], lambda b: b""])
def test_damaged_grades_are_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        GameGrades.unpack(damage(play_and_grade(BoardSize(5, 1, 1), "safe", [3], [0]).pack()))


@pytest.mark.parametrize(
    ("rule", "kept_free"), [("safe", {0}), ("opening", {0, 1, 4, 5}), ("unprotected", set())]
)
def test_over_all_layouts_every_kind_of_luck_adds_up_to_nothing(rule, kept_free):
    board, luck = BoardSize(4, 4, 3), []
    for mines in combinations(set(range(board.cells)) - kept_free, board.mines):
        game, moves = ReferenceGame(board, mines), []
        while not game.over:
            safe, proved = game.deduce(use_pairs=False)
            cell = min(safe or set(game.hidden) - proved, key=lambda cell: cell * 7 % 16)
            moves.append(4 * cell)
            game.click(cell)
        guesses = play_and_grade(board, rule, mines, moves).stats()["guesses"]
        for risk, survived, *rest in guesses["rows"]:
            features, variates = rest[: guesses["features"]], rest[guesses["features"] :]
            luck.append(np.outer([1, *features], [survived - (1 - risk), *variates]))
    assert np.abs(np.mean(luck, axis=0)).max() < 1e-5
    assert np.std(luck, axis=0)[0].min() > 1e-3


def test_the_bytes_of_version_one_keep_their_meaning():
    saved = bytes.fromhex(
        "01 03000000 01000000 00000000"  # the header
        "a0"  # a click, a flag, a click
        "02000000 04 01 000000000000d03f 0000000000000000"
    )
    grades = GameGrades.unpack(saved)
    expected = [("safe", 0, 0, None), None, ("needless", 0.25, 0, "two_clues")]
    assert summaries(grades) == expected
    assert grades.pack() == saved


@pytest.mark.parametrize(("module", "library"), [("game_grades", "numba"), ("grades", "numpy")])
def test_what_reports_and_the_command_line_import_loads_no_slow_library(module, library):
    module = f"sweepbench.games.minesweeper.grading.{module}"
    code = f"import sys, {module}; print('{library}' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
