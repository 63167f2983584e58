"""In every language, a Minesweeper solver may take the board as an array of numbers."""

import pytest

from support import exported, sweepbench
from support.adapters import exchange, start, write
from support.projects import GAME
from sweepbench.config import RunConfig
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.program import build
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.spec import parse_spec

IDS = [f"{board}-safe-0-{index}" for board in ("9x5x8", "4x7x5") for index in range(4)]
# Each solver sums the board with a weight for each place. The sum picks a hidden cell, and every
# third turn that cell gets a flag. So a wrong value anywhere changes the moves.
WITH_CELLS = """
class Solver:
    turns = 0
    def GetNextMove(self, grid):
        cells = [cell for row in grid for cell in row]
        codes = {CellState.HIDDEN: -1, CellState.FLAGGED: -2}
        total = sum((codes.get(c.state, c.value) + 2) * (c.x + 11 * c.y + 1) for c in cells)
        hidden = [cell for cell in cells if cell.state == CellState.HIDDEN]
        if not hidden:
            return None
        self.turns += 1
        cell = hidden[total % len(hidden)]
        return Move(MoveType.CLICK if self.turns % 3 else MoveType.FLAG, cell.x, cell.y, str(total))
"""
# These also write over each grid, and keep the first: its corner is added to the sum, less 7.
NODE = """
    turns = 0;
    getNextMove(grid) {
        if (!grid.every((row) => row instanceof Int8Array)) throw new Error("not Int8Array");
        let total = this.first ? this.first[0][0] - 7 : 0;
        const hidden = [];
        grid.forEach((row, y) => row.forEach((value, x) => {
            total += (value + 2) * (x + 11 * y + 1);
            if (value === -1) hidden.push([x, y]);
            row[x] = this.first ? 5 : 7;
        }));
        this.first ??= grid;
        if (hidden.length === 0) return null;
        const action = ++this.turns % 3 ? MoveType.CLICK : MoveType.FLAG;
        return new Move(action, ...hidden[total % hidden.length], `${total}`);
    }"""
WITH_ARRAY = {
    "bot.py": """
class Solver:
    grid_format = "array"
    turns, first = 0, None
    def GetNextMove(self, grid):
        total = int(self.first[0, 0]) - 7 if self.turns else 0
        cells = [(x, y, v) for y, row in enumerate(grid.tolist()) for x, v in enumerate(row)]
        total += sum((value + 2) * (x + 11 * y + 1) for x, y, value in cells)
        hidden = [(x, y) for x, y, value in cells if value == -1]
        grid[:] = 5 if self.turns else 7
        self.first = self.first if self.turns else grid
        if not hidden:
            return None
        self.turns += 1
        action = MoveType.CLICK if self.turns % 3 else MoveType.FLAG
        return Move(action, *hidden[total % len(hidden)], str(total))
""",
    "bot.js": f'module.exports = class {{ static gridFormat = "array"; {NODE} }};',
    "bot.ts": f'export default class Solver {{ static gridFormat = "array"; {NODE} }}',
    "Solver.java": """public class Solver {
        int turns;
        byte[][] first;
        public Move GetNextMove(byte[][] grid) {
            int total = first == null ? 0 : first[0][0] - 7;
            var hidden = new java.util.ArrayList<int[]>();
            for (int y = 0; y < grid.length; y++)
                for (int x = 0; x < grid[y].length; x++) {
                    total += (grid[y][x] + 2) * (x + 11 * y + 1);
                    if (grid[y][x] == -1) hidden.add(new int[] {x, y});
                    grid[y][x] = (byte) (first == null ? 7 : 5);
                }
            if (first == null) first = grid;
            if (hidden.isEmpty()) return null;
            int[] at = hidden.get(total % hidden.size());
            MoveType action = ++turns % 3 > 0 ? MoveType.Click : MoveType.Flag;
            return new Move(action, at[0], at[1], "" + total);
        }
    }""",
    "Solver.cs": """public class Solver {
        int turns;
        sbyte[,] first;
        public Move GetNextMove(sbyte[,] grid) {
            var total = first == null ? 0 : first[0, 0] - 7;
            var hidden = new List<(int, int)>();
            for (var y = 0; y < grid.GetLength(0); y++)
                for (var x = 0; x < grid.GetLength(1); x++) {
                    total += (grid[y, x] + 2) * (x + 11 * y + 1);
                    if (grid[y, x] == -1) hidden.Add((x, y));
                    grid[y, x] = (sbyte)(first == null ? 7 : 5);
                }
            first ??= grid;
            if (hidden.Count == 0) return null;
            var at = hidden[total % hidden.Count];
            var action = ++turns % 3 > 0 ? MoveType.Click : MoveType.Flag;
            return new Move(action, at.Item1, at.Item2, $"{total}");
        }
    }""",
    "Solver.cpp": """struct Solver {
        int turns = 0;
        ArrayGrid first;
        std::optional<Move> GetNextMove(ArrayGrid& grid) {
            int total = turns ? first[0][0] - 7 : 0;
            std::vector<std::pair<int, int>> hidden;
            for (int y = 0; y < int(grid.size()); y++)
                for (int x = 0; x < int(grid[y].size()); x++) {
                    total += (grid[y][x] + 2) * (x + 11 * y + 1);
                    if (grid[y][x] == -1) hidden.push_back({x, y});
                    grid[y][x] = turns ? 5 : 7;
                }
            if (!turns) first = grid;
            if (hidden.empty()) return std::nullopt;
            auto [x, y] = hidden[total % hidden.size()];
            auto action = ++turns % 3 ? MoveType::Click : MoveType::Flag;
            return Move{action, x, y, std::to_string(total)};
        }
    };""",
}


def games_of(path):
    """The kind of updates that the solver asked for, and the outcome and moves of each game."""
    program = build(parse_spec(path.name, GAME.name, path.parent), "bot")
    with SolverClient(program, GAME, RunConfig()) as client:
        matches = [GAME.new_match(game_id) for game_id in IDS]
        games = [(Trial(client, match).play_out(), list(match.moves)) for match in matches]
        return client.updates, games


@pytest.mark.parametrize("name", WITH_ARRAY)
def test_an_array_solver_plays_the_same_games_as_its_twin_with_cells(name, tmp_path):
    updates, games = games_of(write(tmp_path / "cells", {"twin.py": WITH_CELLS}))
    assert updates == "changes"
    assert {outcome for outcome, _ in games} <= {"won", "lost", "gave_up"}
    assert sum(len(moves) > 3 for _, moves in games) >= 4  # They have seen their own flag.
    solver = write(tmp_path / "array", {name: WITH_ARRAY[name]})
    assert games_of(solver) == ("compact", games)

    every_letter = {"type": "turn", "turn": 1, "board": "012345678HFH"}
    values = [*range(9), -1, -2, -1]
    total = sum((value + 2) * (at % 4 + 11 * (at // 4) + 1) for at, value in enumerate(values))
    assert exchange(solver, start(1, 4, 3), every_letter).notes == [str(total)]

    (refusal,) = exchange(solver, game="2048").replies
    assert "minesweeper" in refusal["message"].lower()


@pytest.mark.parametrize(
    "text",
    [
        "module.exports = { gridFormat: 'array', getNextMove };",
        "export const gridFormat = 'array'; export { getNextMove };",
        "export default new (class { static gridFormat = 'array'; getNextMove = getNextMove; })();",
    ],
)
def test_a_javascript_object_or_module_may_ask_for_the_array_too(text, tmp_path):
    text += "function getNextMove(grid) { return new Move(MoveType.CLICK, grid[1][2], 0); }"
    board = {"type": "turn", "turn": 1, "board": "HHHHH2"}
    assert exchange(write(tmp_path, {"bot.js": text}), start(), board).actions == [("click", 2, 0)]


def test_a_solvers_own_name_moves_survives_importing_the_whole_api(tmp_path):
    (tmp_path / "bot.py").write_text(
        "Moves = [(0, 0)]\nfrom sweepbench_api import *\n"
        "def get_next_move(grid):\n    return Move(MoveType.CLICK, *Moves[0])\n"
    )
    games = ("--board", "1x2/1", "-n", 1, "--no-grade", "--out", "run")
    sweepbench("run", "bot.py", *games, cwd=tmp_path)
    assert [game["outcome"] for game in exported("run", cwd=tmp_path)] == ["won"]
