"""The charts of a run. Importing this package imports matplotlib.

To add a chart, write a function from a Survey to a Chart and put it in CHARTS. It returns None
where the run has nothing for it to show.
"""

from collections.abc import Callable, Iterator

from sweepbench.analysis.chart_data import ChartData
from sweepbench.reports.charts import losses, rates, scores
from sweepbench.reports.charts.style import Chart, house_style

CHARTS: list[Callable[[ChartData], Chart | None]] = [
    rates.win_rate,
    scores.spread,
    scores.tiles_reached,
    losses.causes,
    rates.running_win_rate,
    losses.stages,
    losses.places,
    rates.strength_and_time,
    rates.density,
]


def charts_of(survey: ChartData) -> Iterator[Chart]:
    for draw in CHARTS if survey.courses else []:
        with house_style():
            chart = draw(survey)
        if chart:
            yield chart
