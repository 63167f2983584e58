"""The structs that kernels work on."""

import mmap
import threading
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Struct: TypeAlias = Any  # A NumPy structured value. Kernels read its fields as attributes.
Memory: TypeAlias = NDArray[np.void]  # An array of one struct: that is how Python passes one in.


def struct(**fields: Any) -> np.dtype[np.void]:
    """The type of a struct whose fields are given as `name=type` or `name=(type, length)`."""
    return np.dtype(list(fields.items()), align=True)


def allocate(struct_type: np.dtype[np.void]) -> Memory:
    """One zeroed struct. The operating system supplies only the pages that get touched."""
    # NumPy's own allocator asks for huge pages, of which far more would be touched.
    pages = mmap.mmap(-1, struct_type.itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.dtype((np.record, struct_type)))


class PerThread(threading.local):
    """Given `name=struct_type`, each thread finds a struct of its own in the attribute `name`."""

    def __init__(self, **struct_types: np.dtype[np.void]) -> None:
        vars(self).update({name: allocate(each) for name, each in struct_types.items()})
