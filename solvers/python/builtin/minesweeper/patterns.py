"""Learns from training games what 3x3 windows mean, and is told no rule of deduction.

Option: `model`, the file that `sweepbench train patterns --model FILE` writes.
"""

import os
import random
import shlex
from pathlib import Path

from pattern_table import model_file
from pattern_table.explanation import Choice, explain, reason
from pattern_table.padded_board import PaddedBoard
from pattern_table.table import FLAG, HIDDEN, Prediction, Table
from sweepbench_api import Cell, CellState, GameInfo, Move, MoveType, Result, Unusable

SAVE_EVERY = 1000  # Games. A process that has to be replaced then loses little.

table = Table({}, 0)
saved_games = 0


def on_load(options: dict[str, str]) -> None:
    global table, saved_games
    if unknown := sorted(options.keys() - {"model", "train"}):
        raise Unusable(f"There is no option {unknown[0]!r}. Its only one is model=FILE.")
    name = options.get("model")
    if name and os.path.lexists(model_path(options)):
        table = model_file.load(model_path(options))
        saved_games = table.games
    elif not (name and "train" in options):
        problem = f"There is no model {name}." if name else "It needs a model."
        name = name or "patterns.json"
        raise Unusable(
            f"{problem} Train one with `sweepbench train patterns --model {shlex.quote(name)}`, "
            f"then play it as {shlex.quote(f'patterns,model={name}')}."
        )


def model_path(options: dict[str, str]) -> Path:
    return Path(os.path.expanduser(options["model"]))  # noqa: PTH111 (pathlib raises for a bad ~)


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.board = PaddedBoard(game.width, game.height)
        # Both by the padded index of a window's centre, for windows that still have a hidden cell.
        self.predictions: dict[int, list[Prediction]] = {}
        self.trusted: dict[int, Prediction] = {}
        self.seen: list[tuple[int, str]] = []

    def get_next_move(self, grid: list[list[Cell]]) -> Move:
        self.board.read(grid)
        while True:
            self.update_predictions()
            choice = self.most_confident()
            if choice is None:
                return self.fallback_click()
            move = self.move_for(choice)
            if move.move_type == MoveType.CLICK:
                return move
            self.board.put(choice.padded, FLAG)
            if grid[move.y][move.x].state != CellState.FLAGGED:
                return move

    def update_predictions(self) -> None:
        """Look up the windows that have changed."""
        for centre, window in self.board.changed_windows().items():
            self.trusted.pop(centre, None)
            if HIDDEN not in window:
                self.predictions.pop(centre, None)
                continue
            self.seen.append((centre, window))
            self.predictions[centre] = predictions = table.predictions(window)
            if predictions and (best := max(predictions)).is_trusted:
                self.trusted[centre] = best

    def most_confident(self) -> Choice | None:
        if self.trusted:
            centre = max(self.trusted, key=self.trusted.__getitem__)
            return self.choice(centre, self.trusted[centre])
        return next(iter(self.guesses()), None)

    def choice(self, centre: int, prediction: Prediction) -> Choice:
        return Choice(prediction, centre, centre + self.board.offsets[prediction.slot])

    def choices(self) -> list[Choice]:
        """Every prediction for every cell, the most confident first."""
        found = [self.choice(centre, x) for centre, each in self.predictions.items() for x in each]
        return sorted(found, key=lambda choice: -choice.prediction.confidence)

    def guesses(self) -> list[Choice]:
        """A click for each cell in view, as confident as the cell's least confident window."""
        by_window: dict[tuple[int, int], Choice] = {}
        for choice in self.choices():
            if not choice.prediction.is_mine:
                by_window.setdefault((choice.padded, choice.centre), choice)
        by_cell = {choice.padded: choice for choice in by_window.values()}  # The last one stays.
        return sorted(by_cell.values(), key=lambda choice: -choice.prediction.confidence)

    def move_for(self, choice: Choice) -> Move:
        action = MoveType.FLAG if choice.prediction.is_mine else MoveType.CLICK
        move = Move(action, *self.board.point(choice.padded))
        if self.game.marks:
            queue = [x for x in self.choices() if x.prediction.is_trusted] or self.guesses()
            move.note, move.marks = explain(
                choice, queue, list(self.predictions), self.board, table
            )
        elif self.game.notes:
            move.note = reason(choice.prediction, table)
        return move

    def fallback_click(self) -> Move:
        hidden = self.board.find_all(HIDDEN)
        if len(hidden) == self.game.width * self.game.height:
            x, y = self.game.width // 2, self.game.height // 2
            return Move(MoveType.CLICK, x, y, "It starts in the centre.")
        if hidden:
            padded, note = random.choice(hidden), "No window that it knows helps: a random guess."
        else:
            padded, note = (
                random.choice(self.board.find_all(FLAG)),
                "Only flags are left: one is wrong.",
            )
        return Move(MoveType.CLICK, *self.board.point(padded), note)

    def on_end(self, result: Result) -> None:
        if result.mines is None:
            return
        mines = {self.board.padded_index(x, y) for x, y in result.mines}
        examples = []
        for centre, window in self.seen:
            mined = [centre + offset in mines for offset in self.board.offsets]
            # A window with a wrong flag in it would teach that a sound pattern can fail.
            if all(is_mine for cell, is_mine in zip(window, mined, strict=True) if cell == FLAG):
                examples.append((window, mined))
        table.learn(examples)
        if table.games % SAVE_EVERY == 0:
            self.on_exit()

    def on_exit(self) -> None:
        if table.games > saved_games:
            model_file.save(table, model_path(self.game.options))
