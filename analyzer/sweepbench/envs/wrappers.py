"""Observations as one plane for each value that a cell can have."""

from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv
from gymnasium.wrappers import vector
from numpy.typing import NDArray

from sweepbench.errors import InputError


def one_hot(observations: NDArray[np.int8], planes: int = 10) -> NDArray[np.float32]:
    """From (..., height, width) to (..., planes, height, width). A -1 sets the last plane."""
    if (largest := np.max(observations, initial=0)) >= planes:
        raise InputError(
            f"A cell is {largest}, and there are {planes} planes. 2048 needs planes=18."
        )
    plane_of_cell = np.asarray(observations)[..., None, :, :] % planes
    return np.asarray(plane_of_cell == np.arange(planes, dtype=np.int8)[:, None, None], np.float32)


def _planes_space(cells: Any) -> spaces.Box:
    planes = int(cells.high.max()) - int(cells.low.min()) + 1
    return spaces.Box(0, 1, (planes, *cells.shape), np.float32)


class OneHot(gymnasium.ObservationWrapper[Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.observation_space = space = _planes_space(env.observation_space)
        self._planes = space.shape[0]

    def observation(self, observation: NDArray[np.int8]) -> NDArray[np.float32]:
        return one_hot(observation, self._planes)


class VectorOneHot(vector.TransformObservation):
    def __init__(self, env: VectorEnv[Any, Any, Any]) -> None:
        space = _planes_space(env.single_observation_space)
        encode = partial(one_hot, planes=space.shape[0])
        super().__init__(env, encode, single_observation_space=space)
