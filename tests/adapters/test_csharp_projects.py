"""C# projects, with a .csproj and without. No test has any feed but a folder of its own."""

import subprocess
import zipfile

import psutil
import pytest

from support.adapters import SAMPLES, build, exchange, sources, start, turn, write
from support.projects import assert_plays_like, games_of
from sweepbench.errors import SolverError
from sweepbench.solvers.build import program
from sweepbench.solvers.build.languages.csharp.language import CSharp
from sweepbench.solvers.spec import parse_spec

ONE_FILE = """public class Solver { public Move GetNextMove(Cell[,] grid) {
    var hidden = grid.Cast<Cell>().Where(cell => cell.Value is null).ToList();
    var cell = hidden[(7 * hidden.Count / 9 + 4) % hidden.Count];
    return new Move(MoveType.Click, cell.X, cell.Y);
} }"""
FORMULA = "7 * hidden.Count / 9 + 4"
NUGET_CONFIG = """<configuration>
  <packageSources><clear /><add key="local" value="feed" /></packageSources>
</configuration>"""
NUSPEC = """<package><metadata><id>Maths</id><version>1.0.0</version>
  <authors>Test</authors><description>Test</description></metadata></package>"""
PACKAGE = """namespace Maths; public class Result { public int Value; }
    public static class Scale { public static Result Of(int n) => new() { Value = 7 * n / 9 }; }"""
PACKAGE_REFERENCE = '<PackageReference Include="Maths" Version="1.0.0" />'
# A working program with its own Cell, Move and Solver, to which Bot.cs was added.
PROJECT = {
    "Directory.Build.props": """<Project><PropertyGroup>
        <ImplicitUsings>enable</ImplicitUsings><Libraries>$(MSBuildThisFileDirectory)lib</Libraries>
        </PropertyGroup></Project>""",
    "global.json": '{"sdk": {"version": "6.0.100"}}',
    "App/App.csproj": rf"""<Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <OutputType>Exe</OutputType><TargetFramework>net6.0</TargetFramework>
        <PublishAot>true</PublishAot><DefineConstants>FAST</DefineConstants>
      </PropertyGroup>
      <ItemGroup Condition="'$(TargetFramework)' == 'net6.0'">
        {PACKAGE_REFERENCE}
        <ProjectReference Include="..\Core\Core.csproj" />
        <Reference Include="Plain"><HintPath>$(Libraries)\Plain.dll</HintPath></Reference>
        <EmbeddedResource Include="Data\*.bin" />
        <None Update="Data\**\*.txt" CopyToOutputDirectory="PreserveNewest" />
      </ItemGroup>
    </Project>""",
    "App/Program.cs": "Console.WriteLine(new Game.Solver());",
    "App/Bots/Bot.cs": "namespace Game; "
    + ONE_FILE.replace("Solver", "Bot")
    .replace(" Move", " Sweepbench.Move")
    .replace("Cell", "Sweepbench.Cell")
    .replace(FORMULA, "new Solver().Index(hidden.Count)"),
    "App/Logic/Solver.cs": """using Maths; using Core; namespace Game;
        record Move(Cell Cell);
        class Solver { public int Index(int n) {
            Result scaled = Scale.Of(n);
            var embedded = GetType().Assembly.GetManifestResourceStream("App.Data.one.bin");
            var copied = Directory.GetFiles(AppContext.BaseDirectory + "Da" + "ta")[0];
        #if FAST
            return scaled.Value + new Move(new Cell()).Cell.One + Plain.One + embedded.ReadByte()
                + int.Parse(File.ReadAllText(copied));
        #endif
        } }""",
    "App/Data/one.bin": b"\1",
    "App/Data/one.txt": "1",
    "App/obj/Stale.cs": "not C#",
    "Core/Core.csproj": """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
        <TargetFrameworks>netstandard2.0;net8.0</TargetFrameworks></PropertyGroup></Project>""",
    "Core/Cell.cs": "namespace Core; public class Cell { public int One => 1; }",
}


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    """A feed with one package, and a plain library."""
    folder, sdk = tmp_path_factory.mktemp("libraries"), CSharp.toolchain.require()
    write(
        folder,
        {"Maths.cs": PACKAGE, "Plain.cs": "public class Plain { public static int One = 1; }"},
    )
    runtime = next(x for x in CSharp.toolchain.references(sdk) if x.name == "System.Runtime.dll")
    command = [sdk.program, CSharp.toolchain.compiler(sdk), "-deterministic", "-target:library"]
    for name in ("Maths.cs", "Plain.cs"):
        environment = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        subprocess.run([*command, f"-r:{runtime}", name], cwd=folder, env=environment, check=True)
    with zipfile.ZipFile(folder / "package", "w") as package:
        package.writestr(zipfile.ZipInfo("Maths.nuspec"), NUSPEC)
        package.writestr(
            zipfile.ZipInfo("lib/net6.0/Maths.dll"), (folder / "Maths.dll").read_bytes()
        )
    return {
        "feed/Maths.1.0.0.nupkg": (folder / "package").read_bytes(),
        "lib/Plain.dll": (folder / "Plain.dll").read_bytes(),
    }


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("NUGET_PACKAGES", str(tmp_path / "packages"))
    return write(tmp_path / "my bot é", {"nuget.config": NUGET_CONFIG, "feed/.gitkeep": ""}).parent


@pytest.fixture
def one_file(tmp_path):
    return write(tmp_path, {"one/Solver.cs": ONE_FILE})


def games(folder, *specs):
    return [games_of(parse_spec(str(spec), "minesweeper", folder)) for spec in specs]


def test_a_project_plays_like_the_same_solver_in_one_file(project, libraries, one_file, tmp_path):
    write(project, PROJECT | libraries)
    assert_plays_like(project, one_file)
    ours = str(tmp_path / "packages")
    running = psutil.process_iter(["environ", "name"])
    left = [x for x in running if (x.info["environ"] or {}).get("NUGET_PACKAGES") == ours]
    assert [x.info["name"] for x in left if x.info["name"] in ("dotnet", "VBCSCompiler")] == []


def test_subfolders_and_global_usings_need_no_project_file(one_file, tmp_path):
    files = {
        "Solver.cs": "// CR\rusing Gui; // line ends\r"
        + ONE_FILE.replace(FORMULA, "hidden.Count.Scaled() + Data.Shift()"),
        "Usings.cs": "global using System.Text;\nglobal using Logic;\nglobal using Xunit;",
        "Program.cs": "global using static System.Int32;\nclass Program { Missing broken; }",
        "Logic/Deep/Scale.cs": "namespace Logic; static class Scale {"
        " public static int Scaled(this int n) => 7 * n / 9; }",
        "Logic/Data.cs": "class Data { public static int Shift() =>"
        ' Parse(File.ReadAllText("data/shift.txt", Encoding.UTF8)); }',
        "Gui/Window.cs": "namespace Gui; class Window : Form {}",
        "data/shift.txt": "4",
        "old/Solver.cs": ONE_FILE,
        "old/Cell.cs": "class Cell {",
    }
    write(tmp_path / "project", files)
    assert_plays_like(tmp_path / "project", one_file)


def test_the_starters_project_counts_once_it_has_a_package(project, libraries):
    files = CSharp().starter("minesweeper") | {"Draft.cs": "class Draft {"}
    released = "<!-- For your editor alone: sweepbench compiles Solver.cs without it. -->\n"
    files["Solver.csproj"] = released + files["Solver.csproj"].partition("\n")[2]
    entry = write(project, files | libraries)
    assert sources(entry) == [entry]
    files["Solver.csproj"] = files["Solver.csproj"].replace("<Using", f"{PACKAGE_REFERENCE}<Using")
    files["Solver.cs"] = ONE_FILE.replace(
        "var hidden", "\n_ = 1 / Maths.Scale.Of(1).Value; var hidden"
    )
    trace = exchange(write(project, files), start(), turn()).replies[-1]["trace"]
    assert trace.splitlines()[1:] == [f"   at Solver.GetNextMove(Cell[,] grid) in {entry}:line 3"]


def test_a_failed_restore_names_the_package_and_what_to_do(project):
    files = CSharp().starter("minesweeper")
    files["Solver.csproj"] = files["Solver.csproj"].replace("<Using", f"{PACKAGE_REFERENCE}<Using")
    with pytest.raises(SolverError, match=r"(?s)\(Maths\) could not be restored.*NU1101") as raised:
        build(write(project, files))
    assert f"`dotnet restore` in {project}" in str(raised.value)


def test_a_minesweeper_analyzer_file_ignores_that_projects_old_csproj(tmp_path):
    files = {
        "Solver.cs": (SAMPLES / "analyzer" / "Solver.cs").read_bytes(),
        "Solver.csproj": '<Project ToolsVersion="14.0"><ItemGroup>'
        '<Reference Include="Newtonsoft.Json" /></ItemGroup></Project>',
        "Properties/AssemblyInfo.cs": '[assembly: AssemblyTitle("Solver")]',
        "RemoteAdapter.cs": "class RemoteAdapter { Newtonsoft.Json.Reader reader; }",
    }
    entry = write(tmp_path, files)
    assert sources(entry) == [entry]


def test_two_solvers_in_a_file_are_named_and_either_can_be_picked(tmp_path):
    text = ONE_FILE.replace("Solver", "Base") + "".join(
        f" {words} : Base {{}}" for words in ("public class A", "public class B", "class Hidden")
    )
    entry = write(tmp_path, {"bots.cs": text})
    assert "several solvers: A, B. " in exchange(entry).replies[0]["message"]
    assert games(tmp_path, "bots.cs:Hidden")[0]
    with pytest.raises(SolverError, match=r"no class C\. Name one of these: Base, A, B, Hidden"):
        program.build(parse_spec("bots.cs:C", "minesweeper", tmp_path), "bot")


@pytest.mark.parametrize("has_project", [False, True])
def test_a_whole_program_runs_from_its_own_main(has_project, project, one_file):
    text = f"""while (Console.ReadLine()?.Split(' ') is [_, var height, _]) {{
        var hidden = Enumerable.Range(0, int.Parse(height)).SelectMany(y => Console.ReadLine()
            .Select((mark, x) => mark == 'H' ? new Cell($"{{x}} {{y}}") : null))
            .OfType<Cell>().ToList();
        Console.WriteLine(hidden[({FORMULA}) % hidden.Count].At);
    }}"""
    files = {"Program.cs": text, "Model/Cell.cs": "record Cell(string At);"}
    if has_project:
        files["Program.cs"] = f"class Player {{ Point at; static void Main() {{ {text} }} }}"
        files["Other.cs"] = "class Other { static void Main() {} }"
        files["App.csproj"] = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
            <TargetFramework>net8.0-windows</TargetFramework><UseWindowsForms>true</UseWindowsForms>
            <ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>"""
    write(project, files)
    played, expected = games(project, "Program.cs,api=text", one_file)
    assert played == expected
