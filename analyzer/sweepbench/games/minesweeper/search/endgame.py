"""Perfect play over a short list of layouts.

The value of a set of layouts is how many of them the best strategy wins. A click splits the set by
the clue shown and drops those with a mine there, and is worth the sum over the parts. A safe cell
that splits the set is always right, and so is a coin toss. Other cells are tried from the safest
down, until even winning every layout that is left could not beat the best so far.

A set is searched with an `alpha`, as in alpha-beta pruning: a value at or below it is only an
upper bound, since the caller has no use for it. Numba cannot cache recursion, so the calls are
`frames` on a stack of our own.
"""

from sweepbench.games.minesweeper.search.simd import count_bits, lowest_bit
from sweepbench.games.minesweeper.search.workspace import MEMO_SIZE
from sweepbench.jit import Struct, kernel

UNKNOWN = -1
_HASH_FACTOR = 0x1E3779B97F4A7C15
_STEPS_PER_SET = 20


@kernel
def best_bit(search: Struct) -> int:
    """The bit to click, with its `chance` of winning, or -1 if the steps run out."""
    root = _root(search)
    wins = _finish(search, _enter(search, root, True))
    search.chance = wins / search.layout_count
    return int(root.best_bit) if wins != UNKNOWN else -1


@kernel
def chance_of_bit(search: Struct, bit: int) -> tuple[float, bool]:
    """The chance to win after this click, below 0 if the steps run out; and whether it is dead."""
    root = _root(search)
    root.key = root.best = root.untried = 0
    is_dead = not _split(search, root, bit)
    return _finish(search, UNKNOWN) / search.layout_count, is_dead


@kernel
def _root(search: Struct) -> Struct:
    root = search.frames[0]
    root.start, root.count, root.alpha = 0, search.layout_count, 0
    root.live, root.best_bit = (1 << search.bit_count) - 1, 0
    return root


@kernel
def _finish(search: Struct, wins: int) -> int:
    """The root's wins, given those that are known so far. UNKNOWN if the steps run out."""
    depth = 0
    while search.steps_left > 0:
        frame = search.frames[depth]
        if wins == UNKNOWN:
            if _next_part(search, frame, search.frames[depth + 1]):
                depth += 1
                wins = _enter(search, search.frames[depth], False)
            else:
                wins = _leave(search, frame)
        elif depth:
            depth -= 1
            search.frames[depth].won += wins
            wins = UNKNOWN
        else:
            return wins
    return UNKNOWN


@kernel
def _enter(search: Struct, frame: Struct, is_root: bool) -> int:
    """Start on a set. Returns its wins if they are known at once."""
    if frame.count == 1:
        return 1
    search.steps_left -= _STEPS_PER_SET + frame.count
    sometimes, always, key = 0, -1, 0
    for i in range(frame.start, frame.start + frame.count):
        layout = search.layouts[i]
        sometimes |= layout
        always &= layout
        mixed = (layout ^ layout >> 31) * _HASH_FACTOR
        key += (mixed ^ mixed >> 29) * _HASH_FACTOR ^ mixed >> 32
    memo = search.memo[key >> 20 & MEMO_SIZE - 1]
    is_known = memo.key == key and memo.search == search.exact_searches
    if is_known and (memo.is_exact or memo.wins <= frame.alpha):
        return int(memo.wins)
    frame.key, frame.best, frame.untried = key, max(frame.alpha, 1), 0
    frame.live &= ~always
    uncertain = sometimes & ~always
    if _split_on_safe_cell(search, frame, uncertain):
        return UNKNOWN
    if frame.count == 2 and not is_root:
        return 1
    toss = _toss_in_layouts(search, frame, uncertain, always)
    if toss >= 0:
        frame.best_bit = toss
        _split(search, frame, toss)
        return UNKNOWN
    _count_mines(search, frame)
    return UNKNOWN


@kernel
def _split_on_safe_cell(search: Struct, frame: Struct, uncertain: int) -> bool:
    safe = frame.live & ~uncertain
    while safe:
        bit = lowest_bit(safe)
        safe &= safe - 1
        frame.live ^= 1 << bit
        if search.neighbours[bit] & uncertain and _split(search, frame, bit):
            return True
    return False


@kernel
def _toss_in_layouts(search: Struct, frame: Struct, uncertain: int, always: int) -> int:
    """One of two cells that nothing can tell apart and that are never both mines, or -1."""
    for index in range(search.pair_count):
        pair = search.pairs[index]
        if pair.outside & ~always == 0 and pair.both & ~uncertain == 0:
            ever_both = False
            for i in range(frame.start, frame.start + frame.count):
                ever_both |= search.layouts[i] & pair.both == pair.both
            if not ever_both:
                return lowest_bit(pair.both)
    return -1


@kernel
def _count_mines(search: Struct, frame: Struct) -> None:
    """Get ready to try each live cell as a guess."""
    frame.untried = bits = frame.live
    frame.won = frame.pending = 0
    search.steps_left -= frame.count * count_bits(bits) // 8
    while bits:
        bit = lowest_bit(bits)
        bits &= bits - 1
        mines, i = 0, max(frame.start, 0)
        while i < frame.start + frame.count:
            mines += search.layouts[i] >> bit & 1
            i += 1
        frame.mines[bit] = mines


@kernel
def _split(search: Struct, frame: Struct, bit: int) -> bool:
    """Sort the layouts that survive a click by its clue, after the set. False if it is dead."""
    layouts, ends, around = search.layouts, frame.ends, search.neighbours[bit]
    end = frame.start + frame.count
    search.steps_left -= 2 * frame.count
    for clue in range(9):
        ends[clue] = 0
    for i in range(frame.start, end):
        ends[count_bits(layouts[i] & around)] += ~layouts[i] >> bit & 1
    start, parts = end, 0
    for clue in range(9):
        parts += ends[clue] > 0
        ends[clue], start = start, start + ends[clue]
    for i in range(frame.start, end):
        if not layouts[i] >> bit & 1:
            clue = count_bits(layouts[i] & around)
            layouts[ends[clue]] = layouts[i]
            ends[clue] += 1
    frame.bit, frame.parts_done, frame.won, frame.pending = bit, 0, 0, start - end
    return parts > 1


@kernel
def _next_part(search: Struct, frame: Struct, child: Struct) -> bool:
    """Set `child` to the next part that needs a value. False when this set is done."""
    while frame.pending == 0 or frame.won + frame.pending <= frame.best:
        if frame.pending == 0 and frame.won > frame.best:
            frame.best, frame.best_bit = frame.won, frame.bit
        if not _next_guess(search, frame):
            return False
    # The parts are taken in place, from the last, so that each has the space above it to itself.
    child.count = 0
    while child.count == 0:
        clue = 8 - frame.parts_done
        child.start = frame.ends[clue - 1] if clue else frame.start + frame.count
        child.count = frame.ends[clue] - child.start
        frame.parts_done += 1
    frame.pending -= child.count
    child.alpha = max(frame.best - frame.won - frame.pending, 0)
    child.live = frame.live & ~(1 << frame.bit)
    return True


@kernel
def _next_guess(search: Struct, frame: Struct) -> bool:
    while frame.untried:
        safest, bits = lowest_bit(frame.untried), frame.untried
        while bits:
            if frame.mines[lowest_bit(bits)] < frame.mines[safest]:
                safest = lowest_bit(bits)
            bits &= bits - 1
        if frame.count - frame.mines[safest] <= frame.best:
            return False
        frame.untried ^= 1 << safest
        if _split(search, frame, safest):
            return True
        frame.live ^= 1 << safest
    return False


@kernel
def _leave(search: Struct, frame: Struct) -> int:
    memo = search.memo[frame.key >> 20 & MEMO_SIZE - 1]
    memo.key, memo.search = frame.key, search.exact_searches
    memo.wins, memo.is_exact = frame.best, frame.best > frame.alpha
    return int(frame.best)
