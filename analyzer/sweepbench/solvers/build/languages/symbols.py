"""What a Java or C# file declares and refers to, read without a compiler."""

import re
from functools import lru_cache
from pathlib import Path

from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.grammar import Capture, Grammar
from sweepbench.solvers.source_files import read_source

# Without these lines the parser reads every branch, where it might skip an `#else`.
_CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*(if|elif|else|endif)\b.*", re.M)
# The name follows a return type where it is defined, and not where it is called.
_DEFINES_MOVE = re.compile(rf"((?<![=-])>|[]?]|\b(?!return\b|else\b)\w+\s)\s*{MOVE_METHOD}\s*\(")
_MOVE_OR_MAIN = re.compile(rf"\b{MOVE_METHOD}\b|\bstatic\b[\w\s<>]*\b[Mm]ain\s*\(")


class SourceSymbols:
    """The names in one source file, or in a text that is compiled in its place.

    The grammar's query captures each `@type` and the `@keyword`s before it, the file's `@package`,
    each `@namespace` with a body, each `@import` or `@using`, each `@base` type, each `@extension`
    method, the name of each `@main` method, and each top-level `@statement`.
    """

    def __init__(self, path: Path, grammar: Grammar, text: str | None = None) -> None:
        self.path, self.text = path, read_source(path) if text is None else text
        found, code = _parse(grammar, self.text)
        # The top-level types, each with its package or namespace, and the words that declare it.
        self.types: dict[str, str] = {}
        self._keywords: dict[str, set[str]] = {}
        self.main_types: list[str] = []
        end = 0  # Of the last top-level type.
        for start, type_end, name in found["type"]:
            if start >= end:
                spaces = [x for x in found["namespace"] if x.start < start < x.parent_end]
                self.types[name] = ".".join(x.text for x in found["package"] + spaces)
                self._keywords[name] = {x.text for x in found["keyword"] if end <= x.start < start}
                if any(start < x.start < type_end for x in found["main"]):
                    self.main_types.append(name)
                end = type_end
        self.namespace = next(iter(self.types.values()), "")
        self.package_end = found["package"][0].parent_end if found["package"] else 0  # In bytes.
        self.all_types = {x.text for x in found["type"]}
        self.bases = {x.text for x in found["base"]}
        self.imports = [x.text for x in found["import"]]  # Without a closing `.*`.
        self.usings = [x.text for x in found["using"]]
        self.extension_methods = {x.text for x in found["extension"]}
        self.has_statements = bool(found["statement"])
        self.defines_move = bool(_DEFINES_MOVE.search(code))
        self.is_solver_or_program = bool(_MOVE_OR_MAIN.search(code))
        code = ".".join(part.strip() for part in code.split("."))
        # Dotted names as written, such as `java.util.List` and `cell.State`, in order.
        self.references = dict.fromkeys(re.findall(r"(?<![\w.])\w+(?:\.\w+)*", code))
        self.simple_names = {name.partition(".")[0] for name in self.references}
        self.members_used = set(re.findall(r"\.(\w+)", code))

    def types_with(self, keyword: str) -> list[str]:
        return [name for name, keywords in self._keywords.items() if keyword in keywords]

    def full_name(self, name: str) -> str:
        return f"{self.types[name]}.{name}".lstrip(".")

    def qualified_types(self) -> list[str]:
        return [self.full_name(name) for name in self.types]


@lru_cache(maxsize=1024)  # A run asks for a solver's sources several times.
def _parse(grammar: Grammar, text: str) -> tuple[dict[str, list[Capture]], str]:
    return grammar.parse(_CONDITIONAL.sub("", text))
