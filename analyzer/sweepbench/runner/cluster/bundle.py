"""A solver packed to travel to a machine that shares no files with this one."""

import os
from pathlib import Path

import msgspec

from sweepbench.errors import SolverError
from sweepbench.solvers.build.cache import cached_folder
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.program import source_files
from sweepbench.solvers.spec import SolverSpec

MAX_BYTES = 256 * 2**20


class SolverBundle(msgspec.Struct):
    """Paths are relative to the folder that holds all the files."""

    label: str
    files: dict[str, bytes]
    options: dict[str, str]
    language: str | None
    entry: str | None  # For a built-in, relative to its language's folder.
    command: list[str]
    builtin: bool


def pack(spec: SolverSpec, label: str) -> SolverBundle:
    if spec.problem:
        raise SolverError(spec.problem)
    home = spec.language.home if spec.builtin and spec.language else None
    paths = [Path(os.path.normpath(path)) for path in source_files(spec)]
    paths = [path for path in paths if not (home and path.is_relative_to(home))]
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise SolverError(
            f"{label} has more than {MAX_BYTES // 2**20} MiB of files. Install it on the workers, "
            "and name it as cmd:PROGRAM."
        )
    root = Path(os.path.commonpath([path.parent for path in paths])) if paths else spec.folder

    def moved(word: str) -> str:
        path = Path(os.path.normpath(spec.folder / word))
        return f"./{path.relative_to(root)}" if path in paths else word

    return SolverBundle(
        label=label,
        files={str(path.relative_to(root)): path.read_bytes() for path in paths},
        options={k: moved(v) if k == "model" else v for k, v in spec.options.items()},
        language=spec.language.key if spec.language else None,
        entry=str(spec.entry.relative_to(home or root)) if spec.entry else None,
        command=[moved(word) for word in spec.command],
        builtin=spec.builtin,
    )


def unpack(bundle: SolverBundle) -> SolverSpec:
    folder = cached_folder("bundle", bundle.files)
    language = LANGUAGES[bundle.language] if bundle.language else None
    base = language.home if bundle.builtin and language else folder
    return SolverSpec(
        bundle.label,
        folder,
        bundle.options,
        language=language,
        entry=base / bundle.entry if bundle.entry else None,
        command=tuple(bundle.command),
        builtin=bundle.builtin,
    )
