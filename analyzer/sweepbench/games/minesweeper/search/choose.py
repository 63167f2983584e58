"""Pick the guess in a position with no safe cell: by proof where there is one, else by search."""

import math

from sweepbench.games.minesweeper.odds import Clues, are_twins
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.games.minesweeper.search import active
from sweepbench.games.minesweeper.search.endgame import best_bit
from sweepbench.games.minesweeper.search.expand import count_layouts
from sweepbench.games.minesweeper.search.features import describe_cells
from sweepbench.games.minesweeper.search.layouts import add_bit, list_layouts, map_neighbours
from sweepbench.games.minesweeper.search.position import load_position
from sweepbench.games.minesweeper.search.simd import count_bits
from sweepbench.games.minesweeper.search.tree import search_tree
from sweepbench.games.minesweeper.search.workspace import MASK_BITS
from sweepbench.jit import Memory, Struct, kernel

# The technique that chose a guess.
COIN_TOSS, POCKET, ENDGAME, TREE = range(4)
ANY_CELL = -1

# The positions that the value network was trained on.
MAX_UNDECIDED = 600
MAX_DENSITY = 0.26


@kernel
def choose(memory: Memory, workspace: Memory, clues: Clues, mines: int) -> int:
    """The padded index of the guess, or -1 if the position is too large. Sets `technique`.

    Every certain mine must be MINE in the clues.
    """
    search, work = memory[0], workspace[0]
    if not load_position(search, work, clues, mines) or not count_layouts(search, work):
        return -1
    is_trained = work.undecided <= MAX_UNDECIDED and mines <= MAX_DENSITY * work.width * work.height
    search.trusts_value = search.settings.value and is_trained
    guess = -1
    if search.settings.coin_tosses:
        search.technique, guess = COIN_TOSS, toss_at_a_clue(search, work, ANY_CELL)
    if guess < 0 and search.settings.pockets:
        search.technique, guess = POCKET, _play_a_pocket(search, work)
    if guess < 0 and search.settings.endgame and list_endgame(search, work):
        search.technique, guess = ENDGAME, _play_perfectly(search, work)
    if guess < 0:
        search.technique, guess = TREE, search_tree(search, work)
    return guess


@kernel
def toss_at_a_clue(search: Struct, work: Struct, wanted: int) -> int:
    """One of two twins (cells that no clue can ever tell apart) beside a clue that needs one mine.

    Either both are safe, or they are a coin toss that must be made some time. So it costs nothing
    to click one now. One of the two must be the `wanted` cell.
    """
    for index in range(work.clue_count):
        clue = work.clues[index]
        for i in range(clue.size if clue.need == 1 else 0):
            for k in range(i):
                a, b = work.frontier[clue.cells[i]].padded, work.frontier[clue.cells[k]].padded
                if (wanted == ANY_CELL or wanted in (a, b)) and are_twins(work, a, b):
                    search.bit_cells[0], search.bit_cells[1], search.bit_count = a, b, 2
                    return int(b)
    return -1


@kernel
def _play_a_pocket(search: Struct, work: Struct) -> int:
    """A closed pocket whose clues fix its number of mines is a small game by itself."""
    active.list_cells(search, work)
    describe_cells(search, work)
    active.forget_risks(search, work)
    for pocket in range(search.active_count):
        item = search.active[pocket]
        if item.pocket != pocket or item.pocket_is_open or item.pocket_size > MASK_BITS:
            continue
        search.bit_count, all_on_frontier = 0, True
        for index in range(pocket, search.active_count):
            if search.active[index].pocket == pocket:
                add_bit(search, work, search.active[index].padded)
                all_on_frontier &= search.active[index].frontier >= 0
        if all_on_frontier and list_layouts(search, work, 0, MASK_BITS) and _same_count(search):
            return _play_perfectly(search, work)
    return -1


@kernel
def _same_count(search: Struct) -> bool:
    for index in range(search.layout_count):
        if count_bits(search.layouts[index]) != count_bits(search.layouts[0]):
            return False
    return True


@kernel
def list_endgame(search: Struct, work: Struct) -> bool:
    """List every layout of the position. False if they are too many."""
    if work.log_layouts > math.log(search.settings.endgame_layouts + 0.5):
        return False
    search.bit_count = 0
    for padded in range(work.size):
        if work.grid[padded].code == HIDDEN and not add_bit(search, work, padded):
            return False
    return list_layouts(search, work, work.mines_left, work.mines_left)


@kernel
def _play_perfectly(search: Struct, work: Struct) -> int:
    map_neighbours(search, work)
    bit = best_bit(search)
    return int(search.bit_cells[bit]) if bit >= 0 else -1
