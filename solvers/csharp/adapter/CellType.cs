namespace Sweepbench.Adapter;

/// <summary>Creates the cells of a Minesweeper solver, and tells whether one has been written to.</summary>
internal interface ICellType<T>
{
    T Create(int x, int y, CellState state, int? value);

    /// <summary>
    /// The first column from x on whose cell may differ from what Create would give, or the row's length.
    /// </summary>
    int NextStale(Span<T> row, Span<(CellState State, int? Value)> wanted, int x, int y);
}

internal sealed class ApiCellType : ICellType<Cell>
{
    public Cell Create(int x, int y, CellState state, int? value) =>
        new() { X = x, Y = y, State = state, Value = value };

    public int NextStale(Span<Cell> row, Span<(CellState State, int? Value)> wanted, int x, int y)
    {
        while (x < row.Length && IsUnchanged(row[x], x, y, wanted[x].State, wanted[x].Value)) x++;
        return x;
    }

    private static bool IsUnchanged(Cell cell, int x, int y, CellState state, int? value) =>
        cell.State == state && cell.Value == value && cell.X == x && cell.Y == y;
}
