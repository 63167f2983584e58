"""The project's own random numbers, so that a game id gives the same game for ever.

A stream is `splitmix`'s, started from a hash of its purpose, the seed and the game's index. Knowing
one stream tells nothing of another.
"""

from hashlib import blake2b


def stream(purpose: str, seed: str, index: int) -> int:
    digest = blake2b(f"{purpose}/{seed}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def solver_seed(seed: str, index: int) -> int:
    return stream("solver", seed, index) >> 33
