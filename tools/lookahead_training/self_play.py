"""Games of `lookahead` inside one process, for training it and for trying its settings quickly.

A game is scored as the first estimate of its value plus what each move was expected to add, so the
luck of a guess (surviving it, and the clue shown) is taken out. An endgame counts as its exact
chance and is not played. The mean is the win rate, whatever the estimates are worth; good ones only
make it steadier.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookahead_training import compiled
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.board_state import BoardState
from sweepbench.games.minesweeper.layout import FixedLayout
from sweepbench.games.minesweeper.odds import Clues, point_of, risk_at
from sweepbench.games.minesweeper.padded_grid import HIDDEN, MINE, padded_indices
from sweepbench.games.minesweeper.search import Search
from sweepbench.games.minesweeper.search.choose import ENDGAME, TREE, choose
from sweepbench.games.minesweeper.search.expand import count_layouts
from sweepbench.games.minesweeper.search.networks import is_decided
from sweepbench.games.minesweeper.search.position import load_position
from sweepbench.games.minesweeper.search.tree import ROOT, start_with_move
from sweepbench.jit import Memory, Struct, struct

Solution = NDArray[np.uint8]

MAX_CELLS = 600
FEW_SAFE = 3  # With so few safe cells, a position is like those in the tree, and worth keeping.

# A position's value is `gain`, plus the value of the next one if the game `goes_on`.
STEP = struct(
    grid=("i1", MAX_CELLS),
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
    search: Search,
    board: BoardSize,
    count: int,
    seed: int,
    exploration: float = 0.0,
    first: int = 0,
) -> Games:
    """Play from a safe click on the cell `first`. The same seed gives the same boards."""
    rng = np.random.default_rng(seed)
    scores, kept = np.empty(count), []
    steps = np.zeros(2 * MAX_CELLS, STEP)
    steps["width"], steps["height"], steps["mines"] = board
    gains, start = steps["gain"], padded_indices(board.width, board.height)[first]
    for game in range(count):
        order = rng.permutation(board.cells)
        mines = order[order != first][: board.mines].tolist()
        state = BoardState(FixedLayout(board, tuple(mines)))
        state.play([4 * first])
        solution, dice = state.solution, rng.random(64)
        used = _play(search.memory, search.workspace, solution, start, exploration, dice, steps)
        scores[game] = gains[:used].sum()
        if exploration:
            kept.append(steps[:used].view(np.uint8).copy())
    return Games(scores, np.concatenate(kept).view(STEP) if kept else steps[:0])


@compiled
def clues_of(step: Struct) -> Clues:
    clues: Clues = step.grid[: step.width * step.height].reshape(step.height, step.width)
    return clues


@compiled
def _play(
    memory: Memory,
    workspace: Memory,
    solution: Solution,
    first: int,
    exploration: float,
    dice: NDArray[np.float64],
    steps: NDArray[np.void],
) -> int:
    search, work = memory[0], workspace[0]
    mines = steps[0]["mines"]
    clues = np.full((int(steps[0]["height"]), int(steps[0]["width"])), HIDDEN, np.int8)
    load_position(search, work, clues, mines)
    _reveal(work, clues, solution, first)
    used = since_guess = 0
    while True:
        step: Struct = steps[used]
        for cell, code in enumerate(clues.flat):
            step.grid[cell] = code
        step.gain, step.goes_on, step.is_stuck = 0.0, True, False
        load_position(search, work, clues, mines)
        if not count_layouts(search, work) or is_decided(work):
            step.gain, step.goes_on = is_decided(work), False
            return used + 1
        safe = _make_certain_moves(work, clues, solution)
        if safe:
            used += since_guess < 2 or safe <= FEW_SAFE
            since_guess += 1
            continue
        step.is_stuck, since_guess = True, 0
        guess = choose(memory, workspace, clues, mines)
        used += 1
        if guess >= 0 and search.technique == ENDGAME:
            step.gain, step.goes_on = search.chance, False
            return used
        # When only measuring, judge luck by the network even if the choice did without it.
        was_plain = not search.trusts_value and exploration == 0
        search.trusts_value |= was_plain
        has_tree = guess >= 0 and search.technique == TREE
        if not has_tree or was_plain:
            guess = _make_tree_of_one_move(search, work, guess)
        step.gain = search.nodes[ROOT].value
        if exploration and has_tree:
            guess = _explore(search, exploration, dice[used % dice.size])
        if solution[guess] == MINE:
            step.goes_on = False
            return used
        step.gain -= _expected_after(search, work, guess, solution)
        _reveal(work, clues, solution, guess)


@compiled
def _reveal(work: Struct, clues: Clues, solution: Solution, padded: int) -> None:
    """A zero needs no flood fill, since the engine proves its neighbours safe."""
    x, y = point_of(work.stride, padded)
    clues[y, x] = solution[padded]


@compiled
def _make_certain_moves(work: Struct, clues: Clues, solution: Solution) -> int:
    """Mark the mines and reveal the safe cells, only one if they are few. Returns how many were."""
    safe, count = np.empty(clues.size, np.int64), 0
    for padded in range(work.size):
        if work.grid[padded].code == HIDDEN:
            risk = risk_at(work, padded)
            if risk == 0:
                safe[count], count = padded, count + 1
            elif risk == 1:
                _reveal(work, clues, solution, padded)
    for i in range(count if count > FEW_SAFE else min(count, 1)):
        _reveal(work, clues, solution, safe[i])
    return count


@compiled
def _make_tree_of_one_move(search: Struct, work: Struct, guess: int) -> int:
    """The move is the guess, or the safest cell if the search made none. Returns it."""
    count_layouts(search, work)
    lowest = math.inf
    for padded in range(work.size if guess < 0 else 0):
        if work.grid[padded].code == HIDDEN:
            rank = risk_at(work, padded) - 1e-9 * search.grid[padded].blocked
            if rank < lowest:
                guess, lowest = padded, rank
    start_with_move(search, work, guess)
    return guess


@compiled
def _explore(search: Struct, exploration: float, die: float) -> int:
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
    return int(search.moves[chosen].padded)


@compiled
def _expected_after(search: Struct, work: Struct, padded: int, solution: Solution) -> float:
    """What the tree made of the position that a safe guess turns out to give."""
    clue = 0
    for i in range(8):
        near = padded + work.around[i]
        if work.grid[near].code == HIDDEN:
            clue += solution[near] == MINE
    index = 0
    while search.moves[index].padded != padded:
        index += 1
    move = search.moves[index]
    for child in range(move.first_child, move.first_child + move.child_count):
        if search.nodes[child].clue == clue:
            return float(search.nodes[child].value)
    return float(move.value / move.safety)
