"""The parts of tools/train_lookahead.py. They reach into the search, whose weights they fit."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Plain Numba, since these functions allocate arrays, which our kernels cannot."""
    return cast(F, numba.njit(nogil=True)(function))
