"""The examples in the solver guide work as it says."""

import re
import shlex

import pytest

from support import ROOT, sweepbench
from support.adapters import END, exchange, start, turn, write
from sweepbench.solvers.build.languages import LANGUAGES

GUIDE = (ROOT / "docs" / "solvers.md").read_text("utf-8")
EXAMPLES = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.S | re.M)


def test_the_guide_has_no_example_that_goes_untried():
    assert [kind for kind, _ in EXAMPLES] == ["sh", *LANGUAGES]


def test_the_opening_commands_work(tmp_path):
    for line in dict(EXAMPLES)["sh"].splitlines():
        done = sweepbench(*shlex.split(line, comments=True)[1:], cwd=tmp_path)
    assert "100 games" in done.stdout


@pytest.mark.parametrize("key", LANGUAGES)
def test_an_example_takes_its_option_explains_its_move_and_logs_the_end(key, tmp_path):
    entry = write(tmp_path, {f"example{LANGUAGES[key].suffixes[0]}": dict(EXAMPLES)[key]})
    result = exchange(entry, start(), turn((0, 0, 1)), END, options={"step": "3"})
    marks = [{"x": 1, "y": 1, "color": "yellow", "text": "?"}]
    note = "5 to choose from"
    assert result.moves == [{"x": 1, "y": 1, "action": "click", "note": note, "marks": marks}]
    assert result.log == "The game was lost\n"
