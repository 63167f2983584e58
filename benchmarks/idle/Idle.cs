/// <summary>Plays the moves in the file IDLE_SCRIPT, one a turn, round and round.</summary>
public class Solver
{
    private static readonly int[] Script = File
        .ReadAllText(Environment.GetEnvironmentVariable("IDLE_SCRIPT")!)
        .Split(' ').Select(int.Parse).ToArray();
    private static int at;

    public Move GetNextMove(Cell[,] grid)
    {
        at %= Script.Length;
        return new Move((MoveType)Script[at++], Script[at++], Script[at++]);
    }
}
