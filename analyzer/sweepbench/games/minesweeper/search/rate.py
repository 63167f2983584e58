"""The chance of winning after each of some clicks: exact with few layouts left, else estimated.

The tree that chooses the best click looks deepest at that one. So that clicks compare fairly, each
is rated by a tree of its own, the best one too.
"""

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper.odds import Clues, padded_at, point_of
from sweepbench.games.minesweeper.search.choose import (
    ENDGAME,
    TREE,
    choose,
    list_endgame,
    toss_at_a_clue,
)
from sweepbench.games.minesweeper.search.endgame import best_bit, chance_of_bit
from sweepbench.games.minesweeper.search.expand import count_layouts
from sweepbench.games.minesweeper.search.layouts import map_neighbours
from sweepbench.games.minesweeper.search.position import load_position
from sweepbench.games.minesweeper.search.tree import ROOT, search_one_move
from sweepbench.jit import Memory, Struct, kernel, struct

TO_CHOOSE = -1  # In place of the first click's `x`.
CLICK = struct(x="i8", y="i8", chance="f8", is_dead="?", is_toss="?")


@kernel
def rate_clicks(
    memory: Memory, workspace: Memory, clues: Clues, mines: int, clicks: NDArray[np.void]
) -> bool:
    """False if the position is too large. `technique` is then ENDGAME if the chances are exact.

    Every certain mine must be MINE in the clues, and none may be clicked. Only a position with no
    safe cell may ask for its best click with TO_CHOOSE.
    """
    search, work = memory[0], workspace[0]
    if not load_position(search, work, clues, mines) or not count_layouts(search, work):
        return False
    for index in range(1, len(clicks)):
        padded = padded_at(work, clicks[index].x, clicks[index].y)
        clicks[index].is_toss = toss_at_a_clue(search, work, padded) >= 0
    search.technique = ENDGAME
    if list_endgame(search, work) and _rate_exactly(search, work, clicks):
        return True
    search.technique = TREE
    if clicks[0].x == TO_CHOOSE:
        best = choose(memory, workspace, clues, mines)
        if best < 0:
            return False
        clicks[0].x, clicks[0].y = point_of(work.stride, best)
    search.trusts_value = True
    for index in range(len(clicks)):
        click = clicks[index]
        if index and click.x == clicks[0].x and click.y == clicks[0].y:
            click.chance, click.is_dead = clicks[0].chance, clicks[0].is_dead
        else:
            search_one_move(search, work, padded_at(work, click.x, click.y))
            click.chance, click.is_dead = search.nodes[ROOT].value, search.moves[0].is_dead
    return True


@kernel
def _rate_exactly(search: Struct, work: Struct, clicks: NDArray[np.void]) -> bool:
    """False if the steps run out."""
    map_neighbours(search, work)
    if clicks[0].x == TO_CHOOSE:
        best = best_bit(search)
        if best < 0:
            return False
        clicks[0].x, clicks[0].y = point_of(work.stride, search.bit_cells[best])
    for index in range(len(clicks)):
        click, bit = clicks[index], 0
        while search.bit_cells[bit] != padded_at(work, click.x, click.y):
            bit += 1
        click.chance, click.is_dead = chance_of_bit(search, bit)
        if click.chance < 0:
            return False
    return True
