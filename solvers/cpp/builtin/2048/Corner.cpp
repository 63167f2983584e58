// Takes the move that scores most, and keeps its large tiles in the top left corner.

#include <string>
#include <vector>

class Corner {
public:
    Slide GetNextMove(const Tiles& grid) {
        Slide best{Direction::Down, "Nothing else moves."};
        int best_score = -1;
        // In order of preference. Down would pull the large tiles out of the top row, so it comes last.
        for (Direction direction : {Direction::Up, Direction::Left, Direction::Right}) {
            int score = 0;
            bool moves = false;
            for (const Line& line : Lines(grid, direction)) {
                score += Points(line);
                moves = moves || CanMove(line);
            }
            if (moves && score > best_score) {
                best = {direction, "Scores " + std::to_string(score) + "."};
                best_score = score;
            }
        }
        return best;
    }

private:
    using Line = std::vector<int>;

    /// The rows or columns, each starting at the wall that its tiles slide to.
    static std::vector<Line> Lines(const Tiles& grid, Direction direction) {
        const bool vertical = direction == Direction::Up || direction == Direction::Down;
        const bool reversed = direction == Direction::Down || direction == Direction::Right;
        const int size = grid.size();
        std::vector<Line> lines(size, Line(size));
        for (int line = 0; line < size; ++line)
            for (int i = 0; i < size; ++i)
                lines[line][reversed ? size - 1 - i : i] = vertical ? grid[i][line] : grid[line][i];
        return lines;
    }

    static bool CanMove(const Line& line) {
        for (std::size_t i = 1; i < line.size(); ++i)
            if (line[i] > 0 && (line[i - 1] == 0 || line[i - 1] == line[i])) return true;
        return false;
    }

    static int Points(const Line& line) {
        int total = 0, unmerged = 0;
        for (int tile : line) {
            if (tile == 0) continue;
            if (tile == unmerged) total += 2 * tile;
            unmerged = tile == unmerged ? 0 : tile;
        }
        return total;
    }
};
