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
(call_expression function: (import) arguments: (arguments . [(string) (template_string)] @import))
(call_expression function: (_) @function (#match? @function "\\brequire(\\.resolve)?$")
  arguments: (arguments . [(string) (template_string)] @require))
["export" (import_statement) (meta_property "import")] @module
(comment) @ignored
"""
_GRAMMAR = Grammar("tree_sitter_javascript", _QUERY)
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

# JavaScript's grammar loses its way among types, so TypeScript is read token by token.
_TYPESCRIPT_TOKEN = re.compile(
    r"""
      \b(?: from | import\s*\(? | (?P<require>require(?:\.resolve)?)\s*\( )
        \s*(?:/\*.*?\*/\s*)? ["'`](?P<specifier>[^"'`\n]+)["'`]
    | (?P<comment> //[^\n]* | /\*.*?\*/ )
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?:\\.|[^`\\])*`
    | [(=,:]\ */(?![*/])(?:\\.|\[(?:\\.|[^]\\\n])*\]|[^[/\\\n])+/  # A regular expression.
    """,
    re.S | re.X,
)
_TYPE_START = re.compile(r"\b(?:interface\s+\w[^{;]*|type\s+\w+(?:<[^;\n]*>)?\s*=[^{;\n]*)\{")
_ABSTRACT = re.compile(rf"\babstract\s+{MOVE_METHOD}")
# After a dot the method is being called, unless it is assigned.
_DEFINES_MOVE = re.compile(
    rf"(?<![.\w]){MOVE_METHOD}\b|\.{MOVE_METHOD}\s*=(?!=)|\bclass\s+Solver\s+extends\b"
)
_NEVER_SOLVER = re.compile(r".*\.(d|test|spec)\.\w+", re.I)


def is_typescript(path: Path) -> bool:
    return path.suffix.lower() in TYPESCRIPT


def specifiers_in(path: Path) -> dict[str, str]:
    """What a file imports, in order, each with how: `import` or `require`."""
    if path.suffix.lower() in (".json", ".node", ".wasm"):
        return {}
    if is_typescript(path):
        tokens = _TYPESCRIPT_TOKEN.finditer(read_source(path))
        return {
            token["specifier"]: "require" if token["require"] else "import"
            for token in tokens
            if token["specifier"]
        }
    found, _ = _GRAMMAR.parse(read_source(path))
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
    code = _without_types(text) if is_typescript(path) else _GRAMMAR.parse(text)[1]
    return bool(_DEFINES_MOVE.search(code) and re.search(r"\bexports?\b", code))


def _without_types(text: str) -> str:
    """TypeScript without its comments, interfaces, object types and abstract move methods."""
    code = _TYPESCRIPT_TOKEN.sub(lambda token: " " if token["comment"] else token[0], text)
    while start := _TYPE_START.search(code):
        end, depth = start.end(), 1
        while depth and end < len(code):
            depth += {"{": 1, "}": -1}.get(code[end], 0)
            end += 1
        code = code[: start.start()] + code[end:]
    return _ABSTRACT.sub("", code)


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
