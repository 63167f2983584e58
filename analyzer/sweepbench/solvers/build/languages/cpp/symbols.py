"""What a C or C++ file includes, declares and defines, read without a compiler."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.grammar import Capture, Grammar
from sweepbench.solvers.source_files import read_source

_QUERY = """
(comment) @ignored
; These have a scope, which ends where their parent node does.
(namespace_definition name: (_) @namespace)
[(class_specifier name: (_) @class body: (_)) (struct_specifier name: (_) @class body: (_))
 (union_specifier name: (_) @class body: (_))]
(enum_specifier ["class" "struct"] name: (_) @enum)
(template_declaration "template" @template)
(function_definition declarator: (_) @definition)
(declaration (storage_class_specifier "extern") @extern)
[(compound_statement "{" @local) (parameter_list "(" @local) (template_parameter_list "<" @local)]
; These are names.
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(function_declarator declarator:
  [(identifier) (field_identifier) (qualified_identifier) (destructor_name) (operator_name)]
  @function)
[(declaration declarator: [(identifier) (qualified_identifier)] @variable)
 (init_declarator declarator: [(identifier) (qualified_identifier)] @variable)
 (array_declarator declarator: [(identifier) (qualified_identifier)] @variable)
 (pointer_declarator declarator: [(identifier) (qualified_identifier)] @variable)]
[(class_specifier name: (_) @other) (struct_specifier name: (_) @other)
 (enum_specifier name: (_) @other) (enumerator name: (_) @other)
 (alias_declaration name: (_) @other) (type_definition declarator: (_) @other)
 (using_declaration (qualified_identifier) @using)]
"""
_GRAMMAR = Grammar("tree_sitter_cpp", _QUERY)
_SCOPES = ("namespace", "class", "enum", "template", "definition", "extern", "local")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)', re.M)
_MOVE = re.compile(MOVE_METHOD)
_MOVE_DEFINITION = re.compile(rf"[\w>]\s+({MOVE_METHOD})\s*\([^;{{]*{{")
_CLASS = re.compile(r"\b(?:class|struct)\s+(?:[A-Z_]+\s+)?(\w+)[^;{(]*{")

Name = tuple[str, ...]  # `ms::Board::open` is ("ms", "Board", "open").


class Include(NamedTuple):
    path: str
    quoted: bool


@dataclass
class Class:
    name: Name
    is_template: bool
    bases: list[str] = field(default_factory=list)  # Without namespaces or template arguments.
    methods: list[str] = field(default_factory=list)


class Symbols:
    """The names in one file. Every branch of an `#if` counts."""

    def __init__(self, text: str, includes_only: bool = False) -> None:
        self.text = text
        found, code = ({}, "") if includes_only else _GRAMMAR.parse(text)
        self.includes = [Include(x, mark == '"') for mark, x in _INCLUDE.findall(code or text)]
        self.words = Counter(re.findall(r"\w+", code))
        self.used_namespaces = set(re.findall(r"\busing\s+namespace\s+(?:\w*::)*(\w+)", code))
        # All that is declared outside classes and functions.
        self.names: set[Name] = {(x,) for x in re.findall(r"#[ \t]*define[ \t]+(\w+)", code)}
        self.classes: list[Class] = []
        # Functions and variables: those that some file must define, and those that this one does.
        self.declared: set[Name] = set()
        self.defined: set[Name] = set()
        self.defined_for_others: set[Name] = set()  # Those of them that are outside a class body.
        for kind, text, scopes in _with_scopes(found):
            self._add(kind, text, scopes)
        if not self.classes_with_move_defined:
            self._add_unparsed_solver(code)

    def _add_unparsed_solver(self, code: str) -> None:
        """A syntax error can hide a class from the parser. The compiler should get to say so."""
        if move := _MOVE_DEFINITION.search(code):
            for found in _CLASS.finditer(code, 0, move.start()):
                steps = ({"{": 1, "}": -1}.get(x, 0) for x in code[found.end() : move.start()])
                if -1 not in accumulate(steps):  # Then the class is still open.
                    self.classes.append(Class((found[1],), False, methods=[move[1]]))
                    self.defined.add((found[1], move[1]))
                    return

    def _add(self, kind: str, text: str, scopes: list[tuple[str, Capture]]) -> None:
        kinds = [kind for kind, _ in scopes]
        outer = _name(*(x.text for kind, x in scopes if kind in ("namespace", "class", "enum")))
        name = outer + _name(text)
        owner = next((x for x in reversed(self.classes) if x.name == outer), None)
        if kind == "base" and owner:
            owner.bases.append(name[-1])
        elif kind == "class":
            self.classes.append(Class(name, "template" in kinds))
        elif kind in ("function", "variable"):
            is_defined = "definition" in kinds if kind == "function" else "extern" not in kinds
            (self.defined if is_defined else self.declared).add(name)
            if is_defined and not owner:
                self.defined_for_others.add(name)
            if owner:
                owner.methods.append(name[-1])
        if kind != "base" and not owner:
            self.names.add((*outer, name[-1]) if kind == "using" else name)

    @property
    def classes_with_move_defined(self) -> set[str]:
        return {name[-2] for name in self.defined if name[1:] and is_move_method(name[-1])}


def is_move_method(name: str) -> bool:
    return bool(_MOVE.fullmatch(name))


def symbols_of(path: Path, includes_only: bool = False) -> Symbols:
    return _parse(read_source(path), includes_only)


_parse = lru_cache(maxsize=4096)(Symbols)


def _name(*texts: str) -> Name:
    plain = re.sub(r"(?<!operator)<.*?>+(?=::|$)|\s", "", "::".join(texts), flags=re.S)
    return tuple(filter(None, plain.split("::")))


def _with_scopes(
    found: dict[str, list[Capture]],
) -> Iterator[tuple[str, str, list[tuple[str, Capture]]]]:
    """Each name outside a function, with its kind and the scopes that are open around it."""
    captures = [(kind, capture) for kind, each in found.items() for capture in each]
    # A definition starts where its function's name does. A class starts after its own name.
    captures.sort(key=lambda x: (x[1].start, x[0] != "definition", x[0] in _SCOPES))
    scopes: list[tuple[str, Capture]] = []
    for kind, capture in captures:
        scopes = [scope for scope in scopes if capture.start < scope[1].parent_end]
        if scopes and scopes[-1][0] == "local":
            continue
        # The parser makes up an empty name where a macro has confused it.
        if (kind not in _SCOPES or kind in ("namespace", "class")) and _name(capture.text):
            yield kind, capture.text, scopes
        if kind in _SCOPES:
            scopes = [*scopes, (kind, capture)]
