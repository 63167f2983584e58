namespace Sweepbench.Adapter;

/// <summary>The games that the adapter knows. The type of a solver's grid shows which one it plays.</summary>
internal static class Games
{
    public static IGame Create(string? name, Type gridType, GameInfo common) => name switch
    {
        "minesweeper" when Twenty48.Accepts(gridType) => throw new UnusableException(
            $"{Minesweeper.Requirement} If this solver plays 2048, use --game 2048."),
        "minesweeper" => new Minesweeper(gridType, common),
        "2048" when !Twenty48.Accepts(gridType) => throw new UnusableException(
            $"{Twenty48.Requirement} If this solver plays Minesweeper, drop --game 2048."),
        "2048" => new Twenty48(gridType, common),
        _ => throw new UnusableException($"The C# adapter does not know the game {name}."),
    };
}
