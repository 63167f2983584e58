"""Turn the positions of played games into examples for the two networks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lookahead_training import compiled
from lookahead_training.self_play import clues_of
from sweepbench.games.minesweeper.search import Search, active
from sweepbench.games.minesweeper.search.expand import count_layouts
from sweepbench.games.minesweeper.search.features import describe_board, describe_cells
from sweepbench.games.minesweeper.search.networks import is_decided, upper_bound
from sweepbench.games.minesweeper.search.position import load_position
from sweepbench.games.minesweeper.search.tree import ROOT, search_tree
from sweepbench.games.minesweeper.search.workspace import BOARD_FEATURES, CELL_FEATURES, LANES
from sweepbench.jit import Memory, Struct

Array = NDArray[np.float32]
Indices = NDArray[np.int64]
Packed = NDArray[np.uint16]
Steps = NDArray[np.void]

PACKING = 16384  # Features are stored as 16-bit multiples of its inverse, to halve the memory.
MAX_ROWS = 150  # for a position, on average: room that is never touched costs nothing


class Positions(NamedTuple):
    """The cells of position `i` are `cells[starts[i] : starts[i + 1]]`."""

    cells: Packed
    starts: Indices
    boards: Array
    upper_bounds: Array  # 0 where the game is over


class Guesses(NamedTuple):
    """The candidates of position `i` are `cells[starts[i] : starts[i + 1]]`."""

    cells: Packed
    starts: Indices
    values: Array


def describe_positions(search: Search, steps: Steps) -> Positions:
    found = Positions(
        np.empty((MAX_ROWS * len(steps), CELL_FEATURES), np.uint16),
        np.zeros(len(steps) + 1, np.int64),
        np.zeros((len(steps), BOARD_FEATURES), np.float32),
        np.zeros(len(steps), np.float32),
    )
    _describe_positions(search.memory, search.workspace, steps, *found)
    return found._replace(cells=found.cells[: found.starts[-1]])


def value_guesses(search: Search, steps: Steps) -> Guesses:
    """Search each of these stuck positions with the search's present settings."""
    cells = np.empty((MAX_ROWS * len(steps), CELL_FEATURES), np.uint16)
    starts, values = np.zeros(len(steps) + 1, np.int64), np.empty(len(cells), np.float32)
    _value_guesses(search.memory, search.workspace, steps, cells, starts, values)
    return Guesses(cells[: starts[-1]], np.unique(starts), values[: starts[-1]])


@compiled
def _set_up(search: Struct, work: Struct, step: Struct) -> bool:
    load_position(search, work, clues_of(step), step.mines)
    return count_layouts(search, work) and not is_decided(work)


@compiled
def _pack(search: Struct, index: int, cells: Packed, row: int) -> None:
    for feature in range(CELL_FEATURES):
        cells[row, feature] = int(search.features[index, feature] * PACKING + 0.5)


@compiled
def _describe_positions(
    memory: Memory,
    workspace: Memory,
    steps: Steps,
    cells: Packed,
    starts: Indices,
    boards: Array,
    upper_bounds: Array,
) -> None:
    search, work = memory[0], workspace[0]
    for i in range(steps.size):
        starts[i + 1] = starts[i]
        if _set_up(search, work, steps[i]):
            active.list_cells(search, work)
            describe_cells(search, work)
            describe_board(search, work)
            for index in range(search.active_count):
                _pack(search, index, cells, starts[i] + index)
            for feature in range(BOARD_FEATURES):
                boards[i, feature] = search.head[2 * LANES + feature]
            starts[i + 1] += search.active_count
            upper_bounds[i] = upper_bound(search)


@compiled
def _value_guesses(
    memory: Memory, workspace: Memory, steps: Steps, cells: Packed, starts: Indices, values: Array
) -> None:
    search, work = memory[0], workspace[0]
    search.trusts_value = True
    for i in range(steps.size):
        starts[i + 1] = starts[i]
        if _set_up(search, work, steps[i]) and search_tree(search, work) >= 0:
            count_layouts(search, work)
            active.list_cells(search, work)
            active.add_guesses(search, work)
            describe_cells(search, work)
            active.forget_risks(search, work)
            for index in range(search.nodes[ROOT].move_count):
                move = search.moves[index]
                _pack(search, search.grid[move.padded].active_index, cells, starts[i + 1])
                values[starts[i + 1]] = move.value
                starts[i + 1] += 1


@compiled
def gather(cells: Packed, starts: Indices, chosen: Indices) -> tuple[Array, Indices]:
    """The unpacked cells of some positions, and where each position starts among them."""
    bounds = np.zeros(chosen.size + 1, np.int64)
    for i in range(chosen.size):
        bounds[i + 1] = bounds[i] + starts[chosen[i] + 1] - starts[chosen[i]]
    out = np.empty((bounds[-1], CELL_FEATURES), np.float32)
    for i in range(chosen.size):
        source = cells[starts[chosen[i]] : starts[chosen[i] + 1]].ravel()
        target = out[bounds[i] : bounds[i + 1]].ravel()
        for k in range(source.size):
            target[k] = np.float32(source[k]) * np.float32(1 / PACKING)
    return out, bounds
