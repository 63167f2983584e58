// One clue at a time, then two clues together, then a random guess.

public class Pairs
{
    private const int Modulus = int.MaxValue;

    /// <summary>A revealed number: Needs more mines lie among the undecided Cells around it.</summary>
    private sealed record Clue(int X, int Y, int Needs, List<Cell> Cells)
    {
        public bool Overlaps(Clue other) =>
            Math.Abs(X - other.X) <= 2 && Math.Abs(Y - other.Y) <= 2 && Cells.Exists(other.Cells.Contains);

        public List<Cell> Without(Clue other) => Cells.FindAll(cell => !other.Cells.Contains(cell));

        public override string ToString() => $"({X}, {Y})";
    }

    private readonly Queue<Move> queue = new();
    // Flags on the board may be somebody else's, and wrong. Only these are proved.
    private bool[,] mines = { };
    private bool[,] safe = { };
    private GameInfo game = new();
    private long randomState;

    public void OnStart(GameInfo game)
    {
        this.game = game;
        mines = new bool[game.Height, game.Width];
        safe = new bool[game.Height, game.Width];
        randomState = game.Seed % (Modulus - 1) + 1;
    }

    public Move GetNextMove(Cell[,] grid)
    {
        while (queue.Count > 0 || Deduce(Clues(grid)))
        {
            var move = queue.Dequeue();
            var resulting = move.MoveType == MoveType.Flag ? CellState.Flagged : CellState.Revealed;
            if (grid[move.Y, move.X].State != resulting) return move;
        }
        var hidden = grid.Cast<Cell>().Where(cell => cell.Value is null).ToList();
        return hidden.Count == grid.Length
            ? new Move(MoveType.Click, 0, 0, "A corner is the likeliest cell to open an area.")
            : Guess(hidden.FindAll(cell => !mines[cell.Y, cell.X]));
    }

    /// <summary>The numbers that still have undecided neighbours, row by row.</summary>
    private List<Clue> Clues(Cell[,] grid)
    {
        var found = new List<Clue>();
        foreach (var revealed in grid)
        {
            if (revealed.Value is not (> 0 and int needs)) continue;
            var cells = new List<Cell>();
            for (var y = Math.Max(revealed.Y - 1, 0); y <= revealed.Y + 1 && y < game.Height; y++)
                for (var x = Math.Max(revealed.X - 1, 0); x <= revealed.X + 1 && x < game.Width; x++)
                    if (mines[y, x]) needs--;
                    else if (grid[y, x].Value is null) cells.Add(grid[y, x]);
            if (cells.Count > 0) found.Add(new Clue(revealed.X, revealed.Y, needs, cells));
        }
        return found;
    }

    /// <summary>Queue what the clues prove, and tell whether there was anything.</summary>
    private bool Deduce(List<Clue> clues)
    {
        foreach (var clue in clues)
        {
            if (clue.Needs == 0)
                Prove(MoveType.Click, clue.Cells, $"The clue at {clue} has all its mines.", clue);
            else if (clue.Needs == clue.Cells.Count)
                Prove(MoveType.Flag, clue.Cells, $"The clue at {clue} needs every cell that it has left.", clue);
        }
        if (queue.Count > 0) return true;
        foreach (var a in clues)
            foreach (var b in clues)
                if (a.Overlaps(b) && a != b) Compare(a, b);
        return queue.Count > 0;
    }

    /// <summary>
    /// If A needs as many more mines than B as it has cells of its own, those are mines.
    /// The shared cells then hold all of B's mines, so B's own cells are safe.
    /// </summary>
    private void Compare(Clue a, Clue b)
    {
        var onlyA = a.Without(b);
        if (a.Needs - b.Needs != onlyA.Count) return;
        var note = $"The clues at {a} and {b} settle this together.";
        Prove(MoveType.Flag, onlyA, note, a, b);
        Prove(MoveType.Click, b.Without(a), note, a, b);
    }

    private void Prove(MoveType action, List<Cell> cells, string note, params Clue[] clues)
    {
        var (known, color) = action == MoveType.Flag ? (mines, "red") : (safe, "green");
        var marks = new List<Mark>();
        if (game.Marks)
        {
            marks.AddRange(clues.Select(clue => new Mark(clue.X, clue.Y, "blue")));
            marks.AddRange(cells.Select(cell => new Mark(cell.X, cell.Y, color)));
        }
        foreach (var cell in cells)
        {
            if (known[cell.Y, cell.X]) continue;
            known[cell.Y, cell.X] = true;
            queue.Enqueue(new Move(action, cell.X, cell.Y, note, marks));
        }
    }

    private Move Guess(List<Cell> undecided)
    {
        // Lehmer's generator, so that this solver guesses alike in all four languages.
        randomState = randomState * 48271 % Modulus;
        var cell = undecided[(int)(randomState % undecided.Count)];
        return new Move(MoveType.Click, cell.X, cell.Y, "Nothing is certain: a random guess.");
    }
}
