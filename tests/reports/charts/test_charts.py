"""The charts draw the run's own figures."""

import io
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from PIL import Image

from support import exported
from support.saved_runs import faulty_solver, two_solvers
from sweepbench.analysis.chart_data import ChartData
from sweepbench.analysis.summary import summarize
from sweepbench.reports.charts import charts_of
from sweepbench.reports.charts.images import chart_files
from sweepbench.reports.charts.style import chart_style
from sweepbench.storage.run_file import RunFile


def charts_by_name(path):
    with RunFile(path) as run:
        return {chart.name: chart for chart in charts_of(ChartData(run, summarize(run)))}


@pytest.fixture(scope="module")
def axes():
    return {name: chart.figure.axes for name, chart in charts_by_name(two_solvers()).items()}


@pytest.fixture(scope="module")
def series():
    """The exported games of each board and solver, in the charts' order."""
    found = {}
    for game in exported(two_solvers()):
        found.setdefault((game["board"], game["solver"]), []).append(game)
    return list(found.values())


def rate(games):
    return sum(game["outcome"] == "won" for game in games) / len(games)


def last_moves(games):
    return [game["moves"][-1] for game in games if game["outcome"] == "lost"]


def test_the_bars_are_the_win_rates(axes, series):
    widths = [bar.get_width() for bar in axes["win-rate"][0].patches]
    assert widths == pytest.approx(list(map(rate, series)))


def test_the_causes_split_each_solvers_losses(axes, series):
    shares = []
    for games in series:
        causes = Counter(move["grade"] for move in last_moves(games))
        in_order = filter(None, map(causes.get, ("blunder", "needless", "forced", "risky")))
        shares += [count / causes.total() for count in in_order]
    assert [bar.get_width() for bar in axes["loss-causes"][0].patches] == pytest.approx(shares)


def test_each_point_of_the_running_rate_is_the_rate_so_far(axes, series):
    lines = [line for panel in axes["running-win-rate"] for line in panel.lines]
    for line, games in zip(lines, series, strict=True):
        assert line.get_xdata()[-1] == len(games)
        assert list(line.get_ydata()) == [rate(games[:count]) for count in line.get_xdata()]


def test_the_losses_by_stage_add_up_to_all_losses(axes, series):
    ends = [line.get_ydata()[-1] for panel in axes["loss-stages"] for line in panel.lines]
    assert ends == pytest.approx([1 - rate(games) for games in series])


def test_the_maps_count_each_losing_click_on_its_own_square(axes, series):
    maps = [image.get_array() for panel in axes["loss-places"] for image in panel.images]
    assert [counts.shape for counts in maps] == [(9, 9), (9, 9), (6, 12), (6, 12)]
    for counts, games in zip(maps, series, strict=True):
        drawn = {(x, y): counts[y, x] for y, x in zip(*counts.nonzero(), strict=True)}
        assert drawn == Counter((move["x"], move["y"]) for move in last_moves(games))


def test_density_is_mines_over_cells(axes, series):
    line = axes["density"][0].lines[0]
    assert list(line.get_xdata()) == pytest.approx([10 / 81, 12 / 72])
    assert list(line.get_ydata()) == [rate(series[0]), rate(series[2])]


def test_in_a_chart_file_the_heading_legend_and_drawing_keep_apart_and_inside():
    for chart in charts_by_name(faulty_solver()).values():
        chart_files(chart)
        figure = chart.figure
        with chart_style():
            figure.draw_without_rendering()
            boxes = [x.get_tightbbox() for x in (*figure.texts, *figure.legends, *figure.axes)]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2)), chart.name
        assert all(figure.bbox.contains(*corner) for x in boxes for corner in x.corners())


def test_neither_a_name_nor_the_users_settings_bring_in_tex():
    with matplotlib.rc_context({"text.usetex": True}):
        files = chart_files(charts_by_name(faulty_solver())["strength-and-time"])
        assert matplotlib.rcParams["text.usetex"]
    assert ElementTree.fromstring(files["strength-and-time.svg"]).tag.endswith("svg")
    assert Image.open(io.BytesIO(files["strength-and-time.png"])).width > 900
