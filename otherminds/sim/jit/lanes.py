"""Sixteen bytes that a kernel holds in one register, and works on with one instruction.

numba vectorises long loops unasked, but not one as short as this, nor one whose turns depend on each other.
Sums wrap round at 256.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from otherminds.sim.jit import Array

WIDTH = 16
Lanes = NewType("Lanes", object)


def zeros(*shape: int) -> Array:
    """So many rows of lanes. `read` and `write` take only an unbroken run of rows that were made here."""
    return np.zeros((*shape, WIDTH), np.uint8)


class _Type(types.Type):  # type: ignore[misc]
    pass


_LANES, _ROWS, _VECTOR = _Type("lanes"), types.uint8[:, ::1], ir.VectorType(ir.IntType(8), WIDTH)
register_model(_Type)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    array = context.make_array(_ROWS)(context, builder, rows)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(array.shape, 0), 0)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _read(_: Any, rows: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, *values), align=1)

    return _LANES(_ROWS, types.int64), emit


def _write(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, *values[:2]), align=1)

    return types.void(_ROWS, types.int64, _LANES), emit


def _each(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _LANES(types.uint8), emit


def _on_two(instruction: Callable[[Any, Any, Any], Any], result: Any = _LANES) -> Any:
    def typed(_: Any, one: Any, other: Any) -> Any:
        return result(_LANES, _LANES), lambda context, builder, _, values: instruction(builder, *values)

    return intrinsic(typed)


def _differ(builder: Any, one: Any, other: Any) -> Any:
    bits = ir.IntType(WIDTH)
    return builder.icmp_unsigned(
        "!=", builder.bitcast(builder.icmp_unsigned("!=", one, other), bits), bits(0)
    )


read = cast(Callable[[Array, int], Lanes], intrinsic(_read))
write = cast(Callable[[Array, int, Lanes], None], intrinsic(_write))
each = cast(Callable[[int], Lanes], intrinsic(_each))
"""The same byte in every lane."""

_Pairwise = Callable[[Lanes, Lanes], Lanes]
plus: _Pairwise = _on_two(lambda builder, a, b: builder.add(a, b))
minus: _Pairwise = _on_two(lambda builder, a, b: builder.sub(a, b))
lower: _Pairwise = _on_two(lambda builder, a, b: builder.select(builder.icmp_unsigned("<", a, b), a, b))
higher: _Pairwise = _on_two(lambda builder, a, b: builder.select(builder.icmp_unsigned(">", a, b), a, b))
differ: Callable[[Lanes, Lanes], bool] = _on_two(_differ, types.boolean)
"""In any lane."""
