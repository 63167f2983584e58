"""Best-first expectimax over guesses and the clues that they can show.

A move is worth its safety times the mean value of its children, and a position is worth its best
move. Leaves are valued by the network. Each round expands the leaf most likely to change the
choice: its priority is the chance of reaching it, less for every move on the way that trails its
best rival. So an easy guess ends the search at once, and a close one gets all the effort.
"""

import math

from sweepbench.games.minesweeper.search import active
from sweepbench.games.minesweeper.search.expand import (
    add_move,
    count_layouts,
    shortlist,
    value_moves,
)
from sweepbench.games.minesweeper.search.position import assume_clue, undo_clue
from sweepbench.games.minesweeper.search.workspace import MAX_NODES
from sweepbench.jit import Struct, kernel

ROOT = 0
MAX_STEPS = 100_000_000  # about a second, whatever the settings
TIE = 1e-6


@kernel
def reset_tree(search: Struct) -> None:
    """Start a tree that is only a root, with no moves yet."""
    root = search.nodes[ROOT]
    root.move, root.progress, root.first_move, root.move_count = -1, False, 0, 0
    root.value = 0.0
    search.node_count, search.move_count, search.steps_used = 1, 0, 0


@kernel
def search_tree(search: Struct, work: Struct) -> int:
    """Search a counted position that has no safe cell. Returns a padded index, or -1."""
    settings = search.settings
    reset_tree(search)
    shortlist(search, work, ROOT, settings.root_width, settings.root_margin)
    value_moves(search, work, ROOT)
    back_up(search, ROOT)
    while search.trusts_value and _may_expand(search, search.nodes[ROOT].priority):
        _expand(search, work, search.nodes[ROOT].best_leaf)
    best = _best_move(search, ROOT)
    search.chance = search.nodes[ROOT].value
    return int(search.moves[best].padded) if best >= 0 else -1


@kernel
def start_with_move(search: Struct, work: Struct, padded: int) -> None:
    """Start a tree whose root has this move alone."""
    count_layouts(search, work)
    reset_tree(search)
    active.list_cells(search, work)
    add_move(search, work, ROOT, padded)
    active.forget_risks(search, work)
    value_moves(search, work, ROOT)
    back_up(search, ROOT)


@kernel
def search_one_move(search: Struct, work: Struct, padded: int) -> None:
    """Give the root this move's value. With no rival, each leaf counts by its chance alone."""
    start_with_move(search, work, padded)
    move = search.moves[0]
    while True:
        leaf, priority = ROOT, 0.0
        for index in range(move.first_child, move.first_child + move.child_count):
            child = search.nodes[index]
            if child.chance * child.priority > priority:
                leaf, priority = child.best_leaf, child.chance * child.priority
        if not _may_expand(search, move.safety * priority):
            return
        _expand(search, work, leaf)


@kernel
def _may_expand(search: Struct, priority: float) -> bool:
    return bool(
        priority > search.settings.min_priority
        and search.node_count < min(search.settings.max_nodes, MAX_NODES - 1000)
        and search.steps_used < MAX_STEPS
    )


@kernel
def _expand(search: Struct, work: Struct, leaf: int) -> None:
    node = leaf
    depth = 0
    while node != ROOT:
        search.path[depth] = node
        node = search.moves[search.nodes[node].move].node
        depth += 1
    for i in range(depth - 1, -1, -1):
        step = search.nodes[search.path[i]]
        assume_clue(search, work, search.moves[step.move].padded, step.clue)
    if count_layouts(search, work):
        shortlist(search, work, leaf, search.settings.inner_width, search.settings.inner_margin)
        value_moves(search, work, leaf)
    for i in range(depth):
        undo_clue(search, work)
        back_up(search, search.path[i])
    back_up(search, ROOT)


@kernel
def back_up(search: Struct, index: int) -> None:
    """Work out a node's value, and its most pressing leaf, from its children."""
    node = search.nodes[index]
    first, end = node.first_move, node.first_move + node.move_count
    for each in range(first, end):
        move = search.moves[each]
        move.value = 0.0
        for child in range(move.first_child, move.first_child + move.child_count):
            move.value += move.safety * search.nodes[child].chance * search.nodes[child].value
    node.priority = 0.0
    best = _best_move(search, index)
    if best < 0:
        return
    node.value, runner_up = search.moves[best].value, 0.0
    for each in range(first, end):
        if each != best:
            runner_up = max(runner_up, search.moves[each].value)
    for each in range(first, end):
        move = search.moves[each]
        # At the root, even the best move matters only as far as another could overtake it.
        gap = node.value - (runner_up if each == best and index == ROOT else move.value)
        weight = move.safety * math.exp(-abs(gap) / (search.settings.temperature * node.value))
        for child in range(move.first_child, move.first_child + move.child_count):
            below = search.nodes[child]
            if weight * below.chance * below.priority > node.priority:
                node.priority = weight * below.chance * below.priority
                node.best_leaf = below.best_leaf


@kernel
def _best_move(search: Struct, index: int) -> int:
    node = search.nodes[index]
    best, best_rank = -1, 0.0
    for each in range(node.first_move, node.first_move + node.move_count):
        move = search.moves[each]
        is_live = not (move.is_dead and search.settings.dead_cells)
        if move.value > 0 and move.value + is_live > best_rank + TIE * move.value:
            best, best_rank = each, move.value + is_live
    return best
