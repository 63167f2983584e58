"""From a spec to a command that can be started, and the fingerprint of its sources."""

import dataclasses
import hashlib
import os
import re
import tomllib
from pathlib import Path

import msgspec

from sweepbench.errors import SolverError
from sweepbench.paths import PACKAGE
from sweepbench.solvers.source_files import SHIPPED
from sweepbench.solvers.spec import SolverSpec
from sweepbench.text import Say

_INTERPRETER = re.compile(
    r"(python|pypy|uv|ruby|node|deno|bun|perl|php|lua|luajit|java|dotnet|mono|sh|bash|zsh|env"
    r"|Rscript|julia|racket|guile|sbcl|go|tclsh|swipl|runghc|ocaml|elixir|escript)[0-9.]*"
)


class Program(msgspec.Struct):
    """A solver that is ready to start."""

    label: str
    command: list[str]
    folder: str
    options: dict[str, str] = {}
    builtin: bool = False
    adapter: str | None = None  # The key of the language whose adapter speaks for it.
    text_api: str | None = None  # The key of the text protocol that it speaks, if not our JSON.
    spec: str = ""  # As typed, for the commands that we suggest.
    # Sources that are read again at each start, by path, with the hash that they must still have.
    watched: dict[str, str] = {}


def source_files(spec: SolverSpec) -> list[Path]:
    """The files that make the solver what it is: its code, and its model if it has one."""
    files = spec.language.sources(spec.project) if spec.language else _command_files(spec)
    model = spec.folder / spec.options.get("model", "")
    return [*files, model] if _is_file(model) else files


def _command_files(spec: SolverSpec) -> list[Path]:
    """The script that an interpreter is given, or else a program that is given by its path.

    Other arguments may well be files that the program writes.
    """
    interpreted = spec.command and _INTERPRETER.fullmatch(Path(spec.command[0]).name)
    words = spec.command[1:] if interpreted else [x for x in spec.command[:1] if "/" in x]
    return [spec.folder / word for word in words if _is_file(spec.folder / word)][:1]


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (pathlib raises for a long name)


def file_hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def fingerprint(spec: SolverSpec) -> dict[str, str]:
    """Each source's hash, by its path from the first source's folder, or else from our package."""
    files = source_files(spec)
    hashes = {os.path.relpath(path, files[0].parent): file_hash(path) for path in files}
    for pattern in compiled_sources(spec) or ():
        for path in sorted(PACKAGE.glob(pattern)):
            hashes[path.relative_to(PACKAGE.parent).as_posix()] = file_hash(path)
    return hashes


def compiled_sources(spec: SolverSpec) -> list[str] | None:
    """For a built-in that uses Numba, glob patterns for its sources inside our package."""
    if not (spec.builtin and spec.entry):
        return None
    return tomllib.loads((SHIPPED / "compiled.toml").read_text("utf-8")).get(spec.entry.stem)


def changed_sources(
    spec: SolverSpec, earlier: dict[str, str], same_release: bool = True
) -> list[str]:
    """The names of the sources that differ from an earlier fingerprint, in ways that matter.

    Another release may have counted fewer files, so then only those that it counted are compared.
    """
    now = fingerprint(spec)
    if not spec.builtin:
        names = now | earlier if same_release else earlier
        return sorted(name for name in names if now.get(name) != earlier.get(name))
    # A built-in moves with each install, and a release may reword it without changing a game.
    alike = {*now.values(), *(SHIPPED / "equivalent-sources.txt").read_text("utf-8").split()}
    return sorted(name for name, digest in earlier.items() if digest not in alike)


def build(spec: SolverSpec, label: str, say: Say = print, debug: bool = False) -> Program:
    """Raises SolverError."""
    if spec.problem:
        raise SolverError(spec.problem)
    ours: tuple[str, ...] = ("name", "api")
    command = list(spec.command)
    if language := spec.language:
        command = language.build(dataclasses.replace(spec.project, debug=debug), say)
        ours += language.own_options
        is_reread = language.interpreted and not spec.builtin
        watched = language.sources(spec.project) if is_reread else []
    else:
        watched = _command_files(spec)
    options = {key: value for key, value in spec.options.items() if key not in ours}
    text_api = spec.api.key if spec.api and spec.api.text else None
    return Program(
        label,
        command,
        str(spec.folder),
        options,
        spec.builtin,
        adapter=language.key if language and not text_api else None,
        text_api=text_api,
        spec=spec.text,
        watched={str(path): file_hash(path) for path in watched},
    )
