"""Describe a solved position to the networks: a row of numbers for each cell, one for the board.

A cell is *dead* if its clue is known in advance. A safe cell that is not dead is *informative*.
Features lie between 0 and about 1. The weights are trained on them, so a change needs new ones.
"""

import math

import numpy as np

from sweepbench.games.minesweeper.search.active import finish_pockets, is_active, join, risk_of
from sweepbench.games.minesweeper.search.position import INTERIOR
from sweepbench.games.minesweeper.search.simd import count_bits
from sweepbench.games.minesweeper.search.workspace import CELL_FEATURES, LANES
from sweepbench.jit import Struct, kernel

# The columns of `features`: the cell itself, its neighbours, its clues, tosses, pocket and board.
IS_INFORMATIVE, IS_DEAD_AND_SAFE, IS_DEAD_AND_RISKY, IS_INTERIOR = range(4)
RISK, VARIANCE, NEAR_BEST = range(4, 7)
INTERIOR_AROUND, NO_INTERIOR_AROUND, UNCERTAIN_AROUND, SAFE_AROUND = range(7, 11)
BLOCKED_AROUND, ALL_CLEAR_AROUND, VARIANCE_AROUND = range(11, 14)
BOX_SHARE, CLUES, SMALLEST_CLUE, COVERS_A_CLUE, SPLITS_A_CLUE, OVERLAPS_A_CLUE = range(14, 20)
PAIR_TOSS, BLOCK_TOSS = range(20, 22)
POCKET_IS_CLOSED, POCKET_SHARE, POCKET_HAS_INFO, POCKET_IS_STUCK = range(22, 26)
INTERIOR_RISK, NEARNESS_OF_END = range(26, CELL_FEATURES)

ALL_CLEAR = 0.8 ** np.arange(9)  # roughly the chance that so many cells hold no mine
HALVES = 0.5 ** np.arange(9)


@kernel
def describe_cells(search: Struct, work: Struct) -> None:
    """Fill `features` for the active cells, and count what `describe_board` needs."""
    search.informative_count = search.uncertain_count = search.toss_count = 0
    search.best_risk = search.second_risk = 1.0
    for index in range(search.active_count):
        item = search.active[index]
        risk = risk_of(search, work, item.padded)
        _compare_with_clues(search, work, index, _read_neighbours(search, work, index))
        _estimate_tosses(search, work, index, risk)
        item.pocket_has_info = risk == 0 and not item.dead
        search.informative_count += item.pocket_has_info
        search.uncertain_count += risk > 0
        if risk > 0 and not item.dead:
            _rank_risk(search, risk)
    if work.undecided > work.frontier_count and 0 < work.interior_risk < 1:
        _rank_risk(search, work.interior_risk)
    finish_pockets(search, work)
    for index in range(search.active_count):
        _describe_self(search, work, index)


@kernel
def _rank_risk(search: Struct, risk: float) -> None:
    search.second_risk = min(search.second_risk, max(search.best_risk, risk))
    search.best_risk = min(search.best_risk, risk)


@kernel
def _read_neighbours(search: Struct, work: Struct, index: int) -> int:
    """Returns the bits of the neighbours that are uncertain."""
    item = search.active[index]
    mask = interior = uncertain = safe = blocked = 0
    all_clear, variance = 1.0, 0.0
    for i in range(8):
        padded = item.padded + work.around[i]
        near = search.grid[padded]
        risk = near.risk
        if risk == 1:
            blocked += 1
        elif risk != 0:
            if risk == INTERIOR:
                interior += 1
                risk = work.interior_risk
            else:
                uncertain += 1
            if 0 < risk < 1:
                mask |= near.bit
                all_clear *= 1 - risk
                variance += risk * (1 - risk)
            if not is_active(search, padded):
                item.pocket_is_open = True
            elif search.active[near.active_index].pocket != item.pocket:
                join(search, index, near.active_index)
        else:
            safe += is_active(search, padded)
    row = search.features[index]
    row[INTERIOR_AROUND], row[NO_INTERIOR_AROUND] = interior / 8, interior == 0
    row[UNCERTAIN_AROUND], row[SAFE_AROUND] = uncertain / 8, safe / 8
    row[BLOCKED_AROUND], row[ALL_CLEAR_AROUND] = blocked / 8, all_clear
    row[VARIANCE_AROUND] = variance / 2
    return mask


@kernel
def _compare_with_clues(search: Struct, work: Struct, index: int, around: int) -> None:
    """The less a cell's neighbours differ from a clue's, the likelier a click proves another."""
    item = search.active[index]
    own_bit = search.grid[item.padded].bit
    covers = splits = overlaps = 0.0
    item.dead = around == 0
    for i in range(8):
        near = search.grid[item.padded + work.around[i]]
        if not 0 < near.risk < 1:
            continue
        cell = work.frontier[search.active[near.active_index].frontier]
        for k in range(cell.degree):
            theirs = search.clue_masks[cell.clues[k]] & ~own_bit
            only_ours, only_theirs = count_bits(around & ~theirs), count_bits(theirs & ~around)
            likeness = ALL_CLEAR[only_ours] * HALVES[only_theirs]
            item.dead |= around == theirs
            covers = max(covers, likeness * (only_theirs == 0))
            splits = max(splits, likeness * (only_ours == 0))
            overlaps = max(overlaps, likeness * (only_ours * only_theirs > 0))
    row = search.features[index]
    row[COVERS_A_CLUE], row[SPLITS_A_CLUE], row[OVERLAPS_A_CLUE] = covers, splits, 2 * overlaps


@kernel
def _estimate_tosses(search: Struct, work: Struct, index: int, risk: float) -> None:
    """Estimate the chance that the cell ends up in a 50/50 of two cells, or of a 2x2 block."""
    item = search.active[index]
    padded, ahead, aside = item.padded, 1, work.stride
    size = work.boxes[work.frontier[item.frontier].box].size if item.frontier >= 0 else 100
    pair = block = 0.0
    for _ in range(4 if risk > 0 else 0):
        partner = risk_of(search, work, padded + ahead)
        if 0 < partner < 1:
            walled = _all_mines(search, work, padded - ahead, aside)
            if walled > 0:
                walled *= _all_mines(search, work, padded + 2 * ahead, aside)
                pair += walled * 2 * risk * (1 - risk) * size / max(size - 1, 1)
                search.toss_count += walled == 1 and size == 2 and abs(risk - 0.5) < 1e-9
            block += 16 * risk * partner * _rest_of_block(search, work, padded, ahead, aside)
        ahead, aside = aside, -ahead
    search.features[index, PAIR_TOSS] = min(pair, 1.0)
    search.features[index, BLOCK_TOSS] = min(block, 1.0)


@kernel
def _all_mines(search: Struct, work: Struct, middle: int, step: int) -> float:
    sides = risk_of(search, work, middle - step) * risk_of(search, work, middle + step)
    return sides * risk_of(search, work, middle)


@kernel
def _rest_of_block(search: Struct, work: Struct, padded: int, ahead: int, aside: int) -> float:
    """The risks of a block's far side, times those of the four cells off its corners."""
    a, b = risk_of(search, work, padded + aside), risk_of(search, work, padded + aside + ahead)
    if not (0 < a < 1 and 0 < b < 1):
        return 0.0
    chance = a * b
    for corner in (-ahead - aside, 2 * ahead - aside, 2 * aside - ahead, 2 * (ahead + aside)):
        chance *= risk_of(search, work, padded + corner)
    return chance


@kernel
def _describe_self(search: Struct, work: Struct, index: int) -> None:
    item, row = search.active[index], search.features[index]
    risk, pocket = risk_of(search, work, item.padded), search.active[item.pocket]
    row[IS_INFORMATIVE] = risk == 0 and not item.dead
    row[IS_DEAD_AND_SAFE], row[IS_DEAD_AND_RISKY] = item.dead and risk == 0, item.dead and risk > 0
    row[IS_INTERIOR], row[RISK], row[VARIANCE] = item.frontier < 0, risk, 4 * risk * (1 - risk)
    row[NEAR_BEST] = max(0.0, 1 - 5 * abs(risk - search.best_risk)) * (risk > 0)
    row[BOX_SHARE] = row[CLUES] = row[SMALLEST_CLUE] = 0.0
    if item.frontier >= 0 and risk > 0:
        cell, smallest = work.frontier[item.frontier], 8
        for k in range(cell.degree):
            smallest = min(smallest, count_bits(search.clue_masks[cell.clues[k]]))
        row[BOX_SHARE], row[CLUES] = 1 / work.boxes[cell.box].size, cell.degree / 8
        row[SMALLEST_CLUE] = 2 / max(smallest, 2)
    is_closed = risk > 0 and not pocket.pocket_is_open
    has_info = pocket.pocket_has_info
    row[POCKET_IS_CLOSED], row[POCKET_SHARE] = is_closed, is_closed / pocket.pocket_size
    row[POCKET_HAS_INFO], row[POCKET_IS_STUCK] = has_info, is_closed and not has_info
    row[INTERIOR_RISK] = work.interior_risk
    row[NEARNESS_OF_END] = 20 / (20 + work.log_layouts)


@kernel
def describe_board(search: Struct, work: Struct) -> None:
    """Fill the end of `head`, after the lanes that are pooled over the cells."""
    interior, blocked = work.undecided - work.frontier_count, search.blocked_total
    for index in range(work.frontier_count):
        blocked -= search.grid[work.frontier[index].padded].blocked
    density, entropy = work.interior_risk, max(work.log_layouts, 0.0)
    informative, is_stuck = search.informative_count, search.informative_count == 0
    best = min(search.best_risk, 0.5) * 2
    values = (
        interior / 480,
        math.log1p(interior) / 6,
        1.0 * (interior == 0),
        2 * density,
        density * interior / 100,
        density**3 * interior / 5,
        blocked / 300,
        density**2 * blocked / 15,
        entropy / 250,
        math.log1p(entropy) / 6,
        3 / (3 + entropy),
        search.uncertain_count / 60,
        1.0 * is_stuck,
        1.0 * (informative == 1),
        1.0 * (informative == 2),
        1 / (1 + informative),
        math.log1p(informative) / 3,
        best,
        best * is_stuck,
        best / (1 + informative),
        min(search.second_risk, 0.5) * 2 / (1 + informative),
        search.toss_count / 4,
        1.0 * (is_stuck and search.toss_count > 0),
        best * (is_stuck and search.toss_count > 0),
    )
    for i in range(len(values)):
        search.head[2 * LANES + i] = values[i]
