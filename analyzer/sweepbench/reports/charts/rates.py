"""Charts of how often each solver wins."""

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from sweepbench.analysis.chart_data import ChartData, SeriesData
from sweepbench.reports.charts import layout, style
from sweepbench.reports.charts.layout import PLAIN, Look
from sweepbench.reports.charts.style import Chart
from sweepbench.stats.proportions import wilson
from sweepbench.text import percent

_FIRST_STEADY_GAME = 10  # Before it, a running rate swings across the whole scale.
_LEAST_MS = 0.001


def win_rate(survey: ChartData) -> Chart:
    figure, axes, rows = layout.rows(survey)
    looks = layout.featured(survey)
    for height, course in rows.items():
        rate, (low, high) = _rate(course), _interval(course)
        colour = looks.get(course.result.solver, PLAIN).colour
        axes.barh(height, rate, 0.68, color=colour)
        axes.errorbar(
            rate,
            height,
            xerr=[[rate - low], [high - rate]],
            color=style.INK,
            capsize=2.5,
            lw=1,
            capthick=1,
        )
        layout.note_row(axes, height, percent(rate))
    axes.set(xlim=(0, 1.005), xlabel="games won")
    axes.grid(axis="x")
    caption = "The whiskers span the 95% interval: the true rate very likely lies within them."
    return Chart(
        "win-rate", "Win rate", caption + layout.left_out(survey, [*rows.values()]), figure
    )


def running_win_rate(survey: ChartData) -> Chart | None:
    courses = [course for course in survey.courses if course.result.games > 1]
    if not courses:
        return None
    figure, panels, left_out = layout.panels(survey, courses, "games won")
    looks = layout.featured(survey)
    most = max(course.result.games for course in courses)
    for axes, board in panels:
        for course in board:
            start = _FIRST_STEADY_GAME if course.result.games >= 3 * _FIRST_STEADY_GAME else 1
            points = [point for point in course.milestones if point[0] >= start]
            games, look = [games for games, _ in points], looks[course.result.solver]
            low, high = zip(*(wilson(wins, games) or (0, 1) for games, wins in points), strict=True)
            axes.fill_between(games, low, high, color=look.colour, alpha=0.14, lw=0)
            rates = [wins / games for games, wins in points]
            axes.plot(games, rates, color=look.colour, marker=look.marker, markevery=[-1], ms=5)
        if most >= 100:
            _log_axis(axes)
        else:
            axes.locator_params(axis="x", integer=True)
        _keep_to_rates(axes)
    panels[-1][0].set_xlabel("games played" + " (log scale)" * (most >= 100))
    caption = "The band is the 95% interval so far. Four times the games halve its width."
    return Chart("running-win-rate", "Win rate as the games add up", caption + left_out, figure)


def strength_and_time(survey: ChartData) -> Chart:
    figure, panels, left_out = layout.panels(survey, survey.courses, "games won")
    looks = layout.featured(survey)
    for axes, board in panels:
        for course in survey.courses:
            if course.deck == board[0].deck:
                _point(axes, _ms(course), course, looks.get(course.result.solver, PLAIN))
        axes.margins(y=0.15)
        _keep_to_rates(axes)
    times = [_ms(course) for course in survey.courses]
    last = panels[-1][0]
    last.set(xscale="log", xlim=(min(times) / 2.5, max(times) * 2.5))
    last.set_xlabel("milliseconds a game (log scale)")
    _log_axis(last)
    caption = "Win rate against time spent waiting for the solver. Up and to the left is better."
    if len(layout.by_board(survey.courses)[0]) > len(looks):
        boards = {board[0].deck for _, board in panels}
        drawn = [course for course in survey.courses if course.deck in boards]
        left_out = f" The other solvers are grey.{layout.left_out(survey, drawn)}"
    return Chart("strength-and-time", "Strength against time", caption + left_out, figure)


def density(survey: ChartData) -> Chart | None:
    looks = layout.featured(survey)
    courses = [x for x in survey.courses if x.density is not None and x.result.solver in looks]
    if len({course.deck for course in courses}) < 2:
        return None
    courses.sort(key=lambda course: course.density or 0)
    figure = style.new_figure(3.3)
    axes = figure.subplots()
    for name, look in looks.items():
        own = [course for course in courses if course.result.solver == name]
        axes.plot([x.density or 0 for x in own], list(map(_rate, own)), color=look.colour, lw=1.2)
        for course in own:
            _point(axes, course.density or 0, course, look)
    axes.margins(x=0.12)
    _name_boards(axes, {course.result.board: course.density or 0 for course in courses})
    axes.set(xlabel="cells that hold a mine", ylabel="games won", ylim=(-0.03, 1.03))
    axes.xaxis.set_major_formatter(style.percents())
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter(style.percents())
    axes.grid(axis="y")
    layout.solver_legend(figure, looks)
    caption = "Each point is one board. Size matters too: a larger board takes more guesses."
    caption += layout.left_out(survey, courses)
    return Chart("density", "Win rate against mine density", caption, figure)


def _name_boards(axes: Axes, densities: dict[str, float]) -> None:
    """Along the top, in rising order, as many as have room."""
    left, right = axes.get_xlim()
    names: dict[float, str] = {}
    for board, place in densities.items():
        if not names or place - max(names) > (right - left) / 4.5:
            names[place] = style.short(board, 12)
    top = axes.secondary_xaxis("top")
    top.set_xticks(list(names), list(names.values()))


def _point(axes: Axes, x: float, course: SeriesData, look: Look) -> None:
    rate, (low, high) = _rate(course), _interval(course)
    reach, layer = [[rate - low], [high - rate]], 2 if look is PLAIN else 3
    axes.errorbar(x, rate, reach, color=look.colour, marker=look.marker, lw=1, ms=6, zorder=layer)


def _log_axis(axes: Axes) -> None:
    axes.set_xscale("log")
    left, right = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if right / left < 300 else (1,)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(style.numbers())


def _keep_to_rates(axes: Axes) -> None:
    """No tick below 0% or above 100%, but room for a marker on either."""
    low, high = axes.get_ylim()
    slack = (high - low) * 0.06
    axes.set_ylim(max(low, -slack), min(high, 1 + slack))


def _rate(course: SeriesData) -> float:
    return course.result.win_rate or 0.0


def _interval(course: SeriesData) -> tuple[float, float]:
    return course.result.win_rate_ci or (0.0, 1.0)


def _ms(course: SeriesData) -> float:
    return max(course.result.ms_per_game or 0, _LEAST_MS)
