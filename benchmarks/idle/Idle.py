"""Plays the moves in the file IDLE_SCRIPT, one a turn, round and round."""

import itertools
import os
from pathlib import Path

from sweepbench_api import Cell, Move, MoveType

NUMBERS = iter(map(int, Path(os.environ["IDLE_SCRIPT"]).read_text().split()))
SCRIPT = itertools.cycle([(MoveType(action), next(NUMBERS), next(NUMBERS)) for action in NUMBERS])


class Solver:
    def GetNextMove(self, grid: list[list[Cell]]) -> Move:
        return Move(*next(SCRIPT))
