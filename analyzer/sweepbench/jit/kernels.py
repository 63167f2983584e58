"""The decorators, and what decides whether a kernel's machine code is still the right one."""

import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np

from sweepbench.jit import native

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")
_IS_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


class Intrinsic:
    """An operation that is written as LLVM instructions. Only kernels can call it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        _digest(function.__code__.co_filename)  # Now, since the file may be edited while we run.

    @cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this when a function that it is compiling refers to us."""
        from sweepbench.jit.compiler import intrinsic_type

        return intrinsic_type(self.function)


class Kernel(Intrinsic):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._loaded: dict[tuple[object, ...], native.Binder] = {}  # By the kinds of argument.
        self._files: dict[tuple[object, ...], Path] = {}

    @cached_property
    def _numba_type_(self) -> Any:
        from sweepbench.jit.compiler import kernel_type

        return kernel_type(self.function)

    def __call__(self, *arguments: Any) -> Any:
        """Other threads run meanwhile."""
        return self.bind(arguments)()

    def bind(self, arguments: tuple[Any, ...]) -> native.Call:
        kinds = _kinds(arguments)
        if (binder := self._loaded.get(kinds)) is None:
            binder = self._loaded[kinds] = self._load(arguments)
        return binder(arguments)

    def _load(self, arguments: tuple[Any, ...]) -> native.Binder:
        def compile_it(symbol: str) -> native.MachineCode:
            from sweepbench.jit.compiler import compile_kernel

            return compile_kernel(self._numba_type_, arguments, symbol)

        return native.load(self.cache_file(arguments), arguments, compile_it)

    def cache_file(self, arguments: tuple[Any, ...]) -> Path:
        if (kinds := _kinds(arguments)) not in self._files:
            self._files[kinds] = native.cache_file(
                self.function.__name__, f"{self._sources} {kinds}"
            )
        return self._files[kinds]

    @cached_property
    def _sources(self) -> str:
        """The hash of the file of every kernel that this can call, and the constants they read."""
        parts = {_digest(str(path)) for path in Path(__file__).parent.glob("*.py")}
        found: list[Intrinsic] = [self]
        for each in found:
            parts.add(_digest(each.function.__code__.co_filename))
            for name, value in _globals_used(each.function):
                if isinstance(value, Intrinsic) and value not in found:
                    found.append(value)
                elif isinstance(value, np.ndarray):
                    parts.add(f"{name}={value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}")
                elif isinstance(value, int | float | str | tuple | np.generic | np.dtype):
                    parts.add(f"{name}={value!r}")
        return f"{self.function.__qualname__} {sorted(parts)}"


def kernel(function: F) -> F:
    return function if _IS_DISABLED else cast(F, Kernel(function))


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """As `numba.extending.intrinsic`."""
    return cast(Callable[..., Any], Intrinsic(function))


def bind(function: Callable[..., R], *arguments: Any) -> Callable[[], R]:
    """As `functools.partial`, for one thread at a time. The arguments are checked only once."""
    is_kernel = isinstance(function, Kernel)
    return cast(Kernel, function).bind(arguments) if is_kernel else partial(function, *arguments)


def is_compiled(function: Callable[..., Any], *arguments: Any) -> bool:
    """Whether a kernel can be called with arguments like these, with no wait."""
    return not isinstance(function, Kernel) or native.is_cached(function.cache_file(arguments))


def _kinds(arguments: tuple[Any, ...]) -> tuple[object, ...]:
    return tuple([_array_kind(x) if isinstance(x, np.ndarray) else type(x) for x in arguments])


def _array_kind(array: np.ndarray[Any, Any]) -> tuple[object, ...]:
    flags = array.flags
    return array.dtype, array.ndim, "C" if flags.c_contiguous else "F" if flags.f_contiguous else ""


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
