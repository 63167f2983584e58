"""Numba's decorator with this project's settings, and the structs that kernels work on.

A kernel receives a struct as a single pointer, with no reference counts to keep, so small kernels
cost next to nothing to call.

`kernel` also works around these problems in Numba:

- It copies each callee and global constant into a kernel, but recompiles only when the kernel's own
  file changes. We add the callees and the constants to the cache key.
- It compiles a callee anew for each literal and each width of integer that is passed to it. We
  pass every such argument as an int64.
- It trusts its cache, so a damaged file ends the process. We check each entry, and compile again.
- It fails if the install and the home folder are both read-only. We then give it our own cache.
"""

import contextlib
import hashlib
import inspect
import mmap
import pickle
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.types.misc import unliteral
from numba.extending import is_jitted
from numpy.typing import NDArray

from sweepbench.errors import file_errors
from sweepbench.paths import CACHE_FIX, cache_dir

Struct: TypeAlias = Any  # A NumPy structured value. Kernels read its fields as attributes.
Memory: TypeAlias = NDArray[np.void]  # An array of one struct: a bare one is slow to pass in.

F = TypeVar("F", bound=Callable[..., Any])
_NARROW = {numba.int8, numba.int16, numba.int32, numba.uint8, numba.uint16, numba.uint32}


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Other threads run while a kernel does."""
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    if is_jitted(compiled):  # NUMBA_DISABLE_JIT leaves plain Python, for debugging.
        _digest(inspect.getfile(function))  # Now, since the file may be edited while we run.
        compiled._cache = _KernelCache(function)
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, kws: resolve(tuple(map(_plain, args)), kws)
    return cast(F, compiled)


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


def _plain(argument: Any) -> Any:
    argument = unliteral(argument)
    return numba.int64 if argument in _NARROW else argument


class _CheckedCacheFile(IndexDataCacheFile):  # type: ignore[misc]
    """A damaged entry counts as missing. Unpickling one can raise any error, or none."""

    def save(self, key: Any, data: Any) -> None:
        content = self._dump(data)
        with contextlib.suppress(OSError):  # A full disk costs only the next start its time.
            super().save(key, (key, hashlib.sha256(content).digest(), content))

    def load(self, key: Any) -> Any:
        with contextlib.suppress(Exception):
            saved_key, digest, content = super().load(key)
            if saved_key == key and digest == hashlib.sha256(content).digest():
                return pickle.loads(content)
        return None

    def _load_index(self) -> Any:
        with contextlib.suppress(Exception):
            return super()._load_index()
        return {}


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            super().__init__(function)
        except RuntimeError:  # Numba can write to none of its own folders.
            folder = cache_dir() / "numba"
            with file_errors(f"write to {folder}", CACHE_FIX):
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            numba.config.CACHE_DIR = str(folder)
            super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedCacheFile(self.cache_path, self._impl.filename_base, stamp)

    def _index_key(self, sig: Any, codegen: Any) -> tuple[Any, ...]:
        return (*super()._index_key(sig, codegen), _fingerprint(self._py_func))


def _fingerprint(root: Callable[..., Any]) -> str:
    """A hash of the file of every kernel that `root` can call, and of the constants they read."""
    parts = {_digest(__file__)}
    seen, waiting = {root}, [root]
    while waiting:
        function = waiting.pop()
        parts.add(_digest(inspect.getfile(function)))
        for name, value in _globals_used(function):
            if is_jitted(value) and value.py_func not in seen:
                seen.add(value.py_func)
                waiting.append(value.py_func)
            elif isinstance(value, np.ndarray):
                parts.add(f"{name}={value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}")
            elif isinstance(value, int | float | str | tuple | np.generic | np.dtype):
                parts.add(f"{name}={value!r}")
    return hashlib.sha256("\n".join(sorted(parts)).encode()).hexdigest()


def _globals_used(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    names = function.__code__.co_names
    for name in names:
        value = function.__globals__.get(name)
        if isinstance(value, ModuleType):
            yield from ((each, vars(value).get(each)) for each in names)
        else:
            yield name, value


@cache
def _digest(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()
