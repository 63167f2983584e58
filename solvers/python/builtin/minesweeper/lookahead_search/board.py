"""Put a position into the odds engine, and suppose clicks on top of it.

Beside the engine's squares lie our `spots`, whose `risk` makes a neighbourhood quick to read: 1 for
a known mine or the border, 0 for a revealed cell, and INTERIOR until the frontier's is filled in.
A *nook* is an interior cell with few neighbours left, such as a corner.
"""

from lookahead_search.memory import KNOWN_MINE, MAX_CELLS
from sweepbench.games.minesweeper.odds.position import square_at
from sweepbench.games.minesweeper.odds.workspace import MINE, OPEN, UNDECIDED, Clues, Record
from sweepbench.jit import kernel

INTERIOR = -1.0
NOOK_BLOCKED = 4


@kernel
def load(search: Record, work: Record, grid: Clues, width: int, height: int, mines: int) -> bool:
    """Take a flat grid of clues, UNREVEALED and KNOWN_MINE. False if it is too large to search."""
    work.width, work.height, work.mines_left, work.undecided = width, height, mines, 0
    for i in range(8):
        place = i + (i >= 4)
        work.around[i] = (place // 3 - 1) * (width + 2) + place % 3 - 1
    for y in range(-1, height + 1):
        for x in range(-1, width + 1):
            square = square_at(work, x, y)
            here, spot = work.squares[square], search.spots[square]
            spot.bit = 1 << ((y & 7) * 8 + (x & 7))
            if not (0 <= x < width and 0 <= y < height):
                here.known, spot.risk = MINE, 1.0
            elif grid[y * width + x] >= 0:
                here.known, here.need, spot.risk = OPEN, grid[y * width + x], 0.0
            elif grid[y * width + x] == KNOWN_MINE:
                here.known, spot.risk = MINE, 1.0
                work.mines_left -= 1
            else:
                here.known, spot.risk = UNDECIDED, INTERIOR
                work.undecided += 1
    return _survey(search, work)


@kernel
def _survey(search: Record, work: Record) -> bool:
    """List the clues that have undecided neighbours, and the nooks."""
    work.clue_count = search.nook_count = search.blocked_total = search.depth = 0
    search.far_square, most_blocked = -1, -1
    for square in range(square_at(work, 0, 0), square_at(work, work.width, work.height - 1)):
        here = work.squares[square]
        if here.known == MINE:
            continue
        blocked = undecided = 0
        for i in range(8):
            known = work.squares[square + work.around[i]].known
            blocked += known == MINE
            undecided += known == UNDECIDED
        if work.clue_count == MAX_CELLS or search.nook_count == MAX_CELLS:
            return False
        if here.known == OPEN:
            if undecided:
                clue = work.clues[work.clue_count]
                clue.square, clue.need = square, here.need - blocked + _walls(work, square)
                work.clue_count += 1
            continue
        search.spots[square].blocked = blocked
        search.blocked_total += blocked
        if blocked + undecided == 8 and blocked >= NOOK_BLOCKED:
            search.nooks[search.nook_count] = square
            search.nook_count += 1
        elif blocked + undecided == 8 and blocked >= most_blocked:
            search.far_square, most_blocked = square, blocked
    return True


@kernel
def _walls(work: Record, square: int) -> int:
    """How many of a square's neighbours are off the board."""
    y, x = divmod(square, work.width + 2)
    return int(9 - (1 + (x > 1) + (x < work.width)) * (1 + (y > 1) + (y < work.height)))


@kernel
def suppose(search: Record, work: Record, square: int, number: int) -> None:
    """Reveal a square, with `number` mines among its undecided neighbours."""
    work.squares[square].known = OPEN
    search.spots[square].risk = 0.0
    search.blocked_total -= search.spots[square].blocked
    work.undecided -= 1
    clue = work.clues[work.clue_count]
    clue.square, clue.need = square, number
    work.clue_count += 1
    search.depth += 1


@kernel
def take_back(search: Record, work: Record) -> None:
    """Undo the latest `suppose`."""
    search.depth -= 1
    work.clue_count -= 1
    square = work.clues[work.clue_count].square
    work.undecided += 1
    search.blocked_total += search.spots[square].blocked
    search.spots[square].risk = INTERIOR
    work.squares[square].known = UNDECIDED
