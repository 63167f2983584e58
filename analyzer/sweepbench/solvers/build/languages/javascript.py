"""JavaScript solvers, as CommonJS or ES modules."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from sweepbench.solvers.build.languages import node_syntax
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.build.languages.node_imports import ImportGraph
from sweepbench.solvers.build.languages.node_packages import manifest_of
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import SHIPPED, read_folder, read_source
from sweepbench.system import OS
from sweepbench.text import Say

_ADAPTER = SHIPPED / "js" / "adapter"
# Deep recursion is common in a search. This is half of the usual 8 MB stack of a process.
_STACK_SIZE = "--stack-size=4000"
_INTERRUPTED = "KEYBOARD_INTERRUPT"  # What --trace-sigint prints before the frames.


class Node(Toolchain):
    title = "Node.js"
    oldest = 18
    package = "nodejs 24.*"
    name = "node"
    under_prefix = "bin"

    def inspect(self, program: Path) -> Installation | None:
        version = re.search(r"^v(\d[\d.]*)", output_of(program, "--version"), re.M)
        return Installation(program, version[1]) if version else None


class NodeLanguage(Language):
    """What JavaScript and TypeScript share: Node, its packages, and the adapter."""

    stack_signal = "SIGINT"

    def support_files(self, project: Project) -> dict[Path, Path]:
        return ImportGraph(project.entry).support_files()

    def root(self, project: Project) -> Path:
        return (manifest_of(project.entry) or project.entry).parent

    def stack_in(self, output: str, command: Sequence[str]) -> str | None:
        if _INTERRUPTED not in output:
            return None
        frames = re.findall(r"^ +at .*", output.rpartition(_INTERRUPTED)[2], re.M)
        if not frames:
            return "It was waiting for a promise to settle."
        node = Path(command[command.index(_STACK_SIZE) - 1])
        return output_of(node, str(_ADAPTER / "traces.js"), command[-1], *frames).rstrip() or None

    def _command(
        self, project: Project, node: Path, files: Sequence[Path], game: str | None, *flags: str
    ) -> list[str]:
        """`files` are the file to run and its helpers. `game` is the one that it surely plays."""
        start = [str(node), _STACK_SIZE, *flags]
        if project.has_main:
            preloads = ["program.js", "debug_program.js"] if project.debug else ["program.js"]
            return [*start, *(f"--require={_ADAPTER / name}" for name in preloads), str(files[0])]
        if not project.debug:
            start.append("--trace-sigint")
        settings = json.dumps({"className": project.class_name, "game": game})
        adapter = [_ADAPTER / "main.js", settings, *files]
        return OS.with_private_pipes([*start, *map(str, adapter)], OS.UTF8_LOCALE)


class JavaScript(NodeLanguage):
    key = "js"
    title = "JavaScript"
    suffixes = node_syntax.JAVASCRIPT
    aliases = ("javascript", "node", "nodejs")
    toolchain: Node = Node(key)
    interpreted = True

    def is_solver(self, path: Path) -> bool:
        is_compiled = path.with_suffix(path.suffix.lower().replace("js", "ts")).exists()
        return not is_compiled and node_syntax.exports_solver(path)

    def sources(self, project: Project) -> list[Path]:
        return ImportGraph(project.entry).sources

    def build(self, project: Project, say: Say) -> list[str]:
        sources = self.sources(project)
        game = node_syntax.game_played(read_source(project.entry), sources)
        return self._command(project, self.toolchain.require().program, sources, game)

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game)
