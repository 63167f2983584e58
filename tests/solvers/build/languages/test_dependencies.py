import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.adapters import sources, write
from sweepbench.solvers.build.languages import LANGUAGES, language_of

# In each case, the solver needs exactly the files whose names do not begin with "no".
CASES = {
    "helpers of helpers": {
        "S.java": "class S { A a; }",
        "A.java": "class A { int n = B.SIZE; }",
        "several.java": "interface B {} enum C {}",
        "no.java": "class D {}",
    },
    "an annotation": {"S.java": "@Fast class S {}", "Fast.java": "public @interface Fast {}"},
    "comments and strings": {
        "S.java": 'class S { /* A */ String s = "\\" A", t = """\n A """; char c = \'"\'; } // A',
        "no.java": "class A {}",
    },
    "another solver's types": {
        "S.java": "class Solver { Move GetNextMove(Cell[][] grid) {} }",
        "no.java": "class Other { Move GetNextMove(Cell[][] grid) {} } class Cell {}",
        "no2.java": "class Program { public static void main(String[] a) {} } class Move {}",
    },
    "a model file": {"S.cs": "class S { Cell cell; }", "Model.cs": "public class Cell {}"},
    "a base class with the types": {
        "S.cs": "class S : Base { Cell cell; }",
        "Base.cs": "class Base { Move GetNextMove(Cell[,] grid) {} } class Cell {}",
        "no.cs": "class Cell {}",
    },
    "a library's class": {
        "S.java": "import java.util.Random; class S { Random random; }",
        "no.java": "public class Random {}",
    },
    "a library's name that another version of the solver declares": {
        "S.java": "import java.awt.*; class Solver { Point point; }",
        "no.java": "class Solver {} class Point {}",
    },
    "a library's name in a namespace that is not used": {
        "S.cs": "namespace Mine.Bot; class S { Random random; Tool tool; }",
        "Tool.cs": "namespace Mine; class Tool {}",
        "no.cs": "namespace Theirs; class Random {}",
    },
    "packages": {
        "bots/S.java": "package bots; import util.*; class S { Grid grid; }",
        "util/Grid.java": "package util; public class Grid {}",
        "util/no.java": "package util; class Unused {}",
    },
    "a class named in full, or in a string": {
        "a/S.java": 'package a; class S { b.c.S other; Object o = Class.forName("b.Late"); }',
        "b/c/S.java": "package b.c; public class S {}",
        "b/Late.java": "package b; public class Late {}",
        "b/no.java": "package b; class S {}",
    },
    "a subfolder that is another project": {
        "S.cs": "class S { A a; Random random; }",
        "Logic/A.cs": "class A {}",
        "Tool/no.csproj": "",
        "Tool/Deep/no.cs": "class Random {}",
    },
    "members that share a type's name": {
        "S.cs": "class S { int State { get; } void F() { new C { Value = c.Size }; G().Size++; } }",
        "no.cs": "class State {} class Value {} class Size {}",
    },
    "C# strings": {
        "S.cs": 'class S { string a = @"\\", b = $"{A.F("x")} B", c = $@"{C.N}\\"; D d; }',
        "A.cs": "class A {}",
        "C.cs": "class C {}",
        "D.cs": "class D {}",
        "no.cs": "class B {}",
    },
    "C# declarations": {
        "S.cs": "[Fast] class S<T> where T : class where U : struct { Tools.Deep.A a; B b; C c; }",
        "A.cs": "namespace Tools { namespace Deep { record struct A(int X); } }",
        "B.cs": "delegate int B(int x);",
        "C.cs": "#region it's here\nrecord C;\n#endregion",
        "Fast.cs": "class FastAttribute {}",
        "no.cs": "class Outer { class T {} }",
    },
    "C# preprocessor lines": {
        "S.cs": "#nullable enable\n#if Fast && !Slow\nclass S : A {\n#else\nclass S : B {\n#endif\n"
        '#region Slow "part\nint[] a = {\n#if Fast\nC.N,\n#endif\n};\n#endregion Slow\n'
        "#pragma warning disable Slow\n}",
        "A.cs": "#define Fast\n  #  if Fast\nclass A {}\n#endif",
        "B.cs": "class B {}",
        "C.cs": "class C {}",
        "no.cs": "class Fast {} class Slow {}",
    },
    "a C# branch that is not taken, and a documentation comment": {
        "S.cs": "/// Slow\nclass S { void F() {\n#if DEBUG\nA.Log();\n#else\nG(B.N);\n#endif\n} }",
        "A.cs": "class A {}",
        "B.cs": "class B {}",
        "no.cs": "class Slow {}",
    },
    "C# extension methods": {
        "S.cs": "class S { void F() { grid.Each(); G()?.Grow().Last<int>(); Unused(); } }",
        "A.cs": "static class A { static void Each(this Cell[,] grid) {} }",
        "B.cs": "static class B { static List<int> Grow(ref this int n) {} }",
        "C.cs": "static class C { static List<T> Last<T>(this List<T> items) {} }",
        "no.cs": "static class D { static void Unused(this int n) { Each(this); } }",
    },
    "C# raw strings and formats": {
        "S.cs": 'class S { string a = $$"""{B} {{A.N}}""", b = """B""", c = $"{C.N:B} {{B}}"; }',
        "A.cs": "class A {}",
        "C.cs": "class C {}",
        "no.cs": "class B {}",
    },
    "a solver with syntax errors": {
        "S.cs": "class S  A a; void F() { if (B.Ready { C",
        "A.cs": "class A {}",
        "B.cs": "class B {}",
        "C.cs": "class C {}",
        "no.cs": "class D {}",
    },
    "an unclosed string": {
        "S.java": 'class S { String s = "B;\n A a; String t = "B"; }',
        "A.java": "class A {}",
    },
    "neighbours with syntax errors": {
        "S.java": "class S { A a; Cell cell; }",
        "A.java": "public class A { void f( { int n = ",
        "no.java": "class Draft { void f() { if (x { } class Cell { int",
    },
    "JavaScript modules": {
        "s.js": "const a = require('./a'), q = /'/; import(`./b.js`); // require('./no')\n"
        "const text = \"require('./no')\";",
        "a.js": 'import data from "./data.json"; export * from "./lib"; function f( {',
        "b.js": "import './s.js'; import(`./no${number}.js`)",
        "data.json": "{}",
        "lib/index.js": "",
        "no.js": "",
    },
    "a rival's partial class": {
        "S.cs": "partial class Solver { Move GetNextMove(Cell[,] grid) {} }",
        "Part.cs": "partial class Solver { int depth; }",
        "no.cs": "partial class Solver { Move GetNextMove(Cell[,] grid) {} }",
    },
}


@pytest.mark.parametrize("case", CASES)
def test_a_solver_is_made_of_the_files_that_it_needs(case, tmp_path):
    entry = write(tmp_path, CASES[case])
    needed = {tmp_path / name for name in CASES[case] if not (tmp_path / name).match("no*")}
    found = sources(entry)
    assert (found[0], set(found)) == (entry, needed)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.java", "class Bot { List<Move> GetNextMoves(Cell[][] grid) {} }", True),
        ("a.java", "public class Solver extends Base {}", True),
        ("a.java", "public class Solver implements Runnable { void solve() {} }", False),
        ("a.cs", "class Solver : IDisposable { void Solve() {} }", False),
        ("a.java", "abstract class Base { abstract Move GetNextMove(Cell[][] grid); }", False),
        ("a.java", "interface Player { Move GetNextMove(Cell[][] grid); }", False),
        ("a.cs", "class Bot { Move? GetNextMove(Cell[,] grid) => null; }", True),
        ("a.cs", "class Program { Move F() => new Solver().GetNextMove(grid); }", False),
        ("a.cs", "class Program { Move F() => GetNextMove(grid); }", False),
        ("a.cs", "class Bot { Move GetNextMove(Cell[,] grid) { if (", True),
        ("a.js", "exports.getNextMove = (grid) => null;", True),
        ("a.js", 'module.exports = { "get_next_move": play };', True),
        ("a.js", "export default class { getNextMoves(grid) { if (", True),
        ("a.js", "// getNextMove\nexport const size = 3;", False),
        ("a.js", "module.exports = () => solver.getNextMove(grid);", False),
    ],
)
def test_a_solver_is_told_from_the_code_that_calls_one(name, text, expected, tmp_path):
    path = write(tmp_path, {name: text})
    assert language_of(path).is_solver(path) == expected


@pytest.mark.parametrize("key", ["js", "java", "csharp"])
@pytest.mark.parametrize("game", ["minesweeper", "2048"])
def test_a_solver_that_lacks_a_brace_semicolon_or_quote_is_still_found(key, game, tmp_path):
    name, text = next(iter(LANGUAGES[key].starter(game).items()))
    text = text.replace("Solver", "Bot")  # A class called Solver needs no move method.
    for mark in re.finditer("[{};\"']", text):
        path = write(tmp_path, {name: text[: mark.start()] + text[mark.end() :]})
        assert LANGUAGES[key].is_solver(path), mark


PIECES = 'class record struct namespace package import partial delegate A Cell a.b { } ; ( ) " """'


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from([*PIECES.split(), *"$@'\\.=/*# \n\0é"]), max_size=30))
def test_half_written_code_is_left_for_the_compiler_to_judge(tmp_path_factory, pieces):
    folder = tmp_path_factory.getbasetemp() / "half-written"
    entry = write(folder, {"S.cs": " ".join(pieces), "no.cs": "".join(pieces) + " class Other {}"})
    assert sources(entry)[0] == entry
