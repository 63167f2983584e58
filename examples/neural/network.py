"""A small network that predicts where the mines are, and a policy that clicks the safest cell.

sweepbench compare network.py,model=network.pt pairs --board beginner
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from sweepbench.envs import one_hot

CHANNELS, LAYERS = 32, 5


def new_network() -> nn.Module:
    """From one-hot boards of any size to the logit of a mine on each cell."""
    layers = []
    for inputs in [10] + [CHANNELS] * (LAYERS - 1):
        layers += [nn.Conv2d(inputs, CHANNELS, 3, padding=1), nn.BatchNorm2d(CHANNELS), nn.ReLU()]
    network = nn.Sequential(*layers, nn.Conv2d(CHANNELS, 1, 1))
    return network.to(memory_format=torch.channels_last)


NETWORK = new_network()


def logits(boards: NDArray[np.int8]) -> torch.Tensor:
    return NETWORK(torch.from_numpy(one_hot(boards)))[:, 0]


def on_load(options: dict[str, str]) -> None:
    NETWORK.load_state_dict(torch.load(options.get("model", "network.pt")))
    NETWORK.eval()


def policy(boards: NDArray[np.int8]) -> NDArray[np.intp]:
    with torch.inference_mode():
        risks = np.where(boards < 0, logits(boards).numpy(), np.inf)
    return np.asarray(risks.reshape(len(boards), -1).argmin(axis=1))
