// Takes the move that scores most, and keeps its large tiles in the top left corner.

public class Corner
{
    // In order of preference. Down would pull the large tiles out of the top row, so it comes last.
    private static readonly Direction[] Usual = [Direction.Up, Direction.Left, Direction.Right];

    public Slide GetNextMove(int[,] grid)
    {
        var best = new Slide(Direction.Down, "Nothing else moves.");
        var most = -1;
        foreach (var way in Usual)
        {
            var lines = Lines(grid, way);
            var score = lines.Sum(Points);
            if (score > most && lines.Any(CanMove))
                (best, most) = (new Slide(way, $"Scores {score}."), score);
        }
        return best;
    }

    /// <summary>The rows or columns, each starting at the wall that its tiles slide to.</summary>
    private static List<int[]> Lines(int[,] grid, Direction way)
    {
        var last = grid.GetUpperBound(0);
        var places = Enumerable.Range(0, last + 1);
        int Tile(int line, int at) => way switch
        {
            Direction.Up => grid[at, line],
            Direction.Down => grid[last - at, line],
            Direction.Left => grid[line, at],
            _ => grid[line, last - at],
        };
        return places.Select(line => places.Select(at => Tile(line, at)).ToArray()).ToList();
    }

    private static bool CanMove(int[] line) =>
        line.Zip(line.Skip(1), (ahead, tile) => tile > 0 && (ahead == 0 || ahead == tile)).Contains(true);

    private static int Points(int[] line)
    {
        var (total, waiting) = (0, 0);
        foreach (var tile in line.Where(tile => tile > 0))
        {
            if (tile == waiting) total += 2 * tile;
            waiting = tile == waiting ? 0 : tile;
        }
        return total;
    }
}
