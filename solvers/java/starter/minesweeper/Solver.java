// A Minesweeper solver to build on.
//
// sweepbench run Solver.java              how often does it win?
// sweepbench watch Solver.java            see it play
// sweepbench compare Solver.java pairs    is it better than a built-in?

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Each game gets a new Solver, so its fields are the place for what you learn during one. */
public class Solver {
    private final Random random = new Random();

    /** Optional. With the game's seed, a run can be repeated. */
    public void OnStart(GameInfo game) {
        random.setSeed(game.Seed);
    }

    /** Return one move. {@code grid[y][x]} has X, Y, State and Value (null unless revealed). */
    public Move GetNextMove(Cell[][] grid) {
        List<Cell> cells = new ArrayList<>();
        for (Cell[] row : grid) {
            cells.addAll(List.of(row));
        }

        for (Cell clue : cells) {
            if (clue.Value == null || clue.Value == 0) {
                continue;
            }
            List<Cell> near = neighbours(grid, clue);
            List<Cell> hidden = withState(CellState.Hidden, near);
            int flags = withState(CellState.Flagged, near).size();
            if (hidden.isEmpty()) {
                continue;
            }
            Cell first = hidden.get(0);
            if (flags == clue.Value) {
                return new Move(MoveType.Click, first.X, first.Y, "All its mines are flagged.");
            }
            if (flags + hidden.size() == clue.Value) {
                return new Move(MoveType.Flag, first.X, first.Y, "It needs every cell left.");
            }
        }

        // Your turn: two clues that share cells often prove what neither proves alone.

        // System.out.println() goes to the log.
        List<Cell> hidden = withState(CellState.Hidden, cells);
        List<Cell> choices = hidden.isEmpty() ? withState(CellState.Flagged, cells) : hidden;
        Cell guess = choices.get(random.nextInt(choices.size()));
        return new Move(MoveType.Click, guess.X, guess.Y, "A random guess.");
    }

    /** The cells that touch this one: up to eight. */
    private static List<Cell> neighbours(Cell[][] grid, Cell centre) {
        List<Cell> near = new ArrayList<>();
        for (int y = Math.max(centre.Y - 1, 0); y <= centre.Y + 1 && y < grid.length; y++) {
            for (int x = Math.max(centre.X - 1, 0); x <= centre.X + 1 && x < grid[y].length; x++) {
                if (grid[y][x] != centre) {
                    near.add(grid[y][x]);
                }
            }
        }
        return near;
    }

    private static List<Cell> withState(CellState state, List<Cell> cells) {
        List<Cell> found = new ArrayList<>(cells);
        found.removeIf(cell -> cell.State != state);
        return found;
    }
}
