using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>What differs from one game to another.</summary>
internal interface IGame
{
    private const int MaxDescriptionLength = 200;

    /// <summary>The protocol's name for the turns that it reads.</summary>
    string Updates => "changes";

    /// <summary>Begin a game, and add its own fields to what OnStart receives.</summary>
    GameInfo Start(JsonElement message, GameInfo common);

    /// <summary>The argument of GetNextMove for this turn.</summary>
    object Grid(JsonElement message);

    /// <summary>Write one move. Whatever is wrong with it is passed on, for sweepbench to name.</summary>
    void Encode(object move, Utf8JsonWriter json);

    /// <summary>Add the game's own fields to what OnEnd receives.</summary>
    Result End(JsonElement message, Result common);

    /// <summary>Any value as short text, so that sweepbench can show what was wrong with a move.</summary>
    static string Describe(object? value)
    {
        var text = value?.ToString() ?? "null";
        return text[..Math.Min(text.Length, MaxDescriptionLength)];
    }
}
