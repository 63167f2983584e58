"""Trains MaskablePPO from rewards alone on a small board, and compares it with built-ins."""

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

import sweepbench
from sweepbench.envs import OneHot, one_hot

BOARD, STEPS = "5x5/3", 100_000


class Features(BaseFeaturesExtractor):  # type: ignore[misc]
    """Convolutions, so that what is learnt of one cell holds for all."""

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        planes, height, width = space.shape
        super().__init__(space, features_dim=4 * height * width)
        self.layers = nn.Sequential(
            *(nn.Conv2d(planes, 32, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(32, 32, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(32, 4, 1), nn.Flatten()),
        )

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        return self.layers(observations)


def new_env() -> OneHot:
    return OneHot(gymnasium.make("sweepbench/Minesweeper-v0", board=BOARD))


if __name__ == "__main__":
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(new_env, n_envs=32),
        policy_kwargs={"features_extractor_class": Features, "net_arch": []},
        n_steps=32,
        batch_size=256,
        n_epochs=3,
        learning_rate=0.002,
        gamma=0.9,
        seed=1,
    ).learn(STEPS)

    def ppo(boards: NDArray[np.int8]) -> NDArray[np.int64]:
        masks = boards.reshape(len(boards), -1) < 0
        actions, _ = model.predict(one_hot(boards), action_masks=masks, deterministic=True)
        return np.asarray(actions)

    run = sweepbench.compare(sweepbench.Policy(ppo), "random", "single", board=BOARD, games=2000)
    print(run.results()[["solver", "games", "win_rate"]], run, sep="\n")
