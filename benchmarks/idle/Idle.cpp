// Plays the moves in the file IDLE_SCRIPT, one a turn, round and round.

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <vector>

class Solver {
public:
    Move GetNextMove(const Grid&) {
        at %= script.size();
        return {static_cast<MoveType>(script[at++]), script[at++], script[at++]};
    }

private:
    static std::vector<int> Read() {
        std::ifstream file(std::getenv("IDLE_SCRIPT"));
        return {std::istream_iterator<int>(file), std::istream_iterator<int>()};
    }

    static inline const std::vector<int> script = Read();
    static inline std::size_t at = 0;
};
