"""A Java solver's libraries and resources."""

import os
import re
import zipfile
from functools import cached_property
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.solvers.build.cache import cached_folder
from sweepbench.solvers.build.languages.base import Project
from sweepbench.solvers.build.languages.java.sources import JavaSources
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.folders import files_in

_SENT_FOLDER = ".classpath"  # Where a cluster's worker has what `classpath=` names absolutely.
_USES_RESOURCES = re.compile(r"\b(get(System)?Resource|getBundle|ServiceLoader)")
# A string that is surely a resource's name, and not that of a file which the solver writes.
_RESOURCE_NAME = re.compile(r'(?:get(?:System)?Resource\w*\(\s*"|"(?=/))([^"\\\n\0]{1,200})"')
_BUNDLE_NAME = re.compile(r'getBundle\(\s*"([\w./]+)"')
_MAVEN_FIX = "  mvn dependency:copy-dependencies -DoutputDirectory=lib"
_GRADLE_FIX = """\
  gradle copyLibs
after adding this line to {name}:
  {task} {{ from(configurations.runtimeClasspath); into("lib") }}"""
_GRADLE_TASKS = {
    ".gradle": 'tasks.register("copyLibs", Copy)',
    ".kts": 'tasks.register<Copy>("copyLibs")',
}


class Classpath:
    def __init__(self, project: Project, sources: JavaSources, files: list[SourceSymbols]) -> None:
        self._sources, self._files = sources, files
        self._given: list[Path] = []
        self._absolute: list[Path] = []
        self._sent = project.folder / _SENT_FOLDER
        for entry in filter(None, project.options.get("classpath", "").split(os.pathsep)):
            path = Path(os.path.normpath(project.folder / entry))
            if Path(entry).is_absolute():
                self._absolute.append(path.parent if path.name == "*" else path)
                path = self._on_worker(path) if self._sent.is_dir() else path
            self._given.append(path)
        self._folders = [path for path in self._given if path.is_dir()]

    def inputs(self) -> list[Path]:
        """Every file that goes into the build."""
        classes = (path for folder in self._folders for path in _classes(folder).values())
        return [*self._jars, *classes, *self._resources.values()]

    def support_files(self) -> dict[Path, Path]:
        """All in the folders of `classpath=`, and copies of what it names by an absolute path."""
        others = [path for folder in self._folders for path in files_in(folder) if path.is_file()]
        return {path: path for path in others} | {
            self._on_worker(path): path
            for path in (*self.inputs(), *others)
            if any(map(path.is_relative_to, self._absolute))
        }

    def _on_worker(self, path: Path) -> Path:
        return self._sent.joinpath(*path.parts[1:])

    def libraries(self) -> list[Path]:
        """Copies of the jars and the folders of classes. Each outlasts edits to the solver."""
        copies = []
        for path in self._given:
            if not (path.parent if path.name == "*" else path).exists():
                raise SolverError(
                    f"classpath= names {path}, which does not exist.\n"
                    f"  Give jars, folders of classes or FOLDER/*, with {os.pathsep} between them."
                )
            if path.is_file() and not zipfile.is_zipfile(path):
                raise SolverError(f"classpath= names {path}, which is not a jar. Leave it out.")
            if path.is_dir():
                copies.append(_copy(_classes(path)))
            copies += [_copy({"library.jar": jar}) / "library.jar" for jar in _jars_at(path)]
        return copies + [_copy({"library.jar": jar}) / "library.jar" for jar in self._found_jars]

    def resources(self) -> list[Path]:
        """A copy of those that we know."""
        return [_copy(self._resources)] if self._resources else []

    def live_folders(self) -> list[Path]:
        """Where a resource with a computed name may be. The adapter tells which ones it reads."""
        folders = [self._sources.source_root] if self._uses_resources else []
        return [x for x in folders + self._folders if os.pathsep not in str(x)]

    def library_classes(self) -> set[str]:
        """The full name of every class in the libraries."""
        names = [name for folder in self._folders for name in _classes(folder)]
        for jar in self._jars:
            with zipfile.ZipFile(jar) as archive:
                names += archive.namelist()
        return {re.sub("[/$]", ".", x[: -len(".class")]) for x in names if x.endswith(".class")}

    def how_to_add_a_library(self) -> str:
        root = self._sources.root
        intro = f"If that is a library, its jar belongs in {root / 'lib'}."
        for path in self._sources.build_files[:1]:
            task = _GRADLE_TASKS.get(path.suffix)
            fix = _GRADLE_FIX.format(name=path.name, task=task) if task else _MAVEN_FIX
            return f"{intro} To fill that folder, run this in {root}:\n{fix}"
        return f"{intro} Or name it: {self._sources.entry.path.name},classpath=JAR"

    @cached_property
    def _jars(self) -> list[Path]:
        return [jar for path in self._given for jar in _jars_at(path)] + self._found_jars

    @cached_property
    def _found_jars(self) -> list[Path]:
        tops = dict.fromkeys([*self._sources.modules, self._sources.source_root])
        return [
            jar for top in tops for name in ("lib", "libs") for jar in _jars_at(top / name / "*")
        ]

    @cached_property
    def _uses_resources(self) -> bool:
        return any(_USES_RESOURCES.search(file.text) for file in self._files)

    @cached_property
    def _resources(self) -> dict[str, Path]:
        """By their names on the classpath."""
        found: dict[str, Path] = {}
        for folder in self._sources.resource_folders:
            for path in sorted(folder.rglob("*")):
                found.setdefault(path.relative_to(folder).as_posix(), path)
        found = {name: path for name, path in found.items() if path.is_file()}
        return self._among_sources() | found if self._uses_resources else found

    def _among_sources(self) -> dict[str, Path]:
        root = self._sources.source_root
        found = {}
        patterns = ["META-INF/services/*"]
        for file in self._files:
            bundles = _BUNDLE_NAME.findall(file.text)
            patterns += [f"{name.replace('.', '/').lstrip('/')}*.properties" for name in bundles]
            for name in _RESOURCE_NAME.findall(file.text):
                found[name.lstrip("/")] = root / name.lstrip("/")
                found[os.path.join(*file.namespace.split("."), name)] = file.path.parent / name  # noqa: PTH118
        found |= {str(x.relative_to(root)): x for each in patterns for x in sorted(root.glob(each))}
        return {
            name: path
            for name, path in found.items()
            if not name.startswith("/") and ".." not in name and os.path.isfile(path)  # noqa: PTH113
        }


def _jars_at(path: Path) -> list[Path]:
    """What an entry of a classpath stands for. A damaged jar that nobody named does no harm."""
    paths = sorted(path.parent.glob("*.[jJ][aA][rR]")) if path.name == "*" else [path]
    return [jar for jar in paths if jar.is_file() and zipfile.is_zipfile(jar)]


def _classes(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.class"))}


def _copy(files: dict[str, Path]) -> Path:
    return cached_folder("library", {name: path.read_bytes() for name, path in files.items()})
