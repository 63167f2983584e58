"""Stands in for the UCI CS171 module of this name, where a solver's folder has none."""

from enum import Enum


class AI:
    class Action(Enum):
        LEAVE = 0
        UNCOVER = 1
        FLAG = 2
        UNFLAG = 3
