"""Picks, from the files around a Java or C# solver, those that declare a type that it needs."""

import contextlib
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.source_files import read_source

# How the first line of an API file begins. `new` leaves copies of them for the editor.
EDITOR_COPY = "// sweepbench API"
# What may be the name of a type, a delegate or an extension method. Far quicker than a parse.
_MAY_DECLARE = re.compile(
    r"\b(?:class|interface|enum|record|struct)\s+(?=(\w+))"
    r"|\bdelegate\s(?=[^;{]*?(\w+)\s*(?:<[^()]*>\s*)?\([^(;{]*;)"
    r"|\b(\w+)\s*(?:<[\w\s,]*>\s*)?\((?=[^(),]*\bthis\s)"
)


class SourceIndex:
    """Source files by the names that they may declare. One is parsed only when it is asked for."""

    def __init__(self, paths: Iterable[Path], grammar: Grammar) -> None:
        self.texts: dict[Path, str] = {}
        self._grammar = grammar
        self._paths: dict[str, list[Path]] = defaultdict(list)
        self._parsed: dict[Path, SourceSymbols] = {}
        for path in filter(Path.is_file, paths):
            # If the solver does need an unreadable file, the compiler names the missing type.
            with contextlib.suppress(OSError):
                if not (text := read_source(path)).startswith(EDITOR_COPY):
                    self.texts[path] = text
                    for name in {"".join(groups) for groups in _MAY_DECLARE.findall(text)}:
                        self._paths[name].append(path)

    def named(self, name: str) -> list[SourceSymbols]:
        return [self.parse(path) for path in self._paths.get(name, ())]

    def parse(self, path: Path) -> SourceSymbols:
        if path not in self._parsed:
            self._parsed[path] = SourceSymbols(path, self._grammar, self.texts[path])
        return self._parsed[path]


class Dependencies(ABC):
    """Follows the names in a solver to the files that declare them, and so on from those."""

    def __init__(self, entry: SourceSymbols, api_types: Collection[str]) -> None:
        self.entry = entry
        self._api_types = api_types
        self._used = {entry.path: entry}

    def files(self) -> list[SourceSymbols]:
        """What to compile, the solver's own file first."""
        followed: set[tuple[Path, bool]] = set()
        # The API's names come last, since a file that is needed anyway may declare them.
        while steps := [
            (path, api)
            for api in (False, True)
            for path in self._used
            if (path, api) not in followed
        ]:
            followed.add(steps[0])
            self._follow(self._used[steps[0][0]], api_names=steps[0][1])
        return [*self._used.values(), *self._placeholders()]

    def is_solver(self) -> bool:
        """Whether a class in the entry has a move method. One called Solver may inherit it."""
        entry = self.entry
        concrete = set(entry.types_with("class")).difference(entry.types_with("abstract"))
        if entry.defines_move or "Solver" not in concrete:
            return entry.defines_move and bool(concrete)
        files = self.files()
        # A library's class may have one too, but not an interface such as IDisposable.
        unknown = entry.bases.difference(*(file.all_types for file in files))
        return any(x.defines_move for x in files) or any(not x[:2].isupper() for x in unknown)

    @abstractmethod
    def _declaring(self, name: str, namespace: str) -> Iterable[SourceSymbols]:
        """The files that declare this top-level type."""

    @abstractmethod
    def _scopes(self, user: SourceSymbols, qualifier: str, name: str) -> Iterable[str]:
        """The namespaces in which the compiler looks for a name that is written so, in order."""

    @abstractmethod
    def _placeholders(self) -> Iterable[SourceSymbols]:
        """Stand-ins for files of which only a little is needed, such as that a namespace exists."""

    def _references(self, user: SourceSymbols) -> Iterable[str]:
        return user.references

    def _follow(self, user: SourceSymbols, api_names: bool) -> None:
        for qualifier, name in dict.fromkeys(_type_names(self._references(user))):
            is_api = not qualifier and name in self._api_types
            if is_api != api_names or (not qualifier and self._is_in_scope(name, user)):
                continue
            for namespace in self._scopes(user, qualifier, name):
                offers = list(self._declaring(name, namespace))
                if any(other.path in self._used for other in offers):
                    break
                # Another solver's Cell is its own: this one gets the API's.
                offers = [x for x in offers if not (is_api and x.is_solver_or_program)]
                if offers := [other for other in offers if not self._clashes(other)]:
                    best = min(offers, key=lambda other: _distance(other, name, user))
                    self._used[best.path] = best
                    break

    def _is_in_scope(self, name: str, user: SourceSymbols) -> bool:
        """Whether the file declares it, or inherits it as a nested type."""
        bases = (file for file in self._used.values() if not user.bases.isdisjoint(file.types))
        return name in user.all_types or any(name in x.all_types - set(x.types) for x in bases)

    def _clashes(self, other: SourceSymbols) -> bool:
        """Whether it declares a type over again, as another version of the solver would."""
        return any(
            file.types.get(name) == namespace and name not in other.types_with("partial")
            for name, namespace in other.types.items()
            for file in self._used.values()
        )


def candidate_classes(entry: SourceSymbols, class_name: str | None) -> list[str]:
    """The full names of the entry's classes among which the adapter is to choose."""
    if class_name is None:
        return entry.qualified_types()
    if chosen := [entry.full_name(x) for x in entry.types if class_name in (x, entry.full_name(x))]:
        return chosen
    found = (
        f"Name one of these: {', '.join(entry.types)}." if entry.types else "It has none at all."
    )
    raise SolverError(f"{entry.path.name} has no class {class_name}. {found}")


def main_class(entry: SourceSymbols) -> str:
    """The full name of the class that starts a whole program."""
    mains = [x for x in entry.main_types if x == entry.path.stem] or entry.main_types
    if len(mains) == 1:
        return entry.full_name(mains[0])
    name = entry.path.name
    if not mains:
        raise SolverError(f"{name} has no main method. Name the file that starts the program.")
    raise SolverError(f"{name} has a main method in each of {', '.join(mains)}. Keep one.")


def _type_names(references: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each part of each dotted name, after all that comes before it."""
    for reference in references:
        parts = reference.split(".")
        for index, part in enumerate(parts):
            yield ".".join(parts[:index]), part


def _distance(other: SourceSymbols, name: str, user: SourceSymbols) -> tuple[bool, ...]:
    return (
        other.path.parent != user.path.parent,
        other.path.stem != name,
        other.is_solver_or_program,
    )
