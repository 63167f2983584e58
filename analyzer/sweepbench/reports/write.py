"""Writes a run's page and its charts."""

from collections.abc import Sequence
from pathlib import Path

from sweepbench.analysis.chart_data import survey_of
from sweepbench.analysis.examples import Highlight
from sweepbench.analysis.summary import Summary
from sweepbench.reports.files import check_target, write_whole
from sweepbench.storage.run_file import RunFile
from sweepbench.text import counted


def check_targets(html: Path | None, charts: Path | None) -> None:
    if html:
        check_target(html)
    if charts:
        check_target(charts, folder=True)


def publish(
    run: RunFile,
    summary: Summary,
    html: Path | None,
    charts: Path | None,
    named: Sequence[Highlight] = (),
) -> list[str]:
    """Returns a sentence on each thing written."""
    if not (html or charts):
        return []
    from sweepbench.reports.charts import charts_of
    from sweepbench.reports.charts.pictures import chart_files
    from sweepbench.reports.html import page

    survey = survey_of(run, summary)
    files: dict[Path, bytes] = {}
    done = []
    if charts:
        for chart in charts_of(survey):
            files |= {charts / name: content for name, content in chart_files(chart).items()}
        written = f"Wrote {counted(len(files) // 2, 'chart')} to {charts}, as PNG and SVG."
        done.append(written if files else "The run has no games, so there is nothing to chart.")
    if html:
        files[html] = page(run, summary, survey, named).encode()
        done.append(f"Wrote {html} ({len(files[html]) / 1000:,.0f} kB).")
    write_whole(files)
    return done
