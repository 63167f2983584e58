"""Where a Java or C# solver was at a timeout, and how each waits for a debugger."""

import contextlib
import json
import re
import shlex
import signal
import subprocess
from subprocess import PIPE, STDOUT

import pytest

from support import COMMAND
from support.adapters import build, exchange, start, turn, write
from sweepbench.solvers.build.languages.base import Project
from sweepbench.solvers.build.languages.csharp.language import CSharp
from sweepbench.solvers.build.languages.java.language import Java

JAVA = """public class Solver {
    static String mode = System.getenv().getOrDefault("MODE", "");
    static { if (mode.equals("load")) slow(); }
    int turns;
    public Move GetNextMove(Cell[][] grid) {
        if (mode.equals("exit")) System.exit(3);
        if (!mode.isEmpty()) slow();
        if (++turns == 3) throw new IllegalStateException("third turn");
        return new Move(MoveType.Flag, turns, 0);
    }
    static void slow() {
        System.err.println("slow");
        try { if (mode.equals("sleep")) Thread.sleep(999_999); } catch (Exception e) {}
        long sum = 0;
        for (int i = 0; i < 2e9; i++) for (int j = 0; j < 2_000_000_000; j++) sum += sum ^ j;
        System.err.println(sum);
    }
}"""
CSHARP = """public class Solver {
    static string mode = Environment.GetEnvironmentVariable("MODE");
    public static void OnLoad() { if (mode == "load") Slow(); }
    public Move GetNextMove(Cell[,] grid) {
        if (mode != null) Slow();
        return new Move(MoveType.Flag, 0, 0);
    }
    static void Slow() {
        Console.WriteLine("slow");
        while (true) try { while (true) if (mode == "sleep") Thread.Sleep(999_999); } catch { }
    }
}"""
HELLO = {"type": "hello", "game": "minesweeper"}


@pytest.fixture
def solver(tmp_path):
    return write(tmp_path, {"my bot/Solver.java": JAVA})


def read_until(stream, pattern):
    text = ""
    while not (found := re.search(pattern, text)):
        letter = stream.read(1)
        assert letter, text
        text += letter
    return found


@contextlib.contextmanager
def started(command, **settings):
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "text": True}
    with subprocess.Popen(command, **pipes | settings) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, line):
    print(line, file=process.stdin, flush=True)


@pytest.mark.parametrize(("mode", "line"), [("loop", 7), ("sleep", 7), ("load", 3)])
def test_the_stack_signal_shows_a_java_solvers_own_frames(mode, line, solver):
    with started(build(solver), env={"MODE": mode}) as process:
        for message in (HELLO, start(), turn()):
            ask(process, json.dumps(message))
        read_until(process.stderr, "slow\n")
        process.send_signal(signal.Signals[Java.stack_signal])
        trace = json.loads(process.stdout.readlines()[-1])["trace"].splitlines()
    assert f"Solver.slow({solver}:" in trace[-2]
    assert trace[-1].endswith(f"({solver}:{line})")


def test_a_solver_that_exits_is_not_taken_for_one_that_was_stopped(solver):
    result = exchange(solver, start(), turn(), environment={"MODE": "exit"})
    assert ([reply["type"] for reply in result.replies], result.status) == (["ready"], 3)


@pytest.mark.parametrize(("until", "turns"), [([], 0), (["--until", "2"], 1)])
def test_jdb_attaches_as_told_and_stops_at_the_move_and_at_a_crash(until, turns, solver):
    with started([*COMMAND, "debug", str(solver), "--board", "beginner", *until]) as game:
        told = read_until(game.stderr, r"  (.*jdb -attach 127.0.0.1:.*)\n.*\n  (stop .*)\n")
        with started(shlex.split(told[1]), stderr=STDOUT) as jdb:
            for command, answer in [
                (None, r"Exception occurred"),
                (told[2], r"breakpoint Solver.GetNextMove"),
                ("cont", r'(?s)Breakpoint hit.*line=6.*equals\("exit"\)'),
                ("print turns", rf"turns = {turns}"),
                ("clear Solver.GetNextMove", "Removed"),
                ("cont", r"IllegalStateException \(uncaught\).*GetNextMove\(\), line=8"),
            ]:
                if command:
                    ask(jdb, command)
                read_until(jdb.stdout, answer)
                if not command or command == "cont":
                    read_until(jdb.stdout, r"main\[1\]")
            ask(jdb, "cont")
            assert "third turn" in "".join(game.communicate(timeout=60))


@pytest.mark.parametrize(("mode", "line"), [("loop", 5), ("sleep", 5), ("load", 3)])
def test_the_stack_signal_shows_a_csharp_solvers_own_frames(mode, line, tmp_path):
    solver = write(tmp_path, {"my bot/Solver.cs": CSHARP})
    with started(build(solver), env={"MODE": mode}) as process:
        for message in (HELLO, start(), turn()):
            ask(process, json.dumps(message))
        read_until(process.stderr, "slow\n")
        process.send_signal(signal.Signals[CSharp.stack_signal])
        trace = json.loads(process.stdout.readlines()[-1])["trace"].splitlines()
    assert f"Solver.Slow() in {solver}:" in trace[-2]
    assert trace[-1].endswith(f"{solver}:line {line}")


@pytest.mark.parametrize(("when", "replies"), [("now", []), ("later", ["ready", "moves"])])
def test_a_csharp_solver_says_its_process_id_and_waits_for_a_debugger(when, replies, tmp_path):
    solver = write(tmp_path, {"my bot/Solver.cs": CSHARP})
    command = CSharp().build(Project(solver, solver.parent, debug=True), print)
    with started(command, env={"TMPDIR": str(tmp_path)}) as process:
        for message in (HELLO | {"debug": when}, start(), turn(), {"type": "debug"}, turn()):
            ask(process, json.dumps(message))
        read_until(process.stderr, f"--attach {process.pid}\n")
        assert list(tmp_path.glob(f"clr-debug-pipe-{process.pid}-*"))
        process.kill()
        assert [json.loads(line)["type"] for line in process.stdout] == replies
