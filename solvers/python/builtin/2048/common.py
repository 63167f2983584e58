"""What the two bitboard solvers share: an option, the legal moves, and picking among them."""

import random
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

import bitboard
from sweepbench_api import Direction, Slide, Unusable


def integer_option(options: dict[str, str], name: str, default: int, maximum: int) -> int:
    """Read a solver's only option."""
    if unknown := sorted(options.keys() - {name}):
        raise Unusable(f"There is no option {unknown[0]!r}. The only one is {name}.")
    text = options.get(name, str(default)).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 1 <= int(text) <= maximum):
        raise Unusable(f"{name} is {text[:40]!r}. Use a whole number from 1 to {maximum:,}.")
    return int(text)


def legal_moves(board: np.uint64) -> dict[Direction, np.uint64]:
    """Each direction that moves something, with the board that it leaves."""
    slid = {direction: np.uint64(bitboard.slide(board, int(direction))) for direction in Direction}
    return {direction: after for direction, after in slid.items() if after != board}


def merge_oversized_tiles(grid: list[list[int]]) -> Slide:
    """The move that is left when the bitboard sees none: a pair of tiles too large for it."""
    in_a_row = any(a == b for row in grid for a, b in pairwise(row))
    return Slide(Direction.LEFT if in_a_row else Direction.UP, "Only the largest tiles can merge.")


def best_move(values: Mapping[Direction, float], title: str) -> Slide:
    """The highest value, with ties broken at random. The note gives them all."""
    top = max(values.values())
    chosen = random.choice([direction for direction, value in values.items() if value == top])
    listed = ", ".join(
        f"{direction.name.lower()} {value:,.0f}" for direction, value in values.items()
    )
    return Slide(chosen, f"{title}: {listed}.")
