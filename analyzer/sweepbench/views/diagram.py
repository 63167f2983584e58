"""A board and what is laid over it, ready to be drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sweepbench.games.base import Point, Tile
from sweepbench.games.optional import Odds
from sweepbench.solvers.protocol.replies import Mark
from sweepbench.views import style_of

Size = tuple[int, int]  # width and height


@dataclass(frozen=True)
class BoardDiagram:
    tiles: list[list[Tile]]
    target: Point | None = None  # The cell to highlight.
    marks: Sequence[Mark] = ()
    odds: Odds | None = None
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
        """The columns and rows that fit in so many cells. It follows the target by half pages."""

        def span(size: int, room: int, focus: int) -> range:
            room = max(room, 1)
            step = max(room // 2, 1)
            first = min(max((focus - room // 4) // step * step, 0), max(size - room, 0))
            return range(first, min(first + room, size))

        x, y = self.target or (0, 0)
        return span(self.size[0], room[0], x), span(self.size[1], room[1], y)
