"""Best-first expectimax over guesses and the numbers that they can show.

A move is worth its safety times the mean value of its children, and a position is worth its best
move. Leaves are valued by the network. Each round expands the leaf most likely to change the
choice: its priority is the chance of reaching it, less for every move on the way that trails its
best rival. So an easy guess ends the search at once, and a close one gets all the effort.
"""

import math

from lookahead_search.board import suppose, take_back
from lookahead_search.expand import count_layouts, shortlist, value_moves
from lookahead_search.memory import MAX_NODES
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel

ROOT = 0
MOST_STEPS = 100_000_000  # about a second, whatever the settings
TIE = 1e-6


@kernel
def plant(search: Record) -> None:
    """Start a tree that is only a root, with no moves yet."""
    root = search.nodes[ROOT]
    root.move, root.progress, root.first_move, root.move_count = -1, False, 0, 0
    search.node_count, search.move_count, search.steps_used = 1, 0, 0


@kernel
def best_guess(search: Record, work: Record) -> int:
    """Search a counted position that has no safe cell. Returns an index in `moves`, or -1."""
    settings = search.settings
    plant(search)
    shortlist(search, work, ROOT, settings.root_width, settings.root_margin)
    value_moves(search, work, ROOT)
    back_up(search, ROOT)
    while (
        search.trusts_value
        and search.nodes[ROOT].priority > settings.least_priority
        and search.node_count < min(settings.positions, MAX_NODES - 1000)
        and search.steps_used < MOST_STEPS
    ):
        _expand(search, work, search.nodes[ROOT].best_leaf)
    return _best_move(search, ROOT)


@kernel
def _expand(search: Record, work: Record, leaf: int) -> None:
    node = leaf
    depth = 0
    while node != ROOT:
        search.path[depth] = node
        node = search.moves[search.nodes[node].move].node
        depth += 1
    for i in range(depth - 1, -1, -1):
        step = search.nodes[search.path[i]]
        suppose(search, work, search.moves[step.move].square, step.number)
    if count_layouts(search, work):
        shortlist(search, work, leaf, search.settings.inner_width, search.settings.inner_margin)
        value_moves(search, work, leaf)
    for i in range(depth):
        take_back(search, work)
        back_up(search, search.path[i])
    back_up(search, ROOT)


@kernel
def back_up(search: Record, index: int) -> None:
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
        weight = move.safety * math.exp(-abs(gap) / (search.settings.doubt * node.value))
        for child in range(move.first_child, move.first_child + move.child_count):
            below = search.nodes[child]
            if weight * below.chance * below.priority > node.priority:
                node.priority = weight * below.chance * below.priority
                node.best_leaf = below.best_leaf


@kernel
def _best_move(search: Record, index: int) -> int:
    node = search.nodes[index]
    best, best_rank = -1, 0.0
    for each in range(node.first_move, node.first_move + node.move_count):
        move = search.moves[each]
        is_live = not (move.is_dead and search.settings.dead_cells)
        if move.value > 0 and move.value + is_live > best_rank + TIE * move.value:
            best, best_rank = each, move.value + is_live
    return best
