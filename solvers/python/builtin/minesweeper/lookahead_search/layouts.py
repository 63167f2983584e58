"""List the layouts of a few cells, each as a mask with a bit for every mine.

The cells are `bit_squares`, and no clue of theirs may touch another undecided cell.
"""

from lookahead_search.machine import count_bits
from lookahead_search.memory import MASK_BITS
from sweepbench.games.minesweeper.odds.frontier import cell_at
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel

MOST_OUTSIDE = 4  # A pair that more cells could tell apart is too seldom a toss to check for.


@kernel
def box_of(work: Record, square: int) -> int:
    """Cells that touch the same clues have the same box. The interior's comes last."""
    cell = cell_at(work, square)
    return int(work.cells[cell].box if cell >= 0 else work.box_count)


@kernel
def add_bit(search: Record, work: Record, square: int) -> bool:
    """Add a cell, in the order of the engine's walk, so that clues are checked early."""
    place = search.bit_count
    if place == MASK_BITS:
        return False
    while place and box_of(work, search.bit_squares[place - 1]) > box_of(work, square):
        search.bit_squares[place] = search.bit_squares[place - 1]
        place -= 1
    search.bit_squares[place] = square
    search.bit_count += 1
    return True


@kernel
def _mask_around(search: Record, work: Record, square: int) -> int:
    mask = 0
    for bit in range(search.bit_count):
        for i in range(8):
            mask |= (search.bit_squares[bit] == square + work.around[i]) << bit
    return mask


@kernel
def list_layouts(search: Record, work: Record, fewest: int, most: int) -> bool:
    """Fill `layouts` by backtracking. False if they are more than the settings allow."""
    for index in range(work.clue_count):
        search.clue_masks[index] = _mask_around(search, work, work.clues[index].square)
    search.layout_count, search.steps_left = 0, search.settings.endgame_steps
    layout = bit = 0
    while search.steps_left > 0:
        search.steps_left -= 4
        mines = count_bits(layout)
        is_enough = mines + search.bit_count - 1 - bit >= fewest
        if mines <= most and is_enough and _fits(search, work, layout, bit):
            if bit + 1 < search.bit_count:
                bit += 1
                continue
            if search.layout_count == search.settings.endgame_layouts:
                return False
            search.layouts[search.layout_count] = layout
            search.layout_count += 1
        while layout >> bit & 1:
            layout ^= 1 << bit
            if bit == 0:
                return True
            bit -= 1
        layout |= 1 << bit
    return False


@kernel
def _fits(search: Record, work: Record, layout: int, bit: int) -> bool:
    """Whether the clues of a cell can still be met, with the cells up to it decided."""
    index = cell_at(work, search.bit_squares[bit])
    for k in range(work.cells[index].degree if index >= 0 else 0):
        clue = work.cells[index].clues[k]
        mask = search.clue_masks[clue]
        missing = work.clues[clue].need - count_bits(layout & mask)
        if not 0 <= missing <= count_bits(mask >> bit >> 1):
            return False
    return True


@kernel
def map_neighbours(search: Record, work: Record) -> None:
    """Find each cell's neighbours, and the pairs that could turn into a coin toss."""
    search.pair_count = 0
    for a in range(search.bit_count):
        search.neighbours[a] = _mask_around(search, work, search.bit_squares[a])
        for b in range(a):
            both = 1 << a | 1 << b
            outside = (search.neighbours[a] ^ search.neighbours[b]) & ~both
            same_box = box_of(work, search.bit_squares[a]) == box_of(work, search.bit_squares[b])
            if same_box and count_bits(outside) <= MOST_OUTSIDE:
                pair = search.pairs[search.pair_count]
                pair.both, pair.outside = both, outside
                search.pair_count += 1
