"""Java solvers."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.solvers.build.cache import cached_build
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.build.languages.dependencies import candidate_classes, main_class
from sweepbench.solvers.build.languages.java import options
from sweepbench.solvers.build.languages.java.api import JavaApi
from sweepbench.solvers.build.languages.java.classpath import Classpath
from sweepbench.solvers.build.languages.java.sources import JavaSources
from sweepbench.solvers.build.languages.slow_builds import announced_if_slow
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of
from sweepbench.solvers.source_files import read_folder
from sweepbench.system import OS
from sweepbench.text import Say

_COMPILER_FLAGS = (
    *("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
    *("-encoding", "UTF-8", "-g", "-parameters", "-nowarn"),
    "-XDstringConcat=inline",  # The default links each `+` on first use, which slows start-up.
    *("-sourcepath", "api", "-Xprefer:source", "-d", "classes"),
)
_JVM_FLAGS = ("-XX:-UsePerfData", "-Xss16m", "-XX:-OmitStackTraceInFastThrow")
# The optimising compiler would spend a second on these, to save a microsecond or two a turn.
# `grid` and `encode` are the methods of the adapter's `Game` interface.
_LIGHTLY_COMPILED = ("Json::*", "Main::*", "Pipes::*", "*::grid", "*::encode")
_ADAPTER_FLAGS = (
    "-XX:CompileCommand=quiet",
    *(f"-XX:CompileCommand=MaxNodeLimit,sweepbench.{name},1000" for name in _LIGHTLY_COMPILED),
    # As under the default collector. Otherwise a long `for` loop cannot be asked for its stack.
    *("-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"),
    # To seed the global random generators.
    *(f"--add-opens=java.base/java.{package}=ALL-UNNAMED" for package in ("lang", "util")),
)
_DEBUG_AGENT = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0"
# The agent begins to listen only when the adapter throws this. It insists on a command to launch.
_ON_REQUEST = ",onthrow=sweepbench.Debugger$Attached,launch=true"
_MISSING_PACKAGE = re.compile(r"error: package \S+ does not exist|symbol\n\s*import ")


class Jdk(Toolchain):
    title = "JDK"
    oldest = 17
    package = "openjdk 25.*"
    name = "javac"
    variable = "JAVA_HOME"
    under_variable = "bin"
    under_prefix = "lib/jvm/bin"
    settings = options.VARIABLES

    @property
    def version_arguments(self) -> tuple[str, ...]:
        return ("-version",)

    def require(self) -> Installation:
        """A JDK is found without being run, so the user's options are tried here."""
        jdk = super().require()
        if options.are_set() and (failure := self.failure(jdk.program)):
            raise SolverError(f"{failure[0]}.")
        return jdk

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
    stack_signal = "SIGTERM"  # Of all signals, the JDK has an API only for those that end it.

    def is_solver(self, path: Path) -> bool:
        return JavaSources(path).is_solver()

    def sources(self, project: Project) -> list[Path]:
        files, classpath = _read(project)
        return list(dict.fromkeys([*(file.path for file in files), *classpath.inputs()]))

    def support_files(self, project: Project) -> dict[Path, Path]:
        markers = {path: path for path in JavaSources(project.entry).build_files}
        return markers | _read(project)[1].support_files()

    def root(self, project: Project) -> Path:
        return JavaSources(project.entry).root

    def build(self, project: Project, say: Say) -> list[str]:
        jdk = self.toolchain.require()
        files, classpath = _read(project)
        classes = candidate_classes(files[0], project.class_name)
        libraries = classpath.libraries()
        names = [_file_name(file, project.debug) for file in files]
        copies = {f"source/{n}/{names[n]}": file for n, file in enumerate(files)}
        api = None if project.has_main else JavaApi(files, classpath.library_classes())
        try:
            with announced_if_slow(files, say):
                solver = self._compile_solver(jdk, copies, api, libraries)
        except SolverError as error:
            message = api.without_imports(str(error)) if api else str(error)
            if _MISSING_PACKAGE.search(message):
                message += f"\n{classpath.how_to_add_a_library()}"
            raise SolverError(message) from None
        folders = [solver, *libraries, *classpath.resources(), *classpath.live_folders()]
        command = options.java_command(jdk.program, _JVM_FLAGS)
        if project.has_main:
            # A file with no class, as from Java 25, is a class of the file's name.
            main = main_class(files[0]) if files[0].types else Path(names[0]).stem
            command += _wait_at_start(jdk, say) if project.debug else []
            return [*command, "-cp", _joined(folders), main]
        adapter = self._compile(jdk, read_folder(self.home / "adapter"), {}, [])
        command += _wait_on_request(project.entry) if project.debug else []
        if live := classpath.live_folders():
            command.append(f"-Dsweepbench.liveFolders={_joined(live)}")
        command += [*_ADAPTER_FLAGS, "-cp", _joined([adapter, *folders])]
        command += ["sweepbench.Main", ",".join(classes)]
        command += [f"{x.namespace}/{name}={x.path}" for name, x in zip(names, files, strict=True)]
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

    def _compile_solver(
        self,
        jdk: Installation,
        copies: dict[str, SourceSymbols],
        api: JavaApi | None,
        libraries: list[Path],
    ) -> Path:
        texts = {name: api.with_imports(x) if api else x.text for name, x in copies.items()}
        if api:
            texts |= {f"api/{name}": text for name, text in api.files().items()}
        return self._compile(jdk, texts, {name: x.path for name, x in copies.items()}, libraries)

    def _compile(
        self,
        jdk: Installation,
        files: dict[str, str],
        names: dict[str, Path],
        libraries: list[Path],
    ) -> Path:
        # The user's options are meant for the solver. A small heap would stop the compiler.
        command = [*options.WITHOUT_VARIABLES, str(jdk.program.with_name("javac"))]
        command += _COMPILER_FLAGS
        command += ["-classpath", _joined([Path("classes"), *libraries])]
        # A library may hold an annotation processor, such as Lombok.
        command += ["-processorpath", _joined(libraries)] if libraries else ["-proc:none"]
        command += ["-implicit:class", *(name for name in files if not name.startswith("api/"))]
        folder = cached_build(self.title, files, command, jdk.version, OS.UTF8_LOCALE, names)
        return folder / "classes"


def _read(project: Project) -> tuple[list[SourceSymbols], Classpath]:
    sources = JavaSources(project.entry)
    files = sources.files()
    return files, Classpath(project, sources, files)


def _file_name(file: SourceSymbols, debug: bool) -> str:
    """javac wants a public class in a file of its name, and a debugger wants the real name."""
    others = [file.path.stem] if debug else file.types
    return f"{next(iter([*file.types_with('public'), *others]), 'Solver')}.java"


def _joined(paths: Sequence[Path]) -> str:
    return os.pathsep.join(map(str, paths))


def _wait_at_start(jdk: Installation, say: Say) -> list[str]:
    say("The program will print a port, and wait for a debugger. Attach your editor, or run:")
    say(f"  {shlex.quote(str(jdk.program.with_name('jdb')))} -attach 127.0.0.1:PORT")
    return [_DEBUG_AGENT]


def _wait_on_request(entry: Path) -> list[str]:
    return [
        _DEBUG_AGENT + _ON_REQUEST,
        "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",  # To learn the agent's port.
        f"-Dsweepbench.sourcepath={JavaSources(entry).source_root}",
    ]
