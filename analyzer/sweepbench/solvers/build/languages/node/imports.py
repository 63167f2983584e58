"""Follows a solver's imports to files and packages, as Node does, or as TypeScript does."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweepbench.solvers.build.languages.base import with_imports
from sweepbench.solvers.build.languages.node import packages
from sweepbench.solvers.build.languages.node.syntax import is_typescript, specifiers_in
from sweepbench.solvers.build.languages.node.tsconfig import TsConfig, tsconfig_for

_COMPILED_FROM = {".js": ".ts", ".mjs": ".mts", ".cjs": ".cts"}


class Import(NamedTuple):
    """Where a specifier leads. Both are None for a module of Node's own, and for a missing one."""

    file: Path | None = None
    package: Path | None = None  # Its folder, or its link, in a node_modules.

    @property
    def source(self) -> Path | None:
        """The file, unless it is an installed package's and runs as it is."""
        is_installed = self.package and self.file and "node_modules" in self.file.parts
        return None if self.file and is_installed and not is_typescript(self.file) else self.file


class ImportGraph:
    """The user's files that an entry file leads to, and what each of them imports."""

    def __init__(self, entry: Path) -> None:
        self.imports: dict[Path, dict[str, Import]] = {}
        self.tsconfigs: dict[Path, TsConfig] = {}  # By folder. JavaScript solvers have none.
        self._is_typescript = is_typescript(entry)
        self.sources = with_imports(entry, self._follow)

    def support_files(self) -> dict[Path, Path]:
        """The package.json of each source, and the installed packages that they use."""
        manifests = filter(None, map(packages.manifest_of, self.sources))
        return {x: x for x in manifests} | packages.package_files(self.packages)

    @property
    def packages(self) -> list[Path]:
        """The installed packages that the sources import."""
        found = (each.package for imports in self.imports.values() for each in imports.values())
        return list(dict.fromkeys(filter(None, found)))

    def _follow(self, path: Path) -> Iterator[Path]:
        if self._is_typescript and path.parent not in self.tsconfigs:
            self.tsconfigs[path.parent] = tsconfig_for(path.parent)
        # In a CommonJS project, TypeScript turns each import into a require.
        requires = is_typescript(path) and not packages.is_es_module(path)
        self.imports[path] = {
            specifier: self._resolve(specifier, path, "require" if requires else how)
            for specifier, how in specifiers_in(path).items()
        }
        return filter(None, (each.source for each in self.imports[path].values()))

    def _resolve(self, specifier: str, importer: Path, how: str) -> Import:
        if is_relative(specifier):
            return Import(self._module_at(importer.parent / specifier))
        if config := self.tsconfigs.get(importer.parent):
            for file in filter(None, map(self._module_at, config.places_for(specifier))):
                return Import(file)
        if specifier.startswith("/") or ":" in specifier:
            return Import()
        manifest = packages.manifest_of(importer)
        fields = packages.read_manifest(manifest)
        if manifest and (target := _target(fields.get("imports"), specifier, how)):
            if is_relative(target):
                return Import(self._module_at(manifest.parent / target))
            specifier = target
        name, subpath = packages.split_specifier(specifier)
        if manifest and fields.get("name") == name and "exports" in fields:
            return Import(self._in_package(manifest.parent, subpath, how))
        if package := packages.find_package(name, importer.parent):
            return Import(self._in_package(packages.follow_link(package), subpath, how), package)
        return Import()

    def _in_package(self, folder: Path, subpath: str, how: str) -> Path | None:
        exports = packages.read_manifest(folder / packages.MANIFEST).get("exports")
        target = _target(exports, subpath, how) if exports else subpath
        return self._module_at(folder / target) if target else None

    def _module_at(self, place: Path) -> Path | None:
        paths = (Path(os.path.normpath(name)) for name in self._names_for(place))
        return next(filter(os.path.isfile, paths), None)

    def _names_for(self, place: Path) -> Iterator[str]:
        """The file itself, or with a suffix, or a folder's main file, or its index."""
        yield from self._with_suffixes(place)
        if main := packages.read_manifest(place / packages.MANIFEST).get("main"):
            yield from self._with_suffixes(place / str(main))
            yield from self._with_suffixes(place / str(main) / "index")
        yield from self._with_suffixes(place / "index")

    def _with_suffixes(self, place: Path) -> list[str]:
        names = [f"{place}{suffix}" for suffix in ("", ".js", ".json")]
        if not self._is_typescript:
            return names
        suffix = _COMPILED_FROM.get(place.suffix)
        typed = str(place.with_suffix(suffix)) if suffix else f"{place}.ts"
        # An installed package may ship the TypeScript that it was compiled from.
        return [*names, typed] if "node_modules" in place.parts else [typed, *names]


def is_relative(specifier: str) -> bool:
    return specifier.split("/")[0] in (".", "..")


def _target(mapping: object, key: str, how: str) -> str | None:
    """A package that is only an ES module, or only CommonJS, serves either way."""
    targets = (packages.mapped_target(mapping, key, x) for x in (how, "import", "require"))
    return next(filter(None, targets), None)
