"""The examples of "Bring your own solver" work as the page says."""

import re
import shlex

import pytest

from support import ROOT, summary, sweepbench, write

PAGE = (ROOT / "docs" / "own-solver.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.S | re.M)


def write_files(folder, language):
    """Each example begins with a comment that names its file."""
    for kind, text in BLOCKS:
        if kind == language:
            write(folder / text.split()[1], text)


def test_the_page_has_no_example_that_goes_untried():
    assert [kind for kind, _ in BLOCKS] == [*["python"] * 3, "sh", "java", "java", "c", "sh"]


@pytest.mark.parametrize(("language", "block", "least_wins"), [("python", 3, 100), ("c", 7, 0)])
def test_the_commands_work_on_the_files_before_them(language, block, least_wins, tmp_path):
    write_files(tmp_path, language)
    for line in BLOCKS[block][1].splitlines():
        sweepbench(*shlex.split(line)[1:], cwd=tmp_path)
    (result,) = summary("report", cwd=tmp_path)["results"]
    assert result["outcomes"].keys() <= {"won", "lost"}
    assert result["wins"] >= least_wins
    assert result["moves_per_game"] > 1


def test_the_whole_program_is_under_twenty_lines():
    assert len(dict(BLOCKS)["c"].splitlines()) < 20


def test_a_wrapper_works_beside_types_that_have_our_names(tmp_path):
    write_files(tmp_path, "java")
    assert summary("check", ".", cwd=tmp_path)["passed"]
