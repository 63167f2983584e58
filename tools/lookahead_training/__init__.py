"""The parts of tools/train_lookahead.py. Importing it puts the solver on the path."""

import sys

from sweepbench.paths import DATA

sys.path.append(str(DATA / "solvers" / "python" / "builtin" / "minesweeper"))
