"""Replay a whole game, and grade each click.

A cell that has been proved safe stays safe, and one or two clues prove nearly all of them. So the
odds engine runs only for the few clicks that they leave open, and what it proves is kept too.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper import grades
from sweepbench.games.minesweeper.board import CLICK, FIRST_CLICK_RULES
from sweepbench.games.minesweeper.grading import knowledge, surprises
from sweepbench.games.minesweeper.grading.knowledge import KNOWLEDGE, MAX_SQUARES, square_of
from sweepbench.games.minesweeper.grading.outlook import first_outlook, outlook
from sweepbench.games.minesweeper.grading.verdict import judge
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, OK, UNREVEALED, cell_odds
from sweepbench.games.minesweeper.odds.workspace import Clues, Floats, Record, Workspace, record
from sweepbench.jit import kernel

# The steps for a whole game. Once they are spent, a click that needs the engine is `ungraded`.
GAME_BUDGET = 20 * DEFAULT_BUDGET
STEPS_PER_CELL = 8  # for passing over the board, each time that the engine runs
MINE = 9  # in `numbers`
OPENING, UNPROTECTED = map(FIRST_CLICK_RULES.index, ("opening", "unprotected"))

REPLAY = record(
    mines="i8",
    hidden="i8",
    steps_left="i8",
    guess="i8",  # the square of the latest
    log_layouts="f8",  # when the engine last ran
    mind=KNOWLEDGE,
    deal=surprises.EXPOSURE,
    numbers=("i1", MAX_SQUARES),  # the truth: what each square shows, or MINE and up
    flood=("i4", MAX_SQUARES),
)


@kernel
def replay(
    memory: Workspace,
    work: Workspace,
    scratch: Workspace,
    width: int,
    height: int,
    rule: int,
    budget: int,
    mine_cells: NDArray[np.int64],
    moves: NDArray[np.int64],
    reveals: NDArray[np.bool_],
    notable: NDArray[np.void],
    guesses: NDArray[np.int32],
) -> tuple[int, int]:
    """Fill the last three arrays, and return how many notable clicks and guesses there are."""
    game = memory[0]
    mind = game.mind
    _deal(game, width, height, mine_cells)
    game.steps_left = budget
    clues, odds = np.full(width * height, UNREVEALED, np.int8), np.empty(width * height)
    first_risk = game.mines / len(clues) if rule == UNPROTECTED else 0.0
    noted = guessed = 0
    for move in range(len(moves)):
        cell, action = divmod(moves[move], 4)
        if action != CLICK or not 0 <= cell < len(clues) or clues[cell] != UNREVEALED:
            continue
        reveals[move] = True
        square = square_of(mind, cell)
        if game.hidden == len(clues):
            grade, risk, best, reason = grades.FIRST, first_risk, first_risk, grades.NONE
        else:
            grade, risk, best, reason = _grade(game, work, scratch, clues, odds, cell)
        survived = game.numbers[square] < MINE
        if grade != grades.SAFE:
            note = notable[noted]
            note.move, note.grade, note.reason = move, grade, reason
            note.risk, note.best_risk = risk, best
            noted += 1
        if grade == grades.FIRST or 0 < risk < 1:
            _begin_guess(game, clues, odds, cell, risk, guesses[guessed])
            guessed += 1
        if survived:
            _open(game, clues, square, grade == grades.FIRST and rule == OPENING)
            for term in range(grades.SURPRISES):
                guesses[guessed - 1, term - grades.SURPRISES] = _fixed(game.deal.sums[term])
        if not survived or game.hidden == game.mines:
            break
    return noted, guessed


@kernel
def _deal(game: Record, width: int, height: int, mine_cells: NDArray[np.int64]) -> None:
    mind = game.mind
    knowledge.forget(mind, width, height)
    game.mines, game.hidden = len(mine_cells), width * height
    surprises.cover(game.deal, mind, game.mines)
    for square in range(mind.stride * (height + 2 * knowledge.BORDER)):
        game.numbers[square] = 0
    for cell in mine_cells:
        if not 0 <= cell < width * height or game.numbers[square_of(mind, cell)] >= MINE:
            raise ValueError("The mines must be on different cells of the board.")
        square = square_of(mind, cell)
        game.numbers[square] += MINE
        for i in range(8):
            game.numbers[square + mind.around[i]] += 1


@kernel
def _begin_guess(
    game: Record, clues: Clues, odds: Floats, cell: int, risk: float, row: NDArray[np.int32]
) -> None:
    """Start a row of `Grades.guesses`. Its surprises are filled in as cells open."""
    game.guess = square_of(game.mind, cell)
    surprises.restart_sums(game.deal)
    if game.hidden == len(clues):
        features = first_outlook(len(clues), game.mines)
    else:
        features = outlook(clues, odds, game.mind.width, cell, game.log_layouts)
    row[0], row[1] = _fixed(risk), _fixed(1.0 if game.numbers[game.guess] < MINE else 0.0)
    for i in range(grades.FEATURES + grades.SURPRISES):
        row[2 + i] = _fixed(features[i]) if i < grades.FEATURES else 0


@kernel
def _fixed(value: float) -> int:
    return round(value * grades.LUCK_UNIT)


@kernel
def _open(game: Record, clues: Clues, square: int, is_protected: bool) -> None:
    """Reveal a square, and all that a zero opens."""
    mind = game.mind
    surprises.expose_quietly(game.deal, mind, square, False)
    for i in range(8 if is_protected else 0):
        surprises.expose_quietly(game.deal, mind, square + mind.around[i], False)
    waiting = _show(game, clues, square, 0)
    while waiting:
        waiting -= 1
        zero = game.flood[waiting]
        for i in range(8):
            known = mind.squares[zero + mind.around[i]].known
            if known != knowledge.OUTSIDE and known != knowledge.REVEALED:
                waiting = _show(game, clues, zero + mind.around[i], waiting)


@kernel
def _show(game: Record, clues: Clues, square: int, waiting: int) -> int:
    mind, number = game.mind, game.numbers[square]
    knowledge.reveal(mind, square, number)
    clues[knowledge.cell_of(mind, square)] = number
    for i in range(8):
        near = square + mind.around[i]
        if not game.deal.squares[near].is_exposed:
            surprises.expose(game.deal, mind, near, game.numbers[near] >= MINE, game.guess)
    game.hidden -= 1
    game.flood[waiting] = square
    return int(waiting + (number == 0))


@kernel
def _grade(
    game: Record, work: Workspace, scratch: Workspace, clues: Clues, odds: Floats, cell: int
) -> tuple[int, float, float, int]:
    mind = game.mind
    clicked = mind.squares[square_of(mind, cell)]
    if clicked.known == knowledge.UNDECIDED:
        knowledge.apply_one_clue(mind)
    if clicked.known == knowledge.UNDECIDED:
        knowledge.apply_two_clues(mind)
    if clicked.known == knowledge.PROVED_SAFE:
        return grades.SAFE, 0.0, 0.0, grades.NONE
    if not _find_odds(game, work, clues, odds):
        return grades.UNGRADED, math.nan, math.nan, grades.NONE
    grade, best, reason = judge(work, scratch, clues, odds, mind.width, cell)
    return grade, odds[cell], best, reason


@kernel
def _find_odds(game: Record, work: Workspace, clues: Clues, odds: Floats) -> bool:
    """Run the engine and keep what it proves. False if it, or the game, is past its budget."""
    mind = game.mind
    if game.steps_left <= 0:
        return False
    status = cell_odds(work, clues, mind.width, mind.height, game.mines, DEFAULT_BUDGET, odds)
    spent = DEFAULT_BUDGET - work[0].steps_left if status == OK else DEFAULT_BUDGET
    game.steps_left -= spent + STEPS_PER_CELL * len(clues)
    if status != OK:
        return False
    game.log_layouts = work[0].log_layouts
    for y in range(mind.height):
        first = square_of(mind, y * mind.width)
        for x in range(mind.width):
            risk = odds[y * mind.width + x]
            if risk == 0 or risk == 1:
                knowledge.prove(mind, first + x, risk == 1)
    return True
