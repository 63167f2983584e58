"""What a game tells `control_variates`. It has a file of its own, as that one loads NumPy."""

from typing import NamedTuple

MIN_WINS = 20  # For a luck-adjusted rate, and as many losses.


class Luck(NamedTuple):
    features: int  # how many each row has
    rows: list[list[float]]  # For each guess: [risk, survived, *features, *residuals].


class GameLuck(NamedTuple):
    game_index: int
    won: bool
    luck: Luck | None  # None if the game has no grades.
