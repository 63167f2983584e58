"""JavaScript solvers, as CommonJS or ES modules."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sweepbench.solvers.build.languages.base import MOVE_METHOD, Language
from sweepbench.solvers.build.languages.tokens import tokenize
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import read_folder, read_source
from sweepbench.system import OS

_GRAMMAR = "tree_sitter_javascript"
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
        tokens = _tokens_in_context(path)
        return any(token in ("export", "exports") for _, token, _ in tokens) and any(
            # After a dot the method is being called, unless it is assigned.
            MOVE_METHOD.fullmatch(token.lstrip('"')) and (before != "." or after == "=")
            for before, token, after in tokens
        )

    def sources(self, entry: Path) -> list[Path]:
        found = [entry]
        for path in found:
            if path.suffix.lower() != ".json":
                found += [module for module in dict.fromkeys(_imports(path)) if module not in found]
        return found

    def build(self, sources: list[Path], options: dict[str, str]) -> list[str]:
        node = [str(NODE.require().program), f"--stack-size={_STACK_KILOBYTES}"]
        files = [self.home / "adapter" / "main.js", *(path.absolute() for path in sources)]
        return OS.with_private_pipes([*node, *files], OS.UTF8_LOCALE)

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game)


def _tokens_in_context(path: Path) -> list[tuple[str, str, str]]:
    """Each token between its neighbours. An opening parenthesis is no neighbour."""
    tokens = ["", *(x for x in tokenize(read_source(path), _GRAMMAR) if x != "("), ""]
    return list(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _imports(path: Path) -> Iterator[Path]:
    """The files that this one names by a relative path, found as Node finds them."""
    for before, token, after in _tokens_in_context(path):
        is_fixed_path = token.startswith(('"./', '"../')) and after != "${"
        if is_fixed_path and before in ("require", "import", "from"):
            base = os.path.normpath(path.parent / token[1:])
            candidates = (Path(base + ending) for ending in ("", ".js", ".json", "/index.js"))
            if module := next(filter(Path.is_file, candidates), None):
                yield module
