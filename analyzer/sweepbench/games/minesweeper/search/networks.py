"""Two small neural networks, trained on the solver's own games by tools/train_lookahead.py.

The *value* network estimates the chance of winning a position. It passes each cell's features
through two layers, pools them by sum and by maximum, adds the board's features, and has two layers
more. The *policy* network scores a single cell, to say which guesses are worth searching.
"""

import math

from sweepbench.games.minesweeper.search import workspace
from sweepbench.games.minesweeper.search.features import describe_board
from sweepbench.games.minesweeper.search.simd import layer, pool
from sweepbench.games.minesweeper.search.workspace import CELL_FEATURES, HEAD_INPUTS, LANES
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
    """The chance to win the position that `describe_cells` last described."""
    if not search.trusts_value:
        return _plain_value(search)
    head, weights, first, second = search.head, search.weights, search.hidden[0], search.hidden[1]
    for i in range(2 * LANES):
        head[i] = 0.0
    for index in range(search.active_count):
        layer(first, weights, workspace.CELL_1, search.features[index], CELL_FEATURES)
        layer(second, weights, workspace.CELL_2, first, LANES)
        pool(head, second)
    for i in range(LANES):
        head[i] *= SUM_SCALE
    describe_board(search, work)
    layer(first, weights, workspace.HEAD_1, head, HEAD_INPUTS)
    layer(second, weights, workspace.HEAD_2, first, LANES)
    return upper_bound(search) / (1 + math.exp(-_output(search, workspace.VALUE_OUT)))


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
    """The logarithm of the odds that an active cell is the best guess."""
    weights, first, second = search.weights, search.hidden[0], search.hidden[1]
    layer(first, weights, workspace.POLICY_1, search.features[index], CELL_FEATURES)
    layer(second, weights, workspace.POLICY_2, first, LANES)
    return _output(search, workspace.POLICY_OUT)


@kernel
def _output(search: Struct, row: int) -> float:
    total = float(search.weights[row, 0])
    for i in range(LANES):
        total += search.weights[row + 1, i] * search.hidden[1, i]
    return total
