"""What a Java or C# file declares and refers to, read without a compiler."""

import re
from pathlib import Path

from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.source_files import read_source

# Without these lines the parser reads every branch, where it might skip an `#else`.
_CONDITIONAL = re.compile(r"^[ \t]*#[ \t]*(if|elif|else|endif)\b.*", re.M)
# The name follows a return type where it is defined, and not where it is called.
_DEFINES_MOVE = re.compile(rf"((?<![=-])>|[]?]|\b(?!return\b|else\b)\w+\s)\s*{MOVE_METHOD}\s*\(")
_MOVE_OR_MAIN = re.compile(rf"\b{MOVE_METHOD}\b|\bstatic\b[\w\s<>]*\b[Mm]ain\s*\(")


class SourceSymbols:
    """The names in one source file.

    The grammar's query captures each `@type` and the `@keyword`s before it, the file's `@package`,
    each `@namespace` with a body, each `@import` and each `@extension` method.
    """

    def __init__(self, path: Path, grammar: Grammar) -> None:
        self.path, self.text = path, read_source(path)
        found, code = grammar.parse(_CONDITIONAL.sub("", self.text))
        # The top-level types, each with its package or namespace, and the words that declare it.
        self.types: dict[str, str] = {}
        self._keywords: dict[str, set[str]] = {}
        end = 0  # Of the last top-level type.
        for start, type_end, name in found["type"]:
            if start >= end:
                spaces = [x for x in found["namespace"] if x.start < start < x.parent_end]
                self.types[name] = ".".join(x.text for x in found["package"] + spaces)
                self._keywords[name] = {x.text for x in found["keyword"] if end <= x.start < start}
                end = type_end
        self.namespace = next(iter(self.types.values()), "")
        self.all_types = {x.text for x in found["type"]}
        self.imports = [x.text for x in found["import"]]
        self.extension_methods = {x.text for x in found["extension"]}
        self.defines_move = bool(_DEFINES_MOVE.search(code))
        self.is_solver_or_program = bool(_MOVE_OR_MAIN.search(code))
        code = ".".join(part.strip() for part in code.split("."))
        # Dotted names as written, such as `java.util.List` and `cell.State`, in order.
        self.references = dict.fromkeys(re.findall(r"(?<![\w.])\w+(?:\.\w+)*", code))
        self.members_used = set(re.findall(r"\.(\w+)", code))

    @property
    def is_solver(self) -> bool:
        """A class called Solver may inherit its move; an interface or abstract class has none."""
        concrete = set(self.types_with("class")).difference(self.types_with("abstract"))
        return "Solver" in concrete or (bool(concrete) and self.defines_move)

    def types_with(self, keyword: str) -> list[str]:
        return [name for name, keywords in self._keywords.items() if keyword in keywords]

    def qualified_types(self) -> list[str]:
        return [f"{space}.{name}".lstrip(".") for name, space in self.types.items()]
