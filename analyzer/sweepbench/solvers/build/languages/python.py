"""Python solvers."""

import ast
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.apis import APIS, OUR_PATTERN, api_of
from sweepbench.solvers.build.languages.base import Language, Project, with_imports
from sweepbench.solvers.source_files import read_folder, read_source
from sweepbench.text import Say

_SOLVER_CLASS = re.compile(r"^class\s+Solver\b", re.I | re.M)
_API = "sweepbench_api.py"


class Python(Language):
    key = "python"
    title = "Python"
    suffixes = (".py",)
    aliases = ("py",)
    own_options = ("python",)
    interpreted = True

    def is_solver(self, path: Path) -> bool:
        source = read_source(path)
        patterns = [OUR_PATTERN, _SOLVER_CLASS, *(api.pattern for api in APIS.values())]
        return any(pattern.search(source) for pattern in patterns)

    def sources(self, project: Project) -> list[Path]:
        entry, root = project.entry, project.entry.parent
        return with_imports(entry, lambda path: (x for x in _imports(path, root) if x.name != _API))

    def build(self, project: Project, say: Say) -> list[str]:
        sources, options = self.sources(project), project.options
        chosen = options.get("python", sys.executable)
        interpreter = shutil.which(Path(chosen).expanduser())
        if interpreter is None:
            raise InputError(
                f"python={chosen} is not a program. Name an interpreter, as in "
                "python=.venv/bin/python."
            )
        adapter = self.home / "run_solver.py"
        command = [str(Path(interpreter).absolute()), "-X", "utf8", str(adapter), str(sources[0])]
        api = api_of(sources[0], options.get("api"))
        return [*command, api.key] if api else command

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game, "Solver.py") | read_folder(self.home, _API)


def _imports(path: Path, root: Path) -> Iterator[Path]:
    """The files under `root` that this one imports, anywhere in its code."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # The adapter reports it, in the words of the solver's own interpreter.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _module_files(root, alias.name)
        elif isinstance(node, ast.ImportFrom) and node.level <= len(path.parents):
            base = path.parents[node.level - 1] if node.level else root
            for alias in node.names:
                yield from _module_files(base, f"{node.module or ''}.{alias.name}".strip("."))


def _module_files(folder: Path, dotted: str) -> Iterator[Path]:
    for part in dotted.split("."):
        candidates = (folder / part / "__init__.py", folder / f"{part}.py")
        yield from (candidate for candidate in candidates if candidate.is_file())
        folder /= part
