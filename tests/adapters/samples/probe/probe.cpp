// Does what the option `mode` says, and reports what it sees in its notes.
#include <bits/stdc++.h>
#include <cassert>
#include <unistd.h>
using namespace std;

namespace example::bots {

int games = 0;
const bool loaded = (cout << "loading", true);
const bool stuck = [] {
    while (getenv("PROBE_STUCK")) puts("hanging"), pause();  // static
    return false;
}();

int Descend(int depth) {
    volatile int kept = depth;
    return Descend(depth + 1) / (kept + 1);  // overflow
}

class Solver {
public:
    static void OnLoad(const Options& options) {
        if (options.count("model")) cout << ' ' << options.at("model");
    }

    void OnStart(const GameInfo& info) {
        game = info;
        ++games;
    }

    vector<Move> GetNextMoves(Grid& grid) {
        const string mode = game.Options["mode"];
        ostringstream seen;
        ++turns;
        if (mode == "info") {
            seen << game.Width << ' ' << game.Height << ' ' << game.Mines << ' ' << game.FirstClick << ' '
                 << game.Seed << ' ' << game.Options["text"] << boolalpha << ' ' << game.Notes << ' ' << game.Marks;
        } else if (mode == "count") {
            seen << games << ' ' << turns;
        } else if (mode == "write") {
            for (auto& row : grid)
                for (Cell& c : row)
                    seen << c.X << c.Y << int(c.State) << (c.Value ? to_string(*c.Value) : "-") << ' ';
            grid[0][0] = {9, 9, CellState::Revealed, 7};
            grid.pop_back();
        } else if (mode == "noise") {
            cout << string(300000, 'x');
            printf("{\"type\":\"moves\"");
            seen << "read " << getchar() << " é\xC3 \xED\xA0\x80";
        } else if (mode == "random") {
            seen << rand();
        } else if (mode == "linger") {
            thread(pause).detach();
            return {};
        } else if (mode == "wrong") {
            return {Move{MoveType(7), -1, 99}};
        } else {
            Fail(mode, grid);
        }
        return {Move{MoveType::Flag, 1, 0, seen.str(), {{2, 1, "red", "é!"}}}};
    }

    void OnEnd(const Result& result) {
        cout << "end " << result.Outcome << ' ' << result.Won;
        for (auto [x, y] : result.Mines) cout << ' ' << x << ',' << y;
        cout << '\n';
    }

    void OnExit() { cout << "goodbye"; }

private:
    void Fail(const string& mode, const Grid& grid) {
        printf("last words");
        int* volatile nowhere = nullptr;
        if (mode == "throw") throw runtime_error("no idea é");  // throw
        if (mode == "range") turns = grid.at(99).size();  // range
        if (mode == "segfault") *nowhere = 1;  // segfault
        if (mode == "abort") abort();  // abort
        if (mode == "assert") assert(turns == 0);  // assert
        if (mode == "overflow") turns = Descend(0);
        if (mode == "thread") thread([] { throw 7; }).join();  // thread
        puts("hanging");
        while (mode == "sleep") this_thread::sleep_for(1h);  // sleep
        for (volatile int spin = 0;;) spin = spin + 1;  // spin
    }

    GameInfo game;
    int turns = 0;
};

}  // namespace example::bots

#define int long long
void DrawWindow();
signed main() { DrawWindow(); }
