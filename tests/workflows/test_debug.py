"""`debug`, with pdb. The other languages' debuggers are in their own tests."""

import shlex

import pytest

from support import summary, sweepbench, write
from support.tmux import Terminal

BOARD = ("--board", "7x5/4")
FLAGGER = """
    class Solver:
        turn = 0
        def GetNextMoves(self, grid):
            self.turn += 1
            {}
            moves = [Move(MoveType.FLAG, x, self.turn, "a note") for x in range(3)]
            return moves if self.turn < 4 else None
    """


def debug(tmp_path, line, *flags, keys=""):
    write(tmp_path / "S.py", FLAGGER.format(line))
    done = sweepbench("debug", "S.py", *BOARD, *flags, cwd=tmp_path, stdin=keys)
    return done.stdout, done.stderr


def test_a_breakpoint_opens_pdb_and_each_move_is_printed(tmp_path):
    moves, pdb = debug(tmp_path, "breakpoint()", keys="p self.turn * 111\nc\n" * 4)
    assert [f"(Pdb) {n * 111}" in pdb for n in (1, 2, 3, 4)] == [True] * 4
    assert "9. flag (2, 3)  a note" in moves
    assert "Gave up after 9 moves." in moves


@pytest.mark.parametrize(("until", "turn"), [(1, 1), (4, 2), (6, 2), (7, 3)])
def test_until_skips_breakpoints_and_stops_in_the_turn_that_makes_the_move(until, turn, tmp_path):
    keys = "n\np self.turn * 111\nq\n"
    moves, pdb = debug(tmp_path, "breakpoint()", "--until", until, keys=keys)
    assert "S.py(4)GetNextMoves()" in pdb
    assert f"(Pdb) {turn * 111}" in pdb
    assert ("Playing the game again" in pdb) == (until == 6)
    assert f"Stopped after {3 * turn - 3} moves" in moves


def test_a_game_that_ends_too_soon_says_so(tmp_path):
    assert "ended before move 50" in debug(tmp_path, "pass", "--until", 50)[1]


def test_an_exception_opens_pdb_where_it_was_raised(tmp_path):
    moves, pdb = debug(tmp_path, "secret = 6 * 7; {}[self.turn]", keys="p secret\nq\n")
    assert "KeyError: 1" in pdb
    assert "(Pdb) 42" in pdb
    assert "Crashed after 0 moves: KeyError: 1" in moves


@pytest.mark.parametrize("line", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_in_a_run_names_debug(line, tmp_path):
    write(tmp_path / "S.py", FLAGGER.format(line))
    (fault,) = summary("run", "S.py", "-n", 1, "--no-grade", cwd=tmp_path)["faults"]
    assert "`sweepbench debug`" in fault["detail"]


def test_every_account_of_a_fault_offers_a_debug_command_that_stops_before_it(tmp_path):
    line = "if self.turn == 3: return [Move(MoveType.FLAG, 0, 0), Move(MoveType.FLAG, 99, 0)]"
    write(tmp_path / "my bot.py", FLAGGER.format(line))
    flags = (*BOARD, "--no-grade")
    said = [sweepbench("run", "my bot.py", "-n", 1, *flags, cwd=tmp_path).stderr]
    command = summary("report", cwd=tmp_path)["faults"][0]["debug_command"]
    assert command == "sweepbench debug 'my bot.py' --id 7x5x4-safe-0-0 --until 8"
    for other in (["report", "--markdown"], ["replay"], ["watch", "my bot.py", *flags]):
        said.append(sweepbench(*other, cwd=tmp_path).stdout)
    assert [command in text for text in said] == [True] * 4
    assert "--until 8" in sweepbench("check", "my bot.py", cwd=tmp_path, code=1).stdout
    done = sweepbench(*shlex.split(command)[1:], cwd=tmp_path, stdin="p self.turn * 111\nc\n")
    assert "(Pdb) 222" in done.stderr
    assert "Illegal after 7 moves: (99, 0) is off the board" in done.stdout


def test_a_text_program_gets_pdb_though_its_stdin_is_the_game(tmp_path):
    write(tmp_path / "bot.py", "size = input()\nprint('a log line')\nbreakpoint()\nprint('quit')")
    done = sweepbench("debug", "bot.py,api=text", *BOARD, cwd=tmp_path, stdin="p size\nc\n")
    assert "(Pdb) '7 5 4'" in done.stderr
    assert "a log line" in done.stderr


def test_a_program_without_an_adapter_waits_with_its_process_id(tmp_path):
    bot = "cmd,api=text:sh -c 'echo flag 0 0; echo pid $$; echo quit; cat >/dev/null'"
    said = sweepbench("debug", bot, *BOARD, "--until", 2, cwd=tmp_path, stdin="\n").stderr
    assert f"gdb -p {said.split('pid ')[-1].split()[0]}" in said


def test_in_a_terminal_ctrl_c_opens_pdb_where_a_solver_is_stuck(tmp_path):
    write(tmp_path / "S.py", FLAGGER.format("print('stuck')\n            while True: pass"))
    with Terminal("debug", "S.py", *BOARD, cwd=tmp_path) as terminal:
        terminal.wait_for("stuck")
        terminal.press("C-c")
        terminal.wait_for("(Pdb)")
        terminal.press("p self.turn * 111", "Enter")
        terminal.wait_for("\n111\n")
        terminal.press("q", "Enter")
        terminal.wait_for("[exit 130]")
