"""Games of `lookahead` inside one process, for training it and for trying its settings quickly.

A game is scored as the first estimate of its value plus each later surprise, so the luck of a guess
(surviving it, and the number shown) is taken out. An endgame counts as its exact chance and is not
played. The mean is the win rate, whatever the estimates are worth; good ones only make it steadier.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookahead_search.board import load
from lookahead_search.choose import choose
from lookahead_search.expand import add_move, count_layouts, value_moves
from lookahead_search.memory import ENDGAME, KNOWN_MINE, NO_CHOICE, SEARCH
from lookahead_search.networks import is_decided
from lookahead_search.tree import ROOT, back_up, plant
from lookahead_search.view import close_view, open_view
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.odds.engine import risk_at
from sweepbench.games.minesweeper.odds.position import index_of, square_at
from sweepbench.games.minesweeper.odds.workspace import (
    UNDECIDED,
    UNREVEALED,
    Clues,
    Record,
    Workspace,
    record,
)
from sweepbench.jit import kernel

MOST_CELLS = 600
FEW_SAFE = 3  # With so few safe cells, a position is like those in the tree, and worth keeping.

# A position's value is `gain`, plus the value of the next one if the game `goes_on`.
STEP = record(
    grid=("i1", MOST_CELLS),
    width="i2",
    height="i2",
    mines="i2",
    is_stuck="?",
    goes_on="?",
    gain="f4",
)


class Games(NamedTuple):
    scores: NDArray[np.float64]
    steps: NDArray[np.void]


def play(
    memory: Workspace,
    workspace: Workspace,
    board: BoardSize,
    count: int,
    seed: int,
    exploration: float = 0.0,
    first: int = 0,
) -> Games:
    """Play from a safe click on the cell `first`. The same seed deals the same boards."""
    rng = np.random.default_rng(seed)
    scores, kept = np.empty(count), []
    steps = np.zeros(2 * MOST_CELLS, STEP)
    steps["width"], steps["height"], steps["mines"] = board
    gains = steps["gain"]
    for game in range(count):
        order = rng.permutation(board.cells)
        mines = order[order != first][: board.mines]
        used = _play(memory, workspace, mines, first, exploration, rng.random(64), steps)
        scores[game] = gains[:used].sum()
        if exploration:
            kept.append(steps[:used].view(np.uint8).copy())
    return Games(scores, np.concatenate(kept).view(STEP) if kept else steps[:0])


@kernel
def _play(
    memory: Workspace,
    workspace: Workspace,
    mines: NDArray[np.int64],
    first: int,
    exploration: float,
    dice: NDArray[np.float64],
    steps: NDArray[np.void],
) -> int:
    search, work = memory[0], workspace[0]
    width, height = int(steps[0]["width"]), int(steps[0]["height"])
    truth = _numbers(mines, width, height)
    grid = np.full(width * height, UNREVEALED, np.int8)
    grid[first] = truth[first]
    used = since_guess = 0
    while True:
        step: Record = steps[used]
        for i in range(grid.size):
            step.grid[i] = grid[i]
        step.gain, step.goes_on, step.is_stuck = 0.0, True, False
        load(search, work, grid, width, height, mines.size)
        if not count_layouts(search, work) or is_decided(work):
            step.gain, step.goes_on = is_decided(work), False
            return used + 1
        safe = _make_certain_moves(work, grid, truth)
        if safe:
            used += since_guess < 2 or safe <= FEW_SAFE
            since_guess += 1
            continue
        step.is_stuck, since_guess = True, 0
        cell = choose(memory, workspace, grid, width, height, mines.size)
        used += 1
        if search.reason == ENDGAME:
            step.gain, step.goes_on = search.chance, False
            return used
        # When only measuring, judge luck by the network even if the choice did without it.
        was_plain = not search.trusts_value and exploration == 0
        search.trusts_value |= was_plain
        if search.reason != SEARCH or was_plain:
            cell = _appraise(search, work, cell)
        step.gain = search.nodes[ROOT].value
        if exploration and search.reason == SEARCH:
            cell = _explore(search, work, exploration, dice[used % dice.size])
        if truth[cell] == KNOWN_MINE:
            step.goes_on = False
            return used
        step.gain -= _expected_after(search, work, cell, truth)
        grid[cell] = truth[cell]


@kernel
def _numbers(mines: NDArray[np.int64], width: int, height: int) -> Clues:
    truth = np.zeros(width * height, np.int8)
    for mine in mines:
        y, x = divmod(mine, width)
        for row in range(max(y - 1, 0), min(y + 2, height)):
            for column in range(max(x - 1, 0), min(x + 2, width)):
                truth[row * width + column] += 1
    for mine in mines:
        truth[mine] = KNOWN_MINE
    return truth


@kernel
def _make_certain_moves(work: Record, grid: Clues, truth: Clues) -> int:
    """Mark the mines and reveal the safe cells, only one if they are few. Returns how many were."""
    safe = last = 0
    for y in range(work.height):
        for x in range(work.width):
            cell = y * work.width + x
            if grid[cell] == UNREVEALED:
                risk = risk_at(work, square_at(work, x, y))
                if risk == 0:
                    work.queue[safe], safe = cell, safe + 1
                elif risk == 1:
                    grid[cell] = KNOWN_MINE
    last = safe if safe > FEW_SAFE else min(safe, 1)
    for i in range(last):
        grid[work.queue[i]] = truth[work.queue[i]]
    return safe


@kernel
def _appraise(search: Record, work: Record, cell: int) -> int:
    """Make a tree of one move: the chosen cell, or the safest if there was no choice."""
    count_layouts(search, work)
    square = square_at(work, cell % work.width, cell // work.width)
    if search.reason == NO_CHOICE:
        least = math.inf
        for each in range((work.width + 2) * (work.height + 2)):
            if work.squares[each].known == UNDECIDED:
                rank = risk_at(work, each) - 1e-9 * search.spots[each].blocked
                if rank < least:
                    square, least = each, rank
    plant(search)
    open_view(search, work)
    add_move(search, work, ROOT, square)
    close_view(search, work)
    value_moves(search, work, ROOT)
    search.nodes[ROOT].value = 0.0
    back_up(search, ROOT)
    return index_of(work, square)


@kernel
def _explore(search: Record, work: Record, exploration: float, die: float) -> int:
    """Draw a move, the likelier the closer it is to the best, so that training sees rivals too."""
    root = search.nodes[ROOT]
    odds = np.empty(root.move_count)
    total = 0.0
    for i in range(root.move_count):
        total += math.exp(-abs(search.moves[i].value / root.value - 1) / exploration)
        odds[i] = total
    chosen = 0
    while odds[chosen] < die * total:
        chosen += 1
    return index_of(work, search.moves[chosen].square)


@kernel
def _expected_after(search: Record, work: Record, cell: int, truth: Clues) -> float:
    """What the tree made of the position that a safe guess turns out to give."""
    square, number = square_at(work, cell % work.width, cell // work.width), 0
    for i in range(8):
        near = square + work.around[i]
        if work.squares[near].known == UNDECIDED:
            number += truth[index_of(work, near)] == KNOWN_MINE
    index = 0
    while search.moves[index].square != square:
        index += 1
    move = search.moves[index]
    for child in range(move.first_child, move.first_child + move.child_count):
        if search.nodes[child].number == number:
            return float(search.nodes[child].value)
    return float(move.value / move.safety)
