"""Grow the tree by one position: shortlist its moves, and value each clue that they can show.

The chance of a clue is the count of layouts after it over the count before, both exact.
"""

import math

from sweepbench.games.minesweeper.odds import OK, solve
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.games.minesweeper.search import active, networks
from sweepbench.games.minesweeper.search.features import describe_cells
from sweepbench.games.minesweeper.search.position import assume_clue, undo_clue
from sweepbench.games.minesweeper.search.workspace import MAX_CELLS, MAX_DEPTH
from sweepbench.jit import Struct, kernel

STEPS_PER_POSITION = 1_000_000
STEPS_PER_CELL = 50  # what looking at a cell costs, in the engine's steps
RARE = 0.01  # The least likely clues are not valued, up to this chance in total.
MIN_SAFETY = 0.7  # of a guess, as a share of the best
GUESS_COST = 3.0  # Expanding a position that needs a guess takes this many times the work.
SKIPPED = -math.inf


@kernel
def count_layouts(search: Struct, work: Struct) -> bool:
    """Run the odds engine. False if no layout fits, or if the position is too large."""
    status = solve(work, STEPS_PER_POSITION, True)
    search.steps_used += STEPS_PER_POSITION - work.steps_left + STEPS_PER_CELL * work.frontier_count
    return bool(status == OK and work.frontier_count <= MAX_CELLS)


@kernel
def shortlist(search: Struct, work: Struct, node: int, width: int, margin: float) -> None:
    """Give a counted position its moves: one safe cell, or the guesses that the policy likes."""
    search.nodes[node].first_move, search.nodes[node].move_count = search.move_count, 0
    has_safe_move = search.nodes[node].progress
    active.list_cells(search, work)
    if not has_safe_move:
        active.add_guesses(search, work)
    describe_cells(search, work)
    _score_cells(search, work, has_safe_move)
    top = SKIPPED
    for _ in range(1 if has_safe_move else width):
        best = search.active[0]
        for index in range(search.active_count):
            if search.active[index].score > best.score:
                best = search.active[index]
        top = max(top, best.score)
        if best.score == SKIPPED or best.score < top - margin:
            break
        best.score = SKIPPED
        add_move(search, work, node, best.padded)
    active.forget_risks(search, work)


@kernel
def _score_cells(search: Struct, work: Struct, has_safe_move: bool) -> None:
    skips_dead = has_safe_move or (search.settings.dead_cells and search.best_risk < 1)
    min_safety = 1.0 if has_safe_move else MIN_SAFETY * (1 - search.best_risk)
    search.active[0].score = SKIPPED
    for index in range(search.active_count):
        item = search.active[index]
        safety = 1 - active.risk_of(search, work, item.padded)
        is_wanted = safety >= min_safety and safety > 0 and not (item.dead and skips_dead)
        item.score = networks.policy_score(search, index) if is_wanted else SKIPPED


@kernel
def add_move(search: Struct, work: Struct, node: int, padded: int) -> None:
    """Add a move to a node, before `active.forget_risks`. `value_moves` does the rest."""
    move = search.moves[search.move_count]
    move.node, move.padded, move.safety = node, padded, 1 - active.risk_of(search, work, padded)
    move.mean_clue, move.max_clue = 0.0, 0
    for i in range(8):
        if work.grid[padded + work.around[i]].code == HIDDEN:
            move.mean_clue += active.risk_of(search, work, padded + work.around[i])
            move.max_clue += 1
    search.move_count += 1
    search.nodes[node].move_count += 1


@kernel
def value_moves(search: Struct, work: Struct, node: int) -> None:
    log_layouts, first = work.log_layouts, search.nodes[node].first_move
    for index in range(first, first + search.nodes[node].move_count):
        _add_children(search, work, index, log_layouts)


@kernel
def _add_children(search: Struct, work: Struct, index: int, log_layouts: float) -> None:
    """Try the clues from the likeliest outwards, until the rest are RARE."""
    move = search.moves[index]
    move.first_child = search.node_count
    below = int(move.mean_clue)
    above, covered = below + 1, 0.0
    while covered < 1 - RARE and (below >= 0 or above <= move.max_clue):
        is_below_nearer = move.mean_clue - below <= above - move.mean_clue
        if above > move.max_clue or (below >= 0 and is_below_nearer):
            clue, below = below, below - 1
        else:
            clue, above = above, above + 1
        assume_clue(search, work, move.padded, clue)
        if count_layouts(search, work):
            chance = math.exp(work.log_layouts - log_layouts) / move.safety
            _add_leaf(search, work, index, clue, chance)
            covered += chance
        undo_clue(search, work)
    move.child_count = search.node_count - move.first_child
    move.is_dead = move.child_count == 1 and covered > 1 - 1e-9
    for child in range(move.first_child, search.node_count):
        search.nodes[child].chance /= max(covered, 1e-300)


@kernel
def _add_leaf(search: Struct, work: Struct, move: int, clue: int, chance: float) -> None:
    leaf = search.nodes[search.node_count]
    leaf.move, leaf.clue, leaf.chance, leaf.move_count = move, clue, chance, 0
    leaf.best_leaf = search.node_count
    search.node_count += 1
    if networks.is_decided(work):
        leaf.value, leaf.progress, leaf.priority = 1.0, True, 0.0
        return
    active.list_cells(search, work)
    describe_cells(search, work)
    leaf.value = networks.value(search, work)
    active.forget_risks(search, work)
    leaf.progress = search.informative_count > 0
    # With many informative cells, the game is sure to go on, and a closer look changes little.
    leaf.priority = 1 / search.informative_count**2 if leaf.progress else 1 / GUESS_COST
    if search.depth == MAX_DEPTH:
        leaf.priority = 0.0
