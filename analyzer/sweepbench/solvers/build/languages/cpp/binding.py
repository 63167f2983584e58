"""The code that a build puts around a C++ solver: the API's names before it, its class after."""

import re
from collections.abc import Iterator

from sweepbench.errors import SolverError
from sweepbench.solvers.build.languages.cpp.symbols import Class, Symbols, is_move_method

API_TYPES = (
    *("ArrayGrid", "Cell", "CellState", "Grid", "Mark", "Move", "MoveType"),
    *("Direction", "Slide", "Tiles", "GameInfo", "Options", "Result"),
)
_METHODS = ("GetNextMove", "GetNextMoves", "OnLoad", "OnStart", "OnEnd", "OnExit")


def own_types(files: list[Symbols]) -> list[str]:
    """The names of the API that these files have given a meaning of their own."""
    in_use = {name for file in files for name in file.used_namespaces}
    visible = {x[-1] for file in files for x in file.names if len(x) == 1 or x[-2] in in_use}
    return [name for name in API_TYPES if name in visible]


def prelude(files: list[Symbols]) -> str:
    """What goes before a source file, given its headers. Nothing, if it makes no use of the API."""
    own = own_types(files)
    used = [x for x in API_TYPES if x not in own and any(x in file.words for file in files)]
    if not used and not any("sweepbench" in file.words for file in files):
        return ""
    return '#include "sweepbench.hpp"\n' + "".join(f"using sweepbench::{x};\n" for x in used)


def candidates(files: list[Symbols]) -> list[Class]:
    """The classes that can move: those of the first file, and those whose move it defines."""
    entry = files[0]
    defined = entry.classes_with_move_defined
    return [
        each
        for file in files
        for each in file.classes
        if (file is entry or each.name[-1] in defined)
        and not each.is_template
        and any(map(is_move_method, _methods(each, files)))
    ]


def choose_class(files: list[Symbols], wanted: str | None, file_name: str) -> Class:
    found = {"::".join(each.name): each for each in candidates(files)}
    if not found:
        raise SolverError(
            f"{file_name} needs a `class Solver` with `Move GetNextMove(const Grid& grid)`."
            "\n  For a whole program with its own main, add the option api=text."
        )
    named = [x for x in found if f"::{x}".endswith(f"::{wanted or 'Solver'}")]
    if wanted and not named:
        raise SolverError(f"{file_name} has no solver {wanted}. It has {', '.join(found)}.")
    bases = {base for each in found.values() for base in each.bases}
    names = named or [x for x in found if found[x].name[-1] not in bases] or list(found)
    if len(names) > 1 and wanted not in names:
        raise SolverError(
            f"{file_name} has several solvers: {', '.join(names)}. "
            f"Name one, as in {file_name}:{names[0].split('::')[-1]}."
        )
    return found[wanted if wanted in names else names[0]]


def around_solver(solver: Class, files: list[Symbols]) -> tuple[str, str]:
    """What goes before and after the entry file. As little as possible comes after its macros."""
    spellings = {re.sub("_", "", x).lower(): x for x in reversed(list(_methods(solver, files)))}
    before = "#include <adapter/binding.hpp>\nstruct SweepbenchMethods {\n"
    for role in _METHODS:
        spelling = spellings.get(role.lower())
        before += f"SWEEPBENCH_METHOD({role}, {spelling or role}, {int(bool(spelling))})\n"
    binder = f"Binder<::{'::'.join(solver.name)}, SweepbenchMethods>"
    after = f"namespace sweepbench::adapter {{ Binding Bind() {{ return {binder}::Make(); }} }}\n"
    return before + "};\n", after


def _methods(start: Class, files: list[Symbols]) -> Iterator[str]:
    """Its own, then those that it inherits."""
    classes = [start]
    for each in classes:
        yield from each.methods
        known = (x for file in files for x in file.classes)
        classes += [x for x in known if x.name[-1] in each.bases and x not in classes]
