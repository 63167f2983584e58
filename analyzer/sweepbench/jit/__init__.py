"""Kernels: Python functions that Numba compiles once, and that later processes run without it.

Importing Numba takes longer than a small run, so only `compiler` does. It turns a kernel that
Python calls, with all the kernels that this one calls, into one piece of machine code. `native`
keeps that in the cache and calls it.

A kernel takes numbers and arrays, and returns a number or a tuple of them. It allocates nothing.
Its memory is a struct, which it receives as a single pointer, so small kernels cost next to nothing
to call. NUMBA_DISABLE_JIT=1 leaves kernels as plain Python, for debugging.
"""

from sweepbench.jit.kernels import bind, intrinsic, is_compiled, kernel
from sweepbench.jit.structs import Memory, PerThread, Struct, allocate, struct

__all__ = [
    "Memory",
    "PerThread",
    "Struct",
    "allocate",
    "bind",
    "intrinsic",
    "is_compiled",
    "kernel",
    "struct",
]
