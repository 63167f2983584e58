"""What the two bitboard solvers share: an option, the legal moves, and picking among them."""

import random
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

import bitboard
from sweepbench_api import Direction, Slide, Unusable


def whole_option(options: dict[str, str], name: str, default: int, most: int) -> int:
    """A solver's only option."""
    if unknown := sorted(options.keys() - {name}):
        raise Unusable(f"There is no option {unknown[0]!r}. The only one is {name}.")
    text = options.get(name, str(default)).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 1 <= int(text) <= most):
        raise Unusable(f"{name} is {text[:40]!r}. Use a whole number from 1 to {most:,}.")
    return int(text)


def legal_moves(board: np.uint64) -> dict[Direction, np.uint64]:
    """Each direction that moves something, with the board that it leaves."""
    slid = {way: np.uint64(bitboard.slide(board, int(way))) for way in Direction}
    return {way: after for way, after in slid.items() if after != board}


def merge_giants(grid: list[list[int]]) -> Slide:
    """The move that is left when the bitboard sees none: a pair of tiles too large for it."""
    in_a_row = any(a == b for row in grid for a, b in pairwise(row))
    return Slide(Direction.LEFT if in_a_row else Direction.UP, "Only the largest tiles can merge.")


def best_of(values: Mapping[Direction, float], title: str) -> Slide:
    """The highest value, with ties settled by a fair coin. The note gives them all."""
    top = max(values.values())
    chosen = random.choice([way for way, value in values.items() if value == top])
    listed = ", ".join(f"{way.name.lower()} {value:,.0f}" for way, value in values.items())
    return Slide(chosen, f"{title}: {listed}.")
