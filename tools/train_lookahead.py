"""Train the two networks of `lookahead` from nothing, on its own games.

    python tools/train_lookahead.py analyzer/sweepbench/games/minesweeper/search/weights.npy

Each round plays games with the networks so far, then fits them to the latest rounds' games. The
boards come from NumPy's generator, so no run of sweepbench plays any of them.
"""

import argparse
import time
from collections import deque
from pathlib import Path

import numpy as np

from lookahead_training import examples, fitting, self_play
from sweepbench.games.minesweeper.board import PRESETS, BoardSize
from sweepbench.games.minesweeper.search import EFFORTS, Search

QUICK = EFFORTS["low"]
WIDE = QUICK._replace(root_width=40, root_margin=np.inf)  # for when the policy cannot be trusted
ROUNDS = [4000, 8000, 16_000, 24_000] + [40_000] * 6  # expert games in each
REMEMBERED_ROUNDS = 6
EXPLORATION = 0.01
POLICY_ROUNDS = (0, 1, 2, 4, 7)  # It settles sooner than the value does.
POLICY_POSITIONS = 30_000
RATE = 0.002
FINAL_PASSES = 3


def play_round(
    search: Search, games: int, rng: np.random.Generator
) -> tuple[examples.Steps, float]:
    """Mostly expert games, and others so that the networks cope with any board up to that size."""
    plans = [(PRESETS["expert"], games, 0), (PRESETS["expert"], games // 20, 93)]
    plans += [(PRESETS[name], games // 10, 0) for name in ("beginner", "intermediate")]
    for _ in range(games // 200):
        width, height = int(rng.integers(5, 31)), int(rng.integers(5, 21))
        plans.append(
            (BoardSize(width, height, int(width * height * rng.uniform(0.1, 0.26))), 20, 0)
        )
    played = [
        self_play.play(search, board, count, int(rng.integers(2**62)), EXPLORATION, first)
        for board, count, first in plans
    ]
    return np.concatenate([each.steps for each in played]), float(played[0].scores.mean())


def train_policy(
    search: Search, net: fitting.Network, steps: examples.Steps, rng: np.random.Generator
) -> None:
    search.configure(WIDE)
    stuck = steps[steps["is_stuck"]][: min(POLICY_POSITIONS, len(steps) // 16)]
    fitting.fit_policy(net, examples.value_guesses(search, stuck), 6, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the .npy file to write, after every round")
    out = parser.parse_args().out
    rng = np.random.default_rng(1000)
    search = Search(QUICK)
    search.memory["weights"][0] = fitting.random_weights(rng)
    value, policy = (fitting.Network(search.memory["weights"][0]) for _ in range(2))
    remembered: deque[tuple[examples.Positions, examples.Steps]] = deque(maxlen=REMEMBERED_ROUNDS)
    for number, games in enumerate(ROUNDS):
        search.configure(QUICK if number else WIDE._replace(value=False))
        steps, win_rate = play_round(search, games, rng)
        remembered.append((examples.describe_positions(search, steps), fitting.links(steps)))
        error = fitting.fit_value(value, list(remembered)[-3:], 3 if number < 2 else 1, RATE, rng)
        if number in POLICY_ROUNDS:
            train_policy(search, policy, steps, rng)
        np.save(out, value.weights)
        print(
            f"round {number}: won {win_rate:.2%}, error {error:.5f}, {time.process_time():.0f} s",
            flush=True,
        )
    fitting.fit_value(value, list(remembered), FINAL_PASSES, RATE, rng)
    train_policy(search, policy, steps, rng)
    np.save(out, value.weights)


if __name__ == "__main__":
    main()
