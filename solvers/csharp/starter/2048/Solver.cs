// A 2048 solver to build on.
//
// sweepbench run Solver.cs --game 2048               how high does it score?
// sweepbench watch Solver.cs --game 2048             see it play
// sweepbench compare Solver.cs corner --game 2048    is it better than a built-in?

/// <summary>Each game gets a new Solver, so its fields can hold what you learn during one.</summary>
public class Solver
{
    /// <summary>
    /// grid[y, x] is a tile's value, or 0. To say why you move, make this method return
    /// <c>new Slide(direction, "why")</c>.
    /// </summary>
    public Direction GetNextMove(int[,] grid)
    {
        // Your turn: work out the grid after each move, and take the one that looks best.
        if (CanMove(grid, 0, -1)) return Direction.Up;
        if (CanMove(grid, -1, 0)) return Direction.Left;
        return CanMove(grid, 1, 0) ? Direction.Right : Direction.Down;
    }

    /// <summary>Whether some tile has an empty cell or an equal tile one step away.</summary>
    private static bool CanMove(int[,] grid, int dx, int dy)
    {
        var size = grid.GetLength(0);
        for (var y = Math.Max(-dy, 0); y < size - Math.Max(dy, 0); y++)
            for (var x = Math.Max(-dx, 0); x < size - Math.Max(dx, 0); x++)
                if (grid[y, x] > 0 && (grid[y + dy, x + dx] == 0 || grid[y + dy, x + dx] == grid[y, x]))
                    return true;
        return false;
    }
}
