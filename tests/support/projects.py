"""Plays solvers that are whole projects, here and as a cluster's worker would."""

import json
import shutil

from support import exported, sweepbench
from sweepbench.config import RunConfig
from sweepbench.games import GAMES
from sweepbench.paths import cache_dir
from sweepbench.runner.cluster.bundle import pack, unpack
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.program import build
from sweepbench.solvers.protocol.text_client import client_for
from sweepbench.solvers.spec import parse_spec

GAME = GAMES["minesweeper"]
IDS = [f"6x5x3-safe-0-{index}" for index in range(8)]


def games_of(spec):
    """The outcome and the moves of a few games, none of which may end in a fault."""
    games = []
    with client_for(build(spec, "bot"), GAME, RunConfig()) as client:
        for game_id in IDS:
            trial = Trial(client, GAME.new_match(game_id))
            assert trial.play_out() in ("won", "lost"), (trial.detail, trial.stack_trace)
            games.append((trial.outcome, trial.match.moves))
    return games


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_plays_like(project, one_file, options=""):
    """All that is promised of a project's folder. It is deleted on the way."""
    expected = games_of(parse_spec(str(one_file), GAME.name, one_file.parent))
    assert len({json.dumps(game) for game in expected}) > 1
    before = contents(project)
    spec = parse_spec(f".{options}", GAME.name, project)
    assert games_of(spec) == expected
    command = build(spec, "bot").command
    built = {path: path.stat().st_mtime_ns for path in builds_in(command)}
    run = project.parent / "project.run"
    flags = ["--board", "6x5/3", "-n", len(IDS), "-j", 1, "--no-grade", "--out", run]
    again = sweepbench("run", f".{options}", *flags, cwd=project)
    assert [game["outcome"] for game in exported(run)] == [outcome for outcome, _ in expected]
    assert "Building" not in again.stderr
    assert {path: path.stat().st_mtime_ns for path in builds_in(command)} == built
    assert build(spec, "bot").command == command
    assert contents(project) == before
    bundle = pack(spec, "bot")
    shutil.rmtree(project)
    assert games_of(unpack(bundle)) == expected


def builds_in(command):
    return [path for path in (cache_dir() / "builds").glob("*") if path.name in " ".join(command)]
