// Binds the user's class to the adapter. This is the only part that is compiled with each solver.

#pragma once

#include <type_traits>

#include "sweepbench.hpp"

/// A type that calls one method of a solver, spelled as the solver spells it.
#define SWEEPBENCH_METHOD(Role, spelling, is_declared)                                    \
    struct Role {                                                                         \
        static constexpr const char* name = #spelling;                                    \
        static constexpr bool declared = is_declared;                                     \
        template <class S, class... A>                                                    \
        auto operator()(S& solver, A&... given) -> decltype(solver.spelling(given...)) {  \
            return solver.spelling(given...);                                             \
        }                                                                                 \
        template <class S, class... A>                                                    \
        auto operator()(S*&, A&... given) -> decltype(S::spelling(given...)) {            \
            return S::spelling(given...);                                                 \
        }                                                                                 \
    };

namespace sweepbench::adapter {

/// What the adapter can ask of a solver. Just one of the three that take a board is set.
struct Binding {
    const char* move_method = nullptr;
    void (*load)(Options&) = nullptr;
    void (*start)(GameInfo&) = nullptr;
    void (*minesweeper)(const Grid&) = nullptr;
    void (*minesweeper_array)(const ArrayGrid&) = nullptr;
    void (*twenty48)(const Tiles&) = nullptr;
    void (*end)(Result&) = nullptr;
    void (*exit)() = nullptr;
};

/// The build writes this function, after the solver's own code.
Binding Bind();

void AddToReply(const Move& move);
void AddToReply(const Slide& slide);
inline void AddToReply(Direction direction) { AddToReply(Slide{direction}); }

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class T, class = void>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<T, std::void_t<decltype(std::declval<const T&>().begin())>> = true;

template <class Board, class T>
void AddAnswer(const T& answer) {
    if constexpr (is_optional<T>) {
        if (answer) AddAnswer<Board>(*answer);
    } else if constexpr (is_list<T>) {
        for (const auto& move : answer) AddAnswer<Board>(move);
    } else if constexpr (!std::is_same_v<Board, Tiles> ? std::is_convertible_v<T, Move>
                         : std::is_convertible_v<T, Slide> || std::is_same_v<T, Direction>) {
        AddToReply(answer);
    } else {
        static_assert(!sizeof(T), "sweepbench: GetNextMove must return a Move, or in 2048 a Direction.");
    }
}

/// `Methods` holds a SWEEPBENCH_METHOD for each method that a solver may have.
template <class Solver, class Methods>
class Binder {
public:
    static Binding Make() {
        Binding binding;
        binding.load = Load;
        binding.start = Start;
        binding.end = End;
        binding.exit = Exit;
        if constexpr (takes<Many, Grid> || takes<One, Grid>) {
            binding.minesweeper = Turn<Grid>;
            binding.move_method = MoveMethod<Grid>::name;
        } else if constexpr (takes<Many, Tiles> || takes<One, Tiles>) {
            binding.twenty48 = Turn<Tiles>;
            binding.move_method = MoveMethod<Tiles>::name;
        } else if constexpr (takes<Many, ArrayGrid> || takes<One, ArrayGrid>) {
            binding.minesweeper_array = Turn<ArrayGrid>;
            binding.move_method = MoveMethod<ArrayGrid>::name;
        } else {
            static_assert(!sizeof(Solver), "sweepbench: GetNextMove must be public, and take a `const Grid&`, or in 2048 a `const Tiles&`.");
        }
        return binding;
    }

private:
    using One = typename Methods::GetNextMove;
    using Many = typename Methods::GetNextMoves;
    template <class Method, class... Given>
    static constexpr bool takes = std::is_invocable_v<Method, Solver&, Given&...>;
    template <class Board>
    using MoveMethod = std::conditional_t<takes<Many, Board>, Many, One>;

    static inline Solver* solver = nullptr;

    /// Call a hook, which may leave out its parameter. The result's type says whether all is well.
    template <class Method, class Target, class... Given>
    static auto Hook([[maybe_unused]] Target& target, [[maybe_unused]] Given&... given) {
        constexpr bool with = std::is_invocable_v<Method, Target&, Given&...>;
        constexpr bool without = std::is_invocable_v<Method, Target&>;
        if constexpr (with) Method()(target, given...);
        else if constexpr (without) Method()(target);
        return std::bool_constant<with || without || !Method::declared>();
    }

    static void Load(Options& options) {
        auto fits = Hook<typename Methods::OnLoad>(solver, options);
        static_assert(fits(), "sweepbench: OnLoad must be public and static, and take a `const Options&` or nothing.");
    }

    static void Start(GameInfo& game) {
        if constexpr (std::is_default_constructible_v<Solver>) {
            delete solver;
            solver = new Solver();
        } else {
            static_assert(!sizeof(Solver), "sweepbench: The solver needs a public constructor without parameters, and cannot be abstract.");
        }
        auto fits = Hook<typename Methods::OnStart>(*solver, game);
        static_assert(fits(), "sweepbench: OnStart must be public, and take a `const GameInfo&` or nothing.");
    }

    template <class Board>
    static void Turn(const Board& board) {
        // A method that can write to its board gets a copy.
        using Method = MoveMethod<Board>;
        std::conditional_t<takes<Method, const Board>, const Board&, Board> given = board;
        AddAnswer<Board>(Method()(*solver, given));
    }

    static void End(Result& result) {
        auto fits = Hook<typename Methods::OnEnd>(*solver, result);
        static_assert(fits(), "sweepbench: OnEnd must be public, and take a `const Result&` or nothing.");
    }

    static void Exit() {
        if (!solver) return;
        auto fits = Hook<typename Methods::OnExit>(*solver);
        static_assert(fits(), "sweepbench: OnExit must be public, and take nothing.");
        delete solver;
    }
};

}  // namespace sweepbench::adapter
