"""Reads the tsconfig.json that applies to a file, with those that it extends."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from sweepbench.solvers.build.languages.node import packages
from sweepbench.solvers.folders import nearest_with
from sweepbench.solvers.source_files import read_source

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.S)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")


@dataclass
class TsConfig:
    files: list[Path] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)  # But for `baseUrl` and `paths`.
    base_url: Path | None = None
    paths: dict[str, list[str]] = field(default_factory=dict)
    paths_folder: Path = Path()
    problem: str | None = None  # Why it could not be read in full.

    def places_for(self, specifier: str) -> list[Path]:
        """Where `paths` and `baseUrl` say that a module may be."""
        places = []
        if match := packages.best_pattern(self.paths, specifier):
            pattern, star = match
            base = self.base_url or self.paths_folder
            places = [base / target.replace("*", star) for target in self.paths[pattern]]
        return [*places, self.base_url / specifier] if self.base_url else places


def tsconfig_for(folder: Path) -> TsConfig:
    config = TsConfig()
    if path := nearest_with(folder, "tsconfig.json"):
        _add(config, path)
    return config


def _add(config: TsConfig, path: Path) -> None:
    if path in config.files:
        return
    config.files.append(path)
    try:
        text = _COMMENT.sub(
            lambda match: match[1] or "\n" * match[0].count("\n"), read_source(path)
        )
        data = json.loads(_TRAILING_COMMA.sub(r"\1", text).rstrip() or "{}")
        data = msgspec.convert(data, dict[str, Any])
        bases = msgspec.convert(data.get("extends", []), str | list[str])
        options = msgspec.convert(data.get("compilerOptions", {}), dict[str, Any])
        base_url = msgspec.convert(options.pop("baseUrl", None), str | None)
        paths = msgspec.convert(options.pop("paths", None), dict[str, list[str]] | None)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        config.problem = f"{path} cannot be read: {error}. Correct it."
        return
    for name in [bases] if isinstance(bases, str) else bases:
        if base := _extended(name, path.parent):
            _add(config, base)
        else:
            fix = "Check the path" if name.startswith(".") else "Run `npm install`"
            config.problem = f"{path} extends {name}, which is missing. {fix}."

    def expand(text: str) -> str:
        return text.replace("${configDir}", str(config.files[0].parent))

    config.options |= options
    if base_url is not None:
        config.base_url = path.parent / expand(base_url)
    if paths is not None:
        config.paths = {pattern: list(map(expand, paths[pattern])) for pattern in paths}
        config.paths_folder = path.parent


def _extended(name: str, folder: Path) -> Path | None:
    place = folder / name
    if not name.startswith((".", "/")):
        package_name, subpath = packages.split_specifier(name)
        if (package := packages.find_package(package_name, folder)) is None:
            return None
        exports = packages.read_manifest(package / packages.MANIFEST).get("exports")
        target = packages.mapped_target(exports, subpath, "require") or ""
        place = package / (target if target.endswith(".json") else subpath)
    names = (f"{place}{end}" for end in ("", ".json", "/tsconfig.json"))
    return next((Path(os.path.normpath(name)) for name in filter(os.path.isfile, names)), None)
