"""The built-in solvers: every solver file in a language's `builtin` folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.languages.base import Language
from sweepbench.solvers.source_files import read_source


class Builtin(NamedTuple):
    name: str
    language: Language
    path: Path

    @property
    def spec(self) -> str:
        return self.name if self.language.key == "python" else f"{self.language.key}:{self.name}"

    @property
    def description(self) -> str:
        """The first line of the file's opening comment."""
        lines = (line.strip() for line in read_source(self.path).splitlines())
        comments = (line.strip('"/* ') for line in lines if line.startswith(('"""', "/", "*")))
        return next((comment for comment in comments if comment), "")


def builtins(game: str) -> Iterator[Builtin]:
    """Each language keeps a game's built-ins in a folder with the game's name.

    They come one by one, Python's first, so that finding one of those loads no other's parser.
    """
    for language in LANGUAGES.values():
        folder = language.home / "builtin" / game
        for path in sorted(folder.glob("*")):
            if path.suffix in language.suffixes and language.is_solver(path):
                # `random_.py` has its underscore so as not to hide Python's own module.
                yield Builtin(path.stem.lower().rstrip("_"), language, path)
