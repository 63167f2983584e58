"""Grade the clicks of a game, or one click in a position. Importing this package imports Numba.

`replay` plays the game again, `knowledge` proves the easy clicks safe, and `verdict` grades the
rest from the exact odds. `outlook` and `surprises` take the notes that the luck adjustment needs.
The first call compiles them, unless they are in the cache.
"""

from sweepbench.games.minesweeper.grading.grader import grade_click, grade_game

__all__ = ["grade_click", "grade_game"]
