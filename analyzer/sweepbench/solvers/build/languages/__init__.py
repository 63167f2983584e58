"""The languages that have an adapter."""

from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.build.languages.base import Language
from sweepbench.solvers.build.languages.cpp import Cpp
from sweepbench.solvers.build.languages.csharp import CSharp
from sweepbench.solvers.build.languages.java import Java
from sweepbench.solvers.build.languages.javascript import JavaScript
from sweepbench.solvers.build.languages.python import Python
from sweepbench.solvers.build.languages.typescript import TypeScript

_ALL = (
    Python(),
    JavaScript(),
    TypeScript(),
    Java(),
    CSharp(),
    Cpp(),
)
LANGUAGES: dict[str, Language] = {language.key: language for language in _ALL}
_BY_SUFFIX = {suffix: language for language in _ALL for suffix in language.suffixes}


def find_language(name: str) -> Language | None:
    wanted = name.lower()
    return next((x for x in LANGUAGES.values() if wanted in (x.key, *x.aliases)), None)


def language_named(name: str) -> Language:
    if language := find_language(name):
        return language
    raise InputError(f"There is no language {name!r}. Choose from {', '.join(LANGUAGES)}.")


def language_of(path: Path) -> Language | None:
    return _BY_SUFFIX.get(path.suffix.lower())
