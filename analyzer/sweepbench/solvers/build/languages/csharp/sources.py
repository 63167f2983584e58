"""Which of the files around a C# solver it needs."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from sweepbench.solvers.build.languages.dependencies import Dependencies, SourceIndex
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.folders import files_by_depth, nearest_with
from sweepbench.solvers.source_files import SHIPPED

API_FILE = SHIPPED / "csharp" / "SweepbenchApi.cs"
_QUERY = """
(file_scoped_namespace_declaration name: (_) @package @ignored)
(using_directive !name [(identifier) (qualified_name)] @using)
["abstract" "partial" "class"] @keyword
; With no parent named, these also match a declaration that is never closed.
("namespace" . [(identifier) (qualified_name)] @namespace @ignored . ["{" (declaration_list)])
(["class" "interface" "enum" "record" "struct"] . (identifier) @type)
(delegate_declaration name: (_) @type)
(base_list [(identifier) @base (_ (identifier) @base)])
(method_declaration name: (_) @extension
  (parameter_list (parameter (modifier) @this (#eq? @this "this"))))
(method_declaration name: (_) @main (#eq? @main "Main"))
(global_statement) @statement
((identifier) @ignored . ["=" (accessor_list)])  ; A member, whatever types lie nearby.
[(comment) (documentation_comment) (preproc_arg) (preproc_pragma) (character_literal)] @ignored
[(string_literal) (verbatim_string_literal) (raw_string_literal)] @ignored
[(string_content) (escape_sequence) (interpolation_format_clause)] @ignored  ; Parts of $"...".
"""
GRAMMAR = Grammar("tree_sitter_c_sharp", _QUERY)
_GLOBAL_USING = re.compile(r"^[ \t]*global\s+using\s[^;]+;", re.M)
_GLOBAL_NAMESPACE = re.compile(r"global\s+using\s+(?:global::)?([\w.]+)\s*;")
# A solver may lie in a folder such as Downloads. Past this many files, no deeper level is read.
_MAX_FILES_LISTED = 5000


@cache
def api_types() -> list[str]:
    return list(SourceSymbols(API_FILE, GRAMMAR).types)


def api_aliases(names: Iterable[str], files: list[SourceSymbols]) -> str:
    """Bring in the API's types one by one, so that none clashes with a type of the user's."""
    taken = {name for file in files for name in file.types}
    taken |= {name for x in files for name in re.findall(r"global\s+using\s+(\w+)\s*=", x.text)}
    return "".join(f"global using {x} = global::Sweepbench.{x};\n" for x in names if x not in taken)


def api_advice(errors: str) -> str:
    """What to do if the compiler could not find one of the API's types."""
    names = re.findall(r"error CS0(?:246|103|104): [^'\n]*'(\w+)'", errors)
    ours = [name for name in names if name in api_types()]
    return f"If you mean sweepbench's {ours[0]}, write Sweepbench.{ours[0]}." if ours else ""


def root_of(entry: Path) -> Path:
    """The folder of the nearest project file, or else the solver's own."""
    is_ours = entry.is_relative_to(SHIPPED)
    return ((not is_ours and nearest_with(entry.parent, "*.csproj")) or entry).parent


class CSharpSources(Dependencies):
    def __init__(
        self, entry: Path, paths: list[Path] | None = None, usings: Iterable[str] = ()
    ) -> None:
        """A project file gives the `paths` to choose from, and `usings` for them all."""
        super().__init__(SourceSymbols(entry, GRAMMAR), api_types())
        self._paths, self._project_usings = paths, list(usings)

    def files(self) -> list[SourceSymbols]:
        for directives in self._global_usings:
            self._follow(directives, api_names=False)
        return super().files()

    @cached_property
    def _index(self) -> SourceIndex:
        return SourceIndex(self._paths or _files_around(self.entry.path), GRAMMAR)

    @cached_property
    def _global_usings(self) -> list[SourceSymbols]:
        """Each file's, without the rest of the file, which may be broken."""
        found = []
        for path, text in self._index.texts.items():
            if "global" in text and (lines := _GLOBAL_USING.findall(text)):
                # One for a library that only the neighbours use must do no harm.
                spaces = _GLOBAL_NAMESPACE.findall("".join(lines))
                lines += [f"namespace {name} {{}}" for name in spaces]
                found.append(SourceSymbols(path, GRAMMAR, "\n".join(lines)))
        return found

    def _declaring(self, name: str, namespace: str) -> Iterator[SourceSymbols]:
        for full in (name, f"{name}Attribute"):
            yield from (x for x in self._index.named(full) if x.types.get(full) == namespace)

    def _scopes(self, user: SourceSymbols, qualifier: str, name: str) -> list[str]:
        around = _enclosing(user)
        if qualifier:
            return [f"{outer}.{qualifier}".lstrip(".") for outer in around]
        inside = [f"{outer}.{using}".lstrip(".") for using in user.usings for outer in around]
        everywhere = [using for file in self._global_usings for using in file.usings]
        return [*around, *inside, *everywhere, *self._project_usings]

    def _follow(self, user: SourceSymbols, api_names: bool) -> None:
        super()._follow(user, api_names)
        if api_names:
            return
        for name in user.types_with("partial"):
            for other in self._declaring(name, user.types[name]):
                is_rival = other.defines_move and any(x.defines_move for x in self._used.values())
                if name in other.types_with("partial") and not is_rival:
                    self._add(other)
        scopes = self._scopes(user, "", "")
        for name in sorted(user.members_used):
            for other in self._index.named(name):
                if name in other.extension_methods and not set(other.types.values()).isdisjoint(
                    scopes
                ):
                    self._add(other)

    def _add(self, file: SourceSymbols) -> None:
        if not self._clashes(file):
            self._used.setdefault(file.path, file)

    def _placeholders(self) -> Iterator[SourceSymbols]:
        """Global usings; and namespaces that a `using` names, though it needs nothing of them."""
        yield from (file for file in self._global_usings if file.path not in self._used)
        files = self._used.values()
        usings = {name for file in files for name in file.usings}.union(self._project_usings)
        for name in sorted(usings.difference(*map(_enclosing, files))):
            declaration = re.compile(rf"\bnamespace\s+((?:\w+\.)*{re.escape(name)})\b")
            for path, text in self._index.texts.items():
                if name in text and (found := declaration.search(text)):
                    yield SourceSymbols(path, GRAMMAR, f"namespace {found[1]} {{}}")
                    break


def _enclosing(file: SourceSymbols) -> list[str]:
    """The namespaces that its code is in, from the innermost to the global one."""
    spaces = [space.split(".") for space in file.types.values()]
    outer = [".".join(parts[:end]) for parts in spaces for end in range(len(parts), 0, -1)]
    return list(dict.fromkeys([*outer, ""]))


def _files_around(entry: Path) -> list[Path]:
    """Those beside it and in subfolders, except where a subfolder is another project or solver."""
    root = root_of(entry)
    found = dict.fromkeys(path for path in sorted(entry.parent.iterdir()) if _is_csharp(path))
    others: set[Path] = set()
    listed = 0
    for level in files_by_depth(root):
        others |= {x.parent for x in level if x.name.endswith(".csproj") or _is_rival(x, entry)}
        others.difference_update(entry.parents)
        found |= {x: None for x in level if _is_csharp(x) and others.isdisjoint(x.parents)}
        if (listed := listed + len(level)) > _MAX_FILES_LISTED:
            break
    return list(found)


def _is_csharp(path: Path) -> bool:
    return path.suffix.lower() == ".cs"


def _is_rival(path: Path, entry: Path) -> bool:
    """Whether it is another version of the solver, as in a folder of backups or of teams."""
    if path.name not in (entry.name, "Solver.cs") or not os.access(path, os.R_OK):
        return False
    return path.is_file() and SourceSymbols(path, GRAMMAR).defines_move
