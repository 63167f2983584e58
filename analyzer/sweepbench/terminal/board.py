"""Draws a board for the terminal. Every command that shows one uses this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from sweepbench.games.base import Tile
from sweepbench.solvers.protocol.replies import Mark
from sweepbench.terminal import large_tiles
from sweepbench.views import theme
from sweepbench.views.theme import Paint

Spot = tuple[int, int]
_CROWD = 12


@dataclass(frozen=True)
class Scene:
    """A board and what is laid over it."""

    tiles: list[list[Tile]]
    spot: Spot | None = None
    marks: Sequence[Mark] = ()
    odds: list[list[float | None]] | None = None

    @property
    def size(self) -> Spot:
        return len(self.tiles[0]), len(self.tiles)

    @property
    def large(self) -> bool:
        return self.tiles[0][0].large

    def tile_size(self, colour: bool, room: Spot | None = None, width: int = 2) -> Spot:
        """The width and height in characters that `draw_board` gives a tile."""
        return large_tiles.tile_size(self.tiles, colour, room) if self.large else (width, 1)

    def usual_risk(self) -> float | None:
        """A risk that so many tiles share that it is better said once than on each of them."""
        risks = Counter(risk for row in self.odds or () for risk in row if risk and risk < 1)
        return next((risk for risk, count in risks.most_common(1) if count > _CROWD), None)


def window(scene: Scene, room: Spot) -> tuple[range, range]:
    """The columns and rows that fit in so many tiles. It turns by half pages to keep the spot."""

    def span(size: int, room: int, focus: int) -> range:
        room = max(room, 1)
        step = max(room // 2, 1)
        first = min(max((focus - room // 4) // step * step, 0), max(size - room, 0))
        return range(first, min(first + room, size))

    x, y = scene.spot or (0, 0)
    return span(scene.size[0], room[0], x), span(scene.size[1], room[1], y)


def draw_board(scene: Scene, colour: bool, room: Spot | None = None, width: int = 2) -> Text:
    """`room` is in characters. Large tiles grow to fit it, and others are `width` wide."""
    if scene.large:
        return large_tiles.draw_tiles(scene.tiles, colour, scene.tile_size(colour, room))
    columns, rows = window(scene, (room[0] // width, room[1]) if room else scene.size)
    marks = {(mark.x, mark.y): mark for mark in scene.marks}
    usual = scene.usual_risk()
    text = Text(no_wrap=True, overflow="crop")
    for y in rows:
        if y != rows[0]:
            text.append("\n")
        for x in columns:
            tile, aimed_at = scene.tiles[y][x], (x, y) == scene.spot
            risk = scene.odds[y][x] if scene.odds else None
            if not aimed_at and (risk == usual or (risk == 1 and tile.kind == "flag")):
                risk = None
            label, paint = _face(tile, marks.get((x, y)), risk, colour)
            if aimed_at and tile.kind != "exploded":
                paint = theme.LAST_MOVE
            elif (x + y) % 2 and (risk is not None or tile.kind in theme.COVERED):
                paint = theme.lighter(paint)
            if colour:
                text.append(label[:width].center(width), _style(paint))
            else:
                text.append((f">{label}" if aimed_at else label)[-width:].rjust(width))
    return text


def _face(tile: Tile, mark: Mark | None, risk: float | None, colour: bool) -> tuple[str, Paint]:
    if risk is not None:
        return theme.risk_text(risk), theme.risk_paint(risk)
    label = (theme.GLYPHS if colour else theme.PLAIN_GLYPHS).get(tile.kind, tile.text or " ")
    if mark is None or tile.kind == "exploded":
        return label, theme.PAINTS[tile.kind]
    own = (mark.text or "")[:2].strip()
    if own and own.isprintable() and cell_len(own) == len(own):
        label = own
    elif not colour:
        label = f"?{label}"
    return label, Paint("#ffffff", theme.MARKS.get(mark.color or "", theme.MARKS["yellow"]))


@cache
def _style(paint: Paint) -> Style:
    return Style(color=paint.ink, bgcolor=paint.ground, bold=True)
