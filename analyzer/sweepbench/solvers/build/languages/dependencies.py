"""Picks, from the files beside a Java or C# solver, those that declare a type that it needs."""

import contextlib
from collections.abc import Collection, Iterator
from pathlib import Path

from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.languages.symbols import SourceSymbols

# How the first line of an API file begins. `new` leaves copies of them for the editor.
_EDITOR_COPY = "// sweepbench API"


def with_dependencies(entry: Path, grammar: Grammar, api_types: Collection[str]) -> list[Path]:
    """The entry file, then the files that it needs, and those that they need."""
    used = [SourceSymbols(entry, grammar)]
    nearby: dict[Path, list[SourceSymbols]] = {}
    while True:
        for folder in _folders(used):
            if folder not in nearby:
                nearby[folder] = list(_read_folder(folder, entry.suffix.lower(), grammar))
        taken = [file.path for file in used]
        unused = [file for files in nearby.values() for file in files if file.path not in taken]
        candidates = [
            file for file in unused if _is_visible(file, used) and not _clashes(file, used)
        ]
        if not (needed := _declaring(used, candidates, api_types) or _extending(used, candidates)):
            return taken
        used.append(needed)


def _folders(used: list[SourceSymbols]) -> Iterator[Path]:
    """The solver's folder, and those of the Java packages that it imports."""
    home = root = used[0].path.parent
    yield home
    package = tuple(filter(None, used[0].namespace.split(".")))
    if package and home.parts[-len(package) :] == package:
        root = home.parents[len(package) - 1]
    for name in (name for file in used for name in file.imports):
        folder = root
        for part in name.split("."):
            if not (folder / part).is_dir():
                break
            folder /= part
        if folder != root:
            yield folder


def _read_folder(folder: Path, suffix: str, grammar: Grammar) -> Iterator[SourceSymbols]:
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == suffix and path.is_file():
            # If the solver does need an unreadable file, the compiler names the missing type.
            with contextlib.suppress(OSError):
                file = SourceSymbols(path, grammar)
                if not file.text.startswith(_EDITOR_COPY):
                    yield file


def _declaring(
    used: list[SourceSymbols], candidates: list[SourceSymbols], api_types: Collection[str]
) -> SourceSymbols | None:
    """The likeliest file to declare a type that is still missing."""
    declared = _declared(used)
    missing = [
        (x, name) for x in used for name in _type_names(x, candidates) if name not in declared
    ]
    # The API's names come last, since a file that is needed anyway may declare them.
    for user, name in sorted(missing, key=lambda pair: pair[1] in api_types):
        offers = [other for other in candidates if _offers(other, name, user)]
        if name in api_types:  # Another solver's Cell is its own: this one gets the API's.
            offers = [other for other in offers if not other.is_solver_or_program]
        if offers:
            return min(offers, key=lambda other: _distance(other, name, user))
    return None


def _extending(used: list[SourceSymbols], candidates: list[SourceSymbols]) -> SourceSymbols | None:
    """A C# file with more of a partial type, or with an extension method that is still missing."""
    declared = _declared(used)
    called = {name for file in used for name in file.members_used}
    missing = called.difference(*(file.extension_methods for file in used))
    parts = {(name, file.types[name]) for file in used for name in file.types_with("partial")}
    has_move = any(file.defines_move for file in used)
    for other in candidates:
        continues = any((name, other.types[name]) in parts for name in other.types_with("partial"))
        is_another_solver = has_move and other.defines_move
        extends = declared.isdisjoint(other.types) and missing & other.extension_methods
        if (continues and not is_another_solver) or extends:
            return other
    return None


def _declared(files: list[SourceSymbols]) -> set[str]:
    return {name for file in files for name in file.all_types}


def _is_visible(other: SourceSymbols, used: list[SourceSymbols]) -> bool:
    """Whether the code is in one of this file's namespaces, or names one."""
    names = (name for each in used for name in (*each.references, *each.types.values()))
    known = {"", *(part for name in names for part in name.split("."))}
    return any(space.rpartition(".")[2] in known for space in other.types.values())


def _clashes(other: SourceSymbols, used: list[SourceSymbols]) -> bool:
    """Whether it declares a type over again, as another version of the solver would."""
    taken = {pair for file in used for pair in file.types.items()}
    return any(name not in other.types_with("partial") for name, _ in taken & other.types.items())


def _type_names(file: SourceSymbols, candidates: list[SourceSymbols]) -> Iterator[str]:
    """Of each dotted name, the first part that is not a namespace."""
    spaces = {
        part for other in candidates for space in other.types.values() for part in space.split(".")
    }
    for reference in file.references:
        for part in reference.split("."):
            yield from (part, f"{part}Attribute")
            if part not in spaces:
                break


def _offers(other: SourceSymbols, name: str, user: SourceSymbols) -> bool:
    if name not in other.types:
        return False
    imported = [full for full in user.imports if full.endswith(f".{name}")]
    return not imported or imported[0] in other.qualified_types()


def _distance(other: SourceSymbols, name: str, user: SourceSymbols) -> tuple[bool, ...]:
    return other.namespace != user.namespace, other.path.stem != name, other.is_solver_or_program
