using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Sweepbench.Adapter;

/// <summary>
/// The grid that a Minesweeper solver sees. Checking a cell is cheaper than making one, so grids share
/// their cells, and each turn replaces only those that have changed or that the solver has written to.
/// </summary>
internal abstract class MinesweeperGrid
{
    public static MinesweeperGrid For(Type gridType)
    {
        if (gridType == typeof(Cell[,])) return new MinesweeperGrid<Cell>(new ApiCellType());
        if (gridType.GetArrayRank() != 2)
            throw new UnusableException("GetNextMove must take a `Cell[,] grid`.");
        var cell = gridType.GetElementType()!;
        var cellType = Activator.CreateInstance(typeof(CustomCellType<>).MakeGenericType(cell));
        return (MinesweeperGrid)Activator.CreateInstance(typeof(MinesweeperGrid<>).MakeGenericType(cell), cellType)!;
    }

    public abstract void Reset(int width, int height);

    public abstract void Set(int x, int y, CellState state, int? value);

    public abstract object Snapshot();
}

internal sealed class MinesweeperGrid<T>(ICellType<T> cellType) : MinesweeperGrid
{
    private (CellState State, int? Value)[] expected = [];
    private T[] cells = [];
    private int width;
    private int height;

    public override void Reset(int width, int height)
    {
        (this.width, this.height) = (width, height);
        expected = new (CellState, int?)[width * height];
        cells = new T[width * height];
        for (var index = 0; index < cells.Length; index++)
            cells[index] = cellType.Create(index % width, index / width, CellState.Hidden, null);
    }

    public override void Set(int x, int y, CellState state, int? value) => expected[y * width + x] = (state, value);

    public override object Snapshot()
    {
        for (int y = 0, index = 0; y < height; y++)
        {
            for (var x = 0; x < width; x++, index++)
            {
                var (state, value) = expected[index];
                if (!cellType.IsUnchanged(cells[index], x, y, state, value))
                    cells[index] = cellType.Create(x, y, state, value);
            }
        }
        // One block copy: storing cell by cell into a T[,] would check each one's type.
        var grid = new T[height, width];
        ref var first = ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(grid));
        cells.CopyTo(MemoryMarshal.CreateSpan(ref first, cells.Length));
        return grid;
    }
}
