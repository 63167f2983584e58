using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>The board, in the form that a Minesweeper solver's parameter asks for.</summary>
internal interface IMinesweeperGrid
{
    static IMinesweeperGrid For(Type gridType)
    {
        if (gridType == typeof(sbyte[,])) return new ArrayGrid();
        if (gridType == typeof(Cell[,])) return new CellGrid<Cell>(new ApiCellType());
        if (gridType.GetArrayRank() != 2)
            throw new UnusableException("GetNextMove must take a `Cell[,] grid`.");
        var cell = gridType.GetElementType()!;
        var cellType = Activator.CreateInstance(typeof(CustomCellType<>).MakeGenericType(cell));
        return (IMinesweeperGrid)Activator.CreateInstance(typeof(CellGrid<>).MakeGenericType(cell), cellType)!;
    }

    /// <summary>The protocol's name for the turns that it reads.</summary>
    string Updates { get; }

    void Reset(int width, int height);

    /// <summary>The argument of GetNextMove for this turn.</summary>
    object Read(JsonElement message);
}
