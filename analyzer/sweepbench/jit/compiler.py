"""Has Numba turn a kernel into machine code. This is the one module that uses Numba's insides."""

import contextlib
import gc
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from sweepbench.jit.native import MachineCode

_NARROW = {numba.int8, numba.int16, numba.int32, numba.uint8, numba.uint16, numba.uint32}
_INTEGER, _POINTER = ir.IntType(64), ir.IntType(8).as_pointer()
# Where NumPy's array object keeps its data, shape and strides, in pointers from Python's header.
_DATA, _SHAPE, _STRIDES = (object.__basicsize__ // 8 + offset for offset in (0, 2, 3))


def kernel_type(function: Callable[..., Any]) -> Any:
    settings = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(_nrt=False, error_model="numpy", **settings)(function)
    # Numba would compile it anew for each literal and each width of integer that it is given.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(_plain, args)), kws)
    _dispatchers.append(dispatcher)
    return numba.typeof(dispatcher)


_dispatchers: list[Any] = []  # Their types refer to them only weakly.


def intrinsic_type(function: Callable[..., Any]) -> Any:
    _dispatchers.append(definition := extending.intrinsic(function))
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(definition)


def _plain(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return numba.int64 if kind in _NARROW else kind


def compile_kernel(kernel: Any, arguments: tuple[Any, ...], symbol: str) -> MachineCode:
    """For arguments of these kinds. `kernel` is from `kernel_type`."""
    kinds = tuple(_plain(numba.typeof(argument)) for argument in arguments)
    with global_compiler_lock, _without_collecting():
        with _only_linking():
            kernel.dispatcher.compile(kinds)
        compiled = kernel.dispatcher.overloads[kinds]
        library = compiled.target_context.codegen().create_library(symbol)
        module = library.create_ir_module(symbol)
        with compiled.target_context.push_code_library(library):
            results = _add_entry(module, compiled, symbol)
        library.add_ir_module(module)
        library.add_linking_library(compiled.library)
        library.enable_object_caching()
        library.finalize()
    called = (x.name for x in library._final_module.functions if x.is_declaration)
    returns_tuple = isinstance(compiled.signature.return_type, types.BaseTuple)
    helpers = [name for name in called if name.startswith("numba_")]
    return MachineCode(library._get_compiled_object(), results, returns_tuple, helpers)


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """The compiler makes millions of objects, and little garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextlib.contextmanager
def _only_linking() -> Iterator[None]:
    """Numba would optimise each kernel with all its callees, over and over. Once will do."""
    cpu_target.target_context.refresh()  # It compiles Numba's own runtime, which must be whole.

    def link(library: Any) -> None:
        for callee in dict.fromkeys(library._linking_libraries):
            library._final_module.link_in(callee._get_module_for_linking(), preserve=True)
        library._finalized = True

    def set_layout(library: Any, module: Any) -> None:
        module.data_layout = library.codegen._data_layout

    with (
        mock.patch.multiple(codegen.JITCodeLibrary, finalize=link, _optimize_functions=set_layout),
        mock.patch.object(codegen.JITCPUCodegen, "set_env", lambda *_: None),
    ):
        yield


def _add_entry(module: Any, compiled: Any, symbol: str) -> str:
    """Write the function that `MachineCode` describes. Returns the letters of its results."""
    context, kinds, returned = (
        compiled.target_context,
        compiled.signature.args,
        compiled.signature.return_type,
    )
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_INTEGER.as_pointer()]), symbol)
    builder = ir.IRBuilder(entry.append_basic_block())

    def slot(index: int, item: Any) -> Any:
        return builder.bitcast(builder.gep(entry.args[0], [_INTEGER(index)]), item.as_pointer())

    given = [builder.load(slot(n, _parameter_type(kind))) for n, kind in enumerate(kinds)]
    arguments = [
        _array(context, builder, kind, value)
        if isinstance(kind, types.Array)
        else context.cast(builder, value, _wide(kind), kind)
        for kind, value in zip(kinds, given, strict=True)
    ]
    callee = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, callee, returned, kinds, arguments)
    results = [] if returned == types.none else [(returned, result)]
    if isinstance(returned, types.BaseTuple):
        results = [(kind, builder.extract_value(result, n)) for n, kind in enumerate(returned)]
    for index, (kind, value) in enumerate(results, len(kinds)):
        wide = context.cast(builder, value, kind, _wide(kind))
        builder.store(wide, slot(index, wide.type))
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    return "".join(_letters(kind) for kind, _ in results)


def _wide(kind: Any) -> Any:
    """Every number crosses between Python and a kernel in eight bytes."""
    if isinstance(kind, types.Float):
        return numba.float64
    return kind if kind == numba.uint64 else numba.int64


def _letters(kind: Any) -> str:
    if isinstance(kind, types.Boolean):
        return "?7x"
    return {numba.float64: "d", numba.uint64: "Q", numba.int64: "q"}[_wide(kind)]


def _parameter_type(kind: Any) -> Any:
    if isinstance(kind, types.Array):
        return _POINTER.as_pointer()
    return ir.DoubleType() if isinstance(kind, types.Float) else _INTEGER


def _array(context: Any, builder: Any, kind: Any, python_object: Any) -> Any:
    """Numba's view of a NumPy array, read from the fields that NumPy's own macros read."""

    def field(index: int, item: Any) -> Any:
        pointer = builder.load(builder.gep(python_object, [_INTEGER(index)]))
        return builder.bitcast(pointer, item.as_pointer())

    def numbers(index: int) -> list[Any]:
        first = field(index, _INTEGER)
        return [builder.load(builder.gep(first, [_INTEGER(axis)])) for axis in range(kind.ndim)]

    item = context.get_data_type(kind.dtype)
    array = context.make_array(kind)(context, builder)
    size = _INTEGER(context.get_abi_sizeof(item))
    layout = {"shape": numbers(_SHAPE), "strides": numbers(_STRIDES), "itemsize": size}
    context.populate_array(array, data=field(_DATA, item), meminfo=None, **layout)
    return array._getvalue()
