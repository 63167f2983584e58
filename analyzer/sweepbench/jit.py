"""Numba's decorator with this project's settings, typed so that kernels keep their signatures."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Other threads run while a kernel does."""
    return cast(F, numba.njit(cache=True, nogil=True)(function))
