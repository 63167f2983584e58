// Does what the option `mode` says, and reports what it sees in its notes.
namespace Example.Bots;

public class Solver
{
    static int games;
    static Solver() => Console.Write("loading");

    GameInfo game;
    Cell[,] first;
    int turns;

    public static void OnLoad(Dictionary<string, string> options) =>
        Console.Write(options.TryGetValue("model", out var model) ? $" {model}" : "");

    public void OnStart(GameInfo game)
    {
        this.game = game;
        games++;
    }

    public IEnumerable<object> GetNextMoves(Cell[,] grid)
    {
        turns++;
        switch (game.Options["mode"])
        {
            case "info":
                var flags = $"{game.Notes} {game.Marks}".ToLower();
                return [Say($"{game.Width} {game.Height} {game.Mines} {game.FirstClick} {game.Seed} {game.Options["text"]} {flags}")];
            case "count":
                return [Say($"{games} {turns}")];
            case "write":
                var seen = Show(grid);
                (grid[0, 0].State, grid[0, 0].Value, grid[1, 0].X) = (CellState.Revealed, 7, 9);
                grid[1, 1] = null;
                return [Say(seen)];
            case "keep":
                return [Say(Show(first ??= grid))];
            case "noise":
                Console.Write(new string('x', 300_000));
                Console.OpenStandardOutput().Write("{\"type\":\"moves\""u8);
                return [Say($"read {Console.In.ReadToEnd().Length}"), null, Say("é\ud800")];
            case "random":
                return [Say($"{Random.Shared.NextDouble()}")];
            case "linger":
                new Thread(() => Thread.Sleep(Timeout.Infinite)).Start();
                return null;
            case "wrong":
                return [new Move((MoveType)7, -1, 99), "left"];
            case "overflow":
                return [Descend(0)];
            default:
                throw new InvalidOperationException("no idea é"); // thrown here
        }
    }

    public void OnEnd(Result result)
    {
        var mine = result.Mines is [var (x, y), ..] ? $"{x},{y}" : "none";
        Console.WriteLine($"end {result} {result.Won} {mine}".ToLower());
    }

    public void OnExit() => Console.Write("goodbye");

    static int Descend(int depth) => Descend(depth + 1) + 1;

    static Move Say(string note) =>
        new() { MoveType = MoveType.Flag, X = 1, Y = 0, Note = note, Marks = { new Mark(2, 1, "red", "é!") } };

    static string Show(Cell[,] grid) =>
        string.Join(" ", grid.Cast<Cell>().Select(c => $"{c.X}{c.Y}{(int)c.State}{c.Value?.ToString() ?? "-"}"));
}
