"""Learns from training games what 3x3 windows mean, and is told no rule of deduction.

Option: `model`, the file that `sweepbench train patterns --model FILE` writes.
"""

import os
import random
import shlex
from pathlib import Path

from pattern_table import model_file
from pattern_table.sight import Sight
from pattern_table.table import FLAG, HIDDEN, Table, Verdict
from pattern_table.walkthrough import Choice, explain, reason
from sweepbench_api import Cell, CellState, GameInfo, Move, MoveType, Result, Unusable

SAVE_EVERY = 1000  # Games. A process that has to be replaced then loses little.

table = Table({}, 0)
games_on_file = 0


def on_load(options: dict[str, str]) -> None:
    global table, games_on_file
    if unknown := sorted(options.keys() - {"model", "train"}):
        raise Unusable(f"There is no option {unknown[0]!r}. Its only one is model=FILE.")
    name = options.get("model")
    if name and os.path.lexists(model_path(options)):
        table = model_file.load(model_path(options))
        games_on_file = table.games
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
        self.sight = Sight(game.width, game.height)
        # Both by the spot in a window's middle, for windows that still have a hidden cell.
        self.verdicts: dict[int, list[Verdict]] = {}
        self.trusted: dict[int, Verdict] = {}
        self.seen: list[tuple[int, str]] = []

    def get_next_move(self, grid: list[list[Cell]]) -> Move:
        self.sight.read(grid)
        while True:
            self.look()
            choice = self.most_confident()
            if choice is None:
                return self.blind_click()
            move = self.move_for(choice)
            if move.move_type == MoveType.CLICK:
                return move
            self.sight.put(choice.spot, FLAG)
            if grid[move.y][move.x].state != CellState.FLAGGED:
                return move

    def look(self) -> None:
        """Look up the windows that have changed."""
        for middle, window in self.sight.changed_windows().items():
            self.trusted.pop(middle, None)
            if HIDDEN not in window:
                self.verdicts.pop(middle, None)
                continue
            self.seen.append((middle, window))
            self.verdicts[middle] = verdicts = table.verdicts(window)
            if verdicts and (best := max(verdicts)).is_trusted:
                self.trusted[middle] = best

    def most_confident(self) -> Choice | None:
        if self.trusted:
            middle = max(self.trusted, key=self.trusted.__getitem__)
            return self.choice(middle, self.trusted[middle])
        return next(iter(self.guesses()), None)

    def choice(self, middle: int, verdict: Verdict) -> Choice:
        return Choice(verdict, middle, middle + self.sight.steps[verdict.place])

    def choices(self) -> list[Choice]:
        """Every verdict on every cell, the most confident first."""
        found = [self.choice(middle, x) for middle, each in self.verdicts.items() for x in each]
        return sorted(found, key=lambda choice: -choice.verdict.confidence)

    def guesses(self) -> list[Choice]:
        """A click for each cell in view, as confident as the cell's most doubtful window."""
        by_window: dict[tuple[int, int], Choice] = {}
        for choice in self.choices():
            if not choice.verdict.is_mine:
                by_window.setdefault((choice.spot, choice.middle), choice)
        by_cell = {choice.spot: choice for choice in by_window.values()}  # The last one stays.
        return sorted(by_cell.values(), key=lambda choice: -choice.verdict.confidence)

    def move_for(self, choice: Choice) -> Move:
        action = MoveType.FLAG if choice.verdict.is_mine else MoveType.CLICK
        move = Move(action, *self.sight.point(choice.spot))
        if self.game.marks:
            queue = [x for x in self.choices() if x.verdict.is_trusted] or self.guesses()
            move.note, move.marks = explain(choice, queue, list(self.verdicts), self.sight, table)
        elif self.game.notes:
            move.note = reason(choice.verdict, table)
        return move

    def blind_click(self) -> Move:
        hidden = self.sight.all(HIDDEN)
        if len(hidden) == self.game.width * self.game.height:
            x, y = self.game.width // 2, self.game.height // 2
            return Move(MoveType.CLICK, x, y, "It starts in the centre.")
        if hidden:
            spot, note = random.choice(hidden), "No window that it knows helps: a random guess."
        else:
            spot, note = random.choice(self.sight.all(FLAG)), "Only flags are left: one is wrong."
        return Move(MoveType.CLICK, *self.sight.point(spot), note)

    def on_end(self, result: Result) -> None:
        if result.mines is None:
            return
        mines = {self.sight.spot(x, y) for x, y in result.mines}
        lessons = []
        for middle, window in self.seen:
            mined = [middle + step in mines for step in self.sight.steps]
            # A window with a wrong flag in it would teach that a sound pattern can fail.
            if all(is_mine for cell, is_mine in zip(window, mined, strict=True) if cell == FLAG):
                lessons.append((window, mined))
        table.learn(lessons)
        if table.games % SAVE_EVERY == 0:
            self.on_exit()

    def on_exit(self) -> None:
        if table.games > games_on_file:
            model_file.save(table, model_path(self.game.options))
