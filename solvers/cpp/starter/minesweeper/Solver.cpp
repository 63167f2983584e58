// A Minesweeper solver to build on.
//
// sweepbench run Solver.cpp              how often does it win?
// sweepbench watch Solver.cpp            see it play
// sweepbench compare Solver.cpp pairs    is it better than a built-in?

#include <algorithm>
#include <cstdlib>
#include <vector>

/// Each game gets a new Solver, so its members can hold what you learn during one.
class Solver {
public:
    /// Return one move. grid[y][x] has X, Y, State and Value (empty unless revealed).
    Move GetNextMove(const Grid& grid) {
        std::vector<Cell> unrevealed, unflagged;
        for (const auto& row : grid) {
            for (const Cell& cell : row) {
                if (!cell.Value) unrevealed.push_back(cell);
                if (cell.State == CellState::Hidden) unflagged.push_back(cell);
                if (cell.Value.value_or(0) == 0) continue;
                const auto hidden = Neighbours(grid, cell, CellState::Hidden);
                if (hidden.empty()) continue;
                const int needs = *cell.Value - std::ssize(Neighbours(grid, cell, CellState::Flagged));
                if (needs == 0)
                    return Move{MoveType::Click, hidden[0].X, hidden[0].Y, "All its mines are flagged."};
                if (needs == std::ssize(hidden))
                    return Move{MoveType::Flag, hidden[0].X, hidden[0].Y, "It needs every cell left."};
            }
        }

        // Your turn: two clues that share cells often prove what neither proves alone.

        // rand is seeded for each game, so a run can be repeated. What you print goes to the log.
        const auto& choices = unflagged.empty() ? unrevealed : unflagged;
        const Cell& guess = choices[std::rand() % choices.size()];
        return Move{MoveType::Click, guess.X, guess.Y, "A random guess."};
    }

private:
    /// Of the cells that touch a revealed one, those in this state.
    static std::vector<Cell> Neighbours(const Grid& grid, const Cell& centre, CellState state) {
        std::vector<Cell> near;
        for (int y = std::max(centre.Y - 1, 0); y <= centre.Y + 1 && y < std::ssize(grid); ++y)
            for (int x = std::max(centre.X - 1, 0); x <= centre.X + 1 && x < std::ssize(grid[y]); ++x)
                if (grid[y][x].State == state) near.push_back(grid[y][x]);
        return near;
    }
};
