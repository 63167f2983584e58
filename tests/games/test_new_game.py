"""A game that another package adds gets every command, with no change to ours."""

import csv
import os
import shlex
import sys
from pathlib import Path

import pytest

import support
from sweepbench.games import rng

PLUGIN = Path(__file__).with_name("plugin")
GAME = ("--game", "guessing")
SECRETS = [1 + rng.stream("secret", "0", index) % 30 for index in range(100)]


def bot(name, share):
    return f"cmd,name={name}:{shlex.join([sys.executable, str(PLUGIN / 'bot.py'), str(share)])}"


@pytest.fixture(scope="module")
def where(tmp_path_factory):
    """A folder to work in, in which the toy game is installed and has been played."""
    folder = tmp_path_factory.mktemp("guessing")
    installed = folder / "guessing-1.dist-info"
    support.write(installed / "METADATA", "Name: guessing\nVersion: 1\n")
    support.write(installed / "entry_points.txt", "[sweepbench.games]\ntoy = guessing:Guessing\n")
    paths = [str(folder), str(PLUGIN), *filter(None, [os.environ.get("PYTHONPATH")])]
    where = {"cwd": folder, "env": {"PYTHONPATH": os.pathsep.join(paths)}}
    support.sweepbench("compare", bot("halves", 0.5), bot("counts", 0), *GAME, "-n", 100, **where)
    return where


def test_it_is_compared_with_its_own_figures(where):
    found = support.summary("report", **where)
    halves, counts = found["results"]
    assert counts["wins"] == sum(secret <= 4 for secret in SECRETS)
    assert (halves["most_left"], counts["most_left"], counts["accuracy"]) == (1, 26, None)
    assert found["comparisons"][0]["better"] == "halves"


def test_it_is_reported_in_every_format(where):
    def report(*flags):
        return support.sweepbench("report", *flags, **where).stdout

    assert "halves is better than counts" in report()
    assert "| most left |" in report("--markdown")
    assert [row["most_left"] for row in csv.DictReader(report("--csv").splitlines())] == ["1", "26"]
    report("--html", "page.html", "--charts", "charts")
    page = (where["cwd"] / "page.html").read_text("utf-8")
    assert "halves is the stronger on 1-30." in page
    assert "halves won, counts lost" in page
    assert (where["cwd"] / "charts" / "win-rate.png").stat().st_size > 1000


def test_it_is_exported_watched_and_replayed(where):
    index = SECRETS.index(2)
    game = support.exported(**where)[100 + index]
    assert (game["outcome"], game["left"]) == ("won", 1)
    assert game["moves"] == [{"action": "guess 1"}, {"action": "guess 2"}]
    for command in (("watch", bot("counts", 0)), ("replay", "--solver", "counts")):
        shown = support.sweepbench(*command, "--id", game["id"], **where).stdout
        assert "2. guess 2" in shown
        assert "counts  won  2 to 2" in shown


def test_its_rules_are_kept_and_its_solvers_checked(where):
    flags = (*GAME, "-n", 3, "--out", "wild.run")
    found = support.summary("run", bot("wild", 9), *flags, **where)
    assert found["faults"][0]["detail"] == "262 is not from 1 to 30"
    assert "All is well" in support.sweepbench("check", bot("halves", 0.5), *GAME, **where).stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (("run", bot("a", 0), *GAME, "--first-click", "safe"), "Drop --first-click"),
        (("drill", bot("a", 0)), "nothing to drill"),
        (("layout",), "no board files"),
        (("play", *GAME), "cannot be played by hand"),
    ],
)
def test_what_needs_a_part_that_it_lacks_is_refused(where, command, words):
    assert words in support.sweepbench(*command, code=2, **where).stderr
