"""Draws a position with the odds on its cells, a key, and the best move."""

import math
from collections.abc import Collection, Iterator
from itertools import product

import numpy as np
from rich.console import Console
from rich.text import Text

from sweepbench.games.base import Point, Tile
from sweepbench.games.minesweeper.best_move import Analysis, odds_table
from sweepbench.games.minesweeper.position_match import PositionMatch
from sweepbench.terminal.board import draw_rows, rich_style
from sweepbench.terminal.console import has_colour
from sweepbench.text import counted, list_points
from sweepbench.views import style_of, theme
from sweepbench.views.diagram import BoardDiagram

MAX_SHOWN = 100  # columns, and rows
MAX_LISTED = 8
PIPED_WIDTH = 80
_HIDDEN, _UNSURE = Tile("", "hidden"), Tile("?", "unsure")


def show_analysis(analysis: Analysis, console: Console, unsure: Collection[Point] = ()) -> None:
    """`unsure` has the tiles of a screenshot that could not be read."""
    colour, room = has_colour(console), console.width if console.is_terminal else PIPED_WIDTH
    x, y = analysis.best or (0, 0)
    columns, rows = _span(analysis.position.width, x), _span(analysis.position.height, y)
    margin = len(str(rows[-1])) + 1
    # Only colour can keep cells apart with no space between them.
    width = 2 if colour and margin + 3 * len(columns) > room else 3
    image = _image(analysis, columns, rows, unsure)
    lines = []
    for strip in _strips(columns, max((room - margin) // width, 1)):
        lines.append(Text(" " * margin + _ruler(strip, width), "dim"))
        for y, row in zip(
            rows, draw_rows(image, strip, rows, colour, width, width == 3), strict=True
        ):
            lines.append(Text.assemble((f"{y} ".rjust(margin), "dim"), row))
        lines.append(Text())
    console.print(Text(str(analysis.position.board), "bold"), end="\n\n")
    for line in [*lines, *_key(analysis, colour, arrow=width == 3), Text()]:
        console.print(line, soft_wrap=True)
    console.print(Text(_best_move(analysis, unsure), "bold"), width=room)
    for remark in _remarks(analysis, unsure):
        console.print(Text(remark), width=room)


def _image(
    analysis: Analysis, columns: range, rows: range, unsure: Collection[Point]
) -> BoardDiagram:
    """The interior's one risk is left to the key, and flags there are not trusted."""
    tiles, interior = PositionMatch(analysis.position).tiles(), analysis.interior()
    odds = odds_table(analysis.risks)
    for x, y in product(columns, rows):
        if interior[y, x] and (x, y) != analysis.best:
            tiles[y][x], odds[y][x] = _HIDDEN, None
    for x, y in unsure:
        tiles[y][x] = _UNSURE
    return BoardDiagram(tiles, analysis.best, odds=odds, max_repeats=math.inf)


def _strips(columns: range, limit: int) -> list[range]:
    """As few strips of equal width as fit."""
    width = math.ceil(len(columns) / math.ceil(len(columns) / limit))
    return [columns[first : first + width] for first in range(0, len(columns), width)]


def _ruler(strip: range, width: int) -> str:
    step = 1 if len(str(strip[-1])) < width else 2
    return "".join(str(x).rjust(width).ljust(step * width) for x in strip[::step]).rstrip()


def _key(analysis: Analysis, colour: bool, arrow: bool) -> Iterator[Text]:
    entries = [
        ("01-99", theme.risk_colours(0.25), "% chance of a mine"),
        (theme.risk_text(0), theme.risk_colours(0), "safe"),
        (theme.risk_text(1), theme.risk_colours(1), "mine"),
        (">" if arrow else "  ", theme.LAST_MOVE, "best move"),
    ]
    if len(risks := analysis.risks[analysis.interior()]):
        style = style_of(_HIDDEN)
        meaning = f"away from every clue: {counted(len(risks), 'cell')} at {_risk_text(risks[0])}"
        entries.append((str(style.glyph if colour else style.plain_glyph), style.colours, meaning))
    texts = [
        Text.assemble((label, rich_style(colours) if colour else ""), f" {meaning}")
        for label, colours, meaning in entries
    ]
    yield Text("   ").join(texts[:4])
    yield from texts[4:]


def _span(size: int, focus: int) -> range:
    first = max(min(focus - MAX_SHOWN // 2, size - MAX_SHOWN), 0)
    return range(first, min(first + MAX_SHOWN, size))


def _risk_text(risk: float) -> str:
    """Only a certain cell may read as none or all."""
    return "under 0.1%" if risk < 0.001 else "over 99.9%" if risk > 0.999 else f"{risk:.1%}"


def _best_move(analysis: Analysis, unsure: Collection[Point]) -> str:
    if analysis.best is None and unsure:
        return "No move is left: apart from those marked ?, every hidden cell is a mine."
    if analysis.best is None:
        return "The game is won: every cell that is left is a mine."
    x, y = analysis.best
    if risk := analysis.risks.item(y, x):
        return f"Best move: x={x}, y={y}. Nothing is safe, and its risk is {_risk_text(risk)}."
    return f"Best move: x={x}, y={y}, which is safe."


def _win_chances(analysis: Analysis) -> Iterator[str]:
    if not (analysis.win_chances and analysis.best):
        return
    rated = {
        (x, y): chance
        for y, row in enumerate(analysis.win_chances)
        for x, chance in enumerate(row)
        if chance
    }
    how = "exact, with perfect play" if analysis.are_chances_exact else "estimated by a search"
    yield f"Chance to win, {how}:"
    for x, y in sorted(rated, key=lambda point: (point != analysis.best, -rated[point]))[
        :MAX_LISTED
    ]:
        risk = f"risk {_risk_text(analysis.risks[y, x])}" if analysis.risks[y, x] else "safe"
        yield f"  {f'({x},{y})':<8}{rated[x, y]:6.1%}  {risk}"


def _remarks(analysis: Analysis, unsure: Collection[Point]) -> Iterator[str]:
    position, risks = analysis.position, analysis.risks
    yield from _win_chances(analysis)
    symbols = np.frombuffer("".join(position.rows).encode(), "S1").reshape(risks.shape)
    flagged = symbols == b"F"
    for title, cells in [
        ("Safe", risks == 0),
        ("Mines to flag", (risks == 1) & ~flagged),
        ("Wrong flags", (risks == 0) & flagged),
        ("Unproved flags", (risks > 0) & (risks < 1) & flagged),
    ]:
        if len(found := np.argwhere(cells)):
            yield f"{title}: {list_points(found[:, ::-1], MAX_LISTED, '({},{})')}"
    if unsure:
        yield f"Not read, and marked ?: {list_points(unsure, MAX_LISTED, '({},{})')}"
    if (np.isnan(risks) & (flagged | (symbols == b"H"))).sum() > len(unsure):
        yield "Only certain cells are shown. The other odds depend on what was not read."
    if max(position.width, position.height) > MAX_SHOWN:
        yield "Only the part around the best move is drawn. Use --json for every cell."
