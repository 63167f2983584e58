"""Draws a board for the terminal. Every command that shows one uses this."""

from collections.abc import Iterator
from functools import cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from sweepbench.games.base import Point
from sweepbench.solvers.protocol.replies import Mark
from sweepbench.terminal import large_tiles
from sweepbench.views import style_of, theme
from sweepbench.views.base import Colours
from sweepbench.views.diagram import BoardDiagram, Size

_REVERSE = Style(reverse=True)


def tile_size(
    diagram: BoardDiagram, colour: bool, room: Size | None = None, width: int = 2
) -> Size:
    """The width and height in characters that `draw_board` gives a tile."""
    return large_tiles.tile_size(diagram.tiles, colour, room) if diagram.large else (width, 1)


def widest_tile(diagram: BoardDiagram, room: int) -> int:
    """3 characters, which keeps risks apart, if the board then fits in this width; or else 2."""
    return 3 if 3 * diagram.size[0] <= room else 2


def draw_board(
    diagram: BoardDiagram, colour: bool, room: Size | None = None, width: int = 2
) -> Text:
    """`room` is in characters. Large tiles grow to fit it, and others are `width` wide."""
    if diagram.large:
        return large_tiles.draw_tiles(diagram.tiles, colour, tile_size(diagram, colour, room))
    columns, rows = diagram.window((room[0] // width, room[1]) if room else diagram.size)
    lines = draw_rows(diagram, columns, rows, colour, width, arrow=not colour)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def draw_rows(
    diagram: BoardDiagram, columns: range, rows: range, colour: bool, width: int, arrow: bool
) -> Iterator[Text]:
    """A line for each row of a part of the board. With `arrow`, a > points at the target."""
    marks = {(mark.x, mark.y): mark for mark in diagram.marks}
    proof = _proof_colours(diagram)
    for y in rows:
        line = Text()
        for x in columns:
            if in_proof := (x, y) in proof:
                label, colours = _proof_label(diagram, x, y, colour, width), proof[x, y]
            else:
                label, colours = _cell(diagram, x, y, marks.get((x, y)), colour)
            label = f">{label}" if arrow and (x, y) == diagram.target else label
            if colour:
                line.append(label[:width].center(width), rich_style(colours))
            else:
                line.append(label[-width:].rjust(width), _REVERSE if in_proof else None)
        yield line


def _proof_colours(diagram: BoardDiagram) -> dict[Point, Colours]:
    """The cell that is proved keeps its own look if it is the target. Any other is safe."""
    if not (proof := diagram.proof):
        return {}
    cell = {} if proof.cell == diagram.target else {proof.cell: theme.PROOF_CELL}
    return dict.fromkeys(proof.clues, theme.PROOF_CLUE) | cell


def _proof_label(diagram: BoardDiagram, x: int, y: int, colour: bool, width: int) -> str:
    is_cell = diagram.proof and (x, y) == diagram.proof.cell
    label = theme.risk_text(0)[:width] if is_cell else _cell(diagram, x, y, None, colour)[0]
    return label if colour else f"={label}"


def _cell(
    diagram: BoardDiagram, x: int, y: int, mark: Mark | None, colour: bool
) -> tuple[str, Colours]:
    tile, risk = diagram.tiles[y][x], diagram.shown_risk(x, y)
    style = style_of(tile)
    label, colours = (
        (style.glyph if colour else style.plain_glyph) or tile.text or " ",
        style.colours,
    )
    if risk is not None:
        label, colours = theme.risk_text(risk), theme.risk_colours(risk)
    elif mark and not style.on_top:
        own = (mark.text or "")[:2].strip()
        if own and own.isprintable() and cell_len(own) == len(own):
            label = own
        elif not colour:
            label = f"?{label}"
        colours = Colours("#ffffff", theme.MARKS.get(mark.color or "", theme.MARKS["yellow"]))
    if (x, y) == diagram.target and not style.on_top:
        return label, theme.LAST_MOVE
    is_lighter = (x + y) % 2 and (risk is not None or style.checkered)
    return label, theme.lighter(colours) if is_lighter else colours


@cache
def rich_style(colours: Colours) -> Style:
    return Style(color=colours.text, bgcolor=colours.background, bold=True)
