"""Simulate many runs whose truth is known, and see whether the statistics keep their promises.

    python benchmarks/statistics_check.py

It prints a line for each check, and exits 1 if one is further off than chance can explain.
"""

import math
import random
import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from sweepbench import mine_probabilities
from sweepbench.games.minesweeper.best_move import analyze
from sweepbench.games.minesweeper.board import CLICK, BoardSize
from sweepbench.games.minesweeper.board_state import BoardState
from sweepbench.games.minesweeper.grading.grade_game import grade_game
from sweepbench.games.minesweeper.layout import FixedLayout
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.games.minesweeper.position import Position
from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.control_variates import cross_fitted_scores
from sweepbench.stats.estimate import estimate_mean
from sweepbench.stats.luck import GameLuck, Luck
from sweepbench.stats.proportions import ALPHA, paired_interval, wilson
from sweepbench.stats.sequential import SequentialTest

Interval = tuple[float, float] | None
GradedGame = tuple[bool, Luck]  # whether a game was won, and its luck

Outcome = tuple[tuple[float, float], float]  # of a comparison: its interval and its p-value

ABOUT_95 = (0.935, 0.985)  # Counts are whole numbers, so no interval for them covers exactly 95%.


class Check(NamedTuple):
    name: str
    value: float
    allowed: tuple[float, float]
    error: float  # the standard error of the simulation itself

    @property
    def holds(self) -> bool:
        return self.allowed[0] - 3 * self.error <= self.value <= self.allowed[1] + 3 * self.error


def share(name: str, events: list[bool], allowed: tuple[float, float]) -> Check:
    return Check(name, sum(events) / len(events), allowed, math.sqrt(0.05 * 0.95 / len(events)))


def covers(interval: Interval, truth: float) -> bool:
    return interval is not None and interval[0] <= truth <= interval[1]


def check_wilson(runs: int) -> Iterator[Check]:
    rng = np.random.default_rng(1)
    for rate, games in [(0.4, 30), (0.9, 100), (0.01, 1000), (0.38, 1000)]:
        hits = [covers(wilson(wins, games), rate) for wins in rng.binomial(games, rate, runs)]
        yield share(f"Wilson covers {rate:.0%}, {games} games", hits, ABOUT_95)


def check_paired(runs: int) -> Iterator[Check]:
    rng = np.random.default_rng(2)
    for a, b, games in [(0.2, 0.1, 30), (0.03, 0.01, 100), (0.18, 0, 100), (0.1, 0.1, 1000)]:
        draws = rng.multinomial(games, [a, b, 1 - a - b], runs).tolist()
        hits = [covers(paired_interval(x, y, games), a - b) for x, y, _ in draws]
        yield share(f"paired covers {a:.0%} - {b:.0%}, {games} games", hits, ABOUT_95)


def until_decided(
    rng: np.random.Generator, a: float, b: float, max_games: int
) -> ConfidenceSequence:
    """`a` and `b` are the chances that only the one, or only the other, wins a board."""
    test = ConfidenceSequence()
    for draw in rng.random(max_games).tolist():
        test.add(draw < a, a <= draw < a + b)
        if draw < a + b and test.decided:
            break
    return test


def check_sequential(runs: int, max_games: int) -> Iterator[Check]:
    rng = np.random.default_rng(3)
    for split in (0.03, 0.25):
        wrong = [until_decided(rng, split, split, max_games).decided for _ in range(runs)]
        name = f"a winner between equals, {2 * split:.0%} of boards split, up to {max_games} games"
        yield share(name, wrong, (0, 0.05))
    for a, b in [(0.18, 0), (0.12, 0.1), (0.105, 0.1)]:
        hits = [covers(until_decided(rng, a, b, max_games).interval(), a - b) for _ in range(runs)]
        yield share(f"always-valid covers {a:.1%} - {b:.1%} where it stops", hits, (0.95, 1))


def rows_of(state: BoardState) -> tuple[str, ...]:
    return tuple("".join("H" if x == HIDDEN else str(x) for x in row) for row in state.rows())


def play(board: BoardSize, mines: list[int]) -> GradedGame:
    """A corner, then always a cell with the lowest risk."""
    state = BoardState(FixedLayout(board, tuple(mines)))
    state.play([CLICK])
    while state.safe_left and state.exploded is None:
        x, y = analyze(Position(*board, rows_of(state))).best or (0, 0)
        state.play([4 * (y * board.width + x) + CLICK])
    return graded(state)


def graded(state: BoardState) -> GradedGame:
    grades = grade_game(state.board, state.solution, state.moves, "safe")
    return not state.safe_left, Luck(**grades.stats()["guesses"])


@cache
def every_game(board: BoardSize) -> dict[frozenset[int], GradedGame]:
    layouts = combinations(range(1, board.cells), board.mines)
    return {frozenset(mines): play(board, list(mines)) for mines in layouts}


def check_adjusted(runs: int, board: BoardSize, sizes: list[int]) -> Iterator[Check]:
    """Every layout of a small board is played and graded, so the true win rate is exact."""
    rng = np.random.default_rng(4)
    pool = list(every_game(board).values())
    truth = sum(won for won, _ in pool) / len(pool)
    for games in sizes:
        draws = rng.integers(len(pool), size=(runs, games))
        found = [result for draw in draws if (result := adjust([pool[i] for i in draw]))]
        where = f"{truth:.1%} on {board}, {games} games"
        yield share(f"adjusted covers {where}", [covers(ci, truth) for _, ci in found], ABOUT_95)
        errors = np.array([rate - truth for rate, _ in found])
        noise = errors.std() / math.sqrt(len(errors))
        yield Check(f"adjusted's bias at {where}", errors.mean(), (0, 0), noise)


def games_with_crashes(
    board: BoardSize, mine: int, crash: float
) -> Iterator[tuple[float, GradedGame]]:
    """Each way that a game can end, and its chance. The solver may crash in any turn but its first.

    It starts on the second cell, then clicks the first one that may be safe.
    """
    state, chance = BoardState(FixedLayout(board, (mine,))), 1.0
    state.play([4 + CLICK])
    while state.safe_left and state.exploded is None:
        yield chance * crash, graded(state)
        chance *= 1 - crash
        state.play([4 * int(np.argmax(mine_probabilities(rows_of(state), 1) < 1)) + CLICK])
    yield chance, graded(state)


def check_adjusted_with_crashes(
    runs: int, board: BoardSize, crash: float, games: int
) -> Iterator[Check]:
    """With one mine, luck explains all but the crashes, of which a run sees few or none."""
    rng = np.random.default_rng(5)
    mines = [cell for cell in range(board.cells) if cell != 1]
    ends = [end for mine in mines for end in games_with_crashes(board, mine, crash)]
    chances, pool = np.array([chance for chance, _ in ends]) / len(mines), [x for _, x in ends]
    truth = float(chances @ [won for won, _ in pool])
    draws = rng.choice(len(pool), (runs, games), p=chances)
    found = [result for draw in draws if (result := adjust([pool[i] for i in draw]))]
    name = f"adjusted covers {truth:.1%} on {board}, {games} games, {crash:.1%} of turns crash"
    yield share(name, [covers(ci, truth) for _, ci in found], (ABOUT_95[0], 1))


def adjust(games: list[GradedGame]) -> tuple[float, tuple[float, float]] | None:
    scores = cross_fitted_scores(GameLuck(index, *game) for index, game in enumerate(games))
    return None if scores is None else estimate_mean(scores)[:2]


class Solver(NamedTuple):
    """It plays as `play` does, but for a share of its games."""

    mirrored: float = 0.0  # It breaks ties the other way, which is just as good.
    crashed: float = 0.0  # It crashes before one of its first guesses, or else its last click.


# The first solver's lead comes from the crashes alone, so it is known exactly.
PAIRS = {
    "equals that differ": (Solver(), Solver(mirrored=1)),
    "equals that nearly always agree": (Solver(), Solver(mirrored=0.02)),
    "equals that crash": (Solver(crashed=0.01), Solver(crashed=0.01)),
    "one crashes in 0.5%": (Solver(), Solver(crashed=0.005)),
    "one differs, and crashes in 5%": (Solver(), Solver(mirrored=1, crashed=0.05)),
}


def games_of(
    pair: tuple[Solver, Solver], board: BoardSize, rng: random.Random, count: int
) -> Iterator[list[GameLuck]]:
    """Both solvers' games on each of some layouts of a square board."""
    pool, side = every_game(board), board.width
    for index in range(count):
        mines, games = rng.sample(range(1, board.cells), board.mines), []
        for solver in pair:
            is_mirrored = rng.random() < solver.mirrored
            own = (x % side * side + x // side for x in mines) if is_mirrored else mines
            won, luck = pool[frozenset(own)]
            if rng.random() < solver.crashed:
                won, luck = False, luck._replace(rows=luck.rows[: rng.randrange(3)])
            games.append(GameLuck(index, won, luck))
        yield games


def fixed_test(games: Iterator[list[GameLuck]], margin: float) -> Outcome:
    a, b = (cross_fitted_scores(own) for own in zip(*games, strict=True))
    assert a is not None and b is not None
    return estimate_mean(a - b)[1:]


def sequential_test(games: Iterator[list[GameLuck]], margin: float) -> Outcome:
    test = SequentialTest(margin)
    while not test.is_finished and (both := next(games, None)):
        test.add(*both)
    test.catch_up()
    return test.sequence.interval(), test.sequence.p_value


def check_comparisons(runs: int, board: BoardSize, games: int, stops: bool) -> Iterator[Check]:
    """The margin is just short of the true gap, which is the hardest case for it."""
    rng, pool = random.Random(6), every_game(board).values()
    rate = sum(won for won, _ in pool) / len(pool)
    test, how = (sequential_test, f"up to {games}") if stops else (fixed_test, games)
    for name, pair in PAIRS.items():
        gap, where = rate * (pair[1].crashed - pair[0].crashed), f"{name}, {how} games"
        margin = 0.999 * gap
        found = [test(games_of(pair, board, rng, games), margin) for _ in range(runs)]
        yield share(f"covers: {where}", [covers(ci, gap) for ci, _ in found], (0.95, 1))
        if gap:
            wrong = [-margin <= low and high <= margin for (low, high), _ in found]
            yield share(f"equivalent: {where}", wrong, (0, 0.05))
        else:
            yield share(f"a winner: {where}", [p <= ALPHA for _, p in found], (0, 0.05))


def all_checks() -> Iterator[Check]:
    yield from check_wilson(20_000)
    yield from check_paired(10_000)
    yield from check_sequential(2000, max_games=20_000)
    yield from check_adjusted(2000, BoardSize(5, 5, 5), [100, 1000])
    for games in (200, 2000):
        yield from check_comparisons(1000, BoardSize(5, 5, 5), games, stops=False)
    yield from check_comparisons(400, BoardSize(5, 5, 5), 5000, stops=True)
    tiny = [BoardSize(2, 2, 1), BoardSize(6, 1, 1)]
    for board, games, crash in product(tiny, [200, 1000], [0, 0.001, 0.005, 0.02, 0.1]):
        yield from check_adjusted_with_crashes(1000, board, crash, games)


def main() -> int:
    failed = False
    for check in all_checks():
        outcome = "ok" if check.holds else "FAILED"
        print(f"{check.name:<68}{check.value:8.2%} ± {check.error:.2%}  {outcome}", flush=True)
        failed |= not check.holds
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
