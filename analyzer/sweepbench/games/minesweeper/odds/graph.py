"""Dynamic programming along the frontier.

Each box adds a layer to a graph. A *state* says how many mines each open clue has had so far, which
is all that the boxes to come depend on, and an *edge* puts some number of mines in the box. A
region's layouts are then the paths from its first state to its last.

Each state has a row of `counts` and of `weights`, with one entry for each number of mines so far,
at `start + mines`. The forward pass counts the ways to reach the entry. The backward pass sums the
weight of the ways to go on from it. An edge's share of all layouts is the product of the two.

Counts are whole numbers and weights only grow, so nothing possible is ever rounded to zero.
"""

import math

import numpy as np

from sweepbench.games.minesweeper.odds.workspace import MAX_COUNTS, MAX_EDGES, MAX_STATES
from sweepbench.jit import Struct, kernel

CHOOSE = np.array([[math.comb(n, k) for k in range(9)] for n in range(9)], np.float64)
ALMOST_ONE = 1 - 2**-53
ALMOST_ZERO = 1e-300
MAX_LAYOUTS = 1e260  # of one region, so that the weight of a single layout is still a float
_HASH_FACTOR = 0x1E3779B97F4A7C15


@kernel
def add_state(work: Struct, key: int, min_mines: int, max_mines: int) -> int:
    state = work.states[work.state_count]
    state.key, state.min_mines, state.max_mines = key, min_mines, max_mines
    work.state_count += 1
    return int(work.state_count - 1)


@kernel
def add_layer(work: Struct, cell: Struct, layer: int) -> bool:
    """Extend the states from `layer` on by the box of `cell`. False if past the budget."""
    box = work.boxes[cell.box]
    end = work.state_count
    growth = (end - layer) * (box.size + 1)
    work.steps_left -= growth
    if work.steps_left < 0 or end + growth > MAX_STATES or work.edge_count + growth > MAX_EDGES:
        return False
    one_mine = finished = 0
    for i in range(cell.degree):
        clue = work.clues[cell.clues[i]]
        one_mine += 1 << 3 * clue.slot
        if clue.unboxed == 0:
            finished += clue.need << 3 * clue.slot
    mask = 63
    while mask < 2 * growth:
        mask = 2 * mask + 1
    work.table_epoch += MAX_STATES  # Entries below the epoch are empty, so none needs clearing.
    for source in range(layer, end):
        key = work.states[source].key
        min_mines, max_mines = 0, box.size
        for i in range(cell.degree):
            clue = work.clues[cell.clues[i]]
            missing = clue.need - (key >> 3 * clue.slot & 7)
            min_mines, max_mines = max(min_mines, missing - clue.unboxed), min(max_mines, missing)
        for mines in range(min_mines, max_mines + 1):
            _add_edge(work, source, mines, key + mines * one_mine - finished, mask)
    box.edges_end = work.edge_count
    return True


@kernel
def _add_edge(work: Struct, source: int, mines: int, key: int, mask: int) -> None:
    low, high = work.states[source].min_mines + mines, work.states[source].max_mines + mines
    bucket = (key ^ key >> 31) * _HASH_FACTOR >> 40
    while True:
        target = work.table[bucket & mask] - work.table_epoch
        if target < 0:
            target = add_state(work, key, low, high)
            work.table[bucket & mask] = target + work.table_epoch
            break
        state = work.states[target]
        if state.key == key:
            state.min_mines, state.max_mines = min(state.min_mines, low), max(state.max_mines, high)
            break
        bucket += 1
    edge = work.edges[work.edge_count]
    edge.source, edge.target, edge.mines = source, target, mines
    work.edge_count += 1


@kernel
def count_forward(work: Struct) -> bool:
    """Fill every state's counts, and clear its weights. False if past the budget."""
    counts, states = work.counts, work.states
    used = 0
    for index in range(work.state_count):
        state = states[index]
        state.start = used - state.min_mines
        used += state.max_mines - state.min_mines + 1
        if used > MAX_COUNTS:
            return False
    work.counts_used = used
    work.steps_left -= 4 * used  # An entry has about two edges, and there are two passes.
    if work.steps_left < 0:
        return False
    for i in range(used):
        counts[i] = work.weights[i] = 0.0
    for index in range(work.region_count):
        counts[states[work.regions[index].first_state].start] = 1.0
    first = 0
    for index in range(work.box_count):
        box = work.boxes[index]
        for each in range(first, box.edges_end):
            edge = work.edges[each]
            source, ways = states[edge.source], CHOOSE[box.size, edge.mines]
            shift = states[edge.target].start + edge.mines - source.start
            i, last = source.start + source.min_mines, source.start + source.max_mines
            while i <= last:
                counts[i + shift] += ways * counts[i]
                i += 1
        first = box.edges_end
    too_many = False
    for i in range(used):
        too_many |= counts[i] > MAX_LAYOUTS
    return not too_many


@kernel
def weigh_backward(work: Struct) -> None:
    """From the weights of each region's last state, find the risk of every box."""
    counts, weights, states = work.counts, work.weights, work.states
    for index in range(work.box_count - 1, -1, -1):
        box = work.boxes[index]
        mines = safe = 0.0
        for each in range(work.boxes[index - 1].edges_end if index else 0, box.edges_end):
            edge = work.edges[each]
            source, ways = states[edge.source], CHOOSE[box.size, edge.mines]
            shift = states[edge.target].start + edge.mines - source.start
            share = 0.0
            i, last = source.start + source.min_mines, source.start + source.max_mines
            while i <= last:
                if counts[i]:  # An entry that nothing reaches could overflow.
                    weight = ways * weights[i + shift]
                    weights[i] += weight
                    share += counts[i] * weight
                i += 1
            mines += share * edge.mines
            safe += share * (box.size - edge.mines)
        box.risk = mine_share(mines, safe)


@kernel
def mine_share(mines: float, safe: float) -> float:
    """The share of mines, which is 0 or 1 only if one of the two is impossible."""
    if mines == 0 or safe == 0:
        return 0.0 if mines == 0 else 1.0
    return min(max(mines / (mines + safe), ALMOST_ZERO), ALMOST_ONE)
