"""The search for Python: a position in, and a guess out."""

from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

import numpy as np

from sweepbench.games.base import Point
from sweepbench.games.minesweeper.odds import WORKSPACE, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import MINE, padded_point
from sweepbench.games.minesweeper.search.choose import TREE, choose
from sweepbench.games.minesweeper.search.rate import CLICK, TO_CHOOSE, rate_clicks
from sweepbench.games.minesweeper.search.settings import Settings
from sweepbench.games.minesweeper.search.tree import ROOT
from sweepbench.games.minesweeper.search.workspace import SEARCH_WORKSPACE
from sweepbench.jit import allocate

TECHNIQUES = ("coin_toss", "pocket", "endgame", "tree")  # as numbered in `choose`


class Explanation(NamedTuple):
    technique: str
    candidates: list[tuple[int, int]]  # the points that the guess was chosen among
    size: int  # the layouts of a pocket or an endgame, or the positions in the tree
    chance: float | None  # to win, or to clear the pocket; None if it was not estimated
    progress: float | None = None  # in the tree: that a safe guess proves another cell safe


class Rating(NamedTuple):
    point: Point
    chance: float  # to win
    is_dead: bool  # It can show only one number.
    is_toss: bool


def first_click(width: int, height: int, rule: str) -> Point:
    """A corner, unless an opening is promised: that reaches further from a little way in."""
    is_large = min(width, height) >= 16 and max(width, height) >= 24
    inset = 0 if rule != "opening" else 3 if is_large else 2
    return min(inset, (width - 1) // 2), min(inset, (height - 1) // 2)


class Search:
    """One serves one thread, for any number of positions."""

    def __init__(self, settings: Settings) -> None:
        self.memory, self.workspace = allocate(SEARCH_WORKSPACE), allocate(WORKSPACE)
        self.configure(settings)
        with resources.files(__package__).joinpath("weights.npy").open("rb") as file:
            self.memory["weights"] = np.load(file)

    def configure(self, settings: Settings) -> None:
        self.memory["settings"] = settings

    def best_guess(self, clues: Clues, mines: int, odds: Floats) -> tuple[int, int] | None:
        """In a position whose exact odds show no safe cell. None if it is too large to search."""
        guess = choose(self.memory, self.workspace, _with_mines(clues, odds), mines)
        return padded_point(self.workspace["stride"].item(), guess) if guess >= 0 else None

    def rate(
        self, clues: Clues, mines: int, odds: Floats, best: Point | None, clicks: Sequence[Point]
    ) -> tuple[str, list[Rating]] | None:
        """The technique, and the ratings of the best click and then of the others."""
        points = [best or (TO_CHOOSE, 0), *clicks]
        rated = np.array([(x, y, 0, False, False) for x, y in points], CLICK)
        if not rate_clicks(self.memory, self.workspace, _with_mines(clues, odds), mines, rated):
            return None
        ratings = [Rating((x, y), *rest) for x, y, *rest in rated.tolist()]
        return TECHNIQUES[self.memory["technique"].item()], ratings

    def explain(self) -> Explanation:
        """Why the latest guess was chosen."""
        search, stride = self.memory[0], self.workspace["stride"].item()
        technique, chance = TECHNIQUES[search["technique"]], float(search["chance"])
        if search["technique"] != TREE:
            points = [
                padded_point(stride, int(x)) for x in search["bit_cells"][: search["bit_count"]]
            ]
            if technique == "coin_toss":
                return Explanation(technique, points, 0, None)
            return Explanation(technique, points, int(search["layout_count"]), chance)
        moves = search["moves"][: search["nodes"][ROOT]["move_count"]]
        chosen = moves[moves["value"] == chance][0]
        children = search["nodes"][chosen["first_child"] :][: chosen["child_count"]]
        return Explanation(
            technique,
            [padded_point(stride, padded) for padded in moves["padded"].tolist()],
            int(search["node_count"]),
            chance if search["trusts_value"] else None,
            float(children["chance"][children["progress"]].sum()),
        )


def _with_mines(clues: Clues, odds: Floats) -> Clues:
    return np.where(odds == 1, np.int8(MINE), clues)
