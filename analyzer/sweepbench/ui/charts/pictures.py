"""A chart as files of its own, or as SVG that takes its colours from the page around it."""

import io
import re
import textwrap

import matplotlib

from sweepbench.ui.charts import style
from sweepbench.ui.charts.style import Chart, house_style

_DPI = 220
_PAGE_COLOURS = {
    style.INK: "var(--ink)",
    style.MUTED: "var(--muted)",
    style.RULE: "var(--rule)",
    style.PAPER: "var(--card)",
}
_CAPTION_LETTERS = 76
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def chart_files(chart: Chart) -> dict[str, bytes]:
    """PNG and SVG, by file name. The chart gains its title and caption, so as to stand alone."""
    figure, files = chart.figure, {}
    with house_style():
        figure.suptitle(chart.title, x=0.012, ha="left", fontweight="bold", fontsize=11.5)
        figure.set_figheight(figure.get_figheight() + 0.3)
        caption = textwrap.fill(chart.caption, _CAPTION_LETTERS)
        figure.text(0.012, -0.01, caption, va="top", color=style.MUTED, fontsize=8)
        for kind, metadata in (("png", {"Software": None}), ("svg", _NO_METADATA)):
            file = io.BytesIO()
            figure.savefig(file, format=kind, dpi=_DPI, metadata=metadata, bbox_inches="tight")
            files[f"{chart.name}.{kind}"] = file.getvalue()
    return files


def inline_svg(chart: Chart) -> str:
    """Its text stays text, so the browser can search it and supply any script's letters."""
    file = io.StringIO()
    with house_style(), matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": chart.name}):
        chart.figure.savefig(file, format="svg", metadata=_NO_METADATA)
    svg = file.getvalue()
    return re.sub(r"<[^>]+>", lambda tag: _for_the_page(tag[0]), svg[svg.index("<svg") :])


def _for_the_page(tag: str) -> str:
    # Every chart numbers its groups alike, and a page may hold each id only once.
    tag = re.sub(r'^<g id="[^"]*"', "<g", tag)
    tag = re.sub(r' xmlns(:xlink)?="[^"]*"', "", tag)
    for colour, variable in _PAGE_COLOURS.items():
        tag = tag.replace(colour, variable)
    return tag
