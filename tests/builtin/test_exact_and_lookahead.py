import importlib
import json
import subprocess

import numpy as np
import pytest

from support import exported, summary
from sweepbench.games.minesweeper.odds import mine_probabilities
from sweepbench.paths import DATA
from sweepbench.solvers.build.program import build
from sweepbench.solvers.spec import parse_spec

SOLVERS = ["exact", "lookahead"]
ODD_BOARDS = ["1x1/0", "1x9/2", "2x2/3", "5x5/20", "8x8/30", "60x60/700"]


def turns(solver, rows, mines, flags=(), notes=False, first_click="safe"):
    """The solver's reply to a position, through the protocol."""
    board = "".join(
        "F" if (x, y) in flags else c for y, row in enumerate(rows) for x, c in enumerate(row)
    )
    size = {"width": len(rows[0]), "height": len(rows), "mines": mines}
    messages = [
        {"type": "hello", "protocol": 1, "game": "minesweeper", "options": {}, "notes": notes},
        {"type": "start", **size, "first_click": first_click, "seed": 1},
        {"type": "turn", "turn": 1, "board": board},
    ]
    done = subprocess.run(
        build(parse_spec(solver, "minesweeper", DATA), solver).command,
        input="".join(json.dumps(message) + "\n" for message in messages),
        capture_output=True,
        text=True,
        check=True,
    )
    moves = []
    for move in json.loads(done.stdout.splitlines()[-1])["moves"]:
        points = [{"x": n % size["width"], "y": n // size["width"]} for n in move.pop("cells", ())]
        moves += [point | move for point in points] or [move]
    return moves


def assert_flawless(results):
    for result in results:
        assert {name for name, count in result["outcomes"].items() if count} <= {"won", "lost"}
        assert result["mistakes_per_game"] == 0
        assert result["flag_accuracy"] in (1, None)


def test_neither_has_a_fault_or_makes_a_mistake_on_any_board(tmp_path):
    boards = [word for board in ["expert", *ODD_BOARDS] for word in ("--board", board)]
    assert_flawless(
        summary("compare", *SOLVERS, *boards, "-n", 30, "-j", 1, cwd=tmp_path)["results"]
    )


@pytest.mark.parametrize(
    ("board", "rule", "cell"),
    [
        ("expert", "opening", (3, 3)),
        ("intermediate", "opening", (2, 2)),
        ("intermediate", "unprotected", (0, 0)),
    ],
)
def test_lookahead_starts_where_the_first_click_rule_makes_it_best(tmp_path, board, rule, cell):
    flags = ("--board", board, "--first-click", rule, "-n", 30, "-j", 1)
    run = summary("run", "lookahead", *flags, cwd=tmp_path)
    assert_flawless(run["results"])
    assert {(game["moves"][0]["x"], game["moves"][0]["y"]) for game in exported(cwd=tmp_path)} == {
        cell
    }


def test_exact_guesses_the_lowest_risk_and_breaks_ties_by_fewest_neighbours():
    [move] = turns("exact", ["1HHHH", "HHHHH", "HHHHH", "HHHHH"], 4, notes=True)
    assert (move["x"], move["y"]) == (4, 0)
    assert "18.8%" in move["note"]
    assert {"x": 4, "y": 0, "color": "green", "text": "19"} in move["marks"]


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_wrong_flag_is_not_trusted(solver):
    moves = turns(solver, ["1HH"], 1, flags=[(2, 0)])
    assert moves == [{"x": 1, "y": 0, "action": "flag"}, {"x": 2, "y": 0, "action": "click"}]


def test_lookahead_says_why_it_guesses():
    [move] = turns("lookahead", ["1".ljust(30, "H")] + ["H" * 30] * 15, 99, notes=True)
    assert "best chance to win" in move["note"]
    assert [(m["x"], m["y"]) for m in move["marks"] if m["color"] == "green"] == [
        (move["x"], move["y"])
    ]


@pytest.mark.parametrize(
    ("rows", "mines", "note"),
    [
        (
            [row.ljust(30, "H") for row in ["HH", "14", "03", "02"]],
            20,
            "tell these two cells apart",
        ),
        (["H1HHH"], 2, "Only 4 layouts are left"),
        (["1".ljust(30, "H")] + ["H" * 30] * 15, 150, "likeliest to survive two moves"),
    ],
)
def test_each_technique_has_its_own_note(rows, mines, note):
    assert note in turns("lookahead", rows, mines, notes=True)[-1]["note"]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("effort=11", "Use low, normal, high"),
        ("endgame=maybe", "Use endgame=on or endgame=off"),
        ("root_width=2.5", "from 1 to 30"),
        ("temperature=nan", "from 0.001 to 1.0"),
        ("depth=2", "no option 'depth'"),
    ],
)
def test_a_bad_option_names_the_good_ones(monkeypatch, option, message):
    monkeypatch.syspath_prepend(DATA / "solvers" / "python")
    monkeypatch.syspath_prepend(DATA / "solvers" / "python" / "builtin" / "minesweeper")
    with pytest.raises(importlib.import_module("sweepbench_api").Unusable, match=message):
        importlib.import_module("lookahead").read_options(dict([option.split("=")]))


def test_past_the_budget_certain_moves_are_still_right():
    rng = np.random.default_rng(0)
    layout = rng.random((60, 60)) < 0.4
    padded = np.pad(layout, 1).astype(int)
    numbers = sum(padded[y : y + 60, x : x + 60] for x in range(3) for y in range(3))
    shown = ~layout & (rng.random(layout.shape) < 0.5) & (numbers > 2) & (numbers < 5)
    shown[0], shown[-1], shown[:, 0], shown[:, -1] = False, False, False, False
    rows = ["".join(row) for row in np.where(shown, numbers.astype(str), "H")]
    with pytest.raises(ValueError, match="too tangled"):
        mine_probabilities(rows, int(layout.sum()))
    moves = turns("lookahead", rows, int(layout.sum()))
    assert sum(move["action"] == "click" for move in moves) > 1
    assert all(layout[move["y"], move["x"]] == (move["action"] == "flag") for move in moves)
