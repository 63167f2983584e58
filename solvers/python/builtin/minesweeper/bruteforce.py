"""Pairs, then a search of every layout of the frontier for certain cells and the safest guess.

Option: `budget`, the steps that one move's search may take before it settles for a random guess.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import perm

import pairs
from single import ROW_BY_ROW, Clue, Grid, Point
from sweepbench_api import GameInfo, Mark, Move, MoveType, Unusable

DEFAULT_BUDGET = 200_000
MAX_COMPONENT_CELLS = 500  # The search recurses once for each cell.
MAX_MARKS = 40

LayoutCounts = Counter[int]  # How many layouts there are with each number of mines.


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


class Component:
    """Frontier cells that clues connect. What one component holds does not affect another."""

    def __init__(self, cells: list[Point], touching: dict[Point, list[Clue]]) -> None:
        self.cells = cells
        self.clues = {(clue.x, clue.y): clue for cell in cells for clue in touching[cell]}
        self.adjacent_clues = [[(clue.x, clue.y) for clue in touching[cell]] for cell in cells]
        self.layouts = LayoutCounts()
        self.mined = {cell: LayoutCounts() for cell in cells}

    def search(self, budget: Budget) -> None:
        """Try each cell safe, then mined, and backtrack as soon as a clue cannot be met."""
        mines_left = {point: clue.needs for point, clue in self.clues.items()}
        safe_left = {point: len(clue.cells) - clue.needs for point, clue in self.clues.items()}

        def backtrack(index: int, mines: list[Point]) -> None:
            budget.spend(1)
            if index == len(self.cells):
                self.layouts[len(mines)] += 1
                for cell in mines:
                    self.mined[cell][len(mines)] += 1
                return
            adjacent_clues = self.adjacent_clues[index]
            for left, chosen in ((safe_left, mines), (mines_left, [*mines, self.cells[index]])):
                if all(left[point] > 0 for point in adjacent_clues):
                    for point in adjacent_clues:
                        left[point] -= 1
                    backtrack(index + 1, chosen)
                    for point in adjacent_clues:
                        left[point] += 1

        if len(self.cells) > MAX_COMPONENT_CELLS:
            raise OverBudget
        backtrack(0, [])


def components_of(clues: list[Clue]) -> list[Component]:
    """The smallest first, so that a large one does not use up the budget of the easy ones."""
    touching: dict[Point, list[Clue]] = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    components, left = [], set(touching)
    for first in touching:
        if first in left:
            left.remove(first)
            cells = [first]
            for cell in cells:  # Breadth first, which keeps a clue's cells together.
                linked = sorted({other for clue in touching[cell] for other in clue.cells} & left)
                left.difference_update(linked)
                cells += linked
            components.append(Component(cells, touching))
    return sorted(components, key=lambda component: len(component.cells))


def convolve(components: list[Component], budget: Budget) -> LayoutCounts:
    """The counts for these components taken together."""
    counts = LayoutCounts({0: 1})
    for component in components:
        budget.spend(len(counts) * len(component.layouts))
        before, counts = counts, LayoutCounts()
        for mines, ways in before.items():
            for more, layouts in component.layouts.items():
                counts[mines + more] += ways * layouts
    return counts


def risks_of(
    components: list[Component], interior: list[Point], mines: int, budget: Budget
) -> dict[Point, Fraction]:
    """Each cell's chance of a mine, or nothing if no layout fits.

    A layout of k mines counts once for each way to put the other mines in the `interior`.
    The cells there share one risk, so the first stands for them all, unless they are certain.
    """
    frontier = convolve(components, budget)
    max_mines = max(frontier, default=0)
    slack = max(len(interior) - mines + max_mines, 0)
    # In proportion to comb(len(interior), mines - k), which takes too long on a huge board.
    weight = {
        k: perm(mines, k) * perm(slack, max_mines - k) if mines - k <= len(interior) else 0
        for k in frontier
    }
    total = sum(ways * weight[k] for k, ways in frontier.items())
    if not total:
        return {}
    interior_mines = sum(ways * weight[k] * (mines - k) for k, ways in frontier.items())
    risk = Fraction(interior_mines, total * max(len(interior), 1))
    risks = dict.fromkeys(interior if risk in (0, 1) else interior[:1], risk)
    for component in components:
        others = convolve([other for other in components if other is not component], budget)
        weight_of = {
            k: sum(ways * weight[k + j] for j, ways in others.items()) for k in component.layouts
        }
        for cell, counts in component.mined.items():
            risks[cell] = Fraction(sum(ways * weight_of[k] for k, ways in counts.items()), total)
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
            return self.queue.popleft()
        return self.safest(risks) if risks else super().guess(grid)

    def search(self, grid: Grid, budget: Budget) -> dict[Point, Fraction]:
        """Queue the cells that are certain. If there are none, return every cell's risk."""
        clues = {clue for touching in self.touching.values() for clue in touching}
        components = components_of(sorted(clues, key=ROW_BY_ROW))
        for component in components:
            component.search(budget)
            if count := component.layouts.total():
                risks = {cell: Fraction(n.total(), count) for cell, n in component.mined.items()}
                which = f"the {count:,} that fit these clues"
                self.queue_certain(risks, which, *component.clues.values())
            if self.queue:
                return {}
        not_interior = self.mines.union(*(component.cells for component in components))
        hidden = [(cell.x, cell.y) for row in grid for cell in row if cell.value is None]
        interior = [cell for cell in hidden if cell not in not_interior]
        interior.sort(key=self.neighbour_count)
        risks = risks_of(components, interior, max(self.game.mines - len(self.mines), 0), budget)
        self.queue_certain(risks, "those with the right number of mines")
        return risks

    def queue_certain(self, risks: dict[Point, Fraction], which: str, *clues: Clue) -> None:
        safe = [cell for cell, risk in risks.items() if risk == 0]
        mined = [cell for cell, risk in risks.items() if risk == 1]
        self.prove(MoveType.CLICK, safe, f"No layout of {which} has a mine here.", *clues)
        self.prove(MoveType.FLAG, mined, f"Every layout of {which} has a mine here.", *clues)

    def safest(self, risks: dict[Point, Fraction]) -> Move:
        """Of the cells with the lowest risk, the one with the fewest neighbours."""
        x, y = min(risks, key=lambda cell: (risks[cell], self.neighbour_count(cell)))
        lowest = risks[x, y]
        note = f"The search finds nothing certain. The lowest risk is {float(lowest):.1%}."
        marks = []
        if self.game.marks:
            nearest = sorted(risks, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            for cell in nearest[:MAX_MARKS]:
                color = "green" if risks[cell] == lowest else "yellow"
                marks.append(Mark(*cell, color, str(min(round(100 * risks[cell]), 99))))
        return Move(MoveType.CLICK, x, y, note, marks)

    def neighbour_count(self, cell: Point) -> int:
        (x, y), game = cell, self.game
        return (1 + (x > 0) + (x < game.width - 1)) * (1 + (y > 0) + (y < game.height - 1)) - 1
