"""A toy game that lives outside the package: find a number from 1 to 30 in four guesses."""

import re

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.base import Game, IllegalMove, Match, Move, Tile
from sweepbench.games.optional import Column, Metrics

LARGEST, TRIES = 30, 4


class Guess(Move):
    number: int


class GuessingMatch(Match):
    def __init__(self, game_id, seed, index):
        super().__init__(game_id)
        self.secret = 1 + rng.stream("secret", seed, index) % LARGEST
        self.low, self.high = 1, LARGEST

    def start_fields(self):
        return {"tries": TRIES}

    def turn_fields(self, full):
        return b'"low":%d,"high":%d' % (self.low, self.high)

    def move_code(self, move):
        if not 1 <= move.number <= LARGEST:
            raise IllegalMove(f"{move.number} is not from 1 to {LARGEST}")
        return move.number

    def play(self, move):
        self.moves.append(move)
        if move <= self.secret:
            self.low = max(self.low, move + (move < self.secret))
        if move >= self.secret:
            self.high = min(self.high, move - (move > self.secret))
        if move == self.secret or len(self.moves) == TRIES:
            self.outcome = "won" if move == self.secret else "lost"

    def tiles(self):
        numbers = range(1, LARGEST + 1)
        return [[Tile("?" if self.low <= n <= self.high else "-", "number") for n in numbers]]

    def status(self):
        return f"{self.low} to {self.high}"

    def describe(self, move):
        return f"guess {move}"

    def stats(self):
        return {"left": self.high - self.low + 1}


class GuessingMetrics(Metrics):
    columns = (Column("most left", lambda result: str(result["most_left"])),)

    def __init__(self):
        self.most_left = 0

    def add(self, index, outcome, stats):
        self.most_left = max(self.most_left, stats["left"])

    def fields(self):
        return {"most_left": self.most_left}


class Guessing(Game):
    name = "guessing"
    default_board = f"1-{LARGEST}"
    move_type = Guess
    metrics = GuessingMetrics

    def new_match(self, game_id):
        if not (found := re.fullmatch(r"guessing-(t?\d+)-(\d+)", game_id)):
            raise InputError(f"{game_id!r} is not a game id. One looks like guessing-0-17.")
        return GuessingMatch(game_id, found[1], int(found[2]))
