"""Reads a solver spec: a built-in, a file, a folder or a command, with options."""

import difflib
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sweepbench.errors import InputError, file_errors
from sweepbench.games import GAMES
from sweepbench.solvers.apis import APIS, api_of
from sweepbench.solvers.apis.base import SolverApi
from sweepbench.solvers.build.languages import LANGUAGES, find_language, language_of
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.builtins import Builtin, builtins
from sweepbench.system import OS

MAX_LENGTH = 10_000
_USUAL_NAMES = ("solver", *(api.file_stem for api in APIS.values()))
_COMMAND = re.compile(r"cmd(,[^:]*)?:(.*)", re.S)
_OPTION_START = re.compile(r",\s*(?=[\w.-]+=)")


class NoSolverInFolder(InputError):
    """A folder holds no solver, or several."""


@dataclass(frozen=True)
class SolverSpec:
    """A solver that exists, but is not yet built. It is source in a language, or a command."""

    text: str
    folder: Path  # Where relative paths start, and where the solver runs.
    options: dict[str, str] = field(default_factory=dict)
    path: Path | None = None  # As typed, for a file or a folder.
    language: Language | None = None
    entry: Path | None = None
    command: tuple[str, ...] = ()
    builtin: bool = False
    problem: str | None = None  # Why it cannot play, where that should not stop other solvers.

    @cached_property
    def api(self) -> SolverApi | None:
        """The other project's API that it is written to, if any."""
        return api_of(self.entry, self.options.get("api"))

    @property
    def project(self) -> Project:
        """Only for source in a language."""
        assert self.entry is not None
        return Project(self.entry, self.folder, self.options)

    @property
    def takeover_problem(self) -> str | None:
        """Why it cannot be given a game that is under way, if it cannot."""
        return self.api.takeover_problem if self.api else None


def parse_spec(text: str, game: str, folder: Path) -> SolverSpec:
    if re.search("[\ud800-\udfff]", f"{folder}/{text}"):
        raise InputError(f"The path to {text!r} is not UTF-8. Rename the file or folder.")
    spec = _locate(text, game, folder)
    if spec.api and spec.api.game != game:
        raise InputError(f"{text} plays {spec.api.game}, not {game}. Leave out --game.")
    return spec


def _locate(text: str, game: str, folder: Path) -> SolverSpec:
    if not text.strip() or len(text) > MAX_LENGTH or "\0" in text:
        raise InputError(
            f"A solver spec is 1 to {MAX_LENGTH:,} characters: a built-in, a file or cmd:COMMAND."
        )
    if match := _COMMAND.fullmatch(text):
        options = _options(text, _OPTION_START.split(f"cmd{match[1] or ''}"), "cmd")
        return SolverSpec(text, folder, options, command=_command(match[2], folder))

    parts = [text] if os.path.lexists(folder / text) else _OPTION_START.split(text)
    target, options = parts[0], _options(text, parts, parts[0])
    if builtin := _builtin(target, game):
        return SolverSpec(text, folder, options, None, builtin.language, builtin.path, builtin=True)

    path = Path(os.path.expanduser(target))  # noqa: PTH111 (pathlib raises for an unknown user)
    entry = Path(os.path.normpath(folder / path))
    if not target or not os.path.exists(entry):  # noqa: PTH110 (pathlib raises for a long name)
        raise _unknown(target, game, entry)
    with file_errors(f"read {target}", "Check its rights."):
        return _from_disk(text, folder, options, path, entry)


def _from_disk(
    text: str, folder: Path, options: dict[str, str], path: Path, entry: Path
) -> SolverSpec:
    if entry.is_dir():
        entry = _solver_in(entry, path)
    if entry.is_file() and (language := language_of(entry)):
        with entry.open("rb") as source:
            is_script = source.read(2) == b"#!" and OS.is_executable(entry)
        # An executable script that defines no solver speaks the protocol itself.
        if not is_script or language.is_solver(entry):
            return SolverSpec(text, folder, options, path, language, entry)
    if entry.is_file() and OS.is_executable(entry):
        return SolverSpec(text, folder, options, path, command=(str(entry),))
    suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES.values())
    raise InputError(
        f"{path} is neither a source file ({suffixes}) nor an executable. If it speaks the "
        f"protocol, make it executable or name its interpreter: 'cmd:PROGRAM {path}'."
    )


def _options(text: str, parts: list[str], target: str) -> dict[str, str]:
    if parts[0] != target:
        raise InputError(f"Write each option of {text!r} as NAME=VALUE.")
    options: dict[str, str] = {}
    for part in parts[1:]:
        key, _, value = part.partition("=")
        if key in options:
            raise InputError(f"{text!r} sets {key} twice. Keep one.")
        options[key] = value
    return options


def _command(line: str, folder: Path) -> tuple[str, ...]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InputError(f"Cannot split the command {line!r}: {error}. Check its quotes.") from None
    if not words:
        raise InputError("Put a command after cmd:, as in 'cmd:ruby bot.rb'.")
    if not shutil.which(folder / words[0] if "/" in words[0] else words[0]):
        raise InputError(
            f"There is no program {words[0]!r} to run. Check its name, its rights and your PATH."
        )
    return tuple(words)


def _builtin(target: str, game: str) -> Builtin | None:
    prefix, _, name = target.strip().lower().rpartition(":")
    language = find_language(prefix or "python")
    if language is None or not name.isidentifier():
        return None
    return next((x for x in builtins(game) if (x.name, x.language) == (name, language)), None)


def _solver_in(folder: Path, typed: Path) -> Path:
    """The one solver in a folder, or in the nearest level below it that has any."""
    for pattern in ("*", "*/*", "*/*/*"):
        found = [
            path
            for path in sorted(folder.glob(pattern))
            if not any(part[0] in "._" or part == "node_modules" for part in _below(folder, path))
            and (language := language_of(path))
            and path.is_file()
            and language.is_solver(path)
        ]
        found = [path for path in found if path.stem.lower() in _USUAL_NAMES] or found
        if len(found) == 1:
            return found[0]
        if found:
            names = ", ".join(str(typed / path.relative_to(folder)) for path in found[:5])
            raise NoSolverInFolder(f"{typed} holds several solvers. Name one: {names}.")
    raise NoSolverInFolder(
        f"{typed} holds no solver: no file in it defines GetNextMove. "
        "Start one with `sweepbench new LANGUAGE`."
    )


def _below(folder: Path, path: Path) -> tuple[str, ...]:
    return path.relative_to(folder).parts


def _unknown(target: str, game: str, entry: Path) -> InputError:
    if other := next((name for name in GAMES if _builtin(target, name)), None):
        return InputError(f"{target} plays {other}, not {game}. Add --game {other}.")
    if "," in target:
        return InputError(
            f"There is no solver {target!r}. Write each option as NAME=VALUE: Solver.py,depth=2."
        )
    if "/" in target or "." in target:
        try:
            near = difflib.get_close_matches(entry.name, [x.name for x in entry.parent.iterdir()])
        except OSError:
            near = []
        fix = f"Did you mean {Path(target).parent / near[0]}?" if near else "Check the path."
        return InputError(f"There is no file {target}. {fix}")
    near = difflib.get_close_matches(target.lower(), [x.spec for x in builtins(game)], cutoff=0.5)
    guess = f" Did you mean {near[0]}?" if near else ""
    return InputError(
        f"There is no solver {target!r}.{guess} `sweepbench solvers` lists the built-ins."
    )


def parse_specs(texts: Sequence[str], game: str, folder: Path) -> list[SolverSpec]:
    """Among several solvers, a folder without one fails alone, as one team's in a class would."""
    specs = []
    for text in texts:
        try:
            specs.append(parse_spec(text, game, folder))
        except NoSolverInFolder as error:
            if len(texts) == 1:
                raise
            specs.append(SolverSpec(text, folder, path=Path(text), problem=str(error)))
    return specs
