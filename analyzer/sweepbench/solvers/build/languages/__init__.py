"""The languages that have an adapter."""

from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.build.languages.base import Language
from sweepbench.solvers.build.languages.cpp.language import Cpp
from sweepbench.solvers.build.languages.csharp.language import CSharp
from sweepbench.solvers.build.languages.java.language import Java
from sweepbench.solvers.build.languages.node.javascript import JavaScript
from sweepbench.solvers.build.languages.node.typescript import TypeScript
from sweepbench.solvers.build.languages.python.language import Python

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
