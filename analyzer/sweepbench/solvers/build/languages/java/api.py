"""Gives every file of a Java solver the API's types, without an import of the user's.

They are compiled in the solver's package, where a type of the user's with the same name takes
the place of ours. A solver that names one in full, as `sweepbench.Cell`, has them all there.
"""

from collections.abc import Iterator
from pathlib import Path

from sweepbench.solvers.build.languages.java.sources import API_FOLDER, API_TYPES
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.source_files import read_folder

_OUR_PACKAGE = "sweepbench"


class JavaApi:
    def __init__(self, files: list[SourceSymbols], library_classes: set[str]) -> None:
        self._classes = library_classes | {name for file in files for name in _classes(file)}
        self._files, self._package = files, files[0].namespace
        wanting = (x for x in files if x.namespace and None in self._unimported(x).values())
        # Nothing can be imported from the default package.
        if any(map(_names_ours, files)) or (not self._package and any(wanting)):
            self._package = _OUR_PACKAGE

    def files(self) -> dict[str, str]:
        """For javac to pick from."""
        heading = f"package {self._package}; " if self._package else ""
        return {
            str(Path(*self._package.split("."), name)): heading + text
            for name, text in read_folder(API_FOLDER).items()
            if _full(self._package, Path(name).stem) not in self._classes
        }

    def with_imports(self, file: SourceSymbols) -> str:
        """Its text with what it lacks on the package's line, so that no line number changes."""
        text = file.text.encode()
        before, after = text[: file.package_end].decode(), text[file.package_end :].decode()
        return before + self._imports(file) + after

    def without_imports(self, errors: str) -> str:
        """The compiler's words, quoting only what the user wrote."""
        for imports in sorted(filter(None, map(self._imports, self._files)), key=len, reverse=True):
            errors = errors.replace(imports, "")
        return errors

    def _imports(self, file: SourceSymbols) -> str:
        imports = ""
        for name, owner in self._unimported(file).items():
            # A class of the user's is imported too, as ours could hide what a `*` brings.
            if (package := owner or self._package) not in ("", file.namespace):
                imports += f"import {package}.{name};"
        return imports

    def _unimported(self, file: SourceSymbols) -> dict[str, str | None]:
        """The API's names that the file leaves open, each with where a `*` import finds it."""
        settled = file.all_types | {name.rpartition(".")[2] for name in file.imports}
        return {
            name: next((x for x in file.imports if _full(x, name) in self._classes), None)
            for name in API_TYPES
            if name in file.simple_names - settled
            and _full(file.namespace, name) not in self._classes
        }


def _classes(file: SourceSymbols) -> Iterator[str]:
    yield from file.qualified_types()
    for outer in file.qualified_types()[:1]:
        yield from (f"{outer}.{name}" for name in file.all_types.difference(file.types))


def _names_ours(file: SourceSymbols) -> bool:
    ours = tuple(_full(_OUR_PACKAGE, name) for name in API_TYPES)
    return _OUR_PACKAGE in file.imports or any(x.startswith(ours) for x in file.references)


def _full(package: str, name: str) -> str:
    return f"{package}.{name}".lstrip(".")
