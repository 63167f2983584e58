"""The HTML report: one file that needs no network and no server."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from sweepbench import __version__
from sweepbench.analysis.chart_data import ChartData
from sweepbench.analysis.examples import Highlight, telling_games
from sweepbench.analysis.summary import Result, Summary
from sweepbench.reports import headline, sentences
from sweepbench.reports.charts import charts_of
from sweepbench.reports.charts.layout import PLAIN, featured
from sweepbench.reports.charts.pictures import inline_svg
from sweepbench.reports.html.film import risk_label
from sweepbench.reports.html.glossary import MEANINGS
from sweepbench.reports.html.shows import Show, shows_of
from sweepbench.storage.merged import caveats, command_to_replay, example_of, parts_of
from sweepbench.storage.query import solver_number
from sweepbench.storage.run_file import RunFile
from sweepbench.text import counted, one_line, printable
from sweepbench.views import theme

_HERE = Path(__file__).parent
_MOST_FAULTS = 60


def page(run: RunFile, summary: Summary, survey: ChartData, named: Sequence[Highlight] = ()) -> str:
    shows = shows_of(run, named, telling_games(run, summary, survey))
    script = "".join(_asset(name) for name in ("screen.js", "viewer.js"))
    results = headline.table_order(summary)
    columns, looks = sentences.columns(results, run.game), featured(survey)
    faults = sorted(summary.faults, key=lambda trouble: -trouble.count)
    notes = headline.warnings(summary) + caveats(run)
    if survey.courses and run.game.graded and not run.plan.grade:
        notes.append("Not every game has grades. Add them with: sweepbench report --grade")
    return _template().render(
        summary=summary,
        headline=headline.headline(summary),
        evidence=headline.evidence(summary),
        notes=notes,
        games=counted(sum(result.games for result in summary.results), "game"),
        results=results,
        columns=columns,
        further_tables=sentences.further_tables(results, run.game),
        colours=[looks.get(result.solver, PLAIN).colour for result in results],
        meanings={x: MEANINGS[x] for x in (*columns, *sorted(survey.causes)) if x in MEANINGS},
        charts=[(x.name, x.title, x.caption, Markup(inline_svg(x))) for x in charts_of(survey)],
        lessons=[_lesson(run, result, shows) for result in headline.lessons(summary)],
        faults=[(x, _show_of(shows, x.solver, x.id)) for x in faults[:_MOST_FAULTS]],
        more_faults=sum(trouble.count for trouble in faults[_MOST_FAULTS:]),
        shows=shows,
        shows_data=[_for_the_viewer(show) for show in shows],
        parts=parts_of(run),
        version=__version__,
        style=Markup(_asset("page.css") + _asset("viewer.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _lesson(run: RunFile, result: Result, shows: list[Show]) -> tuple[Result, str, int | None]:
    assert result.advice
    game_id = example_of(result.advice)
    command = command_to_replay(run, solver_number(run, result.solver), game_id)
    return result, command, _show_of(shows, result.solver, game_id)


def _show_of(shows: list[Show], solver: str, game_id: str) -> int | None:
    return next(
        (at for at, x in enumerate(shows) if (x.solvers, x.id) == ([solver], game_id)), None
    )


def _for_the_viewer(show: Show) -> dict[str, Any]:
    commands = list(map(printable, show.commands))
    return {"films": show.films, "parting": show.parting, "commands": commands}


def _asset(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"words": sentences, "theme": theme, "risk_label": risk_label}
    environment.filters["line"] = one_line
    return environment.get_template("page.html")
