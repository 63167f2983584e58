"""Java projects: their layout, libraries, resources, and types that share a name with ours."""

import subprocess
import zipfile

import pytest

from support.adapters import build, exchange, sources, start, turn, write
from support.projects import assert_plays_like, games_of
from sweepbench.errors import SolverError
from sweepbench.solvers.build import program
from sweepbench.solvers.build.languages.java.language import Java
from sweepbench.solvers.spec import parse_spec

ONE_FILE = """public class Solver { public Move GetNextMove(Cell[][] grid) {
    var all = java.util.Arrays.stream(grid).flatMap(java.util.Arrays::stream);
    var hidden = all.filter(cell -> cell.Value == null).toList();
    var cell = hidden.get((7 * hidden.size() / 9 + 3) % hidden.size());
    return new Move(MoveType.Click, cell.X, cell.Y);
} }"""
LIBRARY = {
    "Scale.java": "package org.maths; public class Scale {"
    " public static int of(int n) { return 7 * n / 9; } }",
    "Result.java": "package org.maths; public record Result(int index) {}",
}
MAVEN = {
    "app/pom.xml": "<project><artifactId>core</artifactId></project>",
    "pom.xml": "<project><module>app</module><module>core</module></project>",
    "app/src/main/java/module-info.java": "module bot { requires absent; }",
    "app/src/main/java/com/me/Solver.java": """package com.me;
        import com.me.gui.*;
        public class Solver { public Move GetNextMove(Cell[][] grid) throws Exception {
            return com.me.build.Picker.pick(grid);
        } }""",
    "app/src/main/java/com/me/build/Picker.java": """package com.me.build;
        import com.core.Cells;
        import org.maths.*;
        public class Picker { public static Move pick(Cell[][] grid) throws Exception {
            var hidden = Cells.hidden(grid);
            var step = java.util.ServiceLoader.load(java.util.function.IntSupplier.class);
            int shift = step.findFirst().get().getAsInt();
            Result result = new Result((Scale.of(hidden.size()) + shift) % hidden.size());
            Cell cell = hidden.get(result.index());
            return new Move(MoveType.Click, cell.X, cell.Y);
        } }""",
    "app/src/main/java/com/me/data/Shift.java": """package com.me.data;
        public class Shift implements java.util.function.IntSupplier { public int getAsInt() {
            return new java.util.Scanner(getClass().getResourceAsStream("/n" + 1)).nextInt();
        } }""",
    "app/src/main/java/com/me/gui/Window.java": "package com.me.gui; class Window extends Fx {}",
    "app/src/main/resources/META-INF/services/java.util.function.IntSupplier": "com.me.data.Shift",
    "app/src/main/resources/n1": "3",
    "app/src/test/java/com/me/Solver.java": "class Solver { Move GetNextMove(JUnit j) {} }",
    "app/lib/damaged.jar": "not a jar",
    "core/src/main/java/com/core/Cells.java": """package com.core; import java.util.*;
        public class Cells { public static List<Cell> hidden(Cell[][] grid) {
            return Arrays.stream(grid).flatMap(Arrays::stream)
                .filter(c -> c.Value == null).toList();
        } }""",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """The files of a jar, by name."""
    folder = tmp_path_factory.mktemp("library")
    write(folder, LIBRARY)
    javac = Java.toolchain.require().program.with_name("javac")
    subprocess.run([javac, "-d", ".", *LIBRARY], cwd=folder, check=True)
    return {str(x.relative_to(folder)): x.read_bytes() for x in sorted(folder.rglob("*.class"))}


def write_jar(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as jar:
        for name, content in files.items():
            jar.writestr(zipfile.ZipInfo(name), content)


@pytest.fixture
def one_file(tmp_path):
    return write(tmp_path, {"one/Solver.java": ONE_FILE})


def test_a_maven_project_plays_like_the_same_solver_in_one_file(library, one_file, tmp_path):
    project = tmp_path / "my bot é"
    write(project, MAVEN)
    write_jar(project / "app" / "lib" / "maths.jar", library)
    assert_plays_like(project, one_file)


def test_classpath_takes_jars_and_folders_and_still_reaches_the_solver(library, one_file, tmp_path):
    project = tmp_path / "project"
    classpath = f"classes:{project}/vendor/*"
    solver = ONE_FILE.replace("7 * hidden.size() / 9 + 3", "shift(hidden.size())")[:-1]
    solver += """
        public static void OnLoad(java.util.Map<String, String> options) {
            if (!options.get("classpath").startsWith("classes:")) throw new Error();
        }
        static int shift(int n) {
            int a = new java.util.Scanner(Solver.class.getResourceAsStream("a.txt")).nextInt();
            int b = new java.util.Scanner(Solver.class.getResourceAsStream("/b" + 2)).nextInt();
            return new org.maths.Result(org.maths.Scale.of(n) + a + b).index();
        } }"""
    result, scale = ({name: content} for name, content in library.items())
    write(project, {"src/Solver.java": f"package bots; {solver}", "src/a.txt": "1"})
    write(project / "classes", {**result, "b2": "2"})
    write_jar(project / "vendor" / "maths.jar", scale)
    assert_plays_like(project, one_file, f",classpath={classpath}")


def test_a_wrapper_names_our_types_in_full_beside_a_programs_own(one_file, tmp_path):
    wrapper = ONE_FILE.replace("Solver", "Bot").replace("7 * hidden.size() / 9 + 3", "shift")
    wrapper = wrapper.replace("var cell", "int shift = new Solver().of(hidden.size()); var cell")
    for name in ("Move ", "Move(MoveType", "Cell["):
        wrapper = wrapper.replace(f" {name}", f" sweepbench.{name}")
    files = {
        "Bot.java": "package game; " + wrapper.replace("(Cell[", "(sweepbench.Cell["),
        "Solver.java": """package game; import game.ui.*;
            public class Solver implements java.io.Serializable { int of(int n) {
                return new Move(new Cell(7 * n / 9)).cell().n() + Direction.EAST.ordinal()
                    + game.ui.Solver.ONE + CellState.MINE.ordinal();
            } }""",
        "Cell.java": "package game; record Cell(int n) {}",
        "Move.java": "package game; record Move(Cell cell) {}",
        "CellState.java": "package game; enum CellState { EMPTY, MINE }",
        "ui/Direction.java": "package game.ui; public enum Direction { NORTH, EAST }",
        "ui/Solver.java": "package game.ui; public class Solver { public static int ONE = 1; }",
    }
    write(tmp_path / "project" / "src" / "game", files)
    games = [games_of(parse_spec(x, "minesweeper", tmp_path)) for x in ("project", str(one_file))]
    assert games[0] == games[1]


def test_a_solver_in_no_package_shares_our_types_with_helpers_and_traces_name_each(tmp_path):
    files = {
        "Bot.java": "// CR\rpublic class Bot { // line ends\r"
        "public Move GetNextMove(Cell[][] grid) { return a.Util.pick(grid[0][0]); } }",
        "a/Util.java": "/* é */ package a;\npublic class Util {"
        " public static Move pick(Cell cell) { return b.Util.pick(cell); } }",
        "b/Util.java": """package b; public class Util { public static Move pick(Cell cell) {
            try { return new Move(MoveType.Click, Integer.parseInt("x"), 0); }
            catch (RuntimeException e) { throw new IllegalStateException(e); } } }""",
    }
    trace = exchange(write(tmp_path, files), start(), turn()).replies[-1]["trace"]
    assert trace.splitlines()[1:4] == [
        f"\tat b.Util.pick({tmp_path}/b/Util.java:3)",
        f"\tat a.Util.pick({tmp_path}/a/Util.java:2)",
        f"\tat Bot.GetNextMove({tmp_path}/Bot.java:3)",
    ]
    assert "java.lang.Integer.parseInt" in trace
    assert "reflect" not in trace
    assert "sweepbench." not in trace


def test_what_a_solver_writes_beside_itself_is_not_among_its_sources(tmp_path):
    text = 'class S { Object in = S.class.getResource("/in.txt"), log = open("log.txt"); }'
    entry = write(tmp_path, {"S.java": text, "in.txt": "", "log.txt": ""})
    assert sources(entry) == [entry, tmp_path / "in.txt"]


@pytest.mark.parametrize(
    ("build_file", "fix"),
    [
        ("pom.xml", "mvn dependency:copy-dependencies -DoutputDirectory=lib"),
        ("build.gradle.kts", 'tasks.register<Copy>("copyLibs")'),
    ],
)
def test_a_missing_library_comes_with_the_command_that_fills_lib(build_file, fix, tmp_path):
    files = {
        "src/main/java/Solver.java": f"import com.google.gson.Gson; {ONE_FILE}",
        build_file: "",
    }
    with pytest.raises(SolverError, match=r"package com\.google\.gson does not exist") as raised:
        build(write(tmp_path, files))
    assert fix in str(raised.value)
    assert f"{tmp_path}/lib" in str(raised.value)


@pytest.mark.parametrize(("entry", "why"), [("no.jar", "not exist"), ("Solver.java", "not a jar")])
def test_a_wrong_classpath_is_named(entry, why, one_file):
    spec = parse_spec(f".,classpath={entry}", "minesweeper", one_file.parent)
    with pytest.raises(SolverError, match=f"{entry}, which .* {why}"):
        program.build(spec, "bot")


def test_two_solvers_in_a_file_are_named_and_either_can_be_picked(tmp_path):
    base = ONE_FILE.replace("public class Solver", "class Base")
    gives_up = "class B extends Base { public Move GetNextMove(Cell[][] grid) { return null; } }"
    entry = write(tmp_path, {"bots.java": f"{base} class A extends Base {{}} {gives_up}"})
    assert "several solvers: A, B. " in exchange(entry).replies[0]["message"]
    assert games_of(parse_spec("bots.java:A", "minesweeper", tmp_path))
    with pytest.raises(SolverError, match=r"no class C\. Name one of these: Base, A, B"):
        program.build(parse_spec("bots.java:C", "minesweeper", tmp_path), "bot")


def test_a_whole_program_runs_from_its_own_main(one_file, tmp_path):
    files = {
        "Answer.java": """import java.util.*;
            class Player { public static void main(String[] arguments) {
                for (var in = new Scanner(System.in); in.hasNext();) {
                    int width = in.nextInt(), height = in.nextInt(), mines = in.nextInt();
                    var hidden = new ArrayList<Cell>();
                    for (int y = 0; y < height; y++) {
                        String row = in.next();
                        for (int x = 0; x < width; x++)
                            if (row.charAt(x) == 'H') hidden.add(new Cell(x + " " + y));
                    }
                    var cell = hidden.get((7 * hidden.size() / 9 + 3) % hidden.size());
                    System.out.println(cell.at());
                }
            } }""",
        "Cell.java": "record Cell(String at) {}",
    }
    write(tmp_path, files)
    specs = ("Answer.java,api=text", str(one_file))
    games = [games_of(parse_spec(x, "minesweeper", tmp_path)) for x in specs]
    assert games[0] == games[1]
    with pytest.raises(SolverError, match=r"Cell\.java has no main method"):
        program.build(parse_spec("Cell.java,api=text", "minesweeper", tmp_path), "bot")


def test_a_wrapper_at_the_top_of_a_maven_project_sees_its_packages(tmp_path):
    wrapper = """import com.me.*; class Wrapper { sweepbench.Move GetNextMove(Cell[][] grid) {
        return new Move(MoveType.Click, Ai.X, 0); } }"""
    ai = "package com.me; public class Ai { public static int X = 2; }"
    entry = write(tmp_path, {"Wrapper.java": wrapper, "src/main/java/com/me/Ai.java": ai})
    assert exchange(entry, start(), turn()).actions == [("click", 2, 0)]
    with pytest.raises(SolverError, match=r"\nimport com\.you\.\*; class"):
        build(write(tmp_path, {"Wrapper.java": wrapper.replace("com.me", "com.you")}))
