"""What a Java or C# file declares and refers to, read without a compiler."""

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from sweepbench.solvers.build.languages.base import MOVE_METHOD
from sweepbench.solvers.build.languages.tokens import tokenize
from sweepbench.solvers.source_files import read_source

_TYPE_KEYWORDS = frozenset({"class", "interface", "@interface", "enum", "record", "struct"})


@dataclass
class SourceSymbols:
    """The names in one source file."""

    path: Path
    text: str
    # The top-level types, each with its package or namespace, and the words that declare it.
    types: dict[str, str] = field(default_factory=dict)
    keywords: dict[str, set[str]] = field(default_factory=dict)
    nested_types: set[str] = field(default_factory=set)
    extension_methods: set[str] = field(default_factory=set)
    imports: list[str] = field(default_factory=list)
    # Dotted names as written, such as `java.util.List` and `cell.State`, in order.
    references: dict[str, None] = field(default_factory=dict)
    members_used: set[str] = field(default_factory=set)
    defines_move: bool = False
    is_solver_or_program: bool = False

    @property
    def namespace(self) -> str:
        return next(iter(self.types.values()), "")

    @property
    def is_solver(self) -> bool:
        """A class called Solver may inherit its move; an interface or abstract class has none."""
        concrete = set(self.types_with("class")).difference(self.types_with("abstract"))
        return "Solver" in concrete or (bool(concrete) and self.defines_move)

    def types_with(self, keyword: str) -> list[str]:
        return [name for name, keywords in self.keywords.items() if keyword in keywords]

    def qualified_types(self) -> list[str]:
        return [f"{space}.{name}".lstrip(".") for name, space in self.types.items()]


def read_symbols(path: Path, grammar: str) -> SourceSymbols:
    symbols = SourceSymbols(path, read_source(path))
    tokens: list[str] = []
    for token in tokenize(symbols.text, grammar):
        if tokens[1:] and tokens[-1] == "." and _is_name(tokens[-2]) and _is_name(token):
            tokens[-2:] = [f"{tokens[-2]}.{token}"]
        elif not token.startswith('"'):
            tokens.append(token)
    _read_declarations(tokens, symbols)
    _read_references(tokens, symbols)
    return symbols


def _is_name(token: str) -> bool:
    return token.partition(".")[0].isidentifier()


def _read_declarations(tokens: list[str], symbols: SourceSymbols) -> None:
    file_scoped = ""
    braces: list[str | None] = []  # For each open brace, the namespace that it opened, or None.
    words: list[str] = []  # The declaration or statement so far.
    for token, following in pairwise([*tokens, ""]):
        if token not in ("{", "}", ";"):
            words.append(token)
            _read_method(words, following, symbols)
            if _declares_type(words, following) and None in braces:
                symbols.nested_types.add(token)
            elif _declares_type(words, following):
                symbols.types[token] = ".".join(filter(None, [file_scoped, *braces]))
                symbols.keywords.setdefault(token, set()).update(words)
            continue
        namespace = words[-1] if words[-2:-1] in (["namespace"], ["package"]) else None
        if token == "{":
            braces.append(namespace)
        elif token == "}":
            del braces[-1:]
        elif namespace and not braces:
            file_scoped = namespace
        elif words[:1] == ["import"]:
            symbols.imports += [word for word in words[1:] if _is_name(word) and word != "static"]
        words = []


def _declares_type(words: list[str], following: str) -> bool:
    """Whether the last word is the name of a new type."""
    *before, name = words[-3:]
    if not before or not name.isidentifier() or name in _TYPE_KEYWORDS or before[0] in (":", "."):
        return False
    if before[-1] in _TYPE_KEYWORDS and name not in ("where", "in", "instanceof"):
        return True
    return following == "(" and "delegate" in words


def _read_method(words: list[str], following: str, symbols: SourceSymbols) -> None:
    """Note what the last word says of a move method, a main method or an extension method."""
    before, word = ["", *words[-2:]][-2:]
    if MOVE_METHOD.fullmatch(word.rpartition(".")[2]):
        symbols.is_solver_or_program = True
        has_type = before in (">", "]", "?") or (
            _is_name(before) and before not in ("return", "else")
        )
        symbols.defines_move |= has_type and "." not in word and following == "("
    elif word in ("main", "Main") and following == "(" and "static" in words:
        symbols.is_solver_or_program = True
    elif word == "this" and before in ("(", "ref", "in") and _is_name(following):
        # The method's name stands before its type parameters, if it has any.
        opening = "<" if (">", "(") in pairwise(words[-4:]) else "("
        names = [name for name, after in pairwise(words) if after == opening]
        symbols.extension_methods.update(names[-1:])


def _read_references(tokens: list[str], symbols: SourceSymbols) -> None:
    padded = ["", *tokens, "", ""]
    for index, token in enumerate(tokens):
        if not _is_name(token):
            continue
        before, _, after, then = padded[index : index + 4]
        first, *members = token.split(".")
        symbols.members_used.update(members, [first] if before == "." else [])
        # `State = ...` and `State { get; }` name a member, whatever types lie nearby.
        is_member = not members and (after == "=" or (after, then) == ("{", "get"))
        if before not in (".", "namespace", "package") and not is_member:
            symbols.references[token] = None
