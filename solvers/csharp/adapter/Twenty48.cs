using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>Hands a 2048 solver its tiles, and writes its moves as JSON.</summary>
internal sealed class Twenty48 : IGame
{
    private const int LongestDescription = 200;
    private readonly bool jagged;
    private readonly bool notes;

    public Twenty48(Type gridType, GameInfo wanted)
    {
        if (!Fits(gridType))
            throw new UnusableException("In 2048, GetNextMove must take an `int[,] grid`. "
                + "If this solver plays Minesweeper, drop --game 2048.");
        (jagged, notes) = (gridType == typeof(int[][]), wanted.Notes);
    }

    public static bool Fits(Type gridType) => gridType == typeof(int[,]) || gridType == typeof(int[][]);

    public GameInfo Start(JsonElement message, GameInfo common)
    {
        var size = message.GetProperty("size").GetInt32();
        return common with { Width = size, Height = size };
    }

    public object Grid(JsonElement message)
    {
        var rows = message.GetProperty("tiles"u8).EnumerateArray()
            .Select(row => row.EnumerateArray().Select(tile => tile.GetInt32()).ToArray()).ToArray();
        if (jagged) return rows;
        var grid = new int[rows.Length, rows.Length];
        for (var y = 0; y < rows.Length; y++)
            for (var x = 0; x < rows.Length; x++)
                grid[y, x] = rows[y][x];
        return grid;
    }

    public void Encode(object move, Utf8JsonWriter json)
    {
        var members = Members.Of(move.GetType());
        var name = (members.Read(move, "Direction") ?? move).ToString() ?? "";
        json.WriteStartObject();
        json.WriteString("direction"u8, name[..Math.Min(name.Length, LongestDescription)].ToLowerInvariant());
        if (notes && members.Read(move, "Note") is { } note)
            json.WriteString("note"u8, note.ToString());
        json.WriteEndObject();
    }

    public Result End(JsonElement message, Result common) => common;
}
