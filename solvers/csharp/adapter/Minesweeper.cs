using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>Reads Minesweeper's messages, and writes a solver's moves as JSON.</summary>
internal sealed class Minesweeper(Type gridType, GameInfo common) : IGame
{
    public const string Requirement = "In Minesweeper, GetNextMove must take a `Cell[,] grid`.";
    private static readonly string[] Actions = ["click", "flag", "unflag"];
    private readonly IMinesweeperGrid grid = IMinesweeperGrid.For(gridType);

    public string Updates => grid.Updates;

    public GameInfo Start(JsonElement message, GameInfo common)
    {
        var info = common with
        {
            Width = message.GetProperty("width").GetInt32(),
            Height = message.GetProperty("height").GetInt32(),
            Mines = message.GetProperty("mines").GetInt32(),
            FirstClick = message.GetProperty("first_click").ToString(),
        };
        grid.Reset(info.Width, info.Height);
        return info;
    }

    public object Grid(JsonElement message) => grid.Read(message);

    public void Encode(object move, Utf8JsonWriter json)
    {
        var members = Members.Of(move.GetType());
        var (x, y, moveType) = move is Move apiMove
            ? (apiMove.X, apiMove.Y, (int)apiMove.MoveType)
            : (members.Read(move, "X"), members.Read(move, "Y"), MoveTypeOf(move, members));
        if (x is null && y is null)
        {
            json.WriteStringValue(IGame.Describe(move));
            return;
        }
        BeginPoint(x, y, json);
        json.WriteString("action"u8, moveType is int number and >= 0 and <= 2
            ? Actions[number] : moveType?.ToString()?.ToLowerInvariant());
        if (common.Notes && members.Read(move, "Note") is { } note)
            json.WriteString("note"u8, note.ToString());
        if (common.Marks) EncodeMarks(Members.AsEnumerable(members.Read(move, "Marks")).ToList(), json);
        json.WriteEndObject();
    }

    public Result End(JsonElement message, Result common) =>
        message.TryGetProperty("mines", out var mines) && mines.ValueKind == JsonValueKind.Array
            ? common with { Mines = mines.EnumerateArray().Select(m => (m[0].GetInt32(), m[1].GetInt32())).ToList() }
            : common;

    private static object? MoveTypeOf(object move, Members members) =>
        members.Read(move, "MoveType") ?? members.Read(move, "Type") ?? members.Read(move, "Action");

    private static void EncodeMarks(List<object> marks, Utf8JsonWriter json)
    {
        if (marks.Count == 0) return;
        json.WriteStartArray("marks"u8);
        foreach (var mark in marks)
        {
            var members = Members.Of(mark.GetType());
            BeginPoint(members.Read(mark, "X"), members.Read(mark, "Y"), json);
            json.WriteString("color"u8, members.Read(mark, "Color")?.ToString() ?? "yellow");
            json.WriteString("text"u8, members.Read(mark, "Text")?.ToString() ?? "");
            json.WriteEndObject();
        }
        json.WriteEndArray();
    }

    private static void BeginPoint(object? x, object? y, Utf8JsonWriter json)
    {
        json.WriteStartObject();
        EncodeNumber("x"u8, x, json);
        EncodeNumber("y"u8, y, json);
    }

    private static void EncodeNumber(ReadOnlySpan<byte> name, object? value, Utf8JsonWriter json)
    {
        json.WritePropertyName(name);
        if (value is int or long or short or sbyte or uint or ushort or byte)
            json.WriteNumberValue(Convert.ToInt64(value));
        else
            json.WriteStringValue(IGame.Describe(value));
    }
}
