"""JavaScript solvers, as CommonJS or ES modules."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sweepbench.solvers.build.languages.base import Language
from sweepbench.solvers.build.languages.launch import UTF8_LOCALE, with_private_pipes
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import read_folder, read_source

_STRING_OR_COMMENT = re.compile(
    r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`)|//[^\n]*|/\*.*?\*/""", re.S
)
_RELATIVE_IMPORT = re.compile(
    r"""\b(?:require\s*\(|import\s*\(?|from)\s*(["'`])(\.\.?/[^\n]*?)\1"""
)
# The name, unless it is being called on something.
_DEFINES_MOVE = re.compile(r"(?<![.\w])get_?next_?moves?\b|\.get_?next_?moves?\s*=(?!=)", re.I)
_EXPORTS = re.compile(r"\bexports?\b")
# Deep recursion is common in a search. This is half of the usual 8 MB stack of a process.
_STACK_KILOBYTES = 4000


class Node(Toolchain):
    key = "js"
    title = "Node.js"
    oldest = 18
    package = "nodejs 24.*"
    name = "node"
    under_prefix = "bin"

    def inspect(self, program: Path) -> Installation | None:
        version = re.search(r"^v(\d[\d.]*)", output_of(program, "--version"), re.M)
        return Installation(program, version[1]) if version else None


NODE = Node()


class JavaScript(Language):
    key = "js"
    title = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    aliases = ("javascript", "node", "nodejs")
    toolchain = NODE

    def is_solver(self, path: Path) -> bool:
        code = _without_comments(path)
        return bool(_DEFINES_MOVE.search(code) and _EXPORTS.search(code))

    def sources(self, entry: Path) -> list[Path]:
        found = [entry]
        for path in found:
            if path.suffix.lower() != ".json":
                found += [module for module in dict.fromkeys(_imports(path)) if module not in found]
        return found

    def build(self, sources: list[Path], options: dict[str, str]) -> list[str]:
        node = [str(NODE.require().program), f"--stack-size={_STACK_KILOBYTES}"]
        files = [self.home / "adapter" / "main.js", *(path.absolute() for path in sources)]
        return with_private_pipes([*node, *files], UTF8_LOCALE)

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game)


def _without_comments(path: Path) -> str:
    return _STRING_OR_COMMENT.sub(lambda match: match[1] or " ", read_source(path))


def _imports(path: Path) -> Iterator[Path]:
    """The files that this one names by a relative path, found as Node finds them."""
    for _, name in _RELATIVE_IMPORT.findall(_without_comments(path)):
        base = os.path.normpath(path.parent / name)
        candidates = (Path(base + ending) for ending in ("", ".js", ".json", "/index.js"))
        if module := next(filter(Path.is_file, candidates), None):
            yield module
