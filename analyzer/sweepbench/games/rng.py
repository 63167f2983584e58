"""The project's own random numbers, so that a game id gives the same game for ever.

A stream is SplitMix64, started from a hash of its purpose, the seed and the game's index. Knowing
one stream tells nothing of another.
"""

from hashlib import blake2b
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def stream(purpose: str, seed: str, index: int) -> int:
    digest = blake2b(f"{purpose}/{seed}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def solver_seed(seed: str, index: int) -> int:
    return stream("solver", seed, index) >> 33


def random_u64(start: int, count: int, skip: int = 0) -> "NDArray[np.uint64]":
    """Numbers of a stream. No two are equal, as each step of the mix can be undone."""
    import numpy as np

    z = np.arange(skip + 1, skip + count + 1, dtype=np.uint64)
    z *= np.uint64(0x9E3779B97F4A7C15)
    z += np.uint64(start)
    z ^= z >> np.uint64(30)
    z *= np.uint64(0xBF58476D1CE4E5B9)
    z ^= z >> np.uint64(27)
    z *= np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    return z
