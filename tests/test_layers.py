import ast

from support import ROOT

PACKAGE = ROOT / "analyzer" / "sweepbench"
LAYERS = ["cli", "terminal", "screen", "workflows", "runner", "solvers", "games"]


def imports(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def imports_of(layer, *prefixes):
    return [found for found in imports(layer) if found[1].startswith(prefixes)]


def test_imports_point_one_way():
    assert imports_of("cli", "sweepbench.runner")
    for at, layer in enumerate(LAYERS):
        assert imports_of(layer, *(f"sweepbench.{above}" for above in LAYERS[:at])) == []


def test_the_harness_knows_no_game_by_name():
    games = [x.parent.name for x in (PACKAGE / "games").glob("*/game.py")]
    assert games
    for layer in ("storage", "analysis", "solvers"):
        assert imports_of(layer, *(f"sweepbench.games.{game}" for game in games)) == []


def test_games_know_nothing_of_files_processes_or_terminals():
    assert imports_of("games", "subprocess", "pathlib", "sqlite3", "rich", "click", "os.") == []
