"""Put a position into the odds engine, and assume clues on top of it.

Beside the engine's grid lies the search's own, whose `risk` makes a neighbourhood quick to read: 1
for a known mine or the border, 0 for a revealed cell, and INTERIOR until the frontier's is filled
in. An *enclosed* cell is an interior one with few neighbours left, such as a corner.
"""

from sweepbench.games.minesweeper.odds import Clues, add_clue, load, point_of
from sweepbench.games.minesweeper.padded_grid import HIDDEN, OUTSIDE, SAFE
from sweepbench.games.minesweeper.search.workspace import MAX_CELLS
from sweepbench.jit import Struct, kernel

INTERIOR = -1.0
MIN_BLOCKED = 4  # neighbours of an enclosed cell


@kernel
def load_position(search: Struct, work: Struct, clues: Clues, mines: int) -> bool:
    """List the clues that have undecided neighbours, and the enclosed cells. False if too many."""
    load(work, clues, mines)
    work.clue_count = search.enclosed_count = search.blocked_total = search.depth = 0
    search.far_cell = -1
    for padded in range(work.size):
        cell = work.grid[padded]
        search.grid[padded].risk = INTERIOR if cell.code == HIDDEN else 1.0 * (cell.code >= OUTSIDE)
        if cell.code >= OUTSIDE:
            continue
        if work.clue_count == MAX_CELLS or search.enclosed_count == MAX_CELLS:
            return False
        if cell.code == HIDDEN:
            _survey_undecided(search, work, padded)
        elif cell.undecided:
            add_clue(work, padded, cell.need)
    return True


@kernel
def _survey_undecided(search: Struct, work: Struct, padded: int) -> None:
    blocked = clues = 0
    for i in range(8):
        code = work.grid[padded + work.around[i]].code
        blocked += code >= OUTSIDE
        clues += code < HIDDEN
    x, y = point_of(work.stride, padded)
    search.grid[padded].bit, search.grid[padded].blocked = 1 << (y % 8 * 8 + x % 8), blocked
    search.blocked_total += blocked
    if not clues and blocked >= MIN_BLOCKED:
        search.enclosed[search.enclosed_count] = padded
        search.enclosed_count += 1
    elif not clues and (search.far_cell < 0 or blocked >= search.grid[search.far_cell].blocked):
        search.far_cell = padded


@kernel
def assume_clue(search: Struct, work: Struct, padded: int, clue: int) -> None:
    """Reveal a cell, with `clue` mines among its undecided neighbours."""
    work.grid[padded].code, search.grid[padded].risk = SAFE, 0.0
    search.blocked_total -= search.grid[padded].blocked
    work.undecided -= 1
    search.depth += 1
    add_clue(work, padded, clue)


@kernel
def undo_clue(search: Struct, work: Struct) -> None:
    work.clue_count -= 1
    padded = work.clues[work.clue_count].padded
    work.grid[padded].code, search.grid[padded].risk = HIDDEN, INTERIOR
    search.blocked_total += search.grid[padded].blocked
    work.undecided += 1
    search.depth -= 1
