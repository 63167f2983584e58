// A 2048 solver to build on.
//
// sweepbench run Solver.cpp --game 2048               how high does it score?
// sweepbench watch Solver.cpp --game 2048             see it play
// sweepbench compare Solver.cpp corner --game 2048    is it better than a built-in?

#include <algorithm>

/// Each game gets a new Solver, so its members can hold what you learn during one.
class Solver {
public:
    /// grid[y][x] is a tile's value, or 0. To say why you move, make this method return
    /// `Slide{direction, "why"}`.
    Direction GetNextMove(const Tiles& grid) {
        // Your turn: work out the grid after each move, and take the one that looks best.
        if (CanMove(grid, 0, -1)) return Direction::Up;
        if (CanMove(grid, -1, 0)) return Direction::Left;
        return CanMove(grid, 1, 0) ? Direction::Right : Direction::Down;
    }

private:
    /// Whether some tile has an empty cell or an equal tile one step away.
    static bool CanMove(const Tiles& grid, int dx, int dy) {
        const int size = grid.size();
        for (int y = std::max(-dy, 0); y < size - std::max(dy, 0); ++y)
            for (int x = std::max(-dx, 0); x < size - std::max(dx, 0); ++x)
                if (grid[y][x] > 0 && (grid[y + dy][x + dx] == 0 || grid[y + dy][x + dx] == grid[y][x]))
                    return true;
        return false;
    }
};
