"""Charts of why, when and where each solver loses."""

import math
from collections import Counter
from itertools import accumulate, cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch

from sweepbench.analysis.chart_data import STAGES, ChartData, SeriesData
from sweepbench.reports.charts import layout, style
from sweepbench.reports.charts.style import Chart

_MOST_MAPS = 9
_NOT_PLAYED_OUT = "other endings"
_NO_GRADE = "not graded"
_WIDE_ENOUGH = 0.13  # For a bar to hold its figure.
# Part transparent, so that one map suits a light page and a dark one.
_HEAT = LinearSegmentedColormap.from_list(
    "heat", [(style.GREY, 0.14), (style.ORANGE, 0.75), (style.VERMILION, 1), ("#b3220f", 1)]
)


def causes(survey: ChartData) -> Chart | None:
    if not survey.causes:
        return None
    colours = _cause_colours(survey)
    figure, axes, rows = layout.rows(survey, legend_lines=2)
    seen: Counter[str] = Counter()
    for height, course in rows.items():
        losses = _losses(course, survey)
        seen += losses
        left = 0.0
        for cause in filter(losses.get, colours):
            share = losses[cause] / losses.total()
            axes.barh(height, share, 0.74, left, color=colours[cause], ec=style.PAPER, lw=0.8)
            if share >= _WIDE_ENOUGH:
                ink = "#ffffff" if colours[cause] in (style.BLUE, style.VERMILION) else "#111111"
                middle = left + share / 2
                axes.text(
                    middle, height, f"{share:.0%}", c=ink, ha="center", va="center_baseline", size=8
                )
            left += share
        layout.note_row(axes, height, f"{losses.total():,}")
    axes.set(xlim=(0, 1), xlabel="share of the games not won")
    if names := [cause for cause in colours if seen[cause]]:
        layout.legend(figure, [Patch(color=colours[cause]) for cause in names], names)
    caption = (
        "The grade of the move that lost each game, with the number of games at the right. "
        "Orange and red are provable mistakes."
    )
    caption += layout.left_out(survey, [*rows.values()])
    return Chart("loss-causes", "Causes of loss", caption, figure)


def _cause_colours(survey: ChartData) -> dict[str, str]:
    """Mistakes come first, in warm colours."""
    mistakes = sorted(cause for cause, mistake in survey.causes.items() if mistake)
    others = sorted(survey.causes.keys() - mistakes)
    warm = zip(reversed(mistakes), cycle((style.ORANGE, style.VERMILION)), strict=False)
    cool = zip(others, cycle((style.BLUE, style.SKY, style.GREEN, style.YELLOW)), strict=False)
    return dict([*warm][::-1]) | dict(cool) | {_NO_GRADE: style.GREY, _NOT_PLAYED_OUT: style.PINK}


def _losses(course: SeriesData, survey: ChartData) -> Counter[str]:
    losses: Counter[str] = Counter()
    for ending, count in course.endings.items():
        if ending in survey.causes:
            losses[ending] += count
        elif ending != "won":
            losses[_NO_GRADE if ending == "lost" else _NOT_PLAYED_OUT] += count
    return losses


def stages(survey: ChartData) -> Chart | None:
    looks = layout.featured(survey)
    courses = [x for x in survey.courses if any(x.stages) and x.result.solver in looks]
    if not courses:
        return None
    figure, panels, left_out = layout.panels(survey, courses, "games lost so far")
    for axes, board in panels:
        for course in board:
            look = looks[course.result.solver]
            lost = [count / course.result.games for count in accumulate(course.stages, initial=0)]
            cleared = np.linspace(0, 1, STAGES + 1)
            axes.plot(cleared, lost, color=look.colour, marker=look.marker, markevery=[-1], ms=5)
        axes.margins(x=0.02, y=0.08)
    last = panels[-1][0]
    last.set_xlabel("share of the board cleared")
    last.xaxis.set_major_formatter(style.percents())
    caption = "The share of all games lost by each point. A steep stretch is where the losses come."
    return Chart("loss-stages", "How far into the game the losses come", caption + left_out, figure)


def places(survey: ChartData) -> Chart | None:
    looks = layout.featured(survey)
    boards = layout.by_board([x for x in survey.courses if x.spots and x.result.solver in looks])
    if not boards:
        return None
    solvers = max(map(len, boards))
    boards = layout.spread(boards, max(_MOST_MAPS // solvers, 1))
    across = min(max(solvers, len(boards) if solvers == 1 else 1), 3)
    lines = _lines_of_maps(boards, across, solvers)
    side = min((style.WIDTH - 0.3) / across, 2.8)
    heights = [side * max(min(max(x.size[1] / x.size[0] for x in line), 1), 0.3) for line in lines]
    figure = style.new_figure(0.5 + sum(heights) + 0.52 * len(lines))
    grid = figure.subplots(len(lines), across, squeeze=False, height_ratios=heights)
    shown = [course for line in lines for course in line]
    for axes in grid.flat:
        axes.set_axis_off()
    for row, line in zip(grid, lines, strict=True):
        for axes, course in zip(row, line, strict=False):
            _draw_map(axes, course, 54 // across)
    scale = ScalarMappable(cmap=_HEAT)
    bar = figure.colorbar(scale, ax=grid, location="bottom", aspect=35, shrink=0.7, pad=0.04)
    bar.set_ticks([0, 1], labels=["no losses", "the map's worst square"])
    if bar.solids:
        bar.solids.set_alpha(None)  # It would otherwise drop the colours' own transparency.
    bar.ax.spines[:].set_visible(False)
    caption = (
        "Each map is the board, coloured by how often the losing move was made there. "
        "Its heading counts the losses on its worst square."
    )
    caption += layout.left_out(survey, shown)
    return Chart("loss-places", "Where on the board the losses come", caption, figure)


def _lines_of_maps(
    boards: list[list[SeriesData]], across: int, solvers: int
) -> list[list[SeriesData]]:
    """Each board starts a new line, unless there is only one solver."""
    groups = [[board[0] for board in boards]] if solvers == 1 else boards
    return [
        group[line * across : (line + 1) * across]
        for group in groups
        for line in range(math.ceil(len(group) / across))
    ]


def _draw_map(axes: Axes, course: SeriesData, letters: int) -> None:
    """Each has its own scale: one solver's favourite corner would blank out all the others."""
    counts = np.zeros(course.size[::-1])
    for (x, y), count in course.spots.items():
        counts[y, x] = count
    axes.imshow(counts, cmap=_HEAT, vmin=0, interpolation="none")
    solver, board = (style.short(x, letters) for x in (course.result.solver, course.result.board))
    title = f"{solver}\n{board}\nworst: {counts.max():,.0f} of {course.spots.total():,}"
    axes.set_title(title, fontsize=8.5, fontweight="normal", pad=3)
