"""Draws a position with the odds on its cells, a key, and the best move."""

import math
from collections.abc import Iterator

import numpy as np
from rich.color import Color, blend_rgb
from rich.console import Console
from rich.style import Style
from rich.text import Text

from sweepbench.games.minesweeper.analysis import Analysis
from sweepbench.text import counted
from sweepbench.views import theme
from sweepbench.views.theme import Paint

MOST_SHOWN = 100  # columns, and rows
MOST_LISTED = 8
PIPED_WIDTH = 80


def show_analysis(analysis: Analysis, console: Console) -> None:
    colour = console.color_system is not None and not console.no_color
    picture = _Picture(analysis, colour, console.width if console.is_terminal else PIPED_WIDTH)
    console.print(Text(str(analysis.position.board), "bold"), end="\n\n")
    for line in [*picture.lines(), *picture.key(), Text()]:
        console.print(line, soft_wrap=True)
    console.print(Text(_best_move(analysis), "bold"), width=picture.room)
    for remark in _remarks(analysis):
        console.print(Text(remark), width=picture.room)


class _Picture:
    def __init__(self, analysis: Analysis, colour: bool, room: int) -> None:
        self.analysis, self.colour, self.room = analysis, colour, room
        self.interior = analysis.interior()
        self.glyphs = theme.GLYPHS if colour else theme.PLAIN_GLYPHS
        x, y = analysis.best or (0, 0)
        self.columns = _span(analysis.position.width, x)
        self.rows = _span(analysis.position.height, y)
        self.margin = len(str(self.rows[-1])) + 1
        # Only colour can keep cells apart with no space between them.
        self.is_tight = colour and self.margin + 3 * len(self.columns) > room
        self.cell_width = 2 if self.is_tight else 3

    def lines(self) -> Iterator[Text]:
        """The board, in as few strips of equal width as fit."""
        most = max((self.room - self.margin) // self.cell_width, 1)
        width = math.ceil(len(self.columns) / math.ceil(len(self.columns) / most))
        for first in range(0, len(self.columns), width):
            strip = self.columns[first : first + width]
            yield Text(" " * self.margin + self._ruler(strip), "dim")
            for y in self.rows:
                label = (f"{y} ".rjust(self.margin), "dim")
                yield Text.assemble(label, *(self._cell(x, y) for x in strip))
            yield Text()

    def _ruler(self, strip: range) -> str:
        step = 1 if len(str(strip[-1])) < self.cell_width else 2
        labels = [
            str(x).rjust(self.cell_width).ljust(step * self.cell_width) for x in strip[::step]
        ]
        return "".join(labels).rstrip()

    def _cell(self, x: int, y: int) -> Text:
        label, paint = self._face(x, y)
        if (x, y) == self.analysis.best:
            label, paint = label if self.is_tight else f">{label}", theme.LAST_MOVE
        elif (x + y) % 2 and not self.analysis.position.rows[y][x].isdigit():
            paint = _lighter(paint)
        if self.colour and not self.is_tight and len(label) == 1:
            label += " "  # in the middle of its tile
        return self._painted(label.rjust(self.cell_width), paint)

    def _face(self, x: int, y: int) -> tuple[str, Paint]:
        seen, risk = self.analysis.position.rows[y][x], self.analysis.risks.item(y, x)
        if seen.isdigit():
            label = self.glyphs.get("number0", " ") if seen == "0" else seen
            return label, theme.PAINTS[f"number{seen}"]
        if seen == "F" and risk == 1:
            return self.glyphs["flag"], theme.PAINTS["flag"]
        if self.interior[y, x] and (x, y) != self.analysis.best:
            return self.glyphs["hidden"], theme.PAINTS["hidden"]
        # A risk always has two digits, so that it is never taken for a clue.
        return theme.risk_text(risk).replace(" ", "0"), theme.risk_paint(risk)

    def _painted(self, label: str, paint: Paint) -> Text:
        return Text(label, Style(color=paint.ink, bgcolor=paint.ground) if self.colour else "")

    def key(self) -> Iterator[Text]:
        entries = [
            ("01-99", theme.risk_paint(0.25), "% chance of a mine"),
            (theme.risk_text(0), theme.risk_paint(0), "safe"),
            (theme.risk_text(1), theme.risk_paint(1), "mine"),
            ("  " if self.is_tight else ">", theme.LAST_MOVE, "best move"),
        ]
        yield Text("   ").join(
            Text.assemble(self._painted(label, paint), f" {meaning}")
            for label, paint, meaning in entries
        )
        if self.interior.any():
            risks = self.analysis.risks[self.interior]
            meaning = f" away from every clue: {counted(len(risks), 'cell')} at {_odds(risks[0])}"
            yield Text.assemble(
                self._painted(self.glyphs["hidden"], theme.PAINTS["hidden"]), meaning
            )


def _span(size: int, focus: int) -> range:
    first = max(min(focus - MOST_SHOWN // 2, size - MOST_SHOWN), 0)
    return range(first, min(first + MOST_SHOWN, size))


def _lighter(paint: Paint) -> Paint:
    ground, white = (
        Color.parse(paint.ground).get_truecolor(),
        Color.parse("#ffffff").get_truecolor(),
    )
    return Paint(paint.ink, blend_rgb(ground, white, 0.15).hex)


def _odds(risk: float) -> str:
    """Only a certain cell may read as none or all."""
    return "under 0.1%" if risk < 0.001 else "over 99.9%" if risk > 0.999 else f"{risk:.1%}"


def _best_move(analysis: Analysis) -> str:
    if analysis.best is None:
        return "The game is won: every cell that is left is a mine."
    x, y = analysis.best
    if risk := analysis.risks.item(y, x):
        return f"Best move: x={x}, y={y}. Nothing is safe, and its risk is {_odds(risk)}."
    return f"Best move: x={x}, y={y}, which is safe."


def _remarks(analysis: Analysis) -> Iterator[str]:
    position, risks, _ = analysis
    flagged = np.frombuffer("".join(position.rows).encode(), "S1").reshape(risks.shape) == b"F"
    for title, cells in [
        ("Safe", risks == 0),
        ("Mines to flag", (risks == 1) & ~flagged),
        ("Wrong flags", (risks == 0) & flagged),
        ("Unproved flags", (risks > 0) & (risks < 1) & flagged),
    ]:
        if len(found := np.argwhere(cells)):
            spots = " ".join(f"({x},{y})" for y, x in found[:MOST_LISTED])
            more = f" and {len(found) - MOST_LISTED:,} more" if len(found) > MOST_LISTED else ""
            yield f"{title}: {spots}{more}"
    if max(position.width, position.height) > MOST_SHOWN:
        yield "Only the part around the best move is drawn. Use --json for every cell."
