"""Reads a .csproj just far enough to know the files that MSBuild will want."""

import glob
import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree

from sweepbench.errors import SolverError
from sweepbench.solvers.build.languages.csharp.sources import API_FILE, root_of
from sweepbench.solvers.folders import files_in, nearest_with
from sweepbench.solvers.source_files import read_source

# MSBuild and NuGet look for these in the project's folder and above it.
_SHARED_FILES = ("Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props")
_NUGET_CONFIG = "[Nn]u[Gg]et.[Cc]onfig"
PROJECT_SUFFIXES = (".csproj", ".fsproj", ".vbproj")
_IMPORTED_SUFFIXES = (".props", ".targets", ".projitems")
_NAMING_ATTRIBUTES = ("Include", "Update", "Project")
_STARTER = API_FILE.parent / "starter" / "minesweeper" / "Solver.csproj"
_PACKAGE_FILE = re.compile(r"\.(nupkg|nuspec|nupkg\.sha512)$", re.I)
_PROPERTY = re.compile(r"\$\((\w+)\)")


class Csproj:
    """An SDK-style project, with the projects that it refers to."""

    def __init__(self, path: Path, entry: Path, others: list[Path]) -> None:
        self.path, self.entry = path, entry
        self.others = others  # Project files in the same folder that would do as well.

    @staticmethod
    def of(entry: Path) -> "Csproj | None":
        """None where there is none, or only an old-style one, or one no richer than our starter."""
        root = root_of(entry)
        paths = [x for x in sorted(root.glob("*.csproj")) if x.is_file() and _needs_msbuild(x)]
        paths = [path for path in paths if path.stem == root.name] or paths
        return Csproj(paths[0], entry, paths[1:]) if paths else None

    @cached_property
    def files(self) -> list[Path]:
        """The solver's file first."""
        found = [self.entry]
        projects = [self.path]
        for project in projects:
            named = list(dict.fromkeys(_files_of(project)))
            projects += [x for x in named if x.suffix in PROJECT_SUFFIXES and x not in projects]
            found += named
        return list(dict.fromkeys(found))

    @cached_property
    def own_sources(self) -> list[Path]:
        """The C# files of this project, and not of those that it refers to."""
        inner = {x.parent for x in self.files if x.suffix in PROJECT_SUFFIXES}
        inner.difference_update(self.path.parents)
        own = (x for x in self.files if self.path.parent in x.parents)
        return [x for x in own if x.suffix.lower() == ".cs" and inner.isdisjoint(x.parents)]

    @property
    def usings(self) -> list[str]:
        files = [self.path, *_shared_files(self.path)]
        elements = (x for path in files for x in _elements(path) if x.tag == "Using")
        return [x.attrib["Include"] for x in elements if "Include" in x.attrib]

    @property
    def packages(self) -> list[str]:
        scripts = (x for x in self.files if x.suffix in PROJECT_SUFFIXES + _IMPORTED_SUFFIXES)
        found = (x for path in scripts for x in _elements(path) if x.tag == "PackageReference")
        return sorted({x.attrib["Include"] for x in found if "Include" in x.attrib})

    def require_one(self) -> None:
        if self.others:
            names = ", ".join(path.name for path in (self.path, *self.others))
            raise SolverError(
                f"{self.path.parent} has several projects: {names}.\n"
                f"  Move the others away, or name the solver's {self.path.parent.name}.csproj."
            )


def _needs_msbuild(project: Path) -> bool:
    if not re.search(r"\bSdk\s*=|<Sdk\s", read_source(project)):
        return False
    asks_for_more = not _settings(project) <= _settings(_STARTER)
    return asks_for_more or bool(_shared_files(project))


def _settings(project: Path) -> set[str]:
    """Each opening tag with its text, even where the file is no longer well formed."""
    text = re.sub(r"<!--.*?-->", "", read_source(project), flags=re.S)
    return {"".join(tag.split()) for tag in re.findall(r"<\w[^<]*", text)}


def _elements(path: Path) -> list[ElementTree.Element]:
    """Nothing for a file that is not XML: MSBuild will say what is wrong with it."""
    try:
        elements = list(ElementTree.fromstring(read_source(path).lstrip()).iter())
    except ElementTree.ParseError:
        return []
    for element in elements:
        element.tag = element.tag.rpartition("}")[2]
    return elements


def _above(project: Path, pattern: str) -> Iterator[Path]:
    """Each file of this name in the project's folder and above, the nearest first."""
    folder = project.parent
    while found := nearest_with(folder, pattern):
        yield found
        folder = found.parent.parent
        is_top = os.path.lexists(found.parent / ".git") or found.parent == folder
        if is_top or folder == Path.home():
            return


def _shared_files(project: Path) -> list[Path]:
    return [path for name in _SHARED_FILES for path in _above(project, name)]


def _files_of(project: Path) -> Iterator[Path]:
    folder = project.parent
    source = project.suffix.removesuffix("proj")
    yield from (
        x for x in files_in(folder) if x.suffix.lower() in (source, ".resx") and x.is_file()
    )
    for config in _above(project, _NUGET_CONFIG):
        yield config
        for section in _elements(config):
            for feed in section if section.tag == "packageSources" else ():
                yield from _packages_in(config.parent, feed.get("value", ""))
    properties = {"MSBuildProjectDirectory": str(folder), "ProjectDir": f"{folder}/"}
    properties |= {"MSBuildProjectName": project.stem, "Configuration": "Release"}
    scripts = [*_shared_files(project), project]
    for script in scripts:
        yield script
        properties["MSBuildThisFileDirectory"] = f"{script.parent}/"
        for element in _elements(script):
            text = properties[element.tag] = _expand((element.text or "").strip(), properties)
            names = [_expand(element.get(name, ""), properties) for name in _NAMING_ATTRIBUTES]
            base = script.parent if element.tag == "Import" else folder
            for name in ";".join([text, *names]).split(";"):
                if element.tag in ("RestoreSources", "RestoreAdditionalProjectSources"):
                    yield from _packages_in(folder, name.strip())
                for path in _matches(base, name.strip(), folder):
                    yield path
                    if path.suffix in _IMPORTED_SUFFIXES and path not in scripts:
                        scripts.append(path)


def _expand(text: str, properties: dict[str, str]) -> str:
    return _PROPERTY.sub(lambda match: properties.get(match[1], match[0]), text)


def _matches(base: Path, name: str, project_folder: Path) -> list[Path]:
    """The files that a value of MSBuild's names, if it is a path or has wildcards."""
    if not name or "$(" in name or "\n" in name:
        return []
    pattern = name.replace("\\", "/").replace("[", "[[]")
    found = sorted(glob.glob(pattern, root_dir=base, recursive=True))  # noqa: PTH207 (absolute too)
    paths = [Path(os.path.normpath(base / each)) for each in found]
    output = {project_folder / "bin", project_folder / "obj"} if "*" in name else set()
    return [path for path in paths if path.is_file() and output.isdisjoint(path.parents)]


def _packages_in(base: Path, feed: str) -> list[Path]:
    """Those of a feed that is a folder of the project's. One with none must still exist."""
    folder = Path(os.path.normpath(base / feed.replace("\\", "/")))
    is_elsewhere = Path(feed).is_absolute() and not folder.is_relative_to(base.parent)
    if not feed or is_elsewhere or not folder.is_dir():
        return []
    packages = [path for path in files_in(folder) if _PACKAGE_FILE.search(path.name)]
    return packages or sorted(filter(Path.is_file, folder.iterdir()))[:1]
