"""Two small neural networks, trained on the solver's own games by tools/train_lookahead.py.

The *value* network estimates the chance of winning a position. It passes each cell's features
through two layers, pools them by sum and by maximum, adds the board's features, and has two layers
more. The *policy* network scores a single cell, to say which guesses are worth searching.
"""

import math

from sweepbench.games.minesweeper.search import memory
from sweepbench.games.minesweeper.search.features import describe_board
from sweepbench.games.minesweeper.search.memory import CELL_FEATURES, HEAD_INPUTS, LANES
from sweepbench.games.minesweeper.search.simd import layer, pool
from sweepbench.jit import Struct, kernel

SUM_SCALE = 1 / 16
STUCK_PENALTY = 0.95


@kernel
def is_decided(work: Struct) -> bool:
    """Whether only one layout is left."""
    return bool(work.log_layouts < 0.5)


@kernel
def upper_bound(search: Struct) -> float:
    """What the guesses that are already in sight leave of the chance to win."""
    if search.toss_count:
        return float(0.5 ** (search.toss_count / 2))  # Both cells of a toss count it.
    if search.informative_count or search.best_risk == 1:
        return 1.0
    return float(1 - search.best_risk)


@kernel
def value(search: Struct, work: Struct) -> float:
    """The chance to win the position in view."""
    if not search.trusts_value:
        return _plain_value(search)
    head, weights, first, second = search.head, search.weights, search.hidden[0], search.hidden[1]
    for i in range(2 * LANES):
        head[i] = 0.0
    for index in range(search.view_count):
        layer(first, weights, memory.CELL_1, search.features[index], CELL_FEATURES)
        layer(second, weights, memory.CELL_2, first, LANES)
        pool(head, second)
    for i in range(LANES):
        head[i] *= SUM_SCALE
    describe_board(search, work)
    layer(first, weights, memory.HEAD_1, head, HEAD_INPUTS)
    layer(second, weights, memory.HEAD_2, first, LANES)
    return upper_bound(search) / (1 + math.exp(-_output(search, memory.VALUE_OUT)))


@kernel
def _plain_value(search: Struct) -> float:
    """How safe the next move is. It stands in for the network on boards unlike any it has seen."""
    tosses = 0.5 ** (search.toss_count / 2)
    if search.informative_count:
        return float(tosses)
    risk = (4 * min(search.best_risk, 0.5) + min(search.second_risk, 0.5)) / 5
    return float(tosses * STUCK_PENALTY * (1 - risk))


@kernel
def policy_score(search: Struct, index: int) -> float:
    """The logarithm of the odds that a cell of the view is the best guess."""
    layer(search.hidden[0], search.weights, memory.POLICY_1, search.features[index], CELL_FEATURES)
    layer(search.hidden[1], search.weights, memory.POLICY_2, search.hidden[0], LANES)
    return _output(search, memory.POLICY_OUT)


@kernel
def _output(search: Struct, row: int) -> float:
    total = float(search.weights[row, 0])
    for i in range(LANES):
        total += search.weights[row + 1, i] * search.hidden[1, i]
    return total
