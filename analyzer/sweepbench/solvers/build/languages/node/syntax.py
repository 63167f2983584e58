"""What the text of a JavaScript or TypeScript file says: its imports, its solver and its game."""

import re
from collections.abc import Iterable
from pathlib import Path

from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.source_files import read_source

JAVASCRIPT = (".js", ".mjs", ".cjs")
TYPESCRIPT = (".ts", ".mts", ".cts")

_QUERY = r"""
(["import" "from"] . (string) @import)
; Neither grammar knows `export ... from "a.json" with { type: "json" }`.
(ERROR [(export_clause) (namespace_export) "*"] (string) @import)
(call_expression function: (import) arguments: (arguments . [(string) (template_string)] @import))
(call_expression function: (_) @function (#match? @function "\\brequire(\\.resolve)?$")
  arguments: (arguments . [(string) (template_string)] @require))
["export" (import_statement) (meta_property "import")] @module
(comment) @ignored
"""
_GRAMMAR = Grammar("tree_sitter_javascript", _QUERY)
_TYPES_QUERY = """
(import_require_clause (string) @require)
[(interface_declaration) (type_alias_declaration) (abstract_method_signature)] @ignored
"""
_TYPESCRIPT_GRAMMAR = Grammar(
    "tree_sitter_typescript", _QUERY + _TYPES_QUERY, "language_typescript"
)
_NAMES_QUERY = r"""
([(identifier) (shorthand_property_identifier_pattern)] @name
  (#match? @name "^(MoveType|CellState|Direction|Slide)$"))
(member_expression object: (identifier) @used)
(new_expression constructor: (identifier) @used)
"""
_NAMES_GRAMMAR = Grammar("tree_sitter_javascript", _NAMES_QUERY)
_GAME_OF = {
    "MoveType": "minesweeper",
    "CellState": "minesweeper",
    "Direction": "2048",
    "Slide": "2048",
}
_MAY_PLAY = {
    "minesweeper": re.compile(r"\b(MoveType|CellState|new Move)\b"),
    "2048": re.compile(r"\bDirection\.|\bnew Slide\b"),
}
# After a dot the method is being called, unless it is assigned.
_DEFINES_MOVE = re.compile(
    rf"(?<![.\w]){MOVE_METHOD}\b|\.{MOVE_METHOD}\s*=(?!=)|\bclass\s+Solver\s+extends\b"
)
_NEVER_SOLVER = re.compile(r".*\.(d|test|spec)\.\w+", re.I)


def is_typescript(path: Path) -> bool:
    return path.suffix.lower() in TYPESCRIPT


def _grammar_of(path: Path) -> Grammar:
    return _TYPESCRIPT_GRAMMAR if is_typescript(path) else _GRAMMAR


def specifiers_in(path: Path) -> dict[str, str]:
    """What a file imports, in order, each with how: `import` or `require`."""
    if path.suffix.lower() in (".json", ".node", ".wasm"):
        return {}
    found, _ = _grammar_of(path).parse(read_source(path))
    strings = sorted((string, how) for how in ("import", "require") for string in found[how])
    return {string.text[1:-1]: how for string, how in strings}


def has_module_syntax(path: Path) -> bool:
    """Whether this JavaScript can only be an ES module."""
    return path.suffix == ".mjs" or bool(_GRAMMAR.parse(read_source(path))[0]["module"])


def exports_solver(path: Path) -> bool:
    if _NEVER_SOLVER.fullmatch(path.name):
        return False
    text = read_source(path)
    if "next" not in text.lower() and "Solver" not in text:
        return False  # Most files of a large folder need not be parsed.
    _, code = _grammar_of(path).parse(text)
    return bool(_DEFINES_MOVE.search(code) and re.search(r"\bexports?\b", code))


def game_played(entry_code: str, sources: Iterable[Path]) -> str | None:
    """The game that a solver surely plays, given its own file as JavaScript.

    That file must use a name of that game's API, which it does not define or import, and no source
    may so much as mention the other game's API.
    """
    found, _ = _NAMES_GRAMMAR.parse(entry_code)
    uses = {use.start for use in found["used"]}
    own = {name.text for name in found["name"] if name.start not in uses}
    games = {_GAME_OF[name.text] for name in found["name"] if name.text not in own}
    text = "\n".join(read_source(x) for x in sources if x.suffix in (*JAVASCRIPT, *TYPESCRIPT))
    mentioned = {game for game, pattern in _MAY_PLAY.items() if pattern.search(text)}
    return games.pop() if len(games) == 1 and mentioned <= games else None
