// A Minesweeper solver to build on.
//
// sweepbench run Solver.cs              how often does it win?
// sweepbench watch Solver.cs            see it play
// sweepbench compare Solver.cs pairs    is it better than a built-in?

/// <summary>Each game gets a new Solver, so its fields can hold what you learn during one.</summary>
public class Solver
{
    /// <summary>Return one move. grid[y, x] has X, Y, State and Value (null unless revealed).</summary>
    public Move GetNextMove(Cell[,] grid)
    {
        foreach (var clue in grid)
        {
            if (clue.Value is null or 0) continue;
            var near = Neighbours(grid, clue);
            var hidden = near.FindAll(cell => cell.State == CellState.Hidden);
            var flags = near.Count(cell => cell.State == CellState.Flagged);
            if (hidden.Count == 0) continue;
            if (flags == clue.Value)
                return new Move(MoveType.Click, hidden[0].X, hidden[0].Y, "All its mines are flagged.");
            if (flags + hidden.Count == clue.Value)
                return new Move(MoveType.Flag, hidden[0].X, hidden[0].Y, "It needs every cell left.");
        }

        // Your turn: two clues that share cells often prove what neither proves alone.

        // Random.Shared is seeded for each game, so a run can be repeated. Console goes to the log.
        var unrevealed = grid.Cast<Cell>().Where(cell => cell.Value is null).ToList();
        var unflagged = unrevealed.FindAll(cell => cell.State == CellState.Hidden);
        var choices = unflagged.Count > 0 ? unflagged : unrevealed;
        var guess = choices[Random.Shared.Next(choices.Count)];
        return new Move(MoveType.Click, guess.X, guess.Y, "A random guess.");
    }

    /// <summary>The cells that touch this one: up to eight.</summary>
    private static List<Cell> Neighbours(Cell[,] grid, Cell centre)
    {
        var near = new List<Cell>();
        for (var y = Math.Max(centre.Y - 1, 0); y <= centre.Y + 1 && y < grid.GetLength(0); y++)
            for (var x = Math.Max(centre.X - 1, 0); x <= centre.X + 1 && x < grid.GetLength(1); x++)
                if (grid[y, x] != centre) near.Add(grid[y, x]);
        return near;
    }
}
