"""List the layouts of a few cells, each as a mask with a bit for every mine.

The cells are `bit_cells`, and no clue of theirs may touch another undecided cell.
"""

from sweepbench.games.minesweeper.odds import frontier_index
from sweepbench.games.minesweeper.search.simd import count_bits
from sweepbench.games.minesweeper.search.workspace import MASK_BITS
from sweepbench.jit import Struct, kernel

MAX_OUTSIDE = 4  # A pair that more cells could tell apart is too seldom a toss to check for.


@kernel
def _box_of(work: Struct, padded: int) -> int:
    """Cells that touch the same clues have the same box. The interior's comes last."""
    index = frontier_index(work, padded)
    return int(work.frontier[index].box if index >= 0 else work.box_count)


@kernel
def add_bit(search: Struct, work: Struct, padded: int) -> bool:
    """Add a cell, in the order of the engine's walk, so that clues are checked early."""
    index = search.bit_count
    if index == MASK_BITS:
        return False
    while index and _box_of(work, search.bit_cells[index - 1]) > _box_of(work, padded):
        search.bit_cells[index] = search.bit_cells[index - 1]
        index -= 1
    search.bit_cells[index] = padded
    search.bit_count += 1
    return True


@kernel
def _mask_around(search: Struct, work: Struct, padded: int) -> int:
    mask = 0
    for bit in range(search.bit_count):
        for i in range(8):
            mask |= (search.bit_cells[bit] == padded + work.around[i]) << bit
    return mask


@kernel
def list_layouts(search: Struct, work: Struct, min_mines: int, max_mines: int) -> bool:
    """Fill `layouts` by backtracking. False if they are more than the settings allow."""
    for index in range(work.clue_count):
        search.clue_masks[index] = _mask_around(search, work, work.clues[index].padded)
    search.layout_count, search.steps_left = 0, search.settings.endgame_steps
    layout = bit = 0
    while search.steps_left > 0:
        search.steps_left -= 4
        mines = count_bits(layout)
        is_enough = mines + search.bit_count - 1 - bit >= min_mines
        if mines <= max_mines and is_enough and _fits(search, work, layout, bit):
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
def _fits(search: Struct, work: Struct, layout: int, bit: int) -> bool:
    """Whether the clues of a cell can still be met, with the cells up to it decided."""
    index = frontier_index(work, search.bit_cells[bit])
    for k in range(work.frontier[index].degree if index >= 0 else 0):
        clue = work.frontier[index].clues[k]
        mask = search.clue_masks[clue]
        missing = work.clues[clue].need - count_bits(layout & mask)
        if not 0 <= missing <= count_bits(mask >> bit >> 1):
            return False
    return True


@kernel
def map_neighbours(search: Struct, work: Struct) -> None:
    """Find each cell's neighbours, and the pairs that could turn into a coin toss."""
    search.pair_count = 0
    search.exact_searches += 1  # What the memo knows is of other cells.
    for a in range(search.bit_count):
        search.neighbours[a] = _mask_around(search, work, search.bit_cells[a])
        for b in range(a):
            both = 1 << a | 1 << b
            outside = (search.neighbours[a] ^ search.neighbours[b]) & ~both
            same_box = _box_of(work, search.bit_cells[a]) == _box_of(work, search.bit_cells[b])
            if same_box and count_bits(outside) <= MAX_OUTSIDE:
                pair = search.pairs[search.pair_count]
                pair.both, pair.outside = both, outside
                search.pair_count += 1
