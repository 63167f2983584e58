"""What a Java or C# file declares and refers to, read without a compiler."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from sweepbench.solvers.source_files import read_source

# How the first line of an API file begins. `new` leaves copies of them for the editor.
_EDITOR_COPY = "// sweepbench API"
_NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | ^[ \t]*\#[^\n]* | '(?:\\[^\n][^'\n]{0,7}|[^'\\\n])'
    | (?P<interpolated>\$+@?|@\$)?
      (?: (?P<fence>"{3,}).*?(?P=fence) | (?:@|(?<=@)|(?<=@\$))"(?:""|[^"])*"
        | "(?:\\.|(?(interpolated)(?:\{\{|\{[^{}\n]*\})|(?!))|[^"\\\n])*+" )""",
    re.S | re.M | re.X,
)
_TOKEN = re.compile(r"[\w$]+(?:\s*\.\s*(?:[\w$]+|\*))*|=[=>]?|\S")
_TYPE_WORDS = frozenset({"class", "interface", "enum", "record", "struct"})
_EXTENSION_METHOD = re.compile(r"(\w+)\s*(?:<[^<>()]*>)?\s*\(\s*(?:ref\s+|in\s+)?this\s+\w")
_DEFINES_MOVE = re.compile(
    r"(?:[>\]?]\s*|\b(?!return\b|else\b)\w+\s+)(?<![=-]>)(?<![=-]>\s)get_?next_?moves?\s*\(", re.I
)
_DRIVES_SOLVER = re.compile(r"(?i:\bget_?next_?moves?\b)|\bstatic\b[\w\s<>]*\b[Mm]ain\s*\(")


@dataclass
class Outline:
    """The names in one source file."""

    path: Path
    text: str
    code: str
    # The top-level types, each with its package or namespace.
    types: dict[str, str] = field(default_factory=dict)
    public: list[str] = field(default_factory=list)
    partial: set[str] = field(default_factory=set)
    nested: set[str] = field(default_factory=set)
    # Dotted names as written, such as `java.util.List` and `cell.State`, in order.
    references: dict[str, None] = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)
    members_used: set[str] = field(default_factory=set)

    @property
    def namespace(self) -> str:
        return next(iter(self.types.values()), "")

    @property
    def extension_methods(self) -> set[str]:
        return set(_EXTENSION_METHOD.findall(self.code))

    @property
    def is_editor_copy(self) -> bool:
        return self.text.startswith(_EDITOR_COPY)

    @property
    def defines_move(self) -> bool:
        return _DEFINES_MOVE.search(self.code) is not None

    @property
    def is_solver(self) -> bool:
        """A class called Solver may inherit its move; an interface or abstract class has none."""
        classes = re.findall(r"(\babstract\b[\w\s]*?)?\bclass\s+(\w+)", self.code)
        concrete = {name for abstract, name in classes if not abstract} & self.types.keys()
        return "Solver" in concrete or (bool(concrete) and self.defines_move)

    @property
    def is_solver_or_program(self) -> bool:
        return _DRIVES_SOLVER.search(self.code) is not None

    def qualified_types(self) -> list[str]:
        return [f"{space}.{name}".lstrip(".") for name, space in self.types.items()]


def read_outline(path: Path) -> Outline:
    text = read_source(path)
    outline = Outline(path, text, _NOT_CODE.sub(_code_within, text))
    tokens = ["".join(token.split()) for token in _TOKEN.findall(outline.code)]
    _read_declarations(tokens, outline)
    _read_references(tokens, outline)
    return outline


def _code_within(match: re.Match[str]) -> str:
    """Only the holes of an interpolated string are code."""
    holes = re.findall(r"\{([^{}]*)\}", match[0]) if match["interpolated"] else []
    return f" {' , '.join(holes)} "


def _read_declarations(tokens: list[str], outline: Outline) -> None:
    file_wide = ""
    # One entry for each open brace: the namespace that it opened, or None.
    braces: list[str | None] = []
    words: list[str] = []  # The declaration or statement so far.
    for token, following in pairwise([*tokens, ""]):
        if token not in ("{", "}", ";"):
            words.append(token)
            if name := _declared_name(words, following):
                if None in braces:
                    outline.nested.add(name)
                    continue
                outline.types[name] = ".".join(filter(None, [file_wide, *braces]))
                outline.public += [name] if "public" in words else []
                outline.partial |= {name} if "partial" in words else set()
            continue
        opened = words[-1] if words[-2:-1] in (["namespace"], ["package"]) else None
        if token == "{":
            braces.append(opened)
        elif token == "}":
            del braces[-1:]
        elif opened and not braces:
            file_wide = opened
        elif words[:1] == ["import"]:
            outline.imports.append(words[-1])
        words = []


def _declared_name(words: list[str], following: str) -> str | None:
    """The type that the last word names, if these words are declaring one."""
    *before, name = words[-3:]
    if not before or not name.isidentifier() or name in _TYPE_WORDS or before[0] in (":", "."):
        return None
    if before[-1] in _TYPE_WORDS and name not in ("where", "in", "instanceof"):
        return name
    return name if following == "(" and "delegate" in words else None


def _read_references(tokens: list[str], outline: Outline) -> None:
    padded = ["", *tokens, "", ""]
    for index, token in enumerate(tokens):
        before, _, after, then = padded[index : index + 4]
        first, *members = token.split(".")
        if not first.isidentifier():
            continue
        outline.members_used.update(members, [first] if before == "." else [])
        # `State = ...` and `State { get; }` name a member, whatever types lie nearby.
        is_member = not members and (after == "=" or (after, then) == ("{", "get"))
        if before not in (".", "namespace", "package") and not is_member:
            outline.references[token] = None
