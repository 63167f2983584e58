"""Describe a solved position to the networks: a row of numbers for each cell, one for the board.

A cell is *dead* if it can show only one number, and a safe cell that is not dead is *news*. Every
feature lies between 0 and about 1. The weights are trained on these, so a change needs new ones.
"""

import math

import numpy as np

from lookahead_search.board import INTERIOR
from lookahead_search.machine import count_bits
from lookahead_search.memory import LANES
from lookahead_search.view import gather_pockets, in_view, join, risk_of
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel

(
    IS_NEWS,
    IS_DEAD_AND_SAFE,
    IS_DEAD_AND_RISKY,
    IS_INTERIOR,
    RISK,
    DOUBT,
    NEAR_BEST,
    INTERIOR_AROUND,
    NO_INTERIOR_AROUND,
    UNCERTAIN_AROUND,
    SAFE_AROUND,
    BLOCKED_AROUND,
    ALL_CLEAR_AROUND,
    DOUBT_AROUND,
    BOX_SHARE,
    CLUES,
    SMALLEST_CLUE,
    COVERS_A_CLUE,
    SPLITS_A_CLUE,
    OVERLAPS_A_CLUE,
    PAIR_TOSS,
    BLOCK_TOSS,
    POCKET_IS_CLOSED,
    POCKET_SHARE,
    POCKET_HAS_NEWS,
    POCKET_IS_STUCK,
    INTERIOR_RISK,
    LATENESS,
) = range(28)

ALL_CLEAR = 0.8 ** np.arange(9)  # roughly the chance that so many cells hold no mine
HALVES = 0.5 ** np.arange(9)


@kernel
def describe_cells(search: Record, work: Record) -> None:
    """Fill `features` for the view, and count what `describe_board` needs."""
    search.safe_count = search.news_count = search.uncertain_count = search.toss_count = 0
    search.best_risk = search.second_risk = 1.0
    for index in range(search.view_count):
        seen = search.viewed[index]
        risk = risk_of(search, work, seen.square)
        _compare_with_clues(search, work, index, _read_neighbours(search, work, index))
        _foresee_tosses(search, work, index, risk)
        seen.pocket_has_news = risk == 0 and not seen.dead
        search.safe_count += risk == 0
        search.news_count += seen.pocket_has_news
        search.uncertain_count += risk > 0
        if risk > 0 and not seen.dead:
            _rank_risk(search, risk)
    if work.undecided > work.cell_count and 0 < work.interior_risk < 1:
        _rank_risk(search, work.interior_risk)
    gather_pockets(search, work)
    for index in range(search.view_count):
        _describe_self(search, work, index)


@kernel
def _rank_risk(search: Record, risk: float) -> None:
    search.second_risk = min(search.second_risk, max(search.best_risk, risk))
    search.best_risk = min(search.best_risk, risk)


@kernel
def _read_neighbours(search: Record, work: Record, index: int) -> int:
    """Returns the bits of the neighbours that are uncertain."""
    seen = search.viewed[index]
    mask = interior = uncertain = safe = blocked = 0
    all_clear, doubt = 1.0, 0.0
    for i in range(8):
        square = seen.square + work.around[i]
        spot = search.spots[square]
        risk = spot.risk
        if risk == 1:
            blocked += 1
        elif risk != 0:
            if risk == INTERIOR:
                interior += 1
                risk = work.interior_risk
            else:
                uncertain += 1
            if 0 < risk < 1:
                mask |= spot.bit
                all_clear *= 1 - risk
                doubt += risk * (1 - risk)
            if not in_view(search, square):
                seen.pocket_is_open = True
            elif search.viewed[spot.seen].pocket != seen.pocket:
                join(search, index, spot.seen)
        else:
            safe += in_view(search, square)
    row = search.features[index]
    row[INTERIOR_AROUND], row[NO_INTERIOR_AROUND] = interior / 8, interior == 0
    row[UNCERTAIN_AROUND], row[SAFE_AROUND] = uncertain / 8, safe / 8
    row[BLOCKED_AROUND], row[ALL_CLEAR_AROUND], row[DOUBT_AROUND] = (
        blocked / 8,
        all_clear,
        doubt / 2,
    )
    return mask


@kernel
def _compare_with_clues(search: Record, work: Record, index: int, around: int) -> None:
    """The less a cell's neighbours differ from a clue's, the likelier its number proves a cell."""
    seen = search.viewed[index]
    own_bit = search.spots[seen.square].bit
    covers = splits = overlaps = 0.0
    seen.dead = around == 0
    for i in range(8):
        spot = search.spots[seen.square + work.around[i]]
        if not 0 < spot.risk < 1:
            continue
        cell = work.cells[search.viewed[spot.seen].cell]
        for k in range(cell.degree):
            theirs = search.clue_masks[cell.clues[k]] & ~own_bit
            only_ours, only_theirs = count_bits(around & ~theirs), count_bits(theirs & ~around)
            likeness = ALL_CLEAR[only_ours] * HALVES[only_theirs]
            seen.dead |= around == theirs
            covers = max(covers, likeness * (only_theirs == 0))
            splits = max(splits, likeness * (only_ours == 0))
            overlaps = max(overlaps, likeness * (only_ours * only_theirs > 0))
    row = search.features[index]
    row[COVERS_A_CLUE], row[SPLITS_A_CLUE], row[OVERLAPS_A_CLUE] = covers, splits, 2 * overlaps


@kernel
def _foresee_tosses(search: Record, work: Record, index: int, risk: float) -> None:
    """Estimate the chance that the cell ends up in a 50/50 of two cells, or of a 2x2 block."""
    seen = search.viewed[index]
    square, ahead, aside = seen.square, 1, work.width + 2
    size = work.boxes[work.cells[seen.cell].box].size if seen.cell >= 0 else 100
    pair = block = 0.0
    for _ in range(4 if risk > 0 else 0):
        partner = risk_of(search, work, square + ahead)
        if 0 < partner < 1:
            walled = _all_mines(search, work, square - ahead, aside)
            if walled > 0:
                walled *= _all_mines(search, work, square + 2 * ahead, aside)
                pair += walled * 2 * risk * (1 - risk) * size / max(size - 1, 1)
                search.toss_count += walled == 1 and size == 2 and abs(risk - 0.5) < 1e-9
            block += 16 * risk * partner * _rest_of_block(search, work, square, ahead, aside)
        ahead, aside = aside, -ahead
    search.features[index, PAIR_TOSS] = min(pair, 1.0)
    search.features[index, BLOCK_TOSS] = min(block, 1.0)


@kernel
def _all_mines(search: Record, work: Record, middle: int, step: int) -> float:
    sides = risk_of(search, work, middle - step) * risk_of(search, work, middle + step)
    return sides * risk_of(search, work, middle)


@kernel
def _rest_of_block(search: Record, work: Record, square: int, ahead: int, aside: int) -> float:
    """The risks of a block's far side, times those of the four cells off its corners."""
    a, b = risk_of(search, work, square + aside), risk_of(search, work, square + aside + ahead)
    if not (0 < a < 1 and 0 < b < 1):
        return 0.0
    chance = a * b
    for corner in (-ahead - aside, 2 * ahead - aside, 2 * aside - ahead, 2 * (ahead + aside)):
        chance *= risk_of(search, work, square + corner)
    return chance


@kernel
def _describe_self(search: Record, work: Record, index: int) -> None:
    seen, row = search.viewed[index], search.features[index]
    risk, pocket = risk_of(search, work, seen.square), search.viewed[seen.pocket]
    row[IS_NEWS] = risk == 0 and not seen.dead
    row[IS_DEAD_AND_SAFE], row[IS_DEAD_AND_RISKY] = seen.dead and risk == 0, seen.dead and risk > 0
    row[IS_INTERIOR], row[RISK], row[DOUBT] = seen.cell < 0, risk, 4 * risk * (1 - risk)
    row[NEAR_BEST] = max(0.0, 1 - 5 * abs(risk - search.best_risk)) * (risk > 0)
    row[BOX_SHARE] = row[CLUES] = row[SMALLEST_CLUE] = 0.0
    if seen.cell >= 0 and risk > 0:
        cell, smallest = work.cells[seen.cell], 8
        for k in range(cell.degree):
            smallest = min(smallest, count_bits(search.clue_masks[cell.clues[k]]))
        row[BOX_SHARE], row[CLUES] = 1 / work.boxes[cell.box].size, cell.degree / 8
        row[SMALLEST_CLUE] = 2 / max(smallest, 2)
    is_closed = risk > 0 and not pocket.pocket_is_open
    has_news = pocket.pocket_has_news
    row[POCKET_IS_CLOSED], row[POCKET_SHARE] = is_closed, is_closed / pocket.pocket_size
    row[POCKET_HAS_NEWS], row[POCKET_IS_STUCK] = has_news, is_closed and not has_news
    row[INTERIOR_RISK] = work.interior_risk
    row[LATENESS] = 20 / (20 + work.log_layouts)


@kernel
def describe_board(search: Record, work: Record) -> None:
    """Fill the end of `head`, after the lanes that are pooled over the cells."""
    interior, blocked = work.undecided - work.cell_count, search.blocked_total
    for index in range(work.cell_count):
        blocked -= search.spots[work.cells[index].square].blocked
    density, news, entropy = work.interior_risk, search.news_count, max(work.log_layouts, 0.0)
    is_stuck = news == 0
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
        1.0 * (news == 1),
        1.0 * (news == 2),
        1 / (1 + news),
        math.log1p(news) / 3,
        min(search.best_risk, 0.5) * 2,
        min(search.best_risk, 0.5) * 2 * is_stuck,
        min(search.best_risk, 0.5) * 2 / (1 + news),
        min(search.second_risk, 0.5) * 2 / (1 + news),
        search.toss_count / 4,
        1.0 * (is_stuck and search.toss_count > 0),
        min(search.best_risk, 0.5) * 2 * (is_stuck and search.toss_count > 0),
    )
    for i in range(len(values)):
        search.head[2 * LANES + i] = values[i]
