"""What two clues together prove about the position in a workspace.

This rule and the one-clue rule only ever gain from more knowledge, so the order in which they are
applied does not matter, and a clue needs another look only when a cell beside it has been decided.
"""

from sweepbench.games.minesweeper.odds.propagate import apply_one_clue_rule, decide, touches
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.jit import Struct, kernel


@kernel
def apply_two_clue_rule(work: Struct) -> None:
    """Prove all that follows from one or two clues at a time."""
    apply_one_clue_rule(work)
    while work.trail_count:
        work.trail_count -= 1
        changed = work.trail[work.trail_count]
        for row in range(-1, 2):
            for column in range(-1, 2):
                padded = changed + row * work.stride + column
                clue = work.grid[padded]
                if clue.need > 0 and clue.undecided != clue.compared_at:
                    clue.compared_at = clue.undecided
                    _compare_with_nearby_clues(work, padded)
        apply_one_clue_rule(work)


@kernel
def _compare_with_nearby_clues(work: Struct, padded: int) -> None:
    for row in range(-2, 3):
        for column in range(-2, 3):
            other = padded + row * work.stride + column
            if work.grid[other].need > 0 and other != padded:
                _compare(work, padded, other)


@kernel
def _compare(work: Struct, a: int, b: int) -> None:
    """If one clue needs as many more mines than the other as it has cells of its own, those are
    mines, and the other's own cells are safe.
    """
    shared = 0
    for step in work.around:
        shared += work.grid[a + step].code == HIDDEN and touches(work, a + step, b)
    more = work.grid[a].need - work.grid[b].need
    a_is_full = more == work.grid[a].undecided - shared
    if shared and (a_is_full or -more == work.grid[b].undecided - shared):
        _decide_own_cells(work, a, b, a_is_full)
        _decide_own_cells(work, b, a, not a_is_full)


@kernel
def _decide_own_cells(work: Struct, clue: int, other: int, are_mines: bool) -> None:
    for step in work.around:
        if work.grid[clue + step].code == HIDDEN and not touches(work, clue + step, other):
            decide(work, clue + step, are_mines)
