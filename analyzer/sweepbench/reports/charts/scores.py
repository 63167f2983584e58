"""Charts for a game that keeps score: how high each solver gets, and which tiles it reaches."""

from sweepbench.analysis.chart_data import ChartData
from sweepbench.reports.charts import layout, style
from sweepbench.reports.charts.layout import PLAIN
from sweepbench.reports.charts.style import Chart

_MOST_TILES = 9


def spread(survey: ChartData) -> Chart | None:
    if not all(course.result.figures.get("score") for course in survey.courses):
        return None
    figure, axes, rows = layout.rows(survey)
    looks = layout.featured(survey)
    for height, course in rows.items():
        score = course.result.figures["score"]
        colour = looks.get(course.result.solver, PLAIN).colour
        axes.barh(height, score["p95"] - score["p5"], 0.68, score["p5"], color=colour)
        axes.hlines(height, score["p95"], score["max"], color=colour, lw=1.2)
        axes.vlines(score["p50"], height - 0.34, height + 0.34, color=style.INK, lw=1.5)
        layout.note_row(axes, height, f"{score['mean']:,.0f}")
    axes.set(xlim=(0, None), xlabel="score")
    axes.xaxis.set_major_formatter(style.numbers())
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 2.5, 5, 10])
    axes.grid(axis="x")
    caption = (
        "A bar holds the middle 90% of the games, with a mark at the median and a line out to the "
        "best. The mean is at the right."
    )
    return Chart("scores", "Scores", caption + layout.left_out(survey, [*rows.values()]), figure)


def tiles_reached(survey: ChartData) -> Chart | None:
    looks = layout.featured(survey)
    shares = {
        course.result.solver: reached
        for course in survey.courses
        if course.result.solver in looks and (reached := course.result.figures.get("tiles_reached"))
    }
    if not shares:
        return None
    # From the largest tile that every game made: smaller ones would say nothing more.
    tiles = list(max(shares.values(), key=len))
    certain = sum(all(own.get(tile) == 1 for own in shares.values()) for tile in tiles)
    tiles = tiles[certain - 1 :][-_MOST_TILES:]
    figure, ((axes, _),), left_out = layout.panels(survey, survey.courses, "games that made it")
    for solver, own in shares.items():
        look, heights = looks[solver], [own.get(tile, 0) for tile in tiles]
        axes.plot(range(len(tiles)), heights, color=look.colour, marker=look.marker, ms=5)
    axes.set_xticks(range(len(tiles)), tiles, fontsize=8)
    axes.set(xlabel="tile", ylim=(-0.05, 1.05))
    caption = "The share of the games in which each tile was made. Further right is better."
    return Chart("tiles-reached", "Tiles reached", caption + left_out, figure)
