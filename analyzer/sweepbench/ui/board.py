"""Draws a board for the terminal. Every command that shows one uses this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from sweepbench.games.contract import Tile
from sweepbench.solvers.replies import Mark
from sweepbench.text import printable
from sweepbench.ui import theme
from sweepbench.ui.theme import Paint

Spot = tuple[int, int]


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


def window(scene: Scene, room: Spot) -> tuple[range, range]:
    """The columns and rows that fit in so many tiles. It turns by half pages to keep the spot."""

    def span(size: int, room: int, focus: int) -> range:
        room = max(room, 1)
        step = max(room // 2, 1)
        first = min(max((focus - room // 4) // step * step, 0), max(size - room, 0))
        return range(first, min(first + room, size))

    x, y = scene.spot or (0, 0)
    return span(scene.size[0], room[0], x), span(scene.size[1], room[1], y)


def draw_board(scene: Scene, colour: bool, room: Spot | None = None, narrow: bool = False) -> Text:
    """Two columns a tile, or one if `narrow`. `room` is in characters."""
    width = 1 if narrow else 2
    columns, rows = window(scene, (room[0] // width, room[1]) if room else scene.size)
    marks = {(mark.x, mark.y): mark for mark in scene.marks}
    text = Text(no_wrap=True, overflow="crop")
    for y in rows:
        if y != rows[0]:
            text.append("\n")
        for x in columns:
            risk = scene.odds[y][x] if scene.odds else None
            label, paint = _face(scene.tiles[y][x], marks.get((x, y)), risk, colour)
            if (x, y) == scene.spot and not colour and len(label) == 1:
                label = f">{label}"
            elif (x, y) == scene.spot and scene.tiles[y][x].kind != "exploded":
                paint = theme.LAST_MOVE
            if narrow:
                label = label[0] if risk is not None else label[-1]
            label = label.rjust(width) if not colour else label.ljust(width)
            text.append(label, _style(paint) if colour else None)
    return text


def _face(tile: Tile, mark: Mark | None, risk: float | None, colour: bool) -> tuple[str, Paint]:
    label = (theme.GLYPHS if colour else theme.PLAIN_GLYPHS).get(tile.kind, tile.text or " ")
    paint = theme.PAINTS[tile.kind]
    if risk is not None and tile.kind != "exploded":
        return theme.risk_text(risk), theme.risk_paint(risk)
    if mark and tile.kind != "exploded":
        paint = Paint("#ffffff", theme.MARKS.get(mark.color or "", theme.MARKS["yellow"]))
        own = (mark.text or "")[:2]
        if (
            own.strip()
            and own.isprintable()
            and printable(own) == own
            and cell_len(own) == len(own)
        ):
            label = own
        elif not colour:
            label = f"?{label}"
    return label, paint


@cache
def _style(paint: Paint) -> Style:
    return Style(color=paint.ink, bgcolor=paint.ground, bold=True)
