// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

#ifndef SWEEPBENCH_HPP
#define SWEEPBENCH_HPP

#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace sweepbench {

enum class CellState { Hidden, Flagged, Revealed };

enum class MoveType { Click, Flag, Unflag };

/// One cell of the board.
struct Cell {
    int X = 0;
    int Y = 0;
    CellState State = CellState::Hidden;
    /// The number of mines around it. Empty unless it is revealed.
    std::optional<int> Value{};
};

/// The board in Minesweeper: `grid[y][x]`.
using Grid = std::vector<std::vector<Cell>>;

/// The same board as numbers: `grid[y][x]` is 0 to 8, or -1 if hidden, or -2 if flagged.
using ArrayGrid = std::vector<std::vector<signed char>>;

/// A cell to point out while watching.
struct Mark {
    int X = 0;
    int Y = 0;
    /// "green", "red", "yellow" or "blue".
    std::string Color = "yellow";
    /// Up to two characters.
    std::string Text{};
};

/// What to do and where. The note and the marks say why, to whoever is watching.
struct Move {
    sweepbench::MoveType MoveType = sweepbench::MoveType::Click;
    int X = 0;
    int Y = 0;
    std::string Note{};
    std::vector<Mark> Marks{};
};

/// The board in 2048: `tiles[y][x]` is a tile's value, or 0.
using Tiles = std::vector<std::vector<int>>;

enum class Direction { Up, Down, Left, Right };

/// A direction in 2048, with a note that says why, to whoever is watching.
struct Slide {
    sweepbench::Direction Direction = sweepbench::Direction::Up;
    std::string Note{};
};

/// What `OnLoad` receives: the options of the solver spec.
using Options = std::map<std::string, std::string>;

/// What `OnStart` receives.
struct GameInfo {
    int Width = 0;
    int Height = 0;
    int Mines = 0;
    /// "safe", "opening" or "unprotected".
    std::string FirstClick = "safe";
    /// For the solver's own random choices, as in `std::mt19937(game.Seed)`.
    int Seed = 0;
    sweepbench::Options Options{};
    /// Whether anyone will see the notes of moves.
    bool Notes = false;
    /// Whether anyone will see the marks of moves.
    bool Marks = false;
};

/// What `OnEnd` receives.
struct Result {
    /// "won", "lost", "gave_up" or "stalled".
    std::string Outcome{};
    bool Won = false;
    /// In training, the x and y of every mine. Otherwise empty.
    std::vector<std::pair<int, int>> Mines{};
};

}  // namespace sweepbench

// A build brings these names in one by one, and leaves out those that the project has itself.
#ifndef SWEEPBENCH_BUILD
using namespace sweepbench;
#endif

#endif
