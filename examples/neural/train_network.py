"""Trains network.py on the exact odds, saves it as network.pt, and compares it with built-ins."""

import subprocess
import sys
import tempfile

import numpy as np
import torch
from network import NETWORK, logits, policy
from numpy.typing import NDArray
from torch.nn import functional

import sweepbench

BOARD, GAMES = "beginner", 10_000
STEPS, BATCH = 3000, 128


def examples() -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The position before each click of `exact`, and its odds. Seed 0 is kept for the test."""
    with tempfile.TemporaryDirectory() as folder:
        run = sweepbench.run("exact", board=BOARD, games=GAMES, seed=1, out=f"{folder}/exact.run")
        export = ["export", str(run.path), "--format", "npz", "--out", f"{folder}/exact.npz"]
        subprocess.run([sys.executable, "-m", "sweepbench", *export], check=True)
        with np.load(f"{folder}/exact.npz") as data:
            return data["boards"], data["probability"]


def train(boards: NDArray[np.int8], odds: NDArray[np.float32]) -> None:
    random = np.random.default_rng(0)
    optimizer = torch.optim.AdamW(NETWORK.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for step in range(1, STEPS + 1):
        rows, turns = random.integers(len(boards), size=BATCH), int(random.integers(4))
        # `exact` always starts in one corner, so the boards are turned.
        seen = np.rot90(boards[rows], turns, (1, 2)).copy()
        target = np.rot90(odds[rows], turns, (1, 2)).copy()
        hidden = torch.from_numpy(seen < 0)
        loss = functional.binary_cross_entropy_with_logits(
            logits(seen)[hidden], torch.from_numpy(target)[hidden]
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {STEPS}: loss {loss.item():.4f}", flush=True)
    NETWORK.eval()


if __name__ == "__main__":
    train(*examples())
    torch.save(NETWORK.state_dict(), "network.pt")
    network = sweepbench.Policy(policy, name="network")
    run = sweepbench.compare(network, "pairs", "single", board=BOARD, games=2000)
    print(run.results()[["solver", "games", "win_rate"]], run, sep="\n")
