"""Picks, from the files beside a Java or C# solver, those that declare a type that it needs."""

from collections.abc import Iterator
from pathlib import Path

from sweepbench.solvers.build.languages.outline import Outline, read_outline

API_TYPES = (
    *("Cell", "CellState", "Mark", "Move", "MoveType"),
    *("Direction", "Slide"),
    *("GameInfo", "Result"),
)


def with_helpers(entry: Path, suffix: str) -> list[Path]:
    """The entry file, then its helpers and theirs."""
    used = [read_outline(entry)]
    nearby: dict[Path, list[Outline]] = {}
    while True:
        for folder in _folders(used):
            if folder not in nearby:
                nearby[folder] = _outlines(folder, suffix)
        taken = {outline.path for outline in used}
        spare = [each for files in nearby.values() for each in files if each.path not in taken]
        if (helper := next(_needed(used, spare), None)) is None:
            return [outline.path for outline in used]
        used.append(helper)


def _folders(used: list[Outline]) -> Iterator[Path]:
    """The solver's folder, and those of the Java packages that it imports."""
    home = root = used[0].path.parent
    yield home
    package = tuple(filter(None, used[0].namespace.split(".")))
    if package and home.parts[-len(package) :] == package:
        root = home.parents[len(package) - 1]
    for name in (name for outline in used for name in outline.imports):
        folder = root
        for part in name.split("."):
            if not (folder / part).is_dir():
                break
            folder /= part
        if folder != root:
            yield folder


def _outlines(folder: Path, suffix: str) -> list[Outline]:
    found = []
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == suffix and path.is_file():
            try:
                found.append(read_outline(path))
            except OSError:
                continue  # If the solver does need it, the compiler names the missing type.
    return [outline for outline in found if not outline.is_editor_copy]


def _needed(used: list[Outline], spare: list[Outline]) -> Iterator[Outline]:
    """The spare files that are called for, the surest first."""
    declared = {name for outline in used for name in (*outline.types, *outline.nested)}
    spare = [other for other in spare if _is_visible(other, used) and not _clashes(other, used)]
    wanted = [
        (outline, name)
        for outline in used
        for name in _type_names(outline, spare)
        if name not in declared
    ]
    # The API's names come last, since a helper that is needed anyway may declare them.
    for outline, name in sorted(wanted, key=lambda want: want[1] in API_TYPES):
        if offers := [other for other in spare if _offers(other, name, outline)]:
            yield min(offers, key=lambda other: _distance(other, name, outline))
    members = {name for outline in used for name in outline.members_used}
    parts = {(name, outline.types[name]) for outline in used for name in outline.partial}
    moves = any(outline.defines_move for outline in used)
    for other in spare:
        continues = any((name, other.types[name]) in parts for name in other.partial)
        is_rival = moves and other.defines_move
        extends = declared.isdisjoint(other.types) and _extends(other, members, used)
        if (continues and not is_rival) or extends:
            yield other


def _is_visible(other: Outline, used: list[Outline]) -> bool:
    """Whether the code is in one of this file's namespaces, or names one."""
    names = (name for each in used for name in (*each.references, *each.types.values()))
    known = {"", *(part for name in names for part in name.split("."))}
    return any(space.rpartition(".")[2] in known for space in other.types.values())


def _clashes(other: Outline, used: list[Outline]) -> bool:
    """Whether it declares a type over again, as another version of the solver would."""
    taken = {pair for outline in used for pair in outline.types.items()}
    return any(name not in other.partial for name, _ in taken & other.types.items())


def _type_names(outline: Outline, spare: list[Outline]) -> Iterator[str]:
    """Of each dotted name, the first part that is not a namespace."""
    spaces = {
        part for other in spare for space in other.types.values() for part in space.split(".")
    }
    for reference in outline.references:
        for part in reference.split("."):
            yield from (part, f"{part}Attribute")
            if part not in spaces:
                break


def _offers(other: Outline, name: str, user: Outline) -> bool:
    if name not in other.types:
        return False
    # Another solver's Cell is its own affair: this one gets the API's.
    if name in API_TYPES and other.is_solver_or_program:
        return False
    imported = [full for full in user.imports if full.endswith(f".{name}")]
    return not imported or imported[0] in other.qualified_types()


def _distance(other: Outline, name: str, user: Outline) -> tuple[bool, ...]:
    return other.namespace != user.namespace, other.path.stem != name, other.is_solver_or_program


def _extends(other: Outline, members: set[str], used: list[Outline]) -> bool:
    """Whether it has a C# extension method that is called, and that no file in use has."""
    called = members & other.extension_methods
    return bool(called) and bool(called.difference(*(each.extension_methods for each in used)))
