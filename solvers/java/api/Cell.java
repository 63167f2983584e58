// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

/** One cell of the board, at {@code grid[y][x]}. */
public class Cell {
    public int X;
    public int Y;
    public CellState State;
    /** The number of mines around it, or null unless it is revealed. */
    public Integer Value;

    public Cell() {}

    public Cell(int x, int y, CellState state, Integer value) {
        X = x;
        Y = y;
        State = state;
        Value = value;
    }

    /** Not the address, so that a set of cells has the same order in every process. */
    @Override
    public int hashCode() {
        return Y * 1021 + X;
    }

    @Override
    public String toString() {
        return "Cell(" + X + ", " + Y + ", " + State + ", " + Value + ")";
    }
}
