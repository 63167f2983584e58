"""2048 in the four languages."""

import pytest

from support import summary, sweepbench
from support.adapters import exchange, write
from sweepbench.solvers.build.languages import LANGUAGES

START = {"type": "start", "size": 4, "seed": 7}
TILES = [[0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 4, 0], [131072, 0, 0, 0]]
TURN = {"type": "turn", "turn": 1, "tiles": TILES, "score": 0}

# Each answers with a bare direction, a slide whose note shows what it saw, and a wrong value.
PROBES = {
    "probe.py": """
class Solver:
    def on_start(self, game): self.game = game
    def get_next_moves(self, grid):
        return [Direction.Down, Slide(Direction.RIGHT, f"{self.game.width} {grid[3][0]}"), "north"]
""",
    "probe.js": """
module.exports = class {
  onStart(game) { this.game = game; }
  getNextMoves(grid) {
    const slide = new Slide(Direction.RIGHT, `${this.game.width} ${grid[3][0]}`);
    return [Direction.Down, slide, "north"];
  }
};""",
    "probe.java": """
public class Solver {
    int width;
    public void OnStart(GameInfo game) { width = game.Width; }
    public Object[] GetNextMoves(int[][] grid) {
        var slide = new Slide(Direction.Right, width + " " + grid[3][0]);
        return new Object[] {Direction.Down, slide, "north"};
    }
}""",
    "probe.cs": """
public class Solver {
    int width;
    public void OnStart(GameInfo game) => width = game.Width;
    public object[] GetNextMoves(int[,] grid) =>
        [Direction.Down, new Slide(Direction.Right, $"{width} {grid[3, 0]}"), "north"];
}""",
}
# Minesweeper solvers that have a `Direction` of their own, to walk to neighbours with.
OWN_DIRECTION = {
    "walker.py": """
class Direction: UP = 0
def get_next_move(grid): return Move(0, Direction.UP, 0)
""",
    "walker.js": """
const Direction = { UP: 0 };
exports.getNextMove = () => new Move(MoveType.CLICK, Direction.UP, 0);
""",
}


@pytest.mark.parametrize("name", PROBES)
def test_a_solver_sees_the_tiles_and_answers_with_directions_or_slides(name, tmp_path):
    result = exchange(write(tmp_path, {name: PROBES[name]}), START, TURN, game="2048")
    assert result.moves == [
        {"direction": "down"},
        {"direction": "right", "note": "4 131072"},
        {"direction": "north"},
    ]


@pytest.mark.parametrize("key", LANGUAGES)
def test_a_starter_passes_the_checks_of_its_game_and_is_refused_by_the_other(key, tmp_path):
    sweepbench("new", key, "--game", 2048, cwd=tmp_path)
    assert summary("check", ".", "--game", 2048, cwd=tmp_path)["passed"]
    refused = sweepbench("run", ".", "-j", 1, cwd=tmp_path, code=3)
    assert refused.stderr.count("--game 2048") == 1
    assert "crashed" not in refused.stderr


@pytest.mark.parametrize("key", LANGUAGES)
def test_a_minesweeper_solver_says_so_before_any_game_of_2048(key):
    language = LANGUAGES[key]
    starter = language.home / "starter" / "minesweeper" / f"Solver{language.suffixes[0]}"
    (reply,) = exchange(starter, game="2048").replies
    assert reply["type"] == "error"
    assert "plays minesweeper" in reply["message"].lower()


@pytest.mark.parametrize("name", OWN_DIRECTION)
def test_a_minesweeper_solver_may_have_a_direction_of_its_own(name, tmp_path):
    assert exchange(write(tmp_path, {name: OWN_DIRECTION[name]})).replies[0]["type"] == "ready"
