// Clicks the first hidden cell, with types of its own as MineSweeperAnalyzer's solvers have.
using System;

namespace MineSweeper.Solver.CSharp
{
    public class Solver
    {
        public Move GetNextMove(Cell[,] grid, bool eager = true, int depth = 3)
        {
            foreach (var cell in grid)
            {
                if (eager && depth == 3 && cell.State == CellState.Hidden && cell.Value == null)
                {
                    cell.State = CellState.Flagged;
                    return new Move { MoveType = MoveType.Click, X = cell.X, Y = cell.Y };
                }
            }
            return null;
        }
    }

    public class Cell
    {
        public int X { get; set; }
        public int Y { get; set; }
        public CellState State { get; set; }
        public int? Value { get; set; }
    }

    public class Move
    {
        public MoveType MoveType { get; set; }
        public int X { get; set; }
        public int Y { get; set; }
    }

    public enum CellState { Revealed, Hidden, Flagged }

    public enum MoveType { Flag, Click }
}
