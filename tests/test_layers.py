"""`make lint` holds the imports to their layers. This finds what imports cannot show."""

import ast
import re

import pytest

from support import ROOT

PACKAGE = ROOT / "analyzer" / "sweepbench"
GAME_WORDS = re.compile(
    r"(?<![a-z])(mines?|first.click|flagged|flag.accuracy|unflag|blunder|needless|forced|risky"
    r"|beginner|intermediate|expert|cleared|max.tile|tiles.reached)(?![a-z])",
    re.I,
)
GAME_PATHS = re.compile("minesweeper|twenty48|^screen/")
# The library's `mine_probabilities`, and the commands' help.
EXEMPT = {"__init__.py", "cli/main.py"}


def words_in(source):
    """The game's words in names and strings. Docstrings may give examples."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    nodes = (node for node in ast.walk(tree) if node not in docstrings)
    texts = (x for node in nodes for _, x in ast.iter_fields(node) if isinstance(x, str))
    return {found[0] for text in texts for found in GAME_WORDS.finditer(text)}


def test_no_rule_or_field_of_a_game_is_named_outside_its_folder_and_its_views():
    paths = list(PACKAGE.rglob("*.py"))
    assert len(paths) > 100
    leaks = {
        name: words
        for path in paths
        if not GAME_PATHS.search(name := path.relative_to(PACKAGE).as_posix())
        and name not in EXEMPT
        and (words := words_in(path.read_text("utf-8")))
    }
    assert leaks == {}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('"""Mines."""\ndetermines = 1', set()),
        ('rules["first_click"]', {"first_click"}),
        ("def f(mine_count): return stats.cleared", {"mine", "cleared"}),
    ],
)
def test_the_search_for_leaks_sees_names_and_strings(source, words):
    assert words_in(source) == words
