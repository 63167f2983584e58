// Takes the move that scores most, and keeps its large tiles in the top left corner.

public class Corner
{
    // In order of preference. Down would pull the large tiles out of the top row, so it comes last.
    private static readonly Direction[] Preferred = [Direction.Up, Direction.Left, Direction.Right];

    public Slide GetNextMove(int[,] grid)
    {
        var best = new Slide(Direction.Down, "Nothing else moves.");
        var bestScore = -1;
        foreach (var direction in Preferred)
        {
            var lines = Lines(grid, direction);
            var score = lines.Sum(Points);
            if (score > bestScore && lines.Any(CanMove))
                (best, bestScore) = (new Slide(direction, $"Scores {score}."), score);
        }
        return best;
    }

    /// <summary>The rows or columns, each starting at the wall that its tiles slide to.</summary>
    private static List<int[]> Lines(int[,] grid, Direction direction)
    {
        var last = grid.GetUpperBound(0);
        var indexes = Enumerable.Range(0, last + 1);
        int Tile(int line, int i) => direction switch
        {
            Direction.Up => grid[i, line],
            Direction.Down => grid[last - i, line],
            Direction.Left => grid[line, i],
            _ => grid[line, last - i],
        };
        return indexes.Select(line => indexes.Select(i => Tile(line, i)).ToArray()).ToList();
    }

    private static bool CanMove(int[] line) =>
        line.Zip(line.Skip(1), (ahead, tile) => tile > 0 && (ahead == 0 || ahead == tile)).Contains(true);

    private static int Points(int[] line)
    {
        var (total, unmerged) = (0, 0);
        foreach (var tile in line.Where(tile => tile > 0))
        {
            if (tile == unmerged) total += 2 * tile;
            unmerged = tile == unmerged ? 0 : tile;
        }
        return total;
    }
}
