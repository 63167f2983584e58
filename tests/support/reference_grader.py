"""The rules of grading, word for word, over a list of every layout that fits."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


@cache
def around(cell, width, height):
    y, x = divmod(cell, width)
    return frozenset(
        ny * width + nx
        for ny in range(max(y - 1, 0), min(y + 2, height))
        for nx in range(max(x - 1, 0), min(x + 2, width))
    ) - {cell}


class ReferenceGame:
    def __init__(self, board, mines):
        self.board, self.mines, self.shown = board, set(mines), {}
        self.lost = False

    def near(self, cell):
        return around(cell, self.board.width, self.board.height)

    @property
    def hidden(self):
        return [cell for cell in range(self.board.cells) if cell not in self.shown]

    @property
    def over(self):
        return self.lost or len(self.shown) == self.board.cells - self.board.mines

    def rows(self):
        text = "".join(str(self.shown.get(cell, "H")) for cell in range(self.board.cells))
        return tuple(text[i : i + self.board.width] for i in range(0, len(text), self.board.width))

    def click(self, cell):
        self.lost = cell in self.mines
        waiting = [] if self.lost else [cell]
        while waiting:
            if (cell := waiting.pop()) not in self.shown:
                self.shown[cell] = len(self.near(cell) & self.mines)
                waiting += [] if self.shown[cell] else self.near(cell)

    def fitting(self, layouts):
        clues = [(self.near(cell), number) for cell, number in self.shown.items()]
        return [m for m in map(set, layouts) if all(len(m & near) == n for near, n in clues)]

    def grade(self, cell):
        layouts = self.fitting(combinations(self.hidden, self.board.mines))
        odds = {c: Fraction(sum(c in m for m in layouts), len(layouts)) for c in self.hidden}
        risk, best = odds[cell], min(odds.values())
        if risk == 0:
            grade = "safe"
        elif risk == 1:
            grade = "blunder"
        elif self.is_coin_toss(cell, odds):
            grade = "forced"
        elif best == 0:
            grade = "needless"
        else:
            grade = "risky" if risk - best > Fraction(1, 10) else "forced"
        reason = self.reason(cell) if grade in ("blunder", "needless") else None
        return grade, float(risk), float(best), reason

    def is_coin_toss(self, cell, odds):
        for clue in self.shown:
            pair = {c for c in self.near(clue) if 0 < odds.get(c, 0) < 1}
            if len(pair) == 2 and cell in pair:
                a, b = pair
                if all(odds.get(c) == 1 for c in (self.near(a) ^ self.near(b)) - pair):
                    return True
        return False

    def reason(self, cell):
        for name, prove in [
            ("one_clue", lambda: self.deduce(use_pairs=False)),
            ("two_clues", lambda: self.deduce(use_pairs=True)),
            ("frontier", self.frontier),
        ]:
            safe, mines = prove()
            if safe or cell in mines:
                return name
        return "mine_count"

    def deduce(self, use_pairs):
        safe, mines = set(), set()
        while True:
            before = len(safe) + len(mines)
            undecided = set(self.hidden) - safe - mines
            clues = [
                (self.near(c) & undecided, n - len(self.near(c) & mines))
                for c, n in self.shown.items()
            ]
            clues = [clue for clue in clues if clue[0]]
            for cells, need in clues:
                safe |= cells if need == 0 else set()
                mines |= cells if need == len(cells) else set()
            for (a, a_need), (b, b_need) in product(clues if use_pairs else [], clues):
                if a_need - b_need == len(a - b):
                    mines |= a - b
                    safe |= b - a
            if len(safe) + len(mines) == before:
                return safe, mines

    def frontier(self):
        edge = [c for c in self.hidden if self.near(c) & self.shown.keys()]
        layouts = self.fitting(m for n in range(len(edge) + 1) for m in combinations(edge, n))
        return set(edge) - set.union(*layouts), set.intersection(*layouts)
