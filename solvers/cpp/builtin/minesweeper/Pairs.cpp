// One clue at a time, then two clues together, then a random guess.

#include <algorithm>
#include <cstdint>
#include <queue>
#include <string>
#include <vector>

struct Point {
    int x, y;
    bool operator==(const Point&) const = default;
};

/// A revealed number: `needs` more mines lie among the undecided `cells` around it.
struct Clue {
    int x, y, needs;
    std::vector<Point> cells;

    bool Has(Point cell) const { return std::find(cells.begin(), cells.end(), cell) != cells.end(); }

    bool Overlaps(const Clue& other) const {
        return std::abs(x - other.x) <= 2 && std::abs(y - other.y) <= 2 &&
               std::any_of(cells.begin(), cells.end(), [&](Point cell) { return other.Has(cell); });
    }

    std::vector<Point> Without(const Clue& other) const {
        auto own = cells;
        std::erase_if(own, [&](Point cell) { return other.Has(cell); });
        return own;
    }

    std::string Name() const { return '(' + std::to_string(x) + ", " + std::to_string(y) + ')'; }
};

class Pairs {
public:
    void OnStart(const GameInfo& info) {
        game = info;
        mines.assign(game.Height, std::vector<bool>(game.Width));
        safe = mines;
        random_state = game.Seed % (modulus - 1) + 1;
    }

    Move GetNextMove(const Grid& grid) {
        while (!queue.empty() || Deduce(Clues(grid))) {
            const Move move = queue.front();
            queue.pop();
            const auto resulting = move.MoveType == MoveType::Flag ? CellState::Flagged : CellState::Revealed;
            if (grid[move.Y][move.X].State != resulting) return move;
        }
        std::vector<Point> undecided;
        for (const auto& row : grid)
            for (const Cell& cell : row)
                if (!cell.Value && !mines[cell.Y][cell.X]) undecided.push_back({cell.X, cell.Y});
        if (std::ssize(undecided) == game.Width * game.Height)
            return Move{MoveType::Click, 0, 0, "A corner is the likeliest cell to open an area."};
        return Guess(undecided);
    }

private:
    /// The numbers that still have undecided neighbours, row by row.
    std::vector<Clue> Clues(const Grid& grid) const {
        std::vector<Clue> found;
        for (const auto& row : grid) {
            for (const Cell& cell : row) {
                if (cell.Value.value_or(0) == 0) continue;
                Clue clue{cell.X, cell.Y, *cell.Value, {}};
                for (int y = std::max(cell.Y - 1, 0); y <= cell.Y + 1 && y < game.Height; ++y) {
                    for (int x = std::max(cell.X - 1, 0); x <= cell.X + 1 && x < game.Width; ++x) {
                        if (mines[y][x]) --clue.needs;
                        else if (!grid[y][x].Value) clue.cells.push_back({x, y});
                    }
                }
                if (!clue.cells.empty()) found.push_back(clue);
            }
        }
        return found;
    }

    /// Queue what the clues prove, and tell whether there was anything.
    bool Deduce(const std::vector<Clue>& clues) {
        for (const Clue& clue : clues) {
            if (clue.needs == 0)
                Prove(MoveType::Click, clue.cells, "The clue at " + clue.Name() + " has all its mines.", {&clue});
            else if (clue.needs == std::ssize(clue.cells))
                Prove(MoveType::Flag, clue.cells, "The clue at " + clue.Name() + " needs every cell that it has left.", {&clue});
        }
        if (!queue.empty()) return true;
        for (const Clue& a : clues)
            for (const Clue& b : clues)
                if (&a != &b && a.Overlaps(b)) Compare(a, b);
        return !queue.empty();
    }

    /// If A needs as many more mines than B as it has cells of its own, those are mines.
    /// The shared cells then hold all of B's mines, so B's own cells are safe.
    void Compare(const Clue& a, const Clue& b) {
        const auto only_a = a.Without(b);
        if (a.needs - b.needs != std::ssize(only_a)) return;
        const auto note = "The clues at " + a.Name() + " and " + b.Name() + " settle this together.";
        Prove(MoveType::Flag, only_a, note, {&a, &b});
        Prove(MoveType::Click, b.Without(a), note, {&a, &b});
    }

    void Prove(MoveType action, const std::vector<Point>& cells, const std::string& note,
               std::initializer_list<const Clue*> clues) {
        auto& known = action == MoveType::Flag ? mines : safe;
        std::vector<Mark> marks;
        if (game.Marks) {
            for (const Clue* clue : clues) marks.push_back({clue->x, clue->y, "blue"});
            for (auto [x, y] : cells) marks.push_back({x, y, action == MoveType::Flag ? "red" : "green"});
        }
        for (auto [x, y] : cells) {
            if (known[y][x]) continue;
            known[y][x] = true;
            queue.push(Move{action, x, y, note, marks});
        }
    }

    Move Guess(const std::vector<Point>& undecided) {
        // Lehmer's generator, so that this solver guesses alike in every language.
        random_state = random_state * 48271 % modulus;
        const auto [x, y] = undecided[random_state % undecided.size()];
        return Move{MoveType::Click, x, y, "Nothing is certain: a random guess."};
    }

    static constexpr std::int64_t modulus = 2147483647;

    GameInfo game;
    std::queue<Move> queue;
    // Flags on the board may be somebody else's, and wrong. Only these are proved.
    std::vector<std::vector<bool>> mines, safe;
    std::int64_t random_state = 1;
};
