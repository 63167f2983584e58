"""Finds the solver's file in a folder."""

import re
import stat
from collections import Counter
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.apis import APIS, MOVE_METHOD
from sweepbench.solvers.build.languages import language_of
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.folders import files_by_depth
from sweepbench.solvers.source_files import read_source
from sweepbench.text import counted

_MAX_SOURCE_BYTES = 4 * 2**20  # A larger file is generated, or is data.
_MAX_NAMED = 5
_MAX_COMPARED = 20  # Any more are the work of a class, and slow to look into.
_USUAL_NAMES = ("solver", *(api.file_stem for api in APIS.values()))
_COURSE_CLASSES = "|".join(api.pattern.pattern for api in APIS.values() if api.pattern)
_MOVE = re.compile(f"{MOVE_METHOD}|{_COURSE_CLASSES}", re.M)
_OUR_TYPES = re.compile(rf"\b(MoveType|Direction|Slide)\b|{_COURSE_CLASSES}", re.M)
# Every solver has one of these words. Few other files do, and so few are decoded and parsed.
_SOLVER_WORDS = re.compile(rb"next_?move|solver|myai|minesweeperai")


class NoSolverInFolder(InputError):
    """A folder holds no solver, or several."""


def solver_in(folder: Path, typed: Path, class_name: str | None) -> Path:
    """The one solver in the nearest level that has any.

    A `class Solver` with no move method may inherit one, or be the user's own program with a
    wrapper further down. So it counts only if no deeper level has a solver with that method.
    """
    found: list[Path] = []
    titles: Counter[str] = Counter()
    for level in files_by_depth(folder):
        for path in level:
            if language := language_of(path):
                titles[language.title] += 1
                found += [path] if _may_play(path, language, class_name) else []
        if any(class_name or _has_move(path, folder) for path in found):
            break
    if len(found := _likeliest(found, folder)) == 1:
        return found[0]
    if found:
        names = ", ".join(str(typed / path.relative_to(folder)) for path in found[:_MAX_NAMED])
        more = f" and {len(found) - _MAX_NAMED:,} more" if len(found) > _MAX_NAMED else ""
        raise NoSolverInFolder(f"{typed} holds several solvers. Name one: {names}{more}.")
    raise NoSolverInFolder(f"{typed} holds no solver: {_what_it_holds(titles, class_name)}")


def _may_play(path: Path, language: Language, class_name: str | None) -> bool:
    if path.name.startswith("_") and path.stem != "__init__":
        return False
    try:
        if not stat.S_ISREG((status := path.stat()).st_mode) or status.st_size > _MAX_SOURCE_BYTES:
            return False
        content = path.read_bytes().replace(b"\0", b"")  # UTF-16 has zeros between its letters.
    except OSError:
        return False
    if class_name:
        name = re.escape(re.split("[.:]", class_name)[-1])
        return bool(re.search(rf"\b(class|struct|record)\s+{name}\b".encode(), content))
    return bool(_SOLVER_WORDS.search(content.lower())) and language.is_solver(path)


def _likeliest(found: list[Path], folder: Path) -> list[Path]:
    usual = [path for path in found if path.stem.lower() in _USUAL_NAMES]
    ours = [path for path in usual if _mentions(path, _MOVE) and _mentions(path, _OUR_TYPES)]
    if len(ours) == 1:
        return ours
    if 1 < len(found) <= _MAX_COMPARED:
        # A wrapper plays, and not what it wraps. So does a subclass, and not its base.
        helpers = {helper for path in found for helper in _helpers(path, folder)}
        found = [path for path in found if path not in helpers] or found
        found = [path for path in found if _has_move(path, folder)] or found
    return [path for path in found if path in usual] or found


def _has_move(path: Path, folder: Path) -> bool:
    return _mentions(path, _MOVE) or any(_mentions(x, _MOVE) for x in _helpers(path, folder))


def _helpers(path: Path, folder: Path) -> list[Path]:
    """The sources that are built with it, and that it names."""
    language, words = language_of(path), set(re.findall(r"\w+", read_source(path)))
    sources = language.sources(Project(path, folder))[1:] if language else []
    return [source for source in sources if source.stem in words and language_of(source)]


def _mentions(path: Path, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(read_source(path)))


def _what_it_holds(titles: Counter[str], class_name: str | None) -> str:
    if not titles:
        return (
            "it has no source file in a language that sweepbench builds. Start one with "
            "`sweepbench new LANGUAGE`, or build your program and name it as PROGRAM,api=text."
        )
    files = ", ".join(counted(count, f"{title} file") for title, count in titles.most_common())
    if class_name:
        return f"it has {files}, and none defines a class {class_name}. Check the name."
    return (
        f"it has {files}, and none defines GetNextMove. Add one small file that does, as "
        "docs/own-solver.md shows. For a program with its own main, name it as FILE,api=text."
    )
