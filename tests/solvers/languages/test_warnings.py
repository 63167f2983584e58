"""The Java and C# that we ship compile without a warning."""

import subprocess

from sweepbench.solvers.languages import LANGUAGES
from sweepbench.solvers.toolchains import DOTNET, JDK


def output_of(command):
    environment = {"LC_ALL": "C.UTF-8", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_our_java_compiles_without_warnings(tmp_path):
    javac = JDK.require().program.with_name("javac")
    flags = ["-Xlint:all", "-Werror", "--release", str(JDK.oldest), "-d", tmp_path]
    assert output_of([javac, *flags, *LANGUAGES["java"].home.rglob("*.java")]) == (0, "")


def test_our_csharp_compiles_without_warnings(tmp_path):
    sdk = DOTNET.require()
    usings = tmp_path / "Usings.cs"
    spaces = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading")
    usings.write_text(
        "global using Sweepbench;" + "".join(f"global using System{name};" for name in spaces)
    )
    flags = ["-nologo", "-warn:9999", "-nullable", "-langversion:12", f"-out:{tmp_path}/all.exe"]
    flags += [f"-reference:{library}" for library in DOTNET.references(sdk)]
    sources = [usings, *LANGUAGES["csharp"].home.rglob("*.cs")]
    assert output_of([sdk.program, DOTNET.compiler(sdk), *flags, *sources]) == (0, "")
