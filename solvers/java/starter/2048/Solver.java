// A 2048 solver to build on.
//
// sweepbench run Solver.java --game 2048               how high does it score?
// sweepbench watch Solver.java --game 2048             see it play
// sweepbench compare Solver.java corner --game 2048    is it better than a built-in?

/** Each game gets a new Solver, so its fields are the place for what you learn during one. */
public class Solver {
    /**
     * {@code grid[y][x]} is a tile's value, or 0. To say why you move, make this method return
     * {@code new Slide(direction, "why")}.
     */
    public Direction GetNextMove(int[][] grid) {
        // Your turn: work out the grid after each move, and take the one that looks best.
        if (canMove(grid, 0, -1)) {
            return Direction.Up;
        }
        if (canMove(grid, -1, 0)) {
            return Direction.Left;
        }
        return canMove(grid, 1, 0) ? Direction.Right : Direction.Down;
    }

    /** Whether some tile has an empty cell or an equal tile one step away. */
    private static boolean canMove(int[][] grid, int dx, int dy) {
        for (int y = Math.max(-dy, 0); y < grid.length - Math.max(dy, 0); y++) {
            for (int x = Math.max(-dx, 0); x < grid.length - Math.max(dx, 0); x++) {
                int next = grid[y + dy][x + dx];
                if (grid[y][x] > 0 && (next == 0 || next == grid[y][x])) {
                    return true;
                }
            }
        }
        return false;
    }
}
