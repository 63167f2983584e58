"""Perfect play over a short list of layouts.

The value of a set of layouts is how many of them the best strategy wins. A click splits the set by
the number shown and drops those with a mine there, and is worth the sum over the parts. A safe cell
that splits the set is always right, and so is a coin toss. Other cells are tried from the safest
down, until even winning every layout that is left could not beat the best so far.

A set is searched with a `floor`: a value at or below it is only an upper bound, since the caller
has no use for it. Numba cannot cache recursion, so the calls are `frames` on a stack of our own.
"""

from lookahead_search.machine import count_bits, lowest_bit
from lookahead_search.memory import MEMO_SIZE
from sweepbench.games.minesweeper.odds.workspace import Record
from sweepbench.jit import kernel

UNKNOWN = -1
_MIX = 0x1E3779B97F4A7C15
_STEPS_PER_SET = 20


@kernel
def best_cell(search: Record) -> int:
    """The bit to click, with its `chance` of winning, or -1 if the steps run out."""
    search.exact_searches += 1
    root = search.frames[0]
    root.start, root.count, root.floor = 0, search.layout_count, 0
    root.live, root.best_cell = (1 << search.bit_count) - 1, 0
    depth, wins = 0, _enter(search, root, True)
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
            search.chance = wins / search.layout_count
            return int(root.best_cell)
    return -1


@kernel
def _enter(search: Record, frame: Record, is_root: bool) -> int:
    """Start on a set. Returns its wins if they are known at once."""
    if frame.count == 1:
        return 1
    search.steps_left -= _STEPS_PER_SET + frame.count
    sometimes, always, key = 0, -1, 0
    for i in range(frame.start, frame.start + frame.count):
        layout = search.layouts[i]
        sometimes |= layout
        always &= layout
        mixed = (layout ^ layout >> 31) * _MIX
        key += (mixed ^ mixed >> 29) * _MIX ^ mixed >> 32
    memo = search.memo[key >> 20 & MEMO_SIZE - 1]
    is_known = memo.key == key and memo.search == search.exact_searches
    if is_known and (memo.is_exact or memo.wins <= frame.floor):
        return int(memo.wins)
    frame.key, frame.best, frame.untried = key, max(frame.floor, 1), 0
    frame.live &= ~always
    uncertain = sometimes & ~always
    if _split_on_safe_cell(search, frame, uncertain):
        return UNKNOWN
    if frame.count == 2 and not is_root:
        return 1
    toss = _coin_toss(search, frame, uncertain, always)
    if toss >= 0:
        frame.best_cell = toss
        _split(search, frame, toss)
        return UNKNOWN
    _count_mines(search, frame)
    return UNKNOWN


@kernel
def _split_on_safe_cell(search: Record, frame: Record, uncertain: int) -> bool:
    safe = frame.live & ~uncertain
    while safe:
        cell = lowest_bit(safe)
        safe &= safe - 1
        frame.live ^= 1 << cell
        if search.neighbours[cell] & uncertain and _split(search, frame, cell):
            return True
    return False


@kernel
def _coin_toss(search: Record, frame: Record, uncertain: int, always: int) -> int:
    """One of two cells that nothing can tell apart and that are never both mines, or -1."""
    for index in range(search.pair_count):
        pair = search.pairs[index]
        if pair.outside & ~always == 0 and pair.both & ~uncertain == 0:
            ever_both = False
            for i in range(frame.start, frame.start + frame.count):
                ever_both |= search.layouts[i] & pair.both == pair.both
            if not ever_both:
                return int(lowest_bit(pair.both))
    return -1


@kernel
def _count_mines(search: Record, frame: Record) -> None:
    """Get ready to try each live cell as a guess."""
    frame.untried = cells = frame.live
    frame.won = frame.open = 0
    search.steps_left -= frame.count * count_bits(cells) // 8
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        mines, i = 0, max(frame.start, 0)
        while i < frame.start + frame.count:
            mines += search.layouts[i] >> cell & 1
            i += 1
        frame.mines[cell] = mines


@kernel
def _split(search: Record, frame: Record, cell: int) -> bool:
    """Sort the layouts that survive a click by its number, after the set. False if it is dead."""
    layouts, ends, around = search.layouts, frame.ends, search.neighbours[cell]
    end = frame.start + frame.count
    search.steps_left -= 2 * frame.count
    for number in range(9):
        ends[number] = 0
    for i in range(frame.start, end):
        ends[count_bits(layouts[i] & around)] += ~layouts[i] >> cell & 1
    place, parts = end, 0
    for number in range(9):
        parts += ends[number] > 0
        ends[number], place = place, place + ends[number]
    for i in range(frame.start, end):
        if not layouts[i] >> cell & 1:
            number = count_bits(layouts[i] & around)
            layouts[ends[number]] = layouts[i]
            ends[number] += 1
    frame.cell, frame.group, frame.won, frame.open = cell, 0, 0, place - end
    return parts > 1


@kernel
def _next_part(search: Record, frame: Record, child: Record) -> bool:
    """Set `child` to the next part that needs a value. False when this set is done."""
    while frame.open == 0 or frame.won + frame.open <= frame.best:
        if frame.open == 0 and frame.won > frame.best:
            frame.best, frame.best_cell = frame.won, frame.cell
        if not _next_guess(search, frame):
            return False
    # The parts are taken in place, from the last, so that each has the space above it to itself.
    child.count = 0
    while child.count == 0:
        number = 8 - frame.group
        child.start = frame.ends[number - 1] if number else frame.start + frame.count
        child.count = frame.ends[number] - child.start
        frame.group += 1
    frame.open -= child.count
    child.floor = max(frame.best - frame.won - frame.open, 0)
    child.live = frame.live & ~(1 << frame.cell)
    return True


@kernel
def _next_guess(search: Record, frame: Record) -> bool:
    while frame.untried:
        safest, cells = lowest_bit(frame.untried), frame.untried
        while cells:
            if frame.mines[lowest_bit(cells)] < frame.mines[safest]:
                safest = lowest_bit(cells)
            cells &= cells - 1
        if frame.count - frame.mines[safest] <= frame.best:
            return False
        frame.untried ^= 1 << safest
        if _split(search, frame, safest):
            return True
        frame.live ^= 1 << safest
    return False


@kernel
def _leave(search: Record, frame: Record) -> int:
    memo = search.memo[frame.key >> 20 & MEMO_SIZE - 1]
    memo.key, memo.search = frame.key, search.exact_searches
    memo.wins, memo.is_exact = frame.best, frame.best > frame.floor
    return int(frame.best)
