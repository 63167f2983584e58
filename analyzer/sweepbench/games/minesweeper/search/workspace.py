"""The search's settings, weights and scratch memory: one struct, like the engine's workspace."""

from sweepbench.games.minesweeper.odds import MAX_PADDED
from sweepbench.games.minesweeper.search.settings import Settings
from sweepbench.jit import struct

LANES = 32  # the width of every layer of the networks
CELL_FEATURES = 28
BOARD_FEATURES = 24

# The first row of each layer in `weights`. That row is its bias, and one follows for each input.
CELL_1 = 0
CELL_2 = CELL_1 + 1 + CELL_FEATURES
HEAD_1 = CELL_2 + 1 + LANES
HEAD_INPUTS = 2 * LANES + BOARD_FEATURES
HEAD_2 = HEAD_1 + 1 + HEAD_INPUTS
VALUE_OUT = HEAD_2 + 1 + LANES
POLICY_1 = VALUE_OUT + 2
POLICY_2 = POLICY_1 + 1 + CELL_FEATURES
POLICY_OUT = POLICY_2 + 1 + LANES
WEIGHT_ROWS = POLICY_OUT + 2

MAX_CELLS = 1000  # on the frontier or enclosed; a larger position gets no search
MAX_DEPTH = 12
MAX_ACTIVE = 10 * (MAX_CELLS + 8 * MAX_DEPTH)
MAX_NODES = 100_000
MAX_LAYOUTS = 200_000
MASK_BITS = 63  # cells in an exact search, one bit of a signed integer each
MEMO_SIZE = 1 << 18

GRID_CELL = struct(
    risk="f8",
    bit="i8",  # on an 8x8 torus, so that cells near each other have different ones
    blocked="i4",  # neighbours that are known mines or off the board
    active_index="i4",  # its index in `active`; stale unless that item points back
)
ACTIVE_CELL = struct(  # a cell that the networks look at
    padded="i4",
    frontier="i4",  # its index in the engine's frontier, or -1
    pocket="i4",
    pocket_size="i4",
    pocket_is_open="?",
    pocket_has_info="?",  # an informative cell
    dead="?",
    score="f8",
)
NODE = struct(  # a position in the tree
    move="i4",  # that leads here
    clue="i4",  # that the move shows, less the known mines around it
    first_move="i4",
    move_count="i4",
    chance="f8",  # of that clue, if the cell is safe
    value="f8",
    priority="f8",  # of expanding `best_leaf`, which is this node or one below it
    best_leaf="i4",
    progress="?",
)
MOVE = struct(
    node="i4",
    padded="i4",
    first_child="i4",
    child_count="i4",
    mean_clue="f8",  # that it would show, roughly
    max_clue="i4",
    is_dead="?",
    safety="f8",
    value="f8",
)
FRAME = struct(  # a set of layouts in the exact search
    start="i8",
    count="i8",
    key="i8",
    live="i8",
    untried="i8",
    alpha="i8",
    best="i8",
    best_bit="i8",
    bit="i8",
    won="i8",
    pending="i8",
    parts_done="i8",
    ends=("i8", 10),
    mines=("i8", MASK_BITS),
)
MEMO = struct(key="i8", search="i8", wins="i4", is_exact="?")
PAIR = struct(both="i8", outside="i8")

SEARCH_WORKSPACE = struct(
    settings=struct(**Settings.__annotations__),
    technique="i8",
    chance="f8",
    layout_count="i8",
    # The position.
    blocked_total="i8",
    enclosed_count="i8",
    far_cell="i8",
    depth="i8",
    path=("i8", MAX_DEPTH + 1),
    trusts_value="?",
    # What the networks see.
    active_count="i8",
    informative_count="i8",
    uncertain_count="i8",
    toss_count="i8",
    best_risk="f8",
    second_risk="f8",
    head=("f4", HEAD_INPUTS),
    hidden=("f4", (2, LANES)),
    weights=("f4", (WEIGHT_ROWS, LANES)),
    # The tree.
    node_count="i8",
    move_count="i8",
    steps_used="i8",
    # The exact search.
    bit_count="i8",
    pair_count="i8",
    exact_searches="i8",
    steps_left="i8",
    bit_cells=("i8", MASK_BITS),
    neighbours=("i8", MASK_BITS),
    pairs=(PAIR, MASK_BITS * MASK_BITS),
    frames=(FRAME, MASK_BITS + 2),
    enclosed=("i4", MAX_CELLS),
    clue_masks=("i8", MAX_ACTIVE),
    active=(ACTIVE_CELL, MAX_ACTIVE),
    features=("f4", (MAX_ACTIVE, CELL_FEATURES)),
    nodes=(NODE, MAX_NODES),
    moves=(MOVE, MAX_NODES),
    memo=(MEMO, MEMO_SIZE),
    layouts=("i8", (MASK_BITS + 2) * MAX_LAYOUTS),
    grid=(GRID_CELL, MAX_PADDED),
)
