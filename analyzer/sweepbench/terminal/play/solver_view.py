"""Solver's view: the game as the protocol gives it, and what the solver has marked."""

import json

from rich.text import Text

from sweepbench.terminal.console import shown
from sweepbench.text import one_line
from sweepbench.views.replay import Replay


def solver_view(reel: Replay, cursor: tuple[int, int]) -> Text:
    match = reel.game.replay(reel.id, reel.match.moves)
    start = match.start_fields()
    turn = json.loads(b"{%b}" % match.turn_fields(full=True))
    given = f"turn {_brief(turn)}"
    if "cells" in turn:
        cell = next(cell for cell in turn["cells"] if (cell["x"], cell["y"]) == cursor)
        given = f"grid[{cursor[1]}][{cursor[0]}] {_brief(cell)}"
    marks = [
        f"({x.x}, {x.y}) {x.text or x.color}" for x in (reel.frame.marks if reel.frame else ())
    ]
    lines = [f"start {_brief(start)}", given, f"marked: {', '.join(marks[:40]) or 'nothing'}"]
    return shown("\n".join(one_line(line, 160) for line in lines), "cyan")


def _brief(fields: dict[str, object]) -> str:
    return " ".join(f"{key}={json.dumps(x, separators=(',', ':'))}" for key, x in fields.items())
