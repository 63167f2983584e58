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

from sweepbench.games.minesweeper.odds.workspace import (
    MAX_COUNTS,
    MAX_EDGES,
    MAX_STATES,
    TABLE_SIZE,
    Record,
)
from sweepbench.jit import kernel

CHOOSE = np.array([[math.comb(n, k) for k in range(9)] for n in range(9)], np.float64)
ALMOST_ONE = 1 - 2**-53
ALMOST_ZERO = 1e-300
MOST_LAYOUTS = 1e260  # of one region, so that the weight of a single layout is still a float
_GOLDEN = 0x1E3779B97F4A7C15


@kernel
def add_state(work: Record, key: int, fewest: int, most: int) -> int:
    state = work.states[work.state_count]
    state.key, state.fewest, state.most = key, fewest, most
    work.state_count += 1
    return int(work.state_count - 1)


@kernel
def add_layer(work: Record, cell: Record, layer: int) -> bool:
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
        if clue.room == 0:
            finished += clue.need << 3 * clue.slot
    mask = 63
    while mask < 2 * growth:
        mask = 2 * mask + 1
    work.table_epoch += MAX_STATES  # Entries below the epoch are empty, so none needs clearing.
    for source in range(layer, end):
        key = work.states[source].key
        fewest, most = 0, box.size
        for i in range(cell.degree):
            clue = work.clues[cell.clues[i]]
            missing = clue.need - (key >> 3 * clue.slot & 7)
            fewest, most = max(fewest, missing - clue.room), min(most, missing)
        for mines in range(fewest, most + 1):
            _add_edge(work, source, mines, key + mines * one_mine - finished, mask)
    box.edges_end = work.edge_count
    return True


@kernel
def _add_edge(work: Record, source: int, mines: int, key: int, mask: int) -> None:
    fewest, most = work.states[source].fewest + mines, work.states[source].most + mines
    place = ((key ^ key >> 31) * _GOLDEN >> 40) & (TABLE_SIZE - 1)
    while True:
        target = work.table[place & mask] - work.table_epoch
        if target < 0:
            target = add_state(work, key, fewest, most)
            work.table[place & mask] = target + work.table_epoch
            break
        state = work.states[target]
        if state.key == key:
            state.fewest, state.most = min(state.fewest, fewest), max(state.most, most)
            break
        place += 1
    edge = work.edges[work.edge_count]
    edge.source, edge.target, edge.mines = source, target, mines
    work.edge_count += 1


@kernel
def count_forward(work: Record) -> bool:
    """Fill every state's counts, and clear its weights. False if past the budget."""
    counts, states = work.counts, work.states
    used = 0
    for index in range(work.state_count):
        state = states[index]
        state.start = used - state.fewest
        used += state.most - state.fewest + 1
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
            i, last = source.start + source.fewest, source.start + source.most
            while i <= last:
                counts[i + shift] += ways * counts[i]
                i += 1
        first = box.edges_end
    return _fits_a_float(work)


@kernel
def _fits_a_float(work: Record) -> bool:
    too_many = False
    for i in range(work.counts_used):
        too_many |= work.counts[i] > MOST_LAYOUTS
    return not too_many


@kernel
def weigh_backward(work: Record) -> None:
    """From the weights of each region's last state, find the risk of every box."""
    counts, weights, states = work.counts, work.weights, work.states
    for index in range(work.box_count - 1, -1, -1):
        box = work.boxes[index]
        mines = gaps = 0.0
        for each in range(work.boxes[index - 1].edges_end if index else 0, box.edges_end):
            edge = work.edges[each]
            source, ways = states[edge.source], CHOOSE[box.size, edge.mines]
            shift = states[edge.target].start + edge.mines - source.start
            share = 0.0
            i, last = source.start + source.fewest, source.start + source.most
            while i <= last:
                if counts[i]:  # An entry that nothing reaches could overflow.
                    weight = ways * weights[i + shift]
                    weights[i] += weight
                    share += counts[i] * weight
                i += 1
            mines += share * edge.mines
            gaps += share * (box.size - edge.mines)
        box.risk = risk_of(mines, gaps)


@kernel
def risk_of(mines: float, gaps: float) -> float:
    """The share of mines, which is 0 or 1 only if one of the two is impossible."""
    if mines == 0 or gaps == 0:
        return 0.0 if mines == 0 else 1.0
    return min(max(mines / (mines + gaps), ALMOST_ZERO), ALMOST_ONE)
