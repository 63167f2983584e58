"""Java and C# solvers that shape the API's types in their own way."""

import pytest

from support.adapters import exchange, start, turn, write

JAVA_RECORDS = """
public class Bot extends Base {
    private java.util.List<Move> GetNextMoves(Cell[][] grid) { throw new Error(); }
    public Move getNextMove(Cell[][] grid) {
        Cell cell = grid[1][2];
        Kind kind = cell.state() == State.REVEALED ? Kind.UNFLAG : null;
        return new Move(cell.x(), cell.value(), kind);
    }
}
enum Mark { SAFE, MINE }
"""
JAVA_BASE = """// \xe9
public abstract class Base {
    record Cell(State state, int value, int y, int x) {}
    record Move(int x, int y, Kind type) {}
    enum State { HIDDEN, FLAGGED, REVEALED }
    enum Kind { UNFLAG }
}
"""
CSHARP_RECORDS = """
using Models;
static partial class Bot {
    static List<Move> GetNextMoves(Cell[,] grid) => throw new Exception();
    public static Move GetNextMove(Cell[,] grid) => Choose(grid.Last());
}
enum Mark { Safe, Mine }
"""
CSHARP_HELPERS = {
    "Choose.cs": """using Models; static partial class Bot { static Move Choose(Cell cell) =>
        new(cell.State == State.Revealed ? MoveType.Unflag : MoveType.Click, cell.X, cell.Value); }
        """.encode("utf-16"),
    "Extensions.cs": "static class Grids { public static T Last<T>(this T[,] all) => all[1, 2]; }",
    "Models.cs": """namespace Models;
        public readonly record struct Cell(State State, int Value, int Y, int X);
        public enum State : byte { Revealed = 5, Hidden, Flagged }""",
}


@pytest.mark.parametrize(
    "files",
    [
        {"Bot.java": JAVA_RECORDS, "Base.java": JAVA_BASE.encode("cp1252")},
        {"Bot.cs": CSHARP_RECORDS, **CSHARP_HELPERS},
    ],
    ids=["java", "csharp"],
)
def test_records_in_helper_files_serve_as_cells_and_moves(files, tmp_path):
    result = exchange(write(tmp_path, files), start(), turn(), turn((2, 1, 1)))
    assert result.actions[1] == ("unflag", 2, 1)


@pytest.mark.parametrize(("suffix", "grid"), [(".java", "Cell[][]"), (".cs", "Cell[,]")])
def test_an_exception_in_static_code_answers_hello(suffix, grid, tmp_path):
    text = f"""public class Solver {{
        static int zero = 0, broken = 1 / zero;
        public Move GetNextMove({grid} grid) {{ return null; }}
    }}"""
    result = exchange(write(tmp_path, {f"Solver{suffix}": text}))
    [error] = result.replies
    assert "by zero" in error["message"]
    assert f"{tmp_path}/Solver{suffix}:2" in error["trace"].replace(":line ", ":")
