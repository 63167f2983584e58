"""TypeScript solvers. esbuild turns one into JavaScript, which the JavaScript adapter runs."""

from pathlib import Path

from sweepbench.solvers.build.languages.base import Project
from sweepbench.solvers.build.languages.node import syntax
from sweepbench.solvers.build.languages.node.esbuild import BUNDLE, ENTRY_ALONE, Esbuild, bundle
from sweepbench.solvers.build.languages.node.imports import ImportGraph
from sweepbench.solvers.build.languages.node.javascript import JavaScript, NodeLanguage
from sweepbench.solvers.source_files import read_folder
from sweepbench.text import Say


class TypeScript(NodeLanguage):
    key = "ts"
    title = "TypeScript"
    suffixes = syntax.TYPESCRIPT
    aliases = ("typescript",)
    toolchain: Esbuild = Esbuild(key)

    def is_solver(self, path: Path) -> bool:
        return syntax.exports_solver(path)

    def sources(self, project: Project) -> list[Path]:
        graph = ImportGraph(project.entry)
        tsconfigs = (path for config in graph.tsconfigs.values() for path in config.files)
        return list(
            dict.fromkeys([*graph.sources, *tsconfigs, *self._package_files(project, graph)])
        )

    def build(self, project: Project, say: Say) -> list[str]:
        esbuild = self.toolchain.in_project(project.entry.parent) or self.toolchain.require()
        node = JavaScript.toolchain.require()
        graph = ImportGraph(project.entry)
        folder = bundle(project, graph, esbuild, node)
        game = syntax.game_played((folder / ENTRY_ALONE).read_text("utf-8"), graph.sources)
        start = [*self._start(node), "--enable-source-maps"]
        return self._command(project, graph, start, [folder / BUNDLE], game)

    def starter(self, game: str) -> dict[str, str]:
        types = read_folder(JavaScript().home / "starter" / game, "*.d.ts")
        return read_folder(self.home / "starter" / game) | types
