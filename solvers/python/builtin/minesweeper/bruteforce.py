"""Pairs, then a search of every layout of the frontier for certain cells and the safest guess.

Option: `budget`, the steps that one move's search may take before it settles for a random guess.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import perm

import pairs
from single import Clue, Grid, Point
from sweepbench_api import GameInfo, Mark, Move, MoveType, Unusable

DEFAULT_BUDGET = 200_000
MOST_CELLS = 500  # In one region: the search recurses once for each.
MOST_MARKS = 40

Counts = Counter[int]  # How many layouts there are with each number of mines.


class OverBudget(Exception):
    pass


class Budget:
    """Steps, not seconds, so that the same game is played alike on any machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudget


class Region:
    """Cells that clues tie together. What one region holds does not change what fits another."""

    def __init__(self, cells: list[Point], touching: dict[Point, list[Clue]]) -> None:
        self.cells = cells
        self.clues = {(clue.x, clue.y): clue for cell in cells for clue in touching[cell]}
        self.watchers = [[(clue.x, clue.y) for clue in touching[cell]] for cell in cells]
        self.layouts = Counts()
        self.mined = {cell: Counts() for cell in cells}

    def search(self, budget: Budget) -> None:
        """Try each cell safe, then mined, and turn back as soon as a clue cannot be met."""
        needs = {spot: clue.needs for spot, clue in self.clues.items()}
        spare = {spot: len(clue.cells) - clue.needs for spot, clue in self.clues.items()}

        def decide(index: int, mines: list[Point]) -> None:
            budget.spend(1)
            if index == len(self.cells):
                self.layouts[len(mines)] += 1
                for cell in mines:
                    self.mined[cell][len(mines)] += 1
                return
            watchers = self.watchers[index]
            for room, chosen in ((spare, mines), (needs, [*mines, self.cells[index]])):
                if all(room[spot] > 0 for spot in watchers):
                    for spot in watchers:
                        room[spot] -= 1
                    decide(index + 1, chosen)
                    for spot in watchers:
                        room[spot] += 1

        if len(self.cells) > MOST_CELLS:
            raise OverBudget
        decide(0, [])


def regions_of(clues: list[Clue]) -> list[Region]:
    """The smallest first, so that a tangle does not use up the budget of the easy ones."""
    touching: dict[Point, list[Clue]] = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    regions, left = [], set(touching)
    for first in touching:
        if first in left:
            left.remove(first)
            cells = [first]
            for cell in cells:  # It grows as it is read, which keeps a clue's cells together.
                linked = sorted({other for clue in touching[cell] for other in clue.cells} & left)
                left.difference_update(linked)
                cells += linked
            regions.append(Region(cells, touching))
    return sorted(regions, key=lambda region: len(region.cells))


def together(regions: list[Region], budget: Budget) -> Counts:
    counts = Counts({0: 1})
    for region in regions:
        budget.spend(len(counts) * len(region.layouts))
        before, counts = counts, Counts()
        for mines, ways in before.items():
            for more, layouts in region.layouts.items():
                counts[mines + more] += ways * layouts
    return counts


def risks_of(
    regions: list[Region], beyond: list[Point], mines: int, budget: Budget
) -> dict[Point, Fraction]:
    """Each cell's chance of a mine, or nothing if no layout fits.

    A layout of k mines counts once for each way to put the other mines `beyond` the frontier.
    The cells there share one risk, so the first stands for them all, unless they are certain.
    """
    frontier = together(regions, budget)
    most = max(frontier, default=0)
    slack = max(len(beyond) - mines + most, 0)
    # In proportion to comb(len(beyond), mines - k), which takes too long on a huge board.
    weight = {
        k: perm(mines, k) * perm(slack, most - k) if mines - k <= len(beyond) else 0
        for k in frontier
    }
    total = sum(ways * weight[k] for k, ways in frontier.items())
    if not total:
        return {}
    left_over = sum(ways * weight[k] * (mines - k) for k, ways in frontier.items())
    risk = Fraction(left_over, total * max(len(beyond), 1))
    risks = dict.fromkeys(beyond if risk in (0, 1) else beyond[:1], risk)
    for region in regions:
        others = together([other for other in regions if other is not region], budget)
        worth = {k: sum(ways * weight[k + j] for j, ways in others.items()) for k in region.layouts}
        for cell, counts in region.mined.items():
            risks[cell] = Fraction(sum(ways * worth[k] for k, ways in counts.items()), total)
    return risks


def read_budget(options: dict[str, str]) -> int:
    if unknown := sorted(options.keys() - {"budget"}):
        raise Unusable(f"There is no option {unknown[0]!r}. Its only one is budget=STEPS.")
    steps = options.get("budget", str(DEFAULT_BUDGET)).strip()
    if not steps.isdecimal() or len(steps) > 12:
        raise Unusable(
            f"budget={steps[:40]} is not a number of steps. Use a whole number of up to 12 digits, "
            f"as in bruteforce,budget={DEFAULT_BUDGET}."
        )
    return int(steps)


def on_load(options: dict[str, str]) -> None:
    read_budget(options)


class Solver(pairs.Solver):
    def on_start(self, game: GameInfo) -> None:
        super().on_start(game)
        self.steps = read_budget(game.options)

    def guess(self, grid: Grid) -> Move:
        try:
            risks = self.search(grid, Budget(self.steps))
        except OverBudget:
            move = super().guess(grid)
            move.note = f"The search is too big for {self.steps:,} steps: a random guess."
            return move
        if self.queue:
            return self.get_next_move(grid)
        return self.safest(risks) if risks else super().guess(grid)

    def search(self, grid: Grid, budget: Budget) -> dict[Point, Fraction]:
        """Queue the cells that are certain. If there are none, return every cell's risk."""
        regions = regions_of(self.clues(grid))
        for region in regions:
            region.search(budget)
            if count := region.layouts.total():
                shares = {cell: Fraction(n.total(), count) for cell, n in region.mined.items()}
                self.settle(shares, f"the {count:,} that fit these clues", *region.clues.values())
            if self.queue:
                return {}
        placed = self.mines.union(*(region.cells for region in regions))
        hidden = [(cell.x, cell.y) for row in grid for cell in row if cell.value is None]
        beyond = sorted((cell for cell in hidden if cell not in placed), key=self.neighbours)
        risks = risks_of(regions, beyond, max(self.game.mines - len(self.mines), 0), budget)
        self.settle(risks, "those with the right number of mines")
        return risks

    def settle(self, risks: dict[Point, Fraction], which: str, *clues: Clue) -> None:
        safe = [cell for cell, risk in risks.items() if risk == 0]
        mined = [cell for cell, risk in risks.items() if risk == 1]
        self.prove(MoveType.CLICK, safe, f"No layout of {which} has a mine here.", *clues)
        self.prove(MoveType.FLAG, mined, f"Every layout of {which} has a mine here.", *clues)

    def safest(self, risks: dict[Point, Fraction]) -> Move:
        """Of the cells with the lowest risk, the one with the fewest neighbours."""
        x, y = min(risks, key=lambda cell: (risks[cell], self.neighbours(cell)))
        lowest = risks[x, y]
        note = f"The search finds nothing certain. The lowest risk is {float(lowest):.1%}."
        marks = []
        if self.game.marks:
            nearest = sorted(risks, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            for cell in nearest[:MOST_MARKS]:
                color = "green" if risks[cell] == lowest else "yellow"
                marks.append(Mark(*cell, color, str(min(round(100 * risks[cell]), 99))))
        return Move(MoveType.CLICK, x, y, note, marks)

    def neighbours(self, cell: Point) -> int:
        (x, y), game = cell, self.game
        return (1 + (x > 0) + (x < game.width - 1)) * (1 + (y > 0) + (y < game.height - 1)) - 1
