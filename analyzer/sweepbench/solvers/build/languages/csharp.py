"""C# solvers. The SDK's compiler is called directly, as `dotnet build` is far slower."""

import json
import re
from functools import cached_property
from pathlib import Path

from sweepbench.solvers.build.cache import cached_build
from sweepbench.solvers.build.languages.base import Language, Project
from sweepbench.solvers.build.languages.dependencies import with_dependencies
from sweepbench.solvers.build.languages.grammar import Grammar
from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.solvers.build.toolchains import Installation, Toolchain, output_of, version_numbers
from sweepbench.solvers.source_files import read_folder
from sweepbench.system import OS
from sweepbench.text import Say

_API = "SweepbenchApi.cs"
_ADAPTER = "Sweepbench.Adapter.dll"
_QUERY = """
(file_scoped_namespace_declaration name: (_) @package @ignored)
["abstract" "partial" "class"] @keyword
; With no parent named, these also match a declaration that is never closed.
("namespace" . [(identifier) (qualified_name)] @namespace @ignored . ["{" (declaration_list)])
(["class" "interface" "enum" "record" "struct"] . (identifier) @type)
(delegate_declaration name: (_) @type)
(method_declaration name: (_) @extension
  (parameter_list (parameter (modifier) @this (#eq? @this "this"))))
((identifier) @ignored . ["=" (accessor_list)])  ; A member, whatever types lie nearby.
[(comment) (documentation_comment) (preproc_arg) (preproc_pragma) (character_literal)] @ignored
[(string_literal) (verbatim_string_literal) (raw_string_literal)] @ignored
[(string_content) (escape_sequence) (interpolation_format_clause)] @ignored  ; Parts of $"...".
"""
_GRAMMAR = Grammar("tree_sitter_c_sharp", _QUERY)
_COMPILER_FLAGS = (
    *("-nologo", "-noconfig", "-nostdlib", "-utf8output", "-codepage:65001"),
    *("-optimize", "-debug:embedded", "-unsafe", "-nullable:annotations", "-warn:0"),
)
# What a project of the SDK has without asking.
_IMPLICIT_USINGS = "".join(
    f"global using global::System{name};\n"
    for name in ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")
)
_ENVIRONMENT = {
    **OS.UTF8_LOCALE,
    # No need for the ICU library, and the same numbers and letter case everywhere.
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "0",
    # Each process that is killed would leave its debugger's pipes in the temporary folder.
    "DOTNET_EnableDiagnostics": "0",
}
# By default, hot code stays unoptimised until the program has met no new code for a while.
_OPTIMISE_EARLY = {"DOTNET_TC_CallCountingDelayMs": "0"}
_RUNTIME_SETTINGS = {
    "System.GC.Concurrent": False,
    # The default follows the processor's cache, and can cost each solver hundreds of megabytes.
    "System.GC.Gen0Size": 4 << 20,
}


class Dotnet(Toolchain):
    title = ".NET SDK"
    oldest = 8
    package = "dotnet-sdk 10.*"
    name = "dotnet"
    variable = "DOTNET_ROOT"
    under_prefix = "lib/dotnet"

    def inspect(self, program: Path) -> Installation | None:
        listed = re.findall(r"^(\d\S*) \[(.+)\]", output_of(program, "--list-sdks"), re.M)
        sdks = [
            Installation(Path(folder).parent / self.name, version) for version, folder in listed
        ]
        whole = [sdk for sdk in sdks if self.compiler(sdk).is_file() and self.references(sdk)]
        return max(whole, key=lambda sdk: version_numbers(sdk.version), default=None)

    def compiler(self, sdk: Installation) -> Path:
        return sdk.program.parent / "sdk" / sdk.version / "Roslyn" / "bincore" / "csc.dll"

    def references(self, sdk: Installation) -> list[Path]:
        """The standard library, as the compiler wants it."""
        packs = sdk.program.parent / "packs" / "Microsoft.NETCore.App.Ref"
        folders = sorted(packs.glob(f"{sdk.major}.*/ref/net{sdk.major}.*"))
        return sorted(folders[-1].glob("*.dll")) if folders else []


class CSharp(Language):
    key = "csharp"
    title = "C#"
    suffixes = (".cs",)
    aliases = ("cs", "c#", "dotnet")
    toolchain: Dotnet = Dotnet(key)

    def is_solver(self, path: Path) -> bool:
        return SourceSymbols(path, _GRAMMAR).is_solver

    def sources(self, project: Project) -> list[Path]:
        return with_dependencies(project.entry, _GRAMMAR, self._api_types)

    def build(self, project: Project, say: Say) -> list[str]:
        sources = self.sources(project)
        sdk = self.toolchain.require()
        adapter = self._adapter(sdk)
        symbols = [SourceSymbols(path, _GRAMMAR) for path in sources]
        # One build serves the same text at any path, so the real paths are put in afterwards.
        real_names = {f"/source/{number}.cs": path for number, path in enumerate(sources)}
        files = {"Usings.cs": _IMPLICIT_USINGS + self._api_aliases(symbols)}
        for name, file in zip(real_names, symbols, strict=True):
            files[Path(name).name] = f'#line 1 "{name}"\n{file.text}'
        flags = ["-target:library", "-out:Solver.dll", f"-reference:../{adapter.name}/{_ADAPTER}"]
        solver = self._compile(sdk, files, flags, real_names)
        command = [str(sdk.program), "exec", str(adapter / _ADAPTER), str(solver / "Solver.dll")]
        command.append(",".join(symbols[0].qualified_types()))
        command += [f"{name}={path}" for name, path in real_names.items()]
        return OS.with_private_pipes(command, _ENVIRONMENT | _OPTIMISE_EARLY)

    def starter(self, game: str) -> dict[str, str]:
        return read_folder(self.home / "starter" / game) | read_folder(self.home, _API)

    def _adapter(self, sdk: Installation) -> Path:
        runtime = {
            "framework": {"name": "Microsoft.NETCore.App", "version": f"{sdk.major}.0.0-0"},
            "rollForward": "Major",
            "configProperties": _RUNTIME_SETTINGS,
        }
        files = read_folder(self.home / "adapter") | read_folder(self.home, _API)
        files["Usings.cs"] = _IMPLICIT_USINGS
        files[_ADAPTER.replace(".dll", ".runtimeconfig.json")] = json.dumps(
            {"runtimeOptions": runtime}
        )
        return self._compile(sdk, files, ["-target:exe", f"-out:{_ADAPTER}"], {})

    def _compile(
        self, sdk: Installation, files: dict[str, str], flags: list[str], names: dict[str, Path]
    ) -> Path:
        command = [str(sdk.program), "exec", str(self.toolchain.compiler(sdk)), *_COMPILER_FLAGS]
        command += [f'-reference:"{library}"' for library in self.toolchain.references(sdk)]
        command += [*flags, *(name for name in files if name.endswith(".cs"))]
        return cached_build(self.title, files, command, sdk.version, _ENVIRONMENT, names)

    @cached_property
    def _api_types(self) -> list[str]:
        return list(SourceSymbols(self.home / _API, _GRAMMAR).types)

    def _api_aliases(self, symbols: list[SourceSymbols]) -> str:
        """Bring in the API's types one by one, so that none clashes with a type of the solver's."""
        names = (x for x in self._api_types if not any(x in file.types for file in symbols))
        return "".join(f"global using {name} = global::Sweepbench.{name};\n" for name in names)
