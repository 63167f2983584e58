// Clicks the first hidden cell, with types of its own as MineSweeperAnalyzer's solvers have.
public class Solver {
    public Move GetNextMove(Cell[][] grid) {
        for (Cell[] row : grid) {
            for (Cell cell : row) {
                if (cell.State == CellState.Hidden && cell.Value == null && !cell.visited) {
                    cell.visited = true;
                    return new Move(MoveType.Click, cell.X, cell.Y);
                }
            }
        }
        return null;
    }
}

class Cell {
    public int X, Y;
    public CellState State;
    public Integer Value;
    boolean visited;
}

class Move {
    final MoveType MoveType;
    final int X, Y;

    Move(MoveType moveType, int x, int y) {
        MoveType = moveType;
        X = x;
        Y = y;
    }
}

enum CellState { Revealed, Hidden, Flagged }

enum MoveType { Flag, Click }
