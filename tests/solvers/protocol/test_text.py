"""`api=text` and `api=codingame`."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import exported, summary, sweepbench, write
from sweepbench.games.minesweeper.match import CellMove
from sweepbench.solvers.apis.minesweeper.text import CodinGame, PlainText

FLAGS = ("--no-grade", "-j", 1)
SMALL = ("--board", "7x5/4", *FLAGS)
EXPERT = {"width": 30, "height": 16, "mines": 99}
ADAPTED = """
class Solver:
    def GetNextMove(self, grid):
        covered = [cell for row in grid for cell in row if cell.value is None]
        cell = covered[len(covered) // 2]
        return Move(MoveType.CLICK, cell.x, cell.y)
"""
TEXT = """
from .cells import middle
if __name__ == "__main__":
    while True:
        width, height, mines = map(int, input().split())
        print("thinking about", mines)
        print(*middle([input() for _ in range(height)], "H"), flush=True)
"""
CODINGAME = """
from .cells import middle
while True:
    print(*middle([input().split() for _ in range(16)], "?"), 0, 0, 1, 1, flush=True)
"""
CELLS = """
def middle(rows, hidden):
    covered = [(x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == hidden]
    return covered[len(covered) // 2]
"""


def shell(script, options=""):
    return f"cmd,api=text{options}:sh -c {shlex.quote(script)}"


@pytest.mark.parametrize(
    ("api", "source", "flags"), [("text", TEXT, SMALL), ("CodinGame", CODINGAME, FLAGS)]
)
def test_a_text_program_plays_the_games_of_the_same_solver_behind_an_adapter(
    api, source, flags, tmp_path
):
    for name, text in {"S.py": ADAPTED, "bot/main.py": source, "bot/cells.py": CELLS}.items():
        write(tmp_path / name, text)
    found = summary("compare", f"bot/main.py,api={api}", "S.py", "-n", 6, *flags, cwd=tmp_path)
    games = [(game["id"], game["outcome"], game["moves"]) for game in exported(cwd=tmp_path)]
    assert games[:6] == games[6:]
    assert max(len(moves) for _, _, moves in games) > 2
    assert found["faults"] == []
    if api == "CodinGame":
        assert games[0][0] == "30x16x99-opening-0-0"
    assert summary("check", f"bot/main.py,api={api}", cwd=tmp_path)["passed"]


def test_each_game_has_a_new_process_with_its_seed_and_options_and_a_log(tmp_path):
    script = """echo "$$ $SWEEPBENCH_OPTION_MAX_DEPTH $SWEEPBENCH_SEED." >&2; head -n 6 >/dev/null
        printf '3 4 5\\n FLAG 1 0 ;flag 2 0; unflag 1 0\\r\\n'; head -n 2 >&2
        echo quit; exec sleep 600"""
    sweepbench("run", shell(script, ",max-depth=2"), "-n", 2, *SMALL, cwd=tmp_path)
    games = exported("--logs", cwd=tmp_path)
    for game in games:
        assert [(x["action"], x["x"]) for x in game["moves"]] == [
            ("flag", 1),
            ("flag", 2),
            ("unflag", 1),
        ]
        assert game["outcome"] == "gave_up"
        assert all(line in game["log"] for line in ("3 4 5\n", "7 5 4\nHHFHHHH\n"))
    first, second = (next(x for x in game["log"].split("\n") if "." in x).split() for game in games)
    assert [a == b for a, b in zip(first, second, strict=True)] == [False, True, False]
    assert first[1] == "2"


@pytest.mark.parametrize(
    ("script", "outcome", "words"),
    [
        (
            "cat >/dev/null",
            "timeout",
            "within 0.3 s. It has sent no line. If it is not stuck, does it flush",
        ),
        ("echo thinking >&2; cat >/dev/null", "timeout", "does it flush"),
        ("echo 3,4; cat >/dev/null", "timeout", "None of its lines was a reply, which is `x y`"),
        ("printf '3 4'; cat >/dev/null", "timeout", "began a line but did not end it"),
        ("sleep 600", "timeout", "within 1.5 s; it had not yet read its input"),
        ("echo -1 0; cat", "illegal", "(-1, 0) is off the board"),
        ("exit 4", "crashed", "exited with code 4"),
    ],
)
def test_a_fault_of_a_text_program_names_its_cause(script, outcome, words, tmp_path):
    clocks = ("--move-timeout", 0.3, "--start-timeout", 1.5)
    (fault,) = summary("run", shell(script), "-n", 1, *clocks, *SMALL, cwd=tmp_path)["faults"]
    assert fault["outcome"] == outcome
    assert words in fault["detail"]


def test_several_replies_to_one_board_are_warned_of_and_fail_the_check(tmp_path):
    bot = shell("read size; printf 'flag 0 0\\nquit\\n'; cat >/dev/null")
    assert sweepbench("run", bot, "-n", 2, *SMALL, cwd=tmp_path).stderr.count("put ; between") == 1
    assert "several replies" in summary("check", bot, cwd=tmp_path, code=1)["checks"][0]["problem"]


def test_check_waits_only_once_for_a_program_that_never_flushes(tmp_path):
    found = summary("check", shell("cat >/dev/null"), "--move-timeout", 0.2, cwd=tmp_path, code=1)
    assert [check["passed"] for check in found["checks"]] == [False, None, None, None]


@pytest.mark.parametrize("spec", ["bot.py", "cmd:false"])
def test_a_text_program_without_the_option_is_told_of_it(spec, tmp_path):
    write(tmp_path / "bot.py", "input()")
    assert "add the option api=text" in sweepbench("run", spec, *FLAGS, cwd=tmp_path, code=3).stderr


def test_starting_up_is_on_no_moves_clock(tmp_path):
    bot = shell("echo loading; sleep 1.5; head -n 6 >/dev/null; echo quit")
    (result,) = summary("run", bot, "-n", 1, "--move-timeout", 1, *SMALL, cwd=tmp_path)["results"]
    assert result["outcomes"] == {"gave_up": 1}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run cmd,api=codingame:cat --board beginner", "always plays expert"),
        ("run cmd,api=codingame:cat --first-click safe", "always plays expert"),
        ("run cmd,api=text:cat --game 2048", "plays minesweeper"),
        ("train cmd,api=text:cat --model m", "cannot learn"),
        ("run .,api=text", "name the source file that has `main`"),
    ],
)
def test_what_a_text_protocol_cannot_do_is_refused(arguments, words, tmp_path):
    assert words in sweepbench(*arguments.split(), cwd=tmp_path, code=2).stderr


def test_codingame_sees_spaced_symbols_and_no_flags():
    board = ("H" * 30 + "08F").ljust(30 * 16, "H")
    lines = CodinGame(EXPERT).request({"board": board}).decode().splitlines()
    assert (len(lines), lines[1]) == (16, ". 8" + " ?" * 28)


MOVES = st.builds(
    CellMove, st.sampled_from(["click", "flag", "unflag"]), st.integers(-9, 999), st.integers(0, 99)
)


@settings(derandomize=True, database=None)
@given(st.lists(MOVES, min_size=1, max_size=4), st.sampled_from([" ", "\t", "  "]), st.text("x?,."))
def test_a_line_is_read_whole_or_is_no_reply(moves, space, junk):
    parts = (space.join([x.action.removeprefix("click"), str(x.x), str(x.y)]) for x in moves)
    line = ";".join(parts) + junk + "\r\n"
    assert PlainText(EXPERT).moves(line) == (None if junk else moves)
