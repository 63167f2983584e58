"""The languages that have an adapter."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.build.languages.base import Language

_CLASSES = {
    "python": "python.language:Python",
    "js": "node.javascript:JavaScript",
    "ts": "node.typescript:TypeScript",
    "java": "java.language:Java",
    "csharp": "csharp.language:CSharp",
    "cpp": "cpp.language:Cpp",
}


class _Languages(Mapping[str, Language]):
    """Each is imported when it is first looked at, so that a run loads few of them."""

    def __getitem__(self, key: str) -> Language:
        return _load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


@cache
def _load(key: str) -> Language:
    language: Language = pkgutil.resolve_name(f"{__name__}.{_CLASSES[key]}")()
    return language


LANGUAGES = _Languages()


def find_language(name: str) -> Language | None:
    wanted = name.lower()
    return next((x for x in LANGUAGES.values() if wanted in (x.key, *x.aliases)), None)


def language_named(name: str) -> Language:
    if language := find_language(name):
        return language
    raise InputError(f"There is no language {name!r}. Choose from {', '.join(LANGUAGES)}.")


def language_of(path: Path) -> Language | None:
    return _with_suffix(path.suffix.lower())


@cache
def _with_suffix(suffix: str) -> Language | None:
    return next((x for x in LANGUAGES.values() if suffix in x.suffixes), None)
