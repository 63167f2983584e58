"""The luck of the deal: how much kinder than expected the cells turn out, as play reaches them.

A cell is *exposed* when it, or a neighbour, is first revealed. Nothing that a solver has seen tells
one unexposed cell from another, so the next to be exposed is a mine with a chance of exactly the
unexposed mines over the unexposed cells. Its *surprise* is the truth less that chance, which has a
mean of zero. So has the surprise times any weight that is settled beforehand. The weights here are
guesses at what a mine on that cell would mean for the game; a poor one costs precision, never bias.
"""

import math

from sweepbench.games.minesweeper.grades import SURPRISES
from sweepbench.games.minesweeper.grading.knowledge import BORDER, MAX_SQUARES, OUTSIDE
from sweepbench.games.minesweeper.odds.workspace import Record, record
from sweepbench.jit import kernel

# The sums of weighted surprises.
TOSSES, CROWDING, ZEROS, EARLY_ZEROS, OPENING = range(SURPRISES)
TOSS_COST = 0.6  # A coin toss about halves the chance to win, and so all later stakes.

EXPOSURE = record(
    cells="i8",  # not yet exposed
    mines="i8",  # among those
    density="f8",
    since="i8",  # cells exposed since the last guess
    sums=("f8", SURPRISES),
    squares=(
        record(
            is_exposed="?",
            mine="f4",  # the truth if exposed, else the density; 1 off the board, as it is a wall
            zero="f4",  # by that measure, the chance that it shows a zero
        ),
        MAX_SQUARES,
    ),
)


@kernel
def cover(deal: Record, mind: Record, mines: int) -> None:
    """Start on a board with nothing exposed."""
    deal.cells, deal.mines = mind.width * mind.height, mines
    deal.density = mines / deal.cells
    restart_sums(deal)
    for square in range(mind.stride * (mind.height + 2 * BORDER)):
        here = deal.squares[square]
        here.is_exposed = mind.squares[square].known == OUTSIDE
        here.mine, here.zero = 1.0 if here.is_exposed else deal.density, 0.0
    for y in range(mind.height):
        rows = 1 + (y > 0) + (y < mind.height - 1)
        for x in range(mind.width):
            near = rows * (1 + (x > 0) + (x < mind.width - 1))
            deal.squares[(y + BORDER) * mind.stride + x + BORDER].zero = (1 - deal.density) ** near


@kernel
def restart_sums(deal: Record) -> None:
    deal.since = 0
    for term in range(SURPRISES):
        deal.sums[term] = 0.0


@kernel
def expose_quietly(deal: Record, mind: Record, square: int, is_mine: bool) -> None:
    """Expose a square without counting its surprise, as when a rule kept it free."""
    here = deal.squares[square]
    if here.is_exposed:
        return
    here.is_exposed, here.mine = True, is_mine
    deal.cells -= 1
    deal.mines -= is_mine
    factor = 0.0 if is_mine else 1 / (1 - deal.density)
    here.zero *= factor
    for i in range(8):
        deal.squares[square + mind.around[i]].zero *= factor


@kernel
def expose(deal: Record, mind: Record, square: int, is_mine: bool, guess: int) -> None:
    """Add an unexposed square's surprise to the sums. `guess` is the last square guessed."""
    surprise = is_mine - deal.mines / deal.cells
    surprise *= math.exp(-TOSS_COST * min(max(deal.sums[TOSSES], -1.0), 5.0))
    zeros = deal.squares[square].zero
    for i in range(8):
        zeros += deal.squares[square + mind.around[i]].zero
        if square + mind.around[i] == guess:
            deal.sums[OPENING] += surprise * deal.squares[guess].zero
    deal.sums[TOSSES] += surprise * (_pairs(deal, mind, square) + _boxes(deal, mind, square))
    # A mine here is one fewer for the last cells, where there is no way round it.
    deal.sums[CROWDING] += surprise / math.sqrt(deal.cells)
    deal.sums[ZEROS] += surprise * zeros / math.sqrt(mind.width * mind.height)
    deal.sums[EARLY_ZEROS] += surprise * zeros / (10 + deal.since)
    deal.since += 1
    expose_quietly(deal, mind, square, is_mine)


@kernel
def _pairs(deal: Record, mind: Record, square: int) -> float:
    """How many more coin tosses to expect if this square is a mine than if it is not.

    Such a toss is two squares with one mine between them, and a wall of three at either end.
    """
    squares, more = deal.squares, 0.0
    for turn in range(4):
        step, side = (1, mind.stride) if turn < 2 else (mind.stride, 1)
        step = -step if turn % 2 else step
        if mind.squares[square + step].known == OUTSIDE:
            continue
        walls = _wall(deal, square - step, side) * _wall(deal, square + 2 * step, side)
        more += walls * (1 - 2 * squares[square + step].mine)
        for shift in range(-1, 2):
            middle = square + shift * side
            rest = 1.0  # the other two squares of a wall that holds this one
            for each in range(-1, 2):
                rest *= squares[middle + each * side].mine if each != -shift else 1.0
            if rest and mind.squares[middle + 2 * step].known != OUTSIDE:
                a, b = squares[middle + step].mine, squares[middle + 2 * step].mine
                more += rest * (a + b - 2 * a * b) * _wall(deal, middle + 3 * step, side)
    return more


@kernel
def _wall(deal: Record, middle: int, side: int) -> float:
    squares = deal.squares
    return float(squares[middle - side].mine * squares[middle].mine * squares[middle + side].mine)


@kernel
def _boxes(deal: Record, mind: Record, square: int) -> float:
    """The same for a 2x2 box with mines on one diagonal, and a mine off each of its corners."""
    squares, more = deal.squares, 0.0
    for turn in range(4):
        across, down = 1 - turn % 2 * 2, (1 - turn // 2 * 2) * mind.stride
        slant = across + down
        if mind.squares[square + slant].known == OUTSIDE:
            continue
        b, c = squares[square + across].mine, squares[square + down].mine
        d = squares[square + slant].mine
        posts = squares[square - slant].mine * _far_corners(deal, square - slant, across, down)
        more += posts * (d * (1 - b) * (1 - c) - (1 - d) * b * c)
        if mind.squares[square + 2 * slant].known != OUTSIDE:
            b, c = squares[square + slant + across].mine, squares[square + slant + down].mine
            a, d = d, squares[square + 2 * slant].mine
            diagonals = a * d * (1 - b) * (1 - c) + (1 - a) * (1 - d) * b * c
            more += diagonals * _far_corners(deal, square, across, down)
    return more


@kernel
def _far_corners(deal: Record, corner: int, across: int, down: int) -> float:
    squares = deal.squares
    sides = squares[corner + 3 * across].mine * squares[corner + 3 * down].mine
    return float(sides * squares[corner + 3 * (across + down)].mine)
