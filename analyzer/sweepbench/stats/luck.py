"""What a game tells `control_variates`. It has a file of its own, as that one loads NumPy."""

from typing import NamedTuple


class Luck(NamedTuple):
    features: int  # how many each row has
    rows: list[list[float]]  # For each guess: [risk, survived, *features, *residuals].
