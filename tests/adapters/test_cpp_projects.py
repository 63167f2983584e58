"""C and C++ projects: which files are built, which class plays, and what errors say."""

import signal
import subprocess

import pytest

from support.adapters import sources, write
from support.projects import assert_plays_like
from sweepbench.errors import SolverError
from sweepbench.paths import cache_dir
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.languages.base import Project
from sweepbench.solvers.build.languages.cpp.binding import choose_class, own_types
from sweepbench.solvers.build.languages.cpp.symbols import Symbols

CPP = LANGUAGES["cpp"]
MOVE = "Move GetNextMove(const Grid&) { return {}; }"
ONE_FILE = """
struct Solver {
    Move GetNextMove(const Grid& grid) {
        std::vector<Cell> hidden;
        for (auto& row : grid) for (auto& cell : row) if (!cell.Value) hidden.push_back(cell);
        auto cell = hidden[(5 * 3 + 2 + 11) % hidden.size()];
        return {MoveType::Click, cell.X, cell.Y};
    }
};"""
# Its own Cell and Move, a C library as source, a header-only one, and one that is already built.
PROJECT = {
    "src/bot/wrapper.cpp": """
        #include "wrapper.h"
        #include "mines/board.h"
        using namespace mines;
        sweepbench::Move Wrapper::GetNextMove(const Grid& grid) {
            Board board;
            for (auto [x, y] : HiddenCells(grid)) board.hidden.push_back(Cell{x, y});
            Move move = board.Choose();
            return {MoveType::Click, move.at.column, move.at.row};
        }""",
    "src/bot/wrapper.h": """
        struct Wrapper { sweepbench::Move GetNextMove(const Grid& grid); };
        std::vector<std::pair<int, int>> HiddenCells(const Grid& grid);""",
    "src/bot/helpers.cpp": """
        std::vector<std::pair<int, int>> HiddenCells(const Grid& grid) {
            std::vector<std::pair<int, int>> found;
            for (auto& row : grid) for (Cell c : row) if (!c.Value) found.push_back({c.X, c.Y});
            return found;
        }""",
    "include/mines/board.h": """
        #pragma once
        #include <vector>
        struct Cell { int column, row; };
        namespace mines {
        struct Move { Cell at; };
        struct Board { std::vector<Cell> hidden; Move Choose() const; };
        }""",
    "src/engine/board.cpp": """
        #include <mines/board.h>
        #include <stdio.h>
        #include <triple/triple.hpp>
        #include "offset.h"
        extern "C" int prebuilt();
        mines::Move mines::Board::Choose() const {
            static int step = 0;
            if (!step) fscanf(fopen("data/step.txt", "r"), "%d", &step);
            return {hidden[(Triple(step) + offset() + prebuilt()) % hidden.size()]};
        }
        void OpenWindow();
        int main() { OpenWindow(); }""",
    "third_party/triple/include/triple/triple.hpp": "auto Triple(int x) { return x * N; }",
    "third_party/offset/offset.h": """
        #ifdef __cplusplus
        extern "C"
        #endif
        int offset(void);""",
    "third_party/offset/offset.c": """
        #include "offset.h"
        int offset(void) { int new = 2; return new; }""",
    "data/step.txt": "5",
    "CMakeLists.txt": "add_subdirectory(src)",
    "src/CMakeLists.txt": "add_executable(mines engine/board.cpp)",
    "src/main.cpp": '#include "mines/board.h"\n#include <SFML/Graphics.hpp>\nint main() {}',
    "tests/board.cpp": '#include "mines/board.h"\nnot even C++',
}


def build(folder, files, **settings):
    return CPP.build(Project(write(folder, files), folder, **settings), print)


def test_a_project_with_libraries_subfolders_and_a_data_file_plays_like_one_file(tmp_path):
    project = tmp_path / "mines"
    write(project, PROJECT)
    (project / "lib").mkdir()
    library = ["-shared", "-fPIC", "-xc", "-", "-Wl,-soname,libpre.so", "-o", "lib/libpre.so"]
    compiler = CPP.toolchain.require().program
    code = b"int prebuilt(void) { return 11; }"
    subprocess.run([compiler, *library], input=code, cwd=project, check=True)
    one_file = write(tmp_path, {"one/Solver.cpp": ONE_FILE})
    assert_plays_like(project, one_file, ",flags=-DN=3 -L lib -lpre")


def test_a_large_library_of_headers_is_copied_once_and_its_names_do_not_hide_ours(tmp_path):
    padding = f"// {tmp_path}\n" + "// Most of a large library.\n" * 10_000
    library = f"{padding}#define BEGIN namespace big {{\nBEGIN\ntypedef int Move;\n}}"
    files = {"bot.cpp": "", "external/big/big.hpp": library}
    for edit in range(2):
        files["bot.cpp"] = f"#include <big/big.hpp>\nstruct A{edit} {{ {MOVE} }};"
        build(tmp_path, files)
    copies = {path.resolve() for path in (cache_dir() / "builds").glob("*/external/big/big.hpp")}
    assert sum(padding in path.read_text("utf-8") for path in copies) == 1


def test_a_whole_program_in_c_keeps_its_streams_and_an_edit_compiles_one_file(tmp_path):
    files = {
        "bot.c": """#include <stdio.h>
            #include "lib/half.h"
            int main(void) { int class; scanf("%d", &class); printf("%d", half(class)); }""",
        "lib/half.h": "int half(int);",
        "lib/half.c": '#include "half.h"\nint half(int x) { return x ? x / 2 : *(int*)8; }',
    }

    def answer(given):
        command = build(tmp_path, files, has_main=True)
        return subprocess.run(command, input=given, capture_output=True, text=True)

    def objects_of_the_library():
        units = (cache_dir() / "builds").glob("object-*/unit.o")
        name = str(tmp_path / "lib").encode()
        return [path for path in units if name in (code := path.read_bytes()) and b"half.c" in code]

    assert answer("14").stdout == "7"
    crash = answer("0")
    assert f"at half ({tmp_path}/lib/half.c:2)" in crash.stderr
    assert crash.returncode == -signal.SIGSEGV
    before = objects_of_the_library()
    files["bot.c"] = files["bot.c"].replace("half(class)", "-half(class)")
    assert answer("14").stdout == "-7"
    assert objects_of_the_library() == before != []


@pytest.mark.parametrize(
    ("files", "built"),
    [
        ({"a.cpp": '#include <queue>\n/*\n#include "b.h"*/', "queue": "", "b.h": ""}, "a.cpp"),
        ({"a.cpp": '#include "b.h"', "b.h": "", "b.cpp": "int unrelated;"}, "a.cpp b.h"),
        (
            {
                "a.cpp": '#include "b.h"\nint x = n::B().f() + table[0];',
                "b.h": "namespace n { struct B { int f(); int unused(); }; } extern int table[];",
                "old.cpp": "int n::B::f() { return 0; } int main() {}",
                "parts/f.cc": '#include "../b.h"\nusing namespace n; int B::f() { return 1; }',
                "parts/table.c": "int table[] = {1};",
                "window.cpp": "int n::B::unused() { return 0; }",
            },
            "a.cpp b.h parts/f.cc parts/table.c",
        ),
        (
            {"src/a.cpp": '#include "b.h"', "include/deep/b.h": "int f();", "x/b.cpp": "int f;"},
            "src/a.cpp include/deep/b.h",
        ),
        ({"teams/1/a.cpp": '#include "b.h"', "teams/2/b.h": "", "Makefile": ""}, "teams/1/a.cpp"),
    ],
)
def test_only_the_files_that_a_solver_needs_are_its_sources(files, built, tmp_path):
    assert sources(write(tmp_path, files)) == [tmp_path / name for name in built.split()]


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("struct Cell; enum Direction { Mark }; typedef int Move;", "Cell Mark Move Direction"),
        ("using Grid = int; int Result(); int Tiles[4];\n#define Slide", "Grid Slide Tiles Result"),
        ("namespace a { struct Cell {}; struct Move {}; } using a::Move;", "Move"),
        ("namespace a::b { class Cell {}; } using namespace a::b;", "Cell"),
        ("struct A { struct Cell {}; int Move(); }; enum class B { Mark };", ""),
        (
            "void f(int Grid) { struct Cell {}; } template <class Move> void g(); // struct Mark;",
            "",
        ),
    ],
)
def test_the_api_gives_way_to_the_names_that_a_project_has_itself(text, own):
    assert own_types([Symbols(text)]) == own.split()


@pytest.mark.parametrize(
    ("text", "wanted", "chosen"),
    [
        (f"struct A {{ {MOVE} }}; namespace n {{ struct Solver {{ {MOVE} }}; }}", None, "n Solver"),
        (f"struct A {{ {MOVE} }}; struct Solver {{ {MOVE} }};", "A", "A"),
        (
            f"class Solver {{}}; template <int N> struct T {{ {MOVE} }}; struct B : T<1> {{}};",
            None,
            "B",
        ),
        (f"struct A {{ {MOVE} }}; class B final : public A {{}};", None, "B"),
    ],
)
def test_the_class_that_plays_is_the_one_named_or_else_the_only_one(text, wanted, chosen):
    assert choose_class([Symbols(text)], wanted, "bot.cpp").name == tuple(chosen.split())


@pytest.mark.parametrize(
    ("text", "settings", "words"),
    [
        ("// Nothing yet.", {}, "needs a `class Solver` with `Move GetNextMove("),
        (f"struct A {{ {MOVE} }}; struct B {{ {MOVE} }};", {}, "A, B. Name one, as in bot.cpp:A."),
        (f"struct A {{ {MOVE} }};", {"class_name": "C"}, "has no solver C. It has A."),
        (f'#include "aidé.h"\nstruct A {{ {MOVE} }};', {}, "FOLDER/aidé.h:2:"),
        ("struct A {\nMove GetNextMove(const Grid&) { return {1 2}; }", {}, "FOLDER/bot.cpp:2:"),
        (f"struct A {{\n{MOVE}\n\n// No brace.", {}, "FOLDER/bot.cpp:4:"),
        (f"#include <gone/gone.h>\nstruct A {{ {MOVE} }};", {}, "gone/gone.h is not in FOLDER."),
        (f"int f(); int x = f(); struct A {{ {MOVE} }};", {}, "Built: bot.cpp. Name any other"),
        (f"struct Move {{}}; struct A {{ {MOVE} }};", {}, "For ours, write sweepbench::Move."),
        (f"struct A {{ {MOVE} void OnLoad(); }};", {}, "\nOnLoad must be public and static"),
    ],
)
def test_an_error_says_what_was_found_and_what_to_do(text, settings, words, tmp_path):
    with pytest.raises(SolverError) as raised:
        build(tmp_path, {"bot.cpp": text, "aidé.h": "\nint size = missing;"}, **settings)
    assert words.replace("FOLDER", str(tmp_path)) in str(raised.value)
    assert str(cache_dir()) not in str(raised.value)
