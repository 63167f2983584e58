"""Where a JavaScript or TypeScript solver was at a timeout, and the same under a debugger."""

import re
import subprocess

import pytest

from support import COMMAND, sweepbench, wait_until
from support.adapters import write
from support.projects import GAME, IDS
from sweepbench.config import RunConfig
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.program import build
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.spec import parse_spec

SLOW = """// Each way to be slow has a line of its own.
const timers = require("node:timers/promises");
function busy() { for (;;); }
function blocked() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }
function asleep() { return new Promise((resolve) => setTimeout(resolve, 1e6)); }
async function awaiting() { await timers.setTimeout(1e6); }
async function rested() { await timers.setTimeout(5); setTimeout(() => {}, 1e6); for (;;); }
function unsettled() { return new Promise(() => setInterval(() => {}, 1e6)); }
const ways = { busy, blocked, asleep, awaiting, rested, unsettled };
module.exports = class {
  static onLoad(options) { if (options.loading) busy(); }
  onStart(game) { this.way = ways[game.options.way]; }
  getNextMove() { return this.way(); }
};"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"slow.js": SLOW, "slow.ts": SLOW}
    return write(tmp_path_factory.mktemp("slow") / "é #1", files).parent


def trace_of(spec, folder):
    program = build(parse_spec(spec, GAME.name, folder), "bot")
    with SolverClient(program, GAME, RunConfig(move_timeout=0.5)) as client:
        trial = Trial(client, GAME.new_match(IDS[0]))
        assert trial.play_out() == "timeout"
    return trial.stack_trace


@pytest.mark.parametrize(
    ("name", "way", "line"),
    [
        ("slow.js", "busy", 3),
        ("slow.js", "blocked", 4),
        ("slow.js", "asleep", 5),
        ("slow.js", "rested", 7),
        ("slow.ts", "busy", 3),
        ("slow.ts", "awaiting", 6),
    ],
)
def test_a_timeout_shows_the_solvers_own_frames(name, way, line, folder):
    trace = trace_of(f"{name},way={way}", folder)
    assert way in trace
    assert f"{folder / name}:{line}:" in trace
    places = re.findall(r"at .*?(/.*):\d+:\d+", trace)
    assert set(places) == {str(folder / name)}


def test_a_timeout_says_when_the_solver_was_waiting_for_a_promise(folder):
    assert "waiting for a promise" in trace_of("slow.js,way=unsettled", folder)


def test_a_timeout_while_loading_shows_where(folder):
    flags = ["--start-timeout", 2, "-n", 1, "-j", 1, "--no-grade"]
    done = sweepbench("run", "slow.ts,loading=yes", *flags, cwd=folder, code=3)
    assert f"busy ({folder}/slow.ts:3:" in done.stderr


STEPPER = """let moves = 0;
exports.getNextMove = (grid) => {
  moves += 1;
  return moves < 4 ? new Move(MoveType.FLAG, moves, 0) : null;
};"""


@pytest.mark.parametrize(("flags", "moves"), [([], 0), (["--until", "3"], 2)])
def test_node_inspect_stops_in_the_move_method_and_does_not_hold_the_exit(flags, moves, tmp_path):
    write(tmp_path, {"bot.js": STEPPER})
    said, shown = tmp_path / "said", tmp_path / "shown"
    node = LANGUAGES["js"].toolchain.require().program
    command = [*COMMAND, "debug", "bot.js", "--board", "beginner", *flags]
    with said.open("w") as out, shown.open("w") as screen:
        game = subprocess.Popen(
            command, cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=out, stderr=out
        )
        debugger = None
        try:
            address = wait_until(lambda: re.search(r"inspect (127.0.0.1:\d+)\n", said.read_text()))
            debugger = subprocess.Popen(
                [node, "inspect", address[1]], stdin=subprocess.PIPE, stdout=screen, bufsize=0
            )
            wait_until(lambda: re.search(r"bot\.js:3\n.*debug> $", shown.read_text(), re.S))
            debugger.stdin.write(b"exec 'moves so far: ' + moves\n")
            wait_until(lambda: re.search(r"moves so far: .*debug> $", shown.read_text(), re.S))
            debugger.stdin.write(b"cont\n")
            assert game.wait(60) == 0
        finally:
            for process in filter(None, (game, debugger)):
                process.kill()
                process.communicate()
    assert f"moves so far: {moves}" in shown.read_text()
    assert "to disconnect" not in said.read_text()
