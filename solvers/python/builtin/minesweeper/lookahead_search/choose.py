"""Pick the guess in a position with no safe cell: by proof where there is one, else by search."""

import math

from lookahead_search.board import load
from lookahead_search.endgame import best_cell
from lookahead_search.expand import count_layouts
from lookahead_search.features import describe_cells
from lookahead_search.layouts import add_bit, list_layouts, map_neighbours
from lookahead_search.machine import count_bits
from lookahead_search.memory import COIN_TOSS, ENDGAME, MASK_BITS, NO_CHOICE, POCKET, SEARCH
from lookahead_search.tree import best_guess
from lookahead_search.view import close_view, open_view
from sweepbench.games.minesweeper.odds.position import index_of
from sweepbench.games.minesweeper.odds.workspace import MINE, UNDECIDED, Clues, Record, Workspace
from sweepbench.jit import kernel

# The positions that the value network was trained on.
MOST_UNDECIDED = 600
MOST_DENSITY = 0.26


@kernel
def choose(
    memory: Workspace, workspace: Workspace, grid: Clues, width: int, height: int, mines: int
) -> int:
    """The index of the cell to guess, or -1 if the position is too large. Sets `reason`.

    Every certain mine must be KNOWN_MINE in the grid.
    """
    search, work = memory[0], workspace[0]
    search.reason = NO_CHOICE
    if not load(search, work, grid, width, height, mines) or not count_layouts(search, work):
        return -1
    is_familiar = work.undecided <= MOST_UNDECIDED and mines <= MOST_DENSITY * width * height
    search.trusts_value = search.settings.value and is_familiar
    square = -1
    if search.settings.coin_tosses:
        search.reason, square = COIN_TOSS, _coin_toss(search, work)
    if square < 0 and search.settings.pockets:
        search.reason, square = POCKET, _play_a_pocket(search, work)
    if square < 0:
        search.reason, square = ENDGAME, _play_the_endgame(search, work)
    if square < 0:
        move = best_guess(search, work)
        if move < 0:
            search.reason = NO_CHOICE
            return -1
        search.reason, square, search.chance = (
            SEARCH,
            search.moves[move].square,
            search.moves[move].value,
        )
    return index_of(work, square)


@kernel
def _coin_toss(search: Record, work: Record) -> int:
    """One of two cells that nothing can tell apart, and that a clue allows only one mine.

    Either both are safe or the toss has to be made some time, so it costs nothing to make it now.
    """
    for index in range(work.clue_count):
        clue = work.clues[index]
        for i in range(clue.size if clue.need == 1 else 0):
            for k in range(i):
                a, b = work.cells[clue.cells[i]].square, work.cells[clue.cells[k]].square
                if _only_mines_apart(work, a, b) and _only_mines_apart(work, b, a):
                    search.bit_squares[0], search.bit_squares[1], search.bit_count = a, b, 2
                    return int(b)
    return -1


@kernel
def _only_mines_apart(work: Record, a: int, b: int) -> bool:
    """Whether every neighbour of `a` that does not touch `b` is a mine or off the board."""
    for i in range(8):
        square = a + work.around[i]
        is_excused = square == b or work.squares[square].known == MINE
        for k in range(8):
            is_excused |= square == b + work.around[k]
        if not is_excused:
            return False
    return True


@kernel
def _play_a_pocket(search: Record, work: Record) -> int:
    """A closed pocket whose clues fix its number of mines is a small game by itself."""
    open_view(search, work)
    describe_cells(search, work)
    close_view(search, work)
    for pocket in range(search.view_count):
        seen = search.viewed[pocket]
        if seen.pocket != pocket or seen.pocket_is_open or seen.pocket_size > MASK_BITS:
            continue
        search.bit_count, all_on_frontier = 0, True
        for index in range(pocket, search.view_count):
            if search.viewed[index].pocket == pocket:
                add_bit(search, work, search.viewed[index].square)
                all_on_frontier &= search.viewed[index].cell >= 0
        if all_on_frontier and list_layouts(search, work, 0, MASK_BITS) and _same_count(search):
            return _play_perfectly(search, work)
    return -1


@kernel
def _same_count(search: Record) -> bool:
    for index in range(search.layout_count):
        if count_bits(search.layouts[index]) != count_bits(search.layouts[0]):
            return False
    return True


@kernel
def _play_the_endgame(search: Record, work: Record) -> int:
    if (
        work.log_layouts > math.log(search.settings.endgame_layouts + 0.5)
        or not search.settings.endgame
    ):
        return -1
    search.bit_count = 0
    for square in range((work.width + 2) * (work.height + 2)):
        if work.squares[square].known == UNDECIDED and not add_bit(search, work, square):
            return -1
    if not list_layouts(search, work, work.mines_left, work.mines_left):
        return -1
    return _play_perfectly(search, work)


@kernel
def _play_perfectly(search: Record, work: Record) -> int:
    map_neighbours(search, work)
    bit = best_cell(search)
    return int(search.bit_squares[bit]) if bit >= 0 else -1
