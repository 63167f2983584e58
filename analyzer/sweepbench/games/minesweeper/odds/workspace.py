"""All the memory that the engine uses, as one struct.

The sizes are fixed, which bounds the memory. An expert game touches well under a megabyte of it.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper.board import MAX_SIDE
from sweepbench.games.minesweeper.padded_grid import padded_size
from sweepbench.jit import struct

Clues: TypeAlias = NDArray[np.int8]  # by row and column: a clue, HIDDEN, or a known MINE
Floats: TypeAlias = NDArray[np.float64]

OK, IMPOSSIBLE, OVER_BUDGET = range(3)
DEFAULT_BUDGET = 50_000_000  # steps

MAX_PADDED = padded_size(MAX_SIDE, MAX_SIDE)
MAX_FRONTIER = 100_000
MAX_STATES = 1_000_000
MAX_EDGES = 2_000_000
MAX_COUNTS = 8_000_000
TABLE_SIZE = 1 << 21  # at least twice MAX_STATES
SLOTS = 21  # of three bits each, in a state's 64-bit key

GRID_CELL = struct(
    code="i1",  # HIDDEN while it is undecided, then SAFE or MINE
    need="i1",  # of a clue: the mines among its undecided neighbours; 0 or less for any other cell
    undecided="i1",  # of a clue: how many those neighbours are
    compared_at="i1",  # what `undecided` was when the two-clue rule last looked
    frontier="i4",  # its index in `frontier`; stale unless that entry points back
)
CLUE = struct(padded="i4", need="i4", size="i4", cells=("i4", 8), unboxed="i4", slot="i4")
FRONTIER_CELL = struct(padded="i4", box="i4", signature="i8", degree="i4", clues=("i4", 8))
BOX = struct(size="i4", edges_end="i4", risk="f8")
# A region's row of the mine count table is `span` long, from `totals` on in `counts` and `weights`.
REGION = struct(first_state="i4", last_state="i4", totals="i4", span="i4")
STATE = struct(key="i8", min_mines="i4", max_mines="i4", start="i4")
EDGE = struct(source="i4", target="i4", mines="i4")

WORKSPACE = struct(
    width="i8",
    height="i8",
    stride="i8",
    size="i8",  # of the padded grid
    around=("i8", 8),  # from a padded index to those of its neighbours
    mines_left="i8",  # among the undecided cells
    undecided="i8",
    steps_left="i8",
    unmet_clue="i8",  # after IMPOSSIBLE: its padded index, or -1 if the mine count is to blame
    pending_count="i8",
    trail_count="i8",
    clue_count="i8",
    frontier_count="i8",
    box_count="i8",
    region_count="i8",
    state_count="i8",
    edge_count="i8",
    counts_used="i8",
    table_epoch="i8",
    free_slots="i8",
    open_count="i8",
    open_clues=("i4", SLOTS),
    interior_risk="f8",
    log_layouts="f8",
    grid=(GRID_CELL, MAX_PADDED),
    pending=("i4", MAX_PADDED),  # clues that decide all their cells alone
    trail=("i4", 2 * MAX_PADDED),  # cells, as they are decided and as their clues are read
    clues=(CLUE, MAX_FRONTIER),
    frontier=(FRONTIER_CELL, MAX_FRONTIER + 8),
    boxes=(BOX, MAX_FRONTIER + 8),
    regions=(REGION, MAX_FRONTIER + 1),
    states=(STATE, MAX_STATES),
    edges=(EDGE, MAX_EDGES),
    table=("i8", TABLE_SIZE),
    counts=("f8", MAX_COUNTS),
    weights=("f8", MAX_COUNTS),
)
