import json
import sys

import pytest

from support import exported, sweepbench, write

# It gives the reply in its argument to the first turn, and then gives up.
BOT = """
    import json, sys

    replies = iter([json.loads(open(sys.argv[1]).read())])
    for line in sys.stdin:
        kind = json.loads(line)["type"]
        if kind == "hello":
            print('{"type": "ready"}', flush=True)
        elif kind == "turn":
            print(kind, flush=True)
            print(json.dumps({"type": "moves", "moves": next(replies, [])}), flush=True)
"""


def game_with(moves, folder):
    write(folder / "bot.py", BOT)
    write(folder / "moves", json.dumps(moves))
    solver = f"cmd:{sys.executable} bot.py moves"
    sweepbench("run", solver, "--board", "5x4/3", "-n", 1, "--no-grade", cwd=folder)
    (game,) = exported("--logs", cwd=folder)
    return game, [(x["action"], x["x"], x["y"], x.get("note")) for x in game["moves"]]


def test_a_list_of_cells_stands_for_that_move_on_each_with_its_note(tmp_path):
    moves = [
        {"action": "flag", "cells": [1, 7], "note": "both"},
        {"action": "click", "cells": []},
        {"action": "unflag", "x": 1, "y": 0, "cells": "a field of the bot's own"},
    ]
    game, made = game_with(moves, tmp_path)
    assert game["outcome"] == "gave_up"
    assert made == [("flag", 1, 0, "both"), ("flag", 2, 1, "both"), ("unflag", 1, 0, None)]


@pytest.mark.parametrize(
    ("cells", "standing", "detail"),
    [([3, 20], 1, "(0, 4)"), ([3, -1], 1, "(4, -1)"), ([3, 1.5], 0, "list of whole numbers")],
)
def test_a_bad_cell_is_an_illegal_move(cells, standing, detail, tmp_path):
    game, made = game_with([{"action": "flag", "cells": cells}], tmp_path)
    assert (game["outcome"], len(made)) == ("illegal", standing)
    assert detail in game["detail"]


def test_a_reply_with_no_cell_in_it_gives_up(tmp_path):
    game, made = game_with([{"action": "click", "cells": []}], tmp_path)
    assert (game["outcome"], made, game["log"].count("turn")) == ("gave_up", [], 1)
