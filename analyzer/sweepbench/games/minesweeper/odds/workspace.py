"""All the memory that the engine uses, as one NumPy record.

A kernel receives a record as a single pointer, with no reference counts to keep, so small kernels
cost next to nothing to call. The sizes are fixed, which bounds the memory; the operating system
supplies only the pages that get touched, well under a megabyte for an expert game.
"""

import mmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Workspace: TypeAlias = NDArray[np.void]
Record: TypeAlias = Any
Clues: TypeAlias = NDArray[np.int8]
Floats: TypeAlias = NDArray[np.float64]

OK, IMPOSSIBLE, OVER_BUDGET = range(3)
UNREVEALED = -1
DEFAULT_BUDGET = 50_000_000

# What is known of a square. The border around the board counts as OPEN.
OPEN, UNDECIDED, SAFE, MINE = range(4)

MAX_SIDE = 1000
MAX_SQUARES = (MAX_SIDE + 2) ** 2
MAX_FRONTIER = 100_000
MAX_STATES = 1_000_000
MAX_EDGES = 2_000_000
MAX_COUNTS = 8_000_000
TABLE_SIZE = 1 << 21
SLOTS = 21  # of three bits each, in a state's 64-bit key


def record(**fields: Any) -> np.dtype[np.void]:
    """A struct whose fields are given as `name=type` or `name=(type, length)`."""
    return np.dtype(list(fields.items()), align=True)


SQUARE = record(
    known="i1",
    need="i1",  # of a revealed square: the mines among its undecided neighbours
    room="i1",  # of a revealed square: how many those neighbours are
    queued="?",
    cell="i4",  # its index in `cells`; stale unless that cell points back
)
CLUE = record(
    square="i4",
    need="i4",
    size="i4",
    cells=("i4", 8),
    room="i4",  # cells not yet put in a box
    slot="i4",
)
CELL = record(square="i4", box="i4", signature="i8", degree="i4", clues=("i4", 8))
BOX = record(size="i4", region="i4", edges_end="i4", risk="f8")
REGION = record(
    first_box="i4",
    first_state="i4",
    last_state="i4",
    totals="i4",  # where its row of the mine count table starts in `counts` and `weights`
    span="i4",  # the length of that row
)
STATE = record(key="i8", fewest="i4", most="i4", start="i4")
EDGE = record(source="i4", target="i4", mines="i4")

_WORKSPACE = record(
    width="i8",
    height="i8",
    around=("i8", 8),  # from a square to its neighbours
    mines_left="i8",  # among the undecided squares
    undecided="i8",
    steps_left="i8",
    fault="i8",
    clue_count="i8",
    cell_count="i8",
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
    squares=(SQUARE, MAX_SQUARES),
    queue=("i4", MAX_SQUARES),
    clues=(CLUE, MAX_FRONTIER),
    cells=(CELL, MAX_FRONTIER + 8),
    boxes=(BOX, MAX_FRONTIER + 8),
    regions=(REGION, MAX_FRONTIER + 1),
    states=(STATE, MAX_STATES),
    edges=(EDGE, MAX_EDGES),
    table=("i8", TABLE_SIZE),
    counts=("f8", MAX_COUNTS),
    weights=("f8", MAX_COUNTS),
)


def allocate(layout: np.dtype[np.void]) -> Workspace:
    """One zeroed record, in an array: Python takes milliseconds to pass a bare one to a kernel."""
    # NumPy's own allocator asks for huge pages, of which far more would be touched.
    memory = mmap.mmap(-1, layout.itemsize, flags=mmap.MAP_PRIVATE)
    return np.frombuffer(memory, np.dtype((np.record, layout)))


def new_workspace() -> Workspace:
    """Scratch memory for one thread, to be used for any number of positions."""
    return allocate(_WORKSPACE)
