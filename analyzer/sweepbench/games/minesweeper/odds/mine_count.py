"""Tie the regions and the interior together through the number of mines.

The *interior* is the undecided cells that touch no clue. A table has a row for each region, which
counts the layouts of all earlier regions by their number of mines above the fewest possible. The
interior takes the rest in a binomial number of ways, which gives the last row its probabilities.
Those flow back up the table, and tell each region how likely each of its own totals is.

The counts are far beyond a float on a large board, so the table holds their logarithms.
"""

import math

from sweepbench.games.minesweeper.odds.graph import mine_share
from sweepbench.games.minesweeper.odds.workspace import IMPOSSIBLE, MAX_COUNTS, OK, OVER_BUDGET
from sweepbench.jit import Struct, kernel

LOG_ZERO = -math.inf
# What is possible gets at least this probability, so that rounding never makes a cell certain.
MIN_CHANCE = 1e-40
NO_INFORMATION = 0.5  # the interior's risk when the mine count is ignored
_STEPS_PER_TERM = 4


@kernel
def ignore_mine_count(work: Struct) -> int:
    """Give every layout of a region the same weight."""
    for index in range(work.region_count):
        last = work.states[work.regions[index].last_state]
        for mines in range(last.min_mines, last.max_mines + 1):
            work.weights[last.start + mines] = 1.0
    work.interior_risk = NO_INFORMATION
    return OK


@kernel
def apply_mine_count(work: Struct) -> int:
    """Set the weights of each region's last state, `interior_risk` and `log_layouts`."""
    spare = work.mines_left
    work.log_layouts = 0.0
    row = work.regions[0]
    row.totals, row.span = work.counts_used, 1
    if row.totals == MAX_COUNTS:
        return OVER_BUDGET
    work.counts[row.totals] = 0.0
    for index in range(work.region_count):
        spare -= work.states[work.regions[index].last_state].min_mines
        if not _add_row(work, work.regions[index], work.regions[index + 1]):
            return OVER_BUDGET
    if not _weigh_interior(work, work.regions[work.region_count], spare):
        work.unmet_clue = -1
        return IMPOSSIBLE
    for index in range(work.region_count - 1, -1, -1):
        _flow_back(work, work.regions[index], work.regions[index + 1])
    return OK


@kernel
def _add_row(work: Struct, region: Struct, below: Struct) -> bool:
    counts, last = work.counts, work.states[region.last_state]
    own, choices = last.start + last.min_mines, last.max_mines - last.min_mines + 1
    if choices == 1:
        below.totals, below.span = region.totals, region.span
        work.log_layouts += math.log(counts[own])
        return True
    # The logarithms of the region's own counts lie between the two rows.
    logs = region.totals + region.span
    below.totals, below.span = logs + choices, region.span + choices - 1
    work.steps_left -= _STEPS_PER_TERM * region.span * choices
    if work.steps_left < 0 or below.totals + below.span > MAX_COUNTS:
        return False
    for k in range(choices):
        counts[logs + k] = math.log(counts[own + k]) if counts[own + k] else LOG_ZERO
    for total in range(below.span):
        first, end = max(0, total - region.span + 1), min(total + 1, choices)
        peak = LOG_ZERO
        for k in range(first, end):
            peak = max(peak, counts[logs + k] + counts[region.totals + total - k])
        if peak > LOG_ZERO and end - first > 1:
            scaled = 0.0
            for k in range(first, end):
                scaled += math.exp(counts[logs + k] + counts[region.totals + total - k] - peak)
            peak += math.log(scaled)
        counts[below.totals + total] = peak
    return True


@kernel
def _weigh_interior(work: Struct, row: Struct, spare: int) -> bool:
    """Turn the last row into probabilities. False if no total leaves the interior a fit."""
    chances, interior = work.weights, work.undecided - work.frontier_count
    first, end = max(0, spare - interior), min(row.span, spare + 1)
    peak, log_ways = LOG_ZERO, 0.0
    for total in range(first, end):
        chances[row.totals + total] = work.counts[row.totals + total] + log_ways
        peak = max(peak, chances[row.totals + total])
        if total + 1 < end:
            log_ways += math.log((spare - total) / (interior - spare + total + 1))
    if peak == LOG_ZERO:
        return False
    scaled = mines = safe = 0.0
    for total in range(row.span):
        chance = 0.0
        if first <= total < end and chances[row.totals + total] > LOG_ZERO:
            chance = max(math.exp(chances[row.totals + total] - peak), MIN_CHANCE)
        chances[row.totals + total] = chance
        scaled += chance
        mines += chance * (spare - total)
        safe += chance * (interior - spare + total)
    work.interior_risk = mine_share(mines, safe)
    work.log_layouts += peak + math.log(scaled) + _log_choose(interior, spare - first)
    return True


@kernel
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1.0) - math.lgamma(k + 1.0) - math.lgamma(n - k + 1.0)


@kernel
def _flow_back(work: Struct, region: Struct, below: Struct) -> None:
    counts, weights, last = work.counts, work.weights, work.states[region.last_state]
    own, choices = last.start + last.min_mines, last.max_mines - last.min_mines + 1
    if choices == 1:
        weights[own] = 1.0
        return
    logs = region.totals + region.span
    for before in range(region.span):
        reached = 0.0
        for k in range(choices):
            log_ways, after = counts[region.totals + before] + counts[logs + k], before + k
            if log_ways > LOG_ZERO and weights[below.totals + after]:
                part = math.exp(log_ways - counts[below.totals + after])
                chance = max(part * weights[below.totals + after], MIN_CHANCE)
                reached += chance
                weights[own + k] += chance / counts[own + k]
        weights[region.totals + before] = reached
