using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>
/// The board as a <c>Cell[,]</c>. Checking a cell is cheaper than making one, so grids share
/// their cells, and each turn replaces only those that have changed or that the solver has written to.
/// </summary>
internal sealed class CellGrid<T>(ICellType<T> cellType) : IMinesweeperGrid
{
    private (CellState State, int? Value)[] expected = [];
    private T[] cells = [];
    private int width;
    private int height;

    public string Updates => "changes";

    public void Reset(int width, int height)
    {
        (this.width, this.height) = (width, height);
        expected = new (CellState, int?)[width * height];
        cells = new T[width * height];
        for (var index = 0; index < cells.Length; index++)
            cells[index] = cellType.Create(index % width, index / width, CellState.Hidden, null);
    }

    public object Read(JsonElement message)
    {
        foreach (var change in message.GetProperty("cells"u8).EnumerateArray())
        {
            var name = change.GetProperty("state"u8);
            var state = name.ValueEquals("revealed"u8) ? CellState.Revealed
                : name.ValueEquals("flagged"u8) ? CellState.Flagged : CellState.Hidden;
            int? value = state == CellState.Revealed ? change.GetProperty("value"u8).GetInt32() : null;
            expected[change.GetProperty("y"u8).GetInt32() * width + change.GetProperty("x"u8).GetInt32()] = (state, value);
        }
        return Snapshot();
    }

    private T[,] Snapshot()
    {
        for (var y = 0; y < height; y++)
        {
            var row = cells.AsSpan(y * width, width);
            var wanted = expected.AsSpan(y * width, width);
            for (var x = cellType.NextStale(row, wanted, 0, y); x < width; x = cellType.NextStale(row, wanted, x + 1, y))
                row[x] = cellType.Create(x, y, wanted[x].State, wanted[x].Value);
        }
        // One block copy: storing cell by cell into a T[,] would check each one's type.
        var grid = new T[height, width];
        ref var first = ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(grid));
        cells.CopyTo(MemoryMarshal.CreateSpan(ref first, cells.Length));
        return grid;
    }
}
