"""Finds the data files that a solver may open: those that its code or its options name."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sweepbench.solvers.build.languages import language_of
from sweepbench.solvers.folders import files_in
from sweepbench.solvers.source_files import read_source
from sweepbench.solvers.spec import SolverSpec

# Whatever stands between two quotes. It need not be a string, since it must also name a file.
_QUOTED = re.compile(r"""(?<=["'`}])[^"'`{}$\n\0]{1,200}(?=["'`{$])""")


def data_files(spec: SolverSpec, sources: Iterable[Path]) -> list[Path]:
    """A name may start at its source file's folder, the project's, or where the solver runs.

    A folder stands for all its files. Nothing hidden counts, nor anything outside those folders.
    """
    tops = [spec.folder, *([spec.language.root(spec.project)] if spec.language else [])]
    named = {(spec.folder, value) for value in spec.options.values()}
    for source in filter(language_of, sources):
        names = set(_QUOTED.findall(read_source(source)))
        named |= {(folder, name) for folder in (source.parent, *tops) for name in names}
    return sorted({file for folder, name in named for file in _files_named(folder, name, tops)})


def _files_named(folder: Path, name: str, tops: list[Path]) -> Iterator[Path]:
    # A leading slash may follow the folder's own path, as in `__dirname + "/data"`.
    path = Path(os.path.normpath(folder / name.replace("\\\\", "/").lstrip("/")))
    inside = [path.relative_to(top).parts for top in tops if top in path.parents]
    is_hidden = all(any(part.startswith(".") for part in parts) for parts in inside)
    if is_hidden or folder.is_relative_to(path) or not os.access(path, os.R_OK):
        return
    yield from filter(Path.is_file, files_in(path) if path.is_dir() else [path])
