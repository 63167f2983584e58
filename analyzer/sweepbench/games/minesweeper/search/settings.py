"""How hard the search tries, and which techniques it uses."""

from typing import NamedTuple


class Settings(NamedTuple):
    """No limit is a time, so that every machine makes the same moves."""

    endgame_layouts: int  # the most to search exactly
    endgame_steps: int
    root_width: int  # the most guesses to try
    root_margin: float  # how far below the policy's best score to go for them
    inner_width: int  # the same two, deeper in the tree
    inner_margin: float
    max_nodes: int  # The tree stops growing at this size,
    min_priority: float  # or when no leaf has this priority.
    temperature: float  # A move that trails by this share gets e times less priority.
    coin_tosses: bool = True
    pockets: bool = True
    endgame: bool = True
    dead_cells: bool = True  # whether to pass over them
    value: bool = True  # whether to use the value network


EFFORTS = {
    "low": Settings(400, 300_000, 6, 4.0, 2, 1.5, 0, 1.0, 0.01),
    "normal": Settings(2500, 2_000_000, 8, 4.5, 3, 2.0, 400, 0.02, 0.02),
    "high": Settings(12_000, 10_000_000, 12, 5.5, 3, 2.0, 1800, 0.005, 0.02),
}
