// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

#nullable enable

using System.Collections.Generic;

namespace Sweepbench;

public enum CellState { Hidden, Flagged, Revealed }

public enum MoveType { Click, Flag, Unflag }

/// <summary>One cell of the board, at <c>grid[y, x]</c>.</summary>
public sealed class Cell
{
    public int X { get; set; }
    public int Y { get; set; }
    public CellState State { get; set; }

    /// <summary>The number of mines around it, or null unless it is revealed.</summary>
    public int? Value { get; set; }

    public override string ToString() => $"Cell({X}, {Y}, {State}, {Value?.ToString() ?? "null"})";
}

/// <summary>A cell to point out while watching.</summary>
/// <param name="X">The column.</param>
/// <param name="Y">The row.</param>
/// <param name="Color">"green", "red", "yellow" or "blue".</param>
/// <param name="Text">Up to two characters.</param>
public sealed record Mark(int X = 0, int Y = 0, string Color = "yellow", string Text = "");

/// <summary>What to do and where. The note and the marks say why, to whoever is watching.</summary>
public class Move
{
    public Move() { }

    public Move(MoveType moveType, int x, int y, string? note = null, IList<Mark>? marks = null) =>
        (MoveType, X, Y, Note, Marks) = (moveType, x, y, note, marks ?? Marks);

    public MoveType MoveType { get; set; }
    public int X { get; set; }
    public int Y { get; set; }
    public string? Note { get; set; }
    public IList<Mark> Marks { get; set; } = new List<Mark>();

    public override string ToString() => $"Move({MoveType}, {X}, {Y})";
}

public enum Direction { Up, Down, Left, Right }

/// <summary>A direction in 2048, with a note that says why, to whoever is watching.</summary>
public sealed record Slide(Direction Direction, string? Note = null);

/// <summary>What <c>OnStart</c> receives.</summary>
public sealed record GameInfo
{
    public int Width { get; init; }
    public int Height { get; init; }
    public int Mines { get; init; }

    /// <summary>"safe", "opening" or "unprotected".</summary>
    public string FirstClick { get; init; } = "safe";

    /// <summary>For the solver's own random choices, as in <c>new Random(game.Seed)</c>.</summary>
    public int Seed { get; init; }

    public Dictionary<string, string> Options { get; init; } = new();

    /// <summary>Whether anyone will see the notes of moves.</summary>
    public bool Notes { get; init; }

    /// <summary>Whether anyone will see the marks of moves.</summary>
    public bool Marks { get; init; }
}

/// <summary>What <c>OnEnd</c> receives.</summary>
public sealed record Result
{
    /// <summary>"won", "lost", "gave_up" or "stalled".</summary>
    public string Outcome { get; init; } = "";

    public bool Won => Outcome == "won";

    /// <summary>In training, where every mine was; otherwise null.</summary>
    public IReadOnlyList<(int X, int Y)>? Mines { get; init; }

    public override string ToString() => Outcome;
}
