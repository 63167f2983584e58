"""The charts and replays of a game that keeps score."""

import pytest

from support import exported
from support.saved_runs import saved, two_solvers
from sweepbench.analysis.chart_data import survey_of
from sweepbench.analysis.summary import summarize
from sweepbench.reports.charts import scores
from sweepbench.reports.html.film import FIRST_LETTER, film_of
from sweepbench.storage.run_file import RunFile
from sweepbench.views import theme
from sweepbench.views.replay import Replay


@pytest.fixture(scope="module")
def path():
    return saved("2048", "compare", "corner", "random", "--game", "2048", "-n", 9)


def drawn(chart, path):
    with RunFile(path) as run:
        return chart(survey_of(run, summarize(run)))


def of_each_solver(path, field):
    games = exported(path)
    return [sorted(x[field] for x in games if x["solver"] == name) for name in ("corner", "random")]


def test_a_bar_spans_a_solvers_scores(path):
    bars = drawn(scores.spread, path).figure.axes[0].patches
    spans = [(bar.get_x(), bar.get_x() + bar.get_width()) for bar in bars]
    assert spans == [(own[0], own[-1]) for own in of_each_solver(path, "score")]


def test_a_line_gives_the_share_of_games_that_made_each_tile(path):
    axes = drawn(scores.tiles_reached, path).figure.axes[0]
    tiles = [int(label.get_text()) for label in axes.get_xticklabels()]
    largest = of_each_solver(path, "max_tile")
    assert (tiles[0], tiles[-1]) == (min(map(min, largest)), max(map(max, largest)))
    for line, own in zip(axes.lines, largest, strict=True):
        assert list(line.get_ydata()) == [sum(x >= tile for x in own) / 9 for tile in tiles]


def test_minesweeper_has_neither_chart():
    assert [drawn(x, two_solvers()) for x in (scores.spread, scores.tiles_reached)] == [None, None]


def test_a_film_opens_on_the_games_tiles_in_their_colours(path):
    with RunFile(path) as run:
        film = film_of(Replay.of_record(run, run.record(0, 0, 0)))
    game = exported(path)[0]
    faces = [film.faces[ord(letter) - FIRST_LETTER] for letter in film.stills[0].tiles]
    assert [(face.text, face.ground) for face in faces] == [
        (str(tile or ""), theme.PAINTS[f"tile{tile}"].ground)
        for row in game["tiles"]
        for tile in row
    ]
    assert len(film.stills) == len(game["moves"]) + 1
