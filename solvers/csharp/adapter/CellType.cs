namespace Sweepbench.Adapter;

/// <summary>Creates the cells of a Minesweeper solver, and tells whether one has been written to.</summary>
internal interface ICellType<T>
{
    T Create(int x, int y, CellState state, int? value);

    /// <summary>Whether the cell is certainly just what Create would give.</summary>
    bool IsUnchanged(T cell, int x, int y, CellState state, int? value);
}

internal sealed class ApiCellType : ICellType<Cell>
{
    public Cell Create(int x, int y, CellState state, int? value) =>
        new() { X = x, Y = y, State = state, Value = value };

    public bool IsUnchanged(Cell cell, int x, int y, CellState state, int? value) =>
        cell.State == state && cell.Value == value && cell.X == x && cell.Y == y;
}
