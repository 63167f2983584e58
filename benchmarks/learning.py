"""The environments, no-guess dealing and batched policies, each against its rival. One core.

    pip install envpool ms-toollib
    python benchmarks/learning.py [envs] [no-guess] [MODEL.pt]

MODEL.pt is from examples/neural/train_network.py, and needs PyTorch. Linux only.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import sweepbench
import sweepbench.envs
from sweepbench.games import game_named

ENVIRONMENTS, ROUNDS, SECONDS = 1024, 3, 1.5


def calls_a_second(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    for calls in count(1):
        call()
        if (seconds := time.perf_counter() - began) >= SECONDS:
            return calls / seconds
    raise AssertionError("unreachable")


def race(what: str, each: int, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """A call does `each` of `what`. The two take turns, after a call that may compile."""
    ours(), theirs()
    rounds = [(calls_a_second(ours), calls_a_second(theirs)) for _ in range(ROUNDS)]
    first, second = (each * statistics.median(column) for column in zip(*rounds, strict=True))
    ratio = statistics.median(a / b for a, b in rounds)
    print(f"{what}: {first:,.0f} a second against {second:,.0f}, a ratio of {ratio:.1f}")


def random_steps(env: Any, actions: tuple[int, ...]) -> Callable[[], object]:
    """`actions` has the number of choices in each part of an action."""
    env.reset()
    drawn = np.random.default_rng(0).integers(actions, size=(512, ENVIRONMENTS, len(actions)))
    steps, drawn = count(), drawn.squeeze().astype(np.int32)
    return lambda: env.step(drawn[next(steps) % len(drawn)])


def environments() -> None:
    import envpool

    cases: list[tuple[str, dict[str, Any], str, tuple[int, ...]]] = [
        ("Minesweeper", {"board": "10x10/10"}, "Minesweeper-v0", (10, 10)),
        ("2048", {}, "Game2048-v1", (4,)),
    ]
    for name, arguments, rival, actions in cases:
        ours = gymnasium.make_vec(f"sweepbench/{name}-v0", ENVIRONMENTS, **arguments)
        theirs = envpool.make_gymnasium(rival, num_envs=ENVIRONMENTS, num_threads=1)
        steps = random_steps(ours, (int(np.prod(actions)),)), random_steps(theirs, actions)
        race(f"steps of {name}, against EnvPool", ENVIRONMENTS, *steps)


def no_guess() -> None:
    import ms_toollib

    game, indexes = game_named("minesweeper"), count()

    def ours() -> None:
        match = game.new_match(f"30x16x99-noguess-0-{next(indexes)}")
        match.play(match.start_move or 0)

    theirs = partial(ms_toollib.laymine_solvable, 16, 30, 99, 8, 15, 1_000_000)
    race("no-guess expert boards, against ms-toollib", 1, ours, theirs)


def batches(model: str) -> None:
    import torch

    torch.set_num_threads(1)
    sys.path.append(str(Path(__file__).resolve().parents[1] / "examples" / "neural"))
    import network

    network.on_load({"model": model})
    games = 1024

    def play(batch: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            policy = sweepbench.Policy(network.policy, batch)
            sweepbench.run(policy, board="beginner", games=games, out=f"{folder}/run")

    race("graded games, batches of 256 against 1", games, partial(play, 256), partial(play, 1))


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    parts = {"envs": environments, "no-guess": no_guess}
    for part in sys.argv[1:] or parts:
        parts.get(part, partial(batches, part))()
