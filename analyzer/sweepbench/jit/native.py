"""Keeps a kernel's machine code in the cache, and loads it as a function that Python can call."""

import contextlib
import ctypes
import hashlib
import importlib.machinery
import importlib.util
import struct
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from llvmlite import binding as llvm

from sweepbench import compiling
from sweepbench.errors import file_errors
from sweepbench.paths import CACHE_FIX, cache_dir
from sweepbench.system.files import lock, staged

Call = Callable[[], Any]
Binder = Callable[[tuple[Any, ...]], Call]  # Given the arguments.
_HASH_BYTES = 32
_loading = threading.Lock()


class MachineCode(msgspec.Struct):
    """Its function returns 0 if all is well. It takes a pointer to slots of eight bytes: one for
    each argument, then one for each result. An array's slot has the address of its Python object.
    """

    object_file: bytes
    results: str  # In the letters of the `struct` module.
    returns_tuple: bool
    helpers: list[str]  # The functions of Numba's own C library that it calls.


def cache_file(name: str, sources: str) -> Path:
    key = hashlib.sha256(f"{sources} {_target()}".encode()).hexdigest()[:24]
    return cache_dir() / "kernels" / f"{name.strip('_')}_{key}"


def is_cached(path: Path) -> bool:
    return _read(path) is not None


def load(
    path: Path, arguments: tuple[Any, ...], compile_it: Callable[[str], MachineCode]
) -> Binder:
    """`compile_it` is given the function's symbol. Of several processes, only one compiles."""
    if (code := _read(path)) is None:
        compiling.announce()
        with file_errors(f"write in {path.parent}", CACHE_FIX), lock(path.with_suffix(".lock")):
            if (code := _read(path)) is None:
                code = compile_it(path.name)
                _write(path, code)
    with _loading:
        address = _link(path.name, code)
    function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(address)
    given = struct.Struct("".join(map(_letter, arguments)))
    results, results_at = struct.Struct(code.results), given.size
    new_slots, unpack = ctypes.c_int64 * ((given.size + results.size) // 8), results.unpack_from
    is_single = bool(code.results) and not code.returns_tuple

    def bind(values: tuple[Any, ...]) -> Call:
        slots = new_slots()
        given.pack_into(slots, 0, *[id(x) if isinstance(x, np.ndarray) else x for x in values])
        pointer, view = ctypes.addressof(slots), memoryview(slots)

        def call(_kept_alive: object = values) -> Any:
            if function(pointer):
                raise RuntimeError(f"The kernel {path.name} raised an error.")
            return unpack(view, results_at)[0] if is_single else unpack(view, results_at) or None

        return call

    return bind


def _letter(argument: Any) -> str:
    if isinstance(argument, np.ndarray | np.uint64):
        return "Q"
    return "d" if isinstance(argument, float | np.floating) else "q"


def _read(path: Path) -> MachineCode | None:
    """A damaged file counts as missing."""
    with contextlib.suppress(OSError):
        data = path.read_bytes()
        if data[:_HASH_BYTES] == _checksum(path, data[_HASH_BYTES:]):
            return msgspec.msgpack.decode(data[_HASH_BYTES:], type=MachineCode)
    return None


def _write(path: Path, code: MachineCode) -> None:
    data = msgspec.msgpack.encode(code)
    with contextlib.suppress(OSError), staged(path) as draft:  # A full disk only costs time.
        draft.write_bytes(_checksum(path, data) + data)


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def _target() -> str:
    """The processor, and the Numba that compiles for it."""
    numba = hashlib.sha256((_numba_folder() / "_version.py").read_bytes()).hexdigest()
    processor = f"{llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"
    return f"{llvm.get_process_triple()} {processor} {numba} {object.__basicsize__}"


_engines: list[Any] = []  # Code is freed with its engine.


def _link(symbol: str, code: MachineCode) -> int:
    for name in code.helpers:
        llvm.add_symbol(name, _numba_helpers()[name.removeprefix("numba_")])
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine()
    _engines.append(engine := llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    return int(engine.get_function_address(symbol))


def _numba_folder() -> Path:
    spec = importlib.util.find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def _numba_helpers() -> dict[str, int]:
    """Their addresses. The C module loads alone, without the rest of Numba."""
    spec = importlib.machinery.PathFinder.find_spec("numba._helperlib", [str(_numba_folder())])
    assert spec is not None
    return dict(importlib.util.module_from_spec(spec).c_helpers)
