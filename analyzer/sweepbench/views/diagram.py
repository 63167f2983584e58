"""A board and what is laid over it, ready to be drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sweepbench.games.base import Point, Tile
from sweepbench.games.optional import Odds, Proof
from sweepbench.solvers.protocol.replies import Mark
from sweepbench.views import style_of

Size = tuple[int, int]  # width and height


@dataclass(frozen=True)
class BoardDiagram:
    tiles: list[list[Tile]]
    target: Point | None = None  # The cell to highlight.
    marks: Sequence[Mark] = ()
    odds: Odds | None = None
    proof: Proof | None = None
    max_repeats: float = 12  # A risk that more cells share is said once, and not on each of them.

    @property
    def size(self) -> Size:
        return len(self.tiles[0]), len(self.tiles)

    @property
    def large(self) -> bool:
        return self.tiles[0][0].large

    @cached_property
    def usual_risk(self) -> float | None:
        risks = Counter(risk for row in self.odds or () for risk in row if risk and risk < 1)
        return next((risk for risk, n in risks.most_common(1) if n > self.max_repeats), None)

    def shown_risk(self, x: int, y: int) -> float | None:
        """A cell's risk, unless it goes without saying."""
        risk = self.odds[y][x] if self.odds else None
        obvious = risk == self.usual_risk or (risk == 1 and style_of(self.tiles[y][x]).warns)
        return None if obvious and (x, y) != self.target else risk

    def window(self, room: Size) -> tuple[range, range]:
        """The columns and rows that fit in so many cells. It follows the target by half pages.

        A proof that this would cut off is put in the middle instead.
        """

        def span(axis: int) -> range:
            size, length = self.size[axis], max(room[axis], 1)
            step = max(length // 2, 1)
            first = ((self.target or (0, 0))[axis] - length // 4) // step * step
            if self.proof:
                places = [point[axis] for point in (self.proof.cell, *self.proof.clues)]
                if not first <= min(places) <= max(places) < first + length:
                    fits = max(places) - min(places) < length
                    middle = (min(places) + max(places) + 1) // 2 if fits else places[0]
                    first = middle - length // 2
            first = min(max(first, 0), max(size - length, 0))
            return range(first, min(first + length, size))

        return span(0), span(1)
