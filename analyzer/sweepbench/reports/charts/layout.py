"""What several charts share: who gets which colour, a row for each solver, a panel a board."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sweepbench.analysis.chart_data import ChartData, SeriesData
from sweepbench.reports.charts import style
from sweepbench.reports.charts.style import new_figure, short

_MOST_PANELS = 4
_MOST_ROWS = 90
_ROW_HEIGHT = 0.25
_PANEL_HEIGHT = 1.35
_LEGEND_LINE = 0.22
_LEGEND_LETTERS = 56


class Look(NamedTuple):
    colour: str
    marker: str


LOOKS = (
    Look(style.BLUE, "o"),
    Look(style.ORANGE, "s"),
    Look(style.GREEN, "^"),
    Look(style.PINK, "D"),
    Look(style.SKY, "v"),
    Look(style.VERMILION, "P"),
)
PLAIN = Look(style.GREY, "o")


def featured(survey: ChartData) -> dict[str, Look]:
    """The solvers with a look of their own: all, or with too many, the first and the strongest."""
    wins: dict[str, int] = {}
    for course in survey.courses:
        wins[course.result.solver] = wins.get(course.result.solver, 0) + course.result.wins
    names = list(wins)
    chosen = names[:1] + sorted(names[1:], key=lambda name: -wins[name])[: len(LOOKS) - 1]
    return dict(zip(sorted(chosen, key=names.index), LOOKS, strict=False))


def by_board(courses: Sequence[SeriesData]) -> list[list[SeriesData]]:
    return [list(group) for _, group in groupby(courses, key=lambda course: course.deck)]


def spread(boards: list[list[SeriesData]], most: int) -> list[list[SeriesData]]:
    """At most so many boards, evenly spaced, the last among them."""
    if len(boards) <= most:
        return boards
    steps = max(most - 1, 1)
    return [boards[-1 - step * (len(boards) - 1) // steps] for step in reversed(range(most))]


def left_out(survey: ChartData, shown: Sequence[SeriesData]) -> str:
    """A sentence for a caption, where a chart has no room for the whole run."""
    parts = []
    for noun, field in (("solvers", "solver"), ("boards", "deck")):
        some, all_ = (len({getattr(x, field) for x in group}) for group in (shown, survey.courses))
        if some < all_:
            parts.append(f"{some} of the {all_} {noun}")
    return f" It shows {' and '.join(parts)}." if parts else ""


def rows(survey: ChartData, legend_lines: int = 0) -> tuple[Figure, Axes, dict[int, SeriesData]]:
    """A labelled row for each solver and board, and the course that belongs at each height."""
    boards = by_board(survey.courses)
    solvers = len(boards[0])
    boards = spread(boards, max(_MOST_ROWS // solvers, 1))
    labels: list[str] = []
    placed = {}
    for board in boards:
        if solvers > 1:
            labels.append(short(board[0].result.board))
        if solvers > len(LOOKS):
            board = sorted(board, key=lambda course: -course.result.wins)
        for course in board:
            placed[len(labels)] = course
            labels.append(short(course.result.solver if solvers > 1 else course.result.board))
    figure = new_figure(0.75 + _ROW_HEIGHT * max(len(labels), 2) + _LEGEND_LINE * legend_lines)
    axes = figure.subplots()
    axes.set_yticks(range(len(labels)), labels, color=style.INK)
    for height, label in enumerate(axes.get_yticklabels()):
        label.set_fontweight("normal" if height in placed else "bold")
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.xaxis.set_major_formatter(style.percents())
    return figure, axes, placed


def note_row(axes: Axes, height: int, text: str) -> None:
    """A figure in the margin, at the right of a row."""
    where = ("axes fraction", "data")
    axes.annotate(text, (1, height), (8, 0), where, "offset points", va="center", fontsize=9)


def panels(
    survey: ChartData, courses: Sequence[SeriesData], measure: str
) -> tuple[Figure, list[tuple[Axes, list[SeriesData]]], str]:
    """A panel a board for the featured solvers, under their legend; and what is left out."""
    looks = featured(survey)
    boards = spread(by_board([x for x in courses if x.result.solver in looks]), _MOST_PANELS)
    figure = new_figure(1 + _PANEL_HEIGHT * max(len(boards), 1.6))
    column = figure.subplots(len(boards), sharex=True, squeeze=False)[:, 0]
    for axes, board in zip(column, boards, strict=True):
        axes.set_title(short(board[0].result.board, 40))
        axes.grid(axis="y")
        axes.locator_params(axis="y", nbins=4, steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter(style.percents())
    figure.supylabel(measure, color=style.MUTED, fontsize="medium")
    solver_legend(figure, looks)
    shown = [course for board in boards for course in board]
    return figure, list(zip(column, boards, strict=True)), left_out(survey, shown)


def solver_legend(figure: Figure, looks: dict[str, Look]) -> None:
    keys = {name: Line2D([], [], color=x.colour, marker=x.marker) for name, x in looks.items()}
    legend(figure, list(keys.values()), list(keys))


def legend(figure: Figure, keys: Sequence[Artist], names: Sequence[str]) -> None:
    # The space keeps matplotlib from dropping a name that starts with an underscore.
    labels = [f" {short(name)}" for name in names]
    across = _LEGEND_LETTERS // (max(map(len, labels)) + 5)
    figure.legend(keys, labels, loc="outside lower center", ncols=max(across, 1))
