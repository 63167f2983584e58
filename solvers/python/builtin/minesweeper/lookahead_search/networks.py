"""Two small neural networks, trained on the solver's own games by tools/train_lookahead.py.

The *value* network estimates the chance of winning a position. It passes each cell's features
through two layers, pools them by sum and by maximum, adds the board's features, and has two layers
more. The *policy* network scores a single cell, to say which guesses are worth searching.
"""

import math

from lookahead_search.features import describe_board
from lookahead_search.machine import layer, pool
from lookahead_search.memory import (
    CELL_1,
    CELL_2,
    CELL_FEATURES,
    HEAD_1,
    HEAD_2,
    HEAD_INPUTS,
    LANES,
    POLICY_1,
    POLICY_2,
    POLICY_OUT,
    VALUE_OUT,
)
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel

SUM_SCALE = 1 / 16
STUCK_PENALTY = 0.95


@kernel
def is_decided(work: Record) -> bool:
    """Whether only one layout is left."""
    return bool(work.log_layouts < 0.5)


@kernel
def ceiling(search: Record) -> float:
    """What the guesses that are already in sight leave of the chance to win."""
    if search.toss_count:
        return float(0.5 ** (search.toss_count / 2))  # Both cells of a toss count it.
    if search.news_count or search.best_risk == 1:
        return 1.0
    return float(1 - search.best_risk)


@kernel
def learned_value(search: Record, work: Record) -> float:
    head, weights, first, second = search.head, search.weights, search.hidden[0], search.hidden[1]
    for i in range(2 * LANES):
        head[i] = 0.0
    for index in range(search.view_count):
        layer(first, weights, CELL_1, search.features[index], CELL_FEATURES)
        layer(second, weights, CELL_2, first, LANES)
        pool(head, second)
    for i in range(LANES):
        head[i] *= SUM_SCALE
    describe_board(search, work)
    layer(first, weights, HEAD_1, head, HEAD_INPUTS)
    layer(second, weights, HEAD_2, first, LANES)
    return ceiling(search) / (1 + math.exp(-_output(search, VALUE_OUT)))


@kernel
def plain_value(search: Record) -> float:
    """How safe the next move is. It stands in for the network on boards unlike any it has seen."""
    tosses = 0.5 ** (search.toss_count / 2)
    if search.news_count:
        return float(tosses)
    risk = (4 * min(search.best_risk, 0.5) + min(search.second_risk, 0.5)) / 5
    return float(tosses * STUCK_PENALTY * (1 - risk))


@kernel
def policy_score(search: Record, index: int) -> float:
    """The logarithm of the odds that a cell of the view is the best guess."""
    layer(search.hidden[0], search.weights, POLICY_1, search.features[index], CELL_FEATURES)
    layer(search.hidden[1], search.weights, POLICY_2, search.hidden[0], LANES)
    return _output(search, POLICY_OUT)


@kernel
def _output(search: Record, row: int) -> float:
    total = float(search.weights[row, 0])
    for i in range(LANES):
        total += search.weights[row + 1, i] * search.hidden[1, i]
    return total
