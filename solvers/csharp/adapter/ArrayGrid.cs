using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>The board as an <c>sbyte[,]</c>: a number is itself, a hidden cell is -1, and a flag is -2.</summary>
internal sealed class ArrayGrid : IMinesweeperGrid
{
    private int width;
    private int height;

    public string Updates => "compact";

    public void Reset(int width, int height) => (this.width, this.height) = (width, height);

    public object Read(JsonElement message)
    {
        var board = message.GetProperty("board"u8).GetString()!;
        var grid = new sbyte[height, width];
        for (var y = 0; y < height; y++)
            for (var x = 0; x < width; x++)
                grid[y, x] = board[y * width + x] switch { 'H' => -1, 'F' => -2, var digit => (sbyte)(digit - '0') };
        return grid;
    }
}
