"""SplitMix64, the generator behind `rng`'s streams."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

STEP = np.uint64(0x9E3779B97F4A7C15)


def mix(z: Any) -> Any:
    """A state's number, for NumPy's arrays and for kernels. Each step can be undone."""
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


def random_u64(start: int, count: int, skip: int = 0) -> NDArray[np.uint64]:
    """Numbers of a stream. No two are equal."""
    steps = np.arange(skip + 1, skip + count + 1, dtype=np.uint64)
    numbers: NDArray[np.uint64] = mix(steps * STEP + np.uint64(start))
    return numbers
