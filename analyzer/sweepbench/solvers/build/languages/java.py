"""Java solvers."""

import os
import re
from pathlib import Path

from sweepbench.solvers.build.cache import cached_build
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.build.languages.dependencies import with_dependencies
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import read_folder
from sweepbench.system import OS
from sweepbench.text import Say

_QUERY = r"""
(package_declaration [(identifier) (scoped_identifier)] @package @ignored)
(import_declaration [(identifier) (scoped_identifier)] @import)
["public" "abstract" "class"] @keyword
; With no parent named, this also matches a declaration that is never closed.
(["class" "interface" "@interface" "enum" "record"] . (identifier) @type)
((identifier) @ignored . "=")  ; A variable, whatever types lie nearby.
[(line_comment) (block_comment) (character_literal) (escape_sequence)] @ignored
(multiline_string_fragment) @ignored
; A string that runs past its line lacks a quote, and holds code.
((string_fragment) @ignored (#not-match? @ignored "\n"))
"""
_GRAMMAR = Grammar("tree_sitter_java", _QUERY)
_COMPILER_FLAGS = (
    *("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
    *("-encoding", "UTF-8", "-g", "-parameters", "-proc:none", "-nowarn"),
    "-XDstringConcat=inline",  # The default links each `+` on first use, which slows start-up.
    *("-classpath", "classes", "-sourcepath", "api", "-d", "classes"),
)
# The optimising compiler would spend a second on these, to save a microsecond or two a turn.
# `grid` and `encode` are the methods of the adapter's `Game` interface.
_LIGHTLY_COMPILED = ("Json::*", "Main::*", "Pipes::*", "*::grid", "*::encode")
_JVM_FLAGS = (
    # A whole class's solvers may be alive at once: few threads, and a heap that starts small.
    *("-XX:+UseSerialGC", "-XX:CICompilerCount=2", "-XX:-UsePerfData", "-Xms16m", "-Xss16m"),
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:CompileCommand=quiet",
    *(f"-XX:CompileCommand=MaxNodeLimit,sweepbench.{name},1000" for name in _LIGHTLY_COMPILED),
    # To seed the global random generators.
    *(f"--add-opens=java.base/java.{package}=ALL-UNNAMED" for package in ("lang", "util")),
)


class Jdk(Toolchain):
    title = "JDK"
    oldest = 17
    package = "openjdk 25.*"
    name = "javac"
    variable = "JAVA_HOME"
    under_variable = "bin"
    under_prefix = "lib/jvm/bin"

    def inspect(self, program: Path) -> Installation | None:
        home = program.resolve().parent.parent
        if not (home / "release").is_file():
            # A version manager's shim, or the stub of macOS: only the JVM knows where it lives.
            settings = output_of(program, "-J-XshowSettings:properties", "-version")
            if not (line := re.search(r"java\.home = (.+)", settings)):
                return None
            home = Path(line[1])
        if not all((home / part).is_file() for part in ("release", "bin/java", "bin/javac")):
            return None
        release = (home / "release").read_text("utf-8", "replace")
        version = re.search(r'^JAVA_VERSION="(\d[^"]*)"', release, re.M)
        return Installation(home / "bin" / "java", version[1]) if version else None


class Java(Language):
    key = "java"
    title = "Java"
    suffixes = (".java",)
    toolchain: Jdk = Jdk(key)

    def is_solver(self, path: Path) -> bool:
        return SourceSymbols(path, _GRAMMAR).is_solver

    def sources(self, project: Project) -> list[Path]:
        api_types = [path.stem for path in (self.home / "api").iterdir()]
        return with_dependencies(project.entry, _GRAMMAR, api_types)

    def build(self, project: Project, say: Say) -> list[str]:
        sources = self.sources(project)
        jdk = self.toolchain.require()
        symbols = [SourceSymbols(path, _GRAMMAR) for path in sources]
        # javac wants a public class in a file of its name, so it gets copies.
        copies = {f"source/{n}/{_file_name(each)}": each for n, each in enumerate(symbols)}
        real_names = {name: each.path for name, each in copies.items()}
        files = {name: each.text for name, each in copies.items()} | self._api(symbols)
        solver = self._compile(jdk, files, real_names)
        adapter = self._compile(jdk, read_folder(self.home / "adapter"), {})
        command = [str(jdk.program), *_JVM_FLAGS, "-cp", f"{adapter}{os.pathsep}{solver}"]
        command += ["sweepbench.Main", ",".join(symbols[0].qualified_types())]
        command += [f"{Path(name).name}={path}" for name, path in real_names.items()]
        return OS.with_private_pipes(command, OS.UTF8_LOCALE)

    def starter(self, game: str) -> dict[str, str]:
        """With the hooks' types, and of the others those that this game's starter leads to."""
        files, api = read_folder(self.home / "starter" / game), read_folder(self.home / "api")
        words = ["GameInfo", "Result", *re.findall(r"\w+", "".join(files.values()))]
        for word in words:
            if text := api.pop(f"{word}.java", None):
                files[f"{word}.java"] = text
                words += re.findall(r"\w+", text)
        return files

    def _compile(self, jdk: Installation, files: dict[str, str], names: dict[str, Path]) -> Path:
        command = [str(jdk.program.with_name("javac")), *_COMPILER_FLAGS]
        command += [name for name in files if not name.startswith("api/")]
        folder = cached_build(self.title, files, command, jdk.version, OS.UTF8_LOCALE, names)
        return folder / "classes"

    def _api(self, symbols: list[SourceSymbols]) -> dict[str, str]:
        """The types that the solver does not declare, in its package, for javac to pick from."""
        declared = {f"{name}.java" for file in symbols for name in file.types}
        package = symbols[0].namespace
        heading = f"package {package}; " if package else ""
        return {
            str(Path("api", *package.split("."), name)): heading + text
            for name, text in read_folder(self.home / "api").items()
            if name not in declared
        }


def _file_name(file: SourceSymbols) -> str:
    return f"{next(iter([*file.types_with('public'), *file.types]), 'Solver')}.java"
