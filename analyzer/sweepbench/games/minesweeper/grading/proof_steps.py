"""The one-clue and two-clue rules, step by step, with the clues behind each cell that they decide.

`deduction` has the same rules as kernels. Those run on every click, so they keep no such record.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sweepbench.games.base import Point

_MAX_CHAIN = 64  # Clues behind one cell. It bounds the work; the odds engine finds longer proofs.


Points = frozenset[Point]


@dataclass(eq=False, slots=True)
class Clue:
    point: Point
    value: int
    cells: Points  # its unrevealed neighbours


# Clues, cells that they show to be mines, and cells that they show to be safe.
_Inference = tuple[tuple[Point, ...], Points, Points]
_NONE: Points = frozenset()


@lru_cache(maxsize=4096)
def around(x: int, y: int) -> Points:
    """The 3x3 block, whether it is all on the board or not."""
    return frozenset((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))


class Deduction:
    def __init__(self, clues: Sequence[Clue]) -> None:
        self.safe: set[Point] = set()
        self.mines: set[Point] = set()
        self.behind: dict[Point, Points] = {}  # Clues that prove a cell. Some may be spare.
        self._undecided = set[Point]().union(*[clue.cells for clue in clues])
        # Those that touch an undecided cell. One high clue may stand in for several low ones.
        self._open = sorted(clues, key=lambda clue: -clue.value)

    def step(self) -> bool:
        """Decide more cells, if any can be. Clues are compared only when none decides any alone."""
        self._open = [x for x in self._open if not self._undecided.isdisjoint(x.cells)]
        return self._apply(self._alone()) or self._apply(self._in_pairs())

    def _alone(self) -> Iterator[_Inference]:
        for clue in self._open:
            if clue.value == len(clue.cells - self.safe):
                yield (clue.point,), clue.cells, _NONE
            elif clue.value == len(clue.cells & self.mines):
                yield (clue.point,), _NONE, clue.cells

    def _in_pairs(self) -> Iterator[_Inference]:
        """Pairs where `a` needs as many more mines than `b` as it has cells of its own."""
        left = {clue: clue.cells & self._undecided for clue in self._open}
        need = {clue: clue.value - len(clue.cells & self.mines) for clue in left}
        touching = defaultdict(list)
        for clue, cells in left.items():
            for cell in cells:
                touching[cell].append(clue)
        for a, cells in left.items():
            for b in dict.fromkeys([b for cell in sorted(cells) for b in touching[cell]]):
                if b is not a and need[a] - need[b] == len(cells - left[b]):
                    yield (a.point, b.point), a.cells - b.cells, b.cells - a.cells

    def _apply(self, inferences: Iterable[_Inference]) -> bool:
        """Keep the fewest clues for each cell. No inference rests on another of the same step."""
        behind, undecided = self.behind, self._undecided
        found: dict[Point, bool] = {}
        for points, mines, safe in inferences:
            clues = frozenset(points)
            for exception in (mines & self.safe) | (safe & self.mines):
                clues |= behind[exception]
            for cell in (mines | safe) & undecided:
                if len(clues) < (len(behind[cell]) if cell in found else _MAX_CHAIN):
                    behind[cell], found[cell] = clues, cell in mines
        for cell, is_mine in found.items():
            (self.mines if is_mine else self.safe).add(cell)
        undecided.difference_update(found)
        return bool(found)
