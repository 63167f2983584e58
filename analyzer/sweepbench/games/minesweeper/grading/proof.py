"""Find clues that prove a cell safe, or a mine, with none of them spare.

The easiest reasoning is tried first, in the order of a mistake's reasons: one clue at a time, two
together, the frontier, and the mine count. It gives enough clues. Each of those is then dropped in
turn, and stays out if the odds engine still finds the cell certain. Fewer clues never prove more,
so one pass leaves none spare. To the engine, a dropped clue is a cell that is known to be safe.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.base import Point
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.grading.grade_game import STEPS_PER_CELL
from sweepbench.games.minesweeper.grading.proof_steps import Clue, Deduction, around
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, Floats
from sweepbench.games.minesweeper.padded_grid import HIDDEN, SAFE
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.optional import Proof
from sweepbench.jit import bind
from sweepbench.text import list_points

PROOF_BUDGET = 4 * DEFAULT_BUDGET  # The engine's steps for one proof.
_MAX_RULE_CLUES = 2000  # The rules look at so many clues, the nearest to the click.
_MAX_CELLS_TRIED = 3  # Where the rules find nothing, so many safe cells get a proof to choose from.
_FIRST_CLUES_TRIED = 8
_MAX_NAMED = 6

Mask = NDArray[np.bool_]


def prove_cell(
    position: Position, cell: Point, is_mine: bool, budget: int = PROOF_BUDGET
) -> Proof | None:
    """None if the cell is not certain to be that, or the proof would pass the budget."""
    return _Search(position, cell, is_mine, budget, anywhere=False).proof()


def prove_safe_cell(position: Position, near: Point, budget: int = PROOF_BUDGET) -> Proof | None:
    """For the safe cell with the easiest proof. None if there is none within the budget."""
    return _Search(position, near, False, budget, anywhere=True).proof()


class _OverBudget(Exception):
    pass


class _Search:
    def __init__(
        self, position: Position, click: Point, is_mine: bool, budget: int, anywhere: bool
    ) -> None:
        self.grid, self.mines = position.clues(), position.mines
        self.click, self.is_mine, self.anywhere = click, is_mine, anywhere
        self.steps_left = budget
        self.hidden = self.grid == HIDDEN
        hidden_around = _count_around(self.hidden)
        self.clues = ~self.hidden & (hidden_around > 0)
        # Most clues touch only mines. Such a clue helps only another that touches one of them too.
        wanted = _count_around(self.clues & (self.grid < hidden_around)) > 0
        wanted[click[::-1]] = True
        self.useful = self.clues & (_count_around(wanted & self.hidden) > 0)

    def proof(self) -> Proof | None:
        try:
            return self._by_rules() or self._by_engine(False) or self._by_engine(True)
        except _OverBudget:
            return None

    def _by_rules(self) -> Proof | None:
        points = _nearest(self.useful, self.click, _MAX_RULE_CLUES)
        cells = set(_points(*np.nonzero(self.hidden & (_count_around(self.useful) > 0))))
        value = self.grid.item
        deduction = Deduction([Clue((x, y), value(y, x), around(x, y) & cells) for x, y in points])
        proved, behind = deduction.mines if self.is_mine else deduction.safe, deduction.behind
        while deduction.step():
            if goals := proved if self.anywhere else proved & {self.click}:
                cell = min(goals, key=lambda x: (len(behind[x]), _distance(x, self.click), x))
                enough = sorted(behind[cell], key=lambda x: (_distance(x, cell), x))
                return self._minimal(cell, enough, False)
        return None

    def _by_engine(self, mine_count: bool) -> Proof | None:
        risks = self._engine(self.grid, mine_count)()
        certain = self.hidden & (risks == self.is_mine)
        if self.anywhere:
            cells = _nearest(certain, self.click, _MAX_CELLS_TRIED)
        else:
            cells = [self.click] if certain[self.click[::-1]] else []
        proofs = [self._from_nearest_clues(cell, mine_count) for cell in cells]
        return min(proofs, key=lambda proof: len(proof.clues), default=None)

    def _from_nearest_clues(self, cell: Point, mine_count: bool) -> Proof:
        clues, count = self.clues if mine_count else self.useful, _FIRST_CLUES_TRIED
        while not (proof := self._minimal(cell, _nearest(clues, cell, count), mine_count)):
            count *= 2
        return proof

    def _minimal(self, cell: Point, clues: Sequence[Point], mine_count: bool) -> Proof | None:
        """None if these clues are not enough. The last of them are dropped first."""
        left = top = 0
        part = self.grid
        if not mine_count:  # Then no cell matters that these clues do not touch.
            xs, ys = zip(cell, *clues, strict=True)
            left, top = max(min(xs) - 1, 0), max(min(ys) - 1, 0)
            part = part[top : max(ys) + 2, left : max(xs) + 2]
        shown = np.where(part == HIDDEN, part, SAFE)
        places = [(y - top, x - left) for x, y in clues]
        for place in places:
            shown[place] = part[place]
        risks, goal = self._engine(shown, mine_count), (cell[1] - top, cell[0] - left)
        if risks()[goal] != self.is_mine:
            return None
        needed = []
        for clue, place in zip(reversed(clues), reversed(places), strict=True):
            shown[place] = SAFE
            if risks().item(goal) != self.is_mine:
                shown[place] = part[place]
                needed.append(clue)
        return _worded(cell, self.is_mine, needed, mine_count)

    def _engine(self, grid: odds.Clues, mine_count: bool) -> Callable[[], Floats]:
        """A function that gives the risks in the grid as it then stands."""
        workspace, risks = odds.this_thread.workspace, np.empty(grid.shape)
        mines = self.mines if mine_count else odds.ANY_MINE_COUNT
        fill = bind(odds.fill_odds, workspace, grid, mines, DEFAULT_BUDGET, risks)
        unspent = workspace["steps_left"]

        def run() -> Floats:
            if self.steps_left <= 0 or fill() != odds.OK:
                raise _OverBudget
            self.steps_left -= DEFAULT_BUDGET - unspent.item() + STEPS_PER_CELL * grid.size
            return risks

        return run


def _count_around(mask: Mask) -> NDArray[np.int8]:
    """How many are set in each cell's 3x3 block."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return counts


def _nearest(mask: Mask, point: Point, count: int) -> list[Point]:
    ys, xs = np.nonzero(mask)
    order = np.argsort((xs - point[0]) ** 2 + (ys - point[1]) ** 2, kind="stable")[:count]
    return _points(ys[order], xs[order])


def _points(ys: NDArray[np.intp], xs: NDArray[np.intp]) -> list[Point]:
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _distance(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _worded(cell: Point, is_mine: bool, points: Iterable[Point], mine_count: bool) -> Proof:
    clues = sorted(points, key=lambda point: point[::-1])
    if not clues:
        why = "the mine count proves it"
    else:
        noun, verb = ("clue", "proves") if len(clues) == 1 else ("clues", "prove")
        why = f"the {noun} at {list_points(clues, _MAX_NAMED)} {verb} it"
        why += ", with the mine count" if mine_count else ""
    text = f"{cell} is {'a mine' if is_mine else 'safe'}: {why}."
    fields = {"cell": cell, "mine": is_mine, "clues": clues, "mine_count": mine_count}
    return Proof(cell, clues, text, fields)
