"""Operations that Numba has no name for, written as LLVM instructions.

Numba would turn a loop over 32 lanes into 32 scalar steps. These use vectors, with no fused or
reordered arithmetic, so that the results are the same on every processor. Each imports Numba for
itself, since only a process that compiles needs it.
"""

from typing import Any

from llvmlite import ir

from sweepbench.games.minesweeper.search.workspace import LANES
from sweepbench.jit import intrinsic, kernel

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)


@intrinsic
def count_bits(_: Any, mask: Any) -> Any:
    from numba.core import types

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


@kernel
def lowest_bit(mask: int) -> int:
    return int(count_bits(~mask & mask - 1))


@intrinsic
def layer(_: Any, out: Any, weights: Any, row: Any, inputs: Any, count: Any) -> Any:
    """out = max(0, weights[row] + inputs[:count] @ weights[row + 1 : row + 1 + count])"""
    from numba.core import cgutils, types

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        out, weights, inputs = (_data(context, builder, signature, args, i) for i in (0, 1, 3))
        bias = builder.gep(_as_vectors(builder, weights), [args[2]])
        rows = builder.gep(bias, [ir.Constant(ir.IntType(64), 1)])
        total = cgutils.alloca_once_value(builder, builder.load(bias, align=4))
        with cgutils.for_range(builder, args[4]) as loop:
            scale = _spread(builder, builder.load(builder.gep(inputs, [loop.index])))
            term = builder.fmul(scale, builder.load(builder.gep(rows, [loop.index]), align=4))
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(_larger(builder, builder.load(total), _ZEROS), _as_vectors(builder, out), 4)

    return types.void(out, weights, types.int64, inputs, types.int64), generate


@intrinsic
def pool(_: Any, pooled: Any, lanes: Any) -> Any:
    """Add `lanes` to the first 32 of `pooled`, and keep their maxima in the next 32."""
    from numba.core import types

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        sums, lanes = (
            _as_vectors(builder, _data(context, builder, signature, args, i)) for i in (0, 1)
        )
        maxima = builder.gep(sums, [ir.Constant(ir.IntType(64), 1)])
        new = builder.load(lanes, align=4)
        builder.store(builder.fadd(builder.load(sums, align=4), new), sums, 4)
        builder.store(_larger(builder, builder.load(maxima, align=4), new), maxima, 4)

    return types.void(pooled, lanes), generate


def _data(context: Any, builder: Any, signature: Any, args: Any, index: int) -> Any:
    return context.make_array(signature.args[index])(context, builder, args[index]).data


def _as_vectors(builder: Any, pointer: Any) -> Any:
    return builder.bitcast(pointer, _VECTOR.as_pointer())


def _spread(builder: Any, scalar: Any) -> Any:
    first = builder.insert_element(_ZEROS, scalar, ir.Constant(ir.IntType(32), 0))
    all_from_first = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    return builder.shuffle_vector(first, _ZEROS, all_from_first)


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)
