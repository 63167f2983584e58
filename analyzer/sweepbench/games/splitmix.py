"""SplitMix64, the generator behind `rng`'s streams."""

from typing import Any

import numpy as np

STEP = np.uint64(0x9E3779B97F4A7C15)


def mix(z: Any) -> Any:
    """A state's number, for NumPy's arrays and for kernels. Each step can be undone."""
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)
