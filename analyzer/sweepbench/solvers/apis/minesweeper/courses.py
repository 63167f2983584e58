"""The APIs of two university courses."""

import re

from sweepbench.solvers.apis.base import RequiredRules, SolverApi

CS50 = SolverApi(
    key="cs50",
    game="minesweeper",
    file_stem="minesweeper",
    pattern=re.compile(r"^class\s+MinesweeperAI\b", re.M),
)

_UCI_CONFLICT = (
    "is a UCI CS171 solver, which must start on an open zero. {}, so that every game begins with "
    "an opening."
)
UCI = SolverApi(
    key="uci",
    game="minesweeper",
    file_stem="myai",
    pattern=re.compile(r"^class\s+MyAI\b", re.M),
    required=RequiredRules(
        {"first_click": "opening"},
        "A UCI CS171 solver must start on a zero, so every game has --first-click opening.",
        _UCI_CONFLICT.format("Leave out --first-click"),
        _UCI_CONFLICT.format("Use UCI worlds"),
    ),
    takeover_problem="A UCI CS171 solver hears only of the cells that it uncovers itself, so it "
    "cannot be given a game that is under way.",
)
