"""Reads the option `flags=` of a C or C++ solver."""

import os
import re
import shlex
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.solvers.build.languages.base import Project

SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c")


class Flags:
    """What a flag names by a relative path is part of the project."""

    def __init__(self, project: Project) -> None:
        text = project.options.get("flags", "")
        try:
            words = shlex.split(re.sub(r"(^|\s)(-[ILl])\s+", r"\1\2", text))
        except ValueError as error:
            raise SolverError(f"Cannot split flags={text}: {error}. Check its quotes.") from None

        def local(word: str) -> Path:
            return Path(os.path.normpath(project.folder / word))

        folders = [local(x[2:]) for x in words if re.match("-L[^/]", x)]
        self.include_folders: list[Path] = []
        self.sources: list[Path] = []
        self.libraries: list[Path] = []
        self.compiling: list[str] = []
        self.linking: list[str | Path] = []  # A path is one of `libraries`.
        for word in words:
            if re.match("-I[^/]", word):
                self.include_folders.append(local(word[2:]))
            elif word[:1] != "-" and word.endswith(SOURCE_SUFFIXES):
                self.sources.append(_existing(local(word)))
            elif re.fullmatch(r"[^-].*\.(a|o|dylib|so[.\d]*)", word):
                self._link(_existing(local(word)))
            elif word.startswith("-l") and (library := _library(word[2:], folders)):
                self._link(library)
            else:
                self.linking.append(word)
                if not word.startswith(("-l", "-L", "-Wl,")):
                    self.compiling.append(word)

    def _link(self, library: Path) -> None:
        self.linking.append(library)
        # A program asks for libname.so.1, where the linker was given libname.so.
        self.libraries += [library, *sorted(library.parent.glob(f"{library.name}.[0-9]*"))]


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise SolverError(f"flags= names {path}, which is not there. Check the path.")
    return path


def _library(name: str, folders: list[Path]) -> Path | None:
    files = (folder / f"lib{name}{end}" for folder in folders for end in (".so", ".dylib", ".a"))
    return next(filter(os.path.isfile, files), None)
