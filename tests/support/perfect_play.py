"""Minesweeper by brute force, to check the search against."""

import itertools
import random
from collections import defaultdict
from functools import cache

from sweepbench import mine_probabilities


def number(layout, cell):
    return sum(max(abs(x - cell[0]), abs(y - cell[1])) == 1 for x, y in layout)


class PerfectPlay:
    """Perfect play by the definition, with no pruning."""

    def __init__(self, rows, mines):
        cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
        self.hidden = [cell for cell, c in cells.items() if c == "H"]
        self.layouts = frozenset(
            layout
            for layout in itertools.combinations(self.hidden, mines)
            if all(c == "H" or number(layout, cell) == int(c) for cell, c in cells.items())
        )
        self.wins = cache(self.wins)

    def parts(self, layouts, cell):
        by_number = defaultdict(set)
        for layout in layouts:
            if cell not in layout:
                by_number[number(layout, cell)].add(layout)
        return [frozenset(part) for part in by_number.values()]

    def wins(self, layouts):
        splits = [self.parts(layouts, cell) for cell in self.hidden]
        return max([1] + [sum(map(self.wins, parts)) for parts in splits if parts != [layouts]])

    def wins_after(self, cell):
        return sum(map(self.wins, self.parts(self.layouts, cell)))


def small_positions(seed):
    """Each with its number of mines."""
    rng = random.Random(seed)
    while True:
        width, height = rng.randint(3, 7), rng.randint(2, 3)
        cells = list(itertools.product(range(width), range(height)))
        hidden = rng.sample(cells, min(len(cells) - 1, rng.randint(5, 10)))
        layout = rng.sample(hidden, rng.randint(2, 4))
        rows = [
            "".join("H" if (x, y) in hidden else str(number(layout, (x, y))) for x in range(width))
            for y in range(height)
        ]
        yield rows, len(layout)


@cache
def stuck_positions():
    """Small positions with no safe cell, each with its game."""
    stuck = (x for x in small_positions(0) if not (mine_probabilities(*x) == 0).any())
    return [(*position, PerfectPlay(*position)) for position in itertools.islice(stuck, 150)]
