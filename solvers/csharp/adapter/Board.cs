using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Sweepbench.Adapter;

/// <summary>Makes the cells of a Minesweeper solver, and tells whether one has been written to.</summary>
internal interface ICellType<T>
{
    T Make(int x, int y, CellState state, int? value);

    /// <summary>Whether the cell is certainly just what Make would give.</summary>
    bool IsIntact(T cell, int x, int y, CellState state, int? value);
}

internal sealed class ApiCellType : ICellType<Cell>
{
    public Cell Make(int x, int y, CellState state, int? value) =>
        new() { X = x, Y = y, State = state, Value = value };

    public bool IsIntact(Cell cell, int x, int y, CellState state, int? value) =>
        cell.State == state && cell.Value == value && cell.X == x && cell.Y == y;
}

/// <summary>
/// The grid that a Minesweeper solver sees. Checking a cell is cheaper than making one, so grids share
/// their cells, and each turn replaces only those that have changed or that the solver has written to.
/// </summary>
internal abstract class Board
{
    public static Board For(Type gridType)
    {
        if (gridType == typeof(Cell[,])) return new Board<Cell>(new ApiCellType());
        if (Twenty48.Fits(gridType))
            throw new UnusableException("In Minesweeper, GetNextMove must take a `Cell[,] grid`. "
                + "If this solver plays 2048, use --game 2048.");
        if (gridType.GetArrayRank() != 2) throw new UnusableException("GetNextMove must take a `Cell[,] grid`.");
        var cell = gridType.GetElementType()!;
        var cellType = Activator.CreateInstance(typeof(OwnCellType<>).MakeGenericType(cell));
        return (Board)Activator.CreateInstance(typeof(Board<>).MakeGenericType(cell), cellType)!;
    }

    public abstract void Reset(int width, int height);

    public abstract void Set(int x, int y, CellState state, int? value);

    public abstract object Grid();
}

internal sealed class Board<T>(ICellType<T> cellType) : Board
{
    private (CellState State, int? Value)[] truth = [];
    private T[] cells = [];
    private int width;
    private int height;

    public override void Reset(int width, int height)
    {
        (this.width, this.height) = (width, height);
        truth = new (CellState, int?)[width * height];
        cells = new T[width * height];
        for (var index = 0; index < cells.Length; index++)
            cells[index] = cellType.Make(index % width, index / width, CellState.Hidden, null);
    }

    public override void Set(int x, int y, CellState state, int? value) => truth[y * width + x] = (state, value);

    public override object Grid()
    {
        for (int y = 0, index = 0; y < height; y++)
        {
            for (var x = 0; x < width; x++, index++)
            {
                var (state, value) = truth[index];
                if (!cellType.IsIntact(cells[index], x, y, state, value))
                    cells[index] = cellType.Make(x, y, state, value);
            }
        }
        // One block copy: storing cell by cell into a T[,] would check each one's type.
        var grid = new T[height, width];
        ref var first = ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(grid));
        cells.CopyTo(MemoryMarshal.CreateSpan(ref first, cells.Length));
        return grid;
    }
}
