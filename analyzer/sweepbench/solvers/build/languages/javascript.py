"""JavaScript solvers, as CommonJS or ES modules."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.base import Language, Project, with_imports
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import read_folder, read_source
from sweepbench.system import OS
from sweepbench.text import Say

_QUERY = r"""
(["import" "from"] . (string) @import)
(call_expression function: (_) @function (#match? @function "\\b(require|import)$")
  arguments: (arguments [(string) (template_string)] @import))
(comment) @ignored
"""
_GRAMMAR = Grammar("tree_sitter_javascript", _QUERY)
# After a dot the method is being called, unless it is assigned.
_DEFINES_MOVE = re.compile(rf"(?<![.\w]){MOVE_METHOD}\b|\.{MOVE_METHOD}\s*=(?!=)")
# Deep recursion is common in a search. This is half of the usual 8 MB stack of a process.
_STACK_KILOBYTES = 4000


class Node(Toolchain):
    title = "Node.js"
    oldest = 18
    package = "nodejs 24.*"
    name = "node"
    under_prefix = "bin"

    def inspect(self, program: Path) -> Installation | None:
        version = re.search(r"^v(\d[\d.]*)", output_of(program, "--version"), re.M)
        return Installation(program, version[1]) if version else None


class JavaScript(Language):
    key = "js"
    title = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    aliases = ("javascript", "node", "nodejs")
    toolchain: Node = Node(key)
    interpreted = True

    def is_solver(self, path: Path) -> bool:
        _, code = _GRAMMAR.parse(read_source(path))
        return bool(_DEFINES_MOVE.search(code) and re.search(r"\bexports?\b", code))

    def sources(self, project: Project) -> list[Path]:
        return with_imports(project.entry, _imports)

    def build(self, project: Project, say: Say) -> list[str]:
        node = [str(self.toolchain.require().program), f"--stack-size={_STACK_KILOBYTES}"]
        files = [self.home / "adapter" / "main.js", *self.sources(project)]
        return OS.with_private_pipes([*node, *files], OS.UTF8_LOCALE)

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game)


def _imports(path: Path) -> Iterator[Path]:
    """The files that this one names by a relative path, found as Node finds them."""
    if path.suffix.lower() == ".json":
        return
    found, _ = _GRAMMAR.parse(read_source(path))
    for name in (string.text[1:-1] for string in found["import"]):
        if name.startswith(("./", "../")):
            base = os.path.normpath(path.parent / name)
            candidates = (Path(base + ending) for ending in ("", ".js", ".json", "/index.js"))
            if module := next(filter(Path.is_file, candidates), None):
                yield module
