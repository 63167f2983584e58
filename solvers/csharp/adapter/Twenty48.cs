using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>Hands a 2048 solver its tiles, and writes its moves as JSON.</summary>
internal sealed class Twenty48(Type gridType, GameInfo common) : IGame
{
    public const string Requirement = "In 2048, GetNextMove must take an `int[,] grid`.";
    private readonly bool jagged = gridType == typeof(int[][]);
    private readonly bool notes = common.Notes;

    public static bool Accepts(Type gridType) => gridType == typeof(int[,]) || gridType == typeof(int[][]);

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
        var direction = (members.Read(move, "Direction") ?? move).ToString() ?? "";
        json.WriteStartObject();
        json.WriteString("direction"u8, IGame.Describe(direction).ToLowerInvariant());
        if (notes && members.Read(move, "Note") is { } note)
            json.WriteString("note"u8, note.ToString());
        json.WriteEndObject();
    }

    public Result End(JsonElement message, Result common) => common;
}
