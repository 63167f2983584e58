"""The kernels of the 2048 solvers, held to the game's own rules."""

import random
import statistics
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import reference_2048 as rules
from support.reference_2048 import spawn
from sweepbench.paths import DATA

PYTHON = DATA / "solvers" / "python"
sys.path += [str(PYTHON), str(PYTHON / "builtin" / "2048")]

import bitboard  # noqa: E402
import expectimax  # noqa: E402
import expectimax_search  # noqa: E402
import montecarlo  # noqa: E402
from common import best_move  # noqa: E402
from sweepbench_api import Direction, GameInfo  # noqa: E402

CROWDED = ((512, 128, 32, 8), (4, 64, 16, 4), (2, 8, 4, 2), (0, 2, 2, 0))
STUCK = ((2, 4, 2, 4), (4, 2, 4, 2)) * 2


def grids(ranks):
    """Of a few kinds of tile each, so that both merges and stuck boards are common."""
    kinds = st.lists(st.sampled_from([0, *(2**rank for rank in ranks)]), min_size=1, max_size=9)
    return kinds.flatmap(lambda x: st.tuples(*[st.tuples(*[st.sampled_from(x)] * 4)] * 4))


def started(module, **options):
    solver = module.Solver()
    solver.on_start(GameInfo(4, 4, 0, "", 0, options))
    return solver


@settings(derandomize=True, max_examples=300, deadline=None)
@given(grids(range(1, 15)))
def test_the_bitboard_moves_as_the_rules_do(grid):
    board = bitboard.pack(grid)
    for direction in range(4):
        assert bitboard.slide(board, direction) == bitboard.pack(rules.slide(grid, direction)[0])
    assert bitboard.is_stuck(board) == rules.is_stuck(grid)


def test_the_bitboard_agrees_on_which_full_boards_are_stuck():
    rng, answers = random.Random(0), Counter()
    for _ in range(2000):
        grid = tuple(tuple(2 ** rng.randint(1, 14) for _ in range(4)) for _ in range(4))
        answers[bitboard.is_stuck(bitboard.pack(grid)), rules.is_stuck(grid)] += 1
    assert answers.keys() == {(True, True), (False, False)}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(grids([1, 2, 14, 15, 16, 17]))
def test_with_tiles_past_its_range_each_solver_still_makes_a_real_move(grid):
    if any(map(any, grid)) and not rules.is_stuck(grid):
        for solver in (started(montecarlo, rollouts="1"), started(expectimax, depth="1")):
            assert rules.slide(grid, solver.get_next_move(grid).direction)[0] != grid


@pytest.mark.parametrize(("x", "y", "direction"), [(1, 0, Direction.LEFT), (0, 1, Direction.UP)])
def test_two_oversized_tiles_are_merged_when_nothing_else_moves(x, y, direction):
    grid = rules.with_tile(rules.with_tile(STUCK, 0, 0, 65536), x, y, 65536)
    for solver in (started(montecarlo), started(expectimax)):
        assert solver.get_next_move(grid).direction == direction


@settings(derandomize=True, max_examples=50, deadline=None)
@given(grids(range(1, 16)))
def test_equal_ranges_of_the_random_number_choose_each_empty_cell(grid):
    cells = rules.empty_cells(grid)
    for index, (x, y) in enumerate(cells if len(cells) < 16 else []):
        for within in (0.001, 0.999):
            fraction = np.uint64((index + within) / len(cells) * 2**32)
            assert bitboard.pick_empty_cell(bitboard.pack(grid), fraction) == 1 << 16 * y + 4 * x


def random_game(grid, direction, rng):
    total = 0
    while True:
        grid, points = rules.slide(grid, direction)
        grid = rules.with_tile(grid, *spawn(grid, rng.getrandbits(64)))
        total += points
        if not (
            legal := [
                direction for direction in range(4) if rules.slide(grid, direction)[0] != grid
            ]
        ):
            return total
        direction = rng.choice(legal)


def test_rollouts_score_what_random_games_by_the_rules_do():
    random.seed(0)
    rng, means = random.Random(0), montecarlo.mean_points(bitboard.pack(CROWDED), 50_000)
    assert list(means) == [Direction.DOWN, Direction.LEFT, Direction.RIGHT]
    for direction, mean in means.items():
        slow = [random_game(CROWDED, direction, rng) for _ in range(800)]
        assert abs(mean - statistics.fmean(slow)) < 3.5 * statistics.stdev(slow) / 800**0.5


def test_a_rollout_that_ends_at_once_scores_just_its_merge_whichever_tile_comes():
    grid = ((8, 8, 32, 64), (64, 128, 256, 512), (8, 16, 32, 64), (128, 256, 512, 1024))
    assert montecarlo.mean_points(bitboard.pack(grid), 101)[Direction.LEFT] == pytest.approx(16)


def test_ties_are_broken_evenly():
    random.seed(0)
    values = {Direction.UP: 5, Direction.DOWN: 4, Direction.RIGHT: 5}
    chosen = Counter(best_move(values, "Mean").direction for _ in range(1000))
    assert chosen.keys() == {Direction.UP, Direction.RIGHT}
    assert abs(chosen[Direction.UP] - 500) < 60
    assert best_move(values, "Mean").note == "Mean: up 5, down 4, right 5."


def plain_expectimax(grid, depth):
    if depth == 0:
        lines = (*grid, *zip(*grid, strict=True))
        return sum(float(expectimax_search.LINE_VALUES[bitboard.pack([line])]) for line in lines)
    values = []
    for x, y in rules.empty_cells(grid):
        for tile, probability in ((2, 0.9), (4, 0.1)):
            board = rules.with_tile(grid, x, y, tile)
            after = {rules.slide(board, direction)[0] for direction in range(4)} - {board}
            best = max(
                (plain_expectimax(each, depth - 1) for each in after),
                default=expectimax_search.LOST,
            )
            values.append(2 * probability * best)
    return statistics.fmean(values)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_search_equals_a_plain_expectimax_when_it_prunes_nothing(depth):
    found = expectimax_search.expected_value(
        bitboard.pack(CROWDED), depth, 1e12, expectimax_search.new_table(), 1
    )
    assert found == pytest.approx(plain_expectimax(CROWDED, depth), rel=1e-5)
