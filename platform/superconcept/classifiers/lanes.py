"""Short rows of float32 as vector registers, for compiled code. Numba alone would keep them in memory."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

_intrinsic: Any = intrinsic  # its type hints keep the first parameter, which callers do not pass


def aligned_zeros(height: int, width: int) -> NDArray[np.float32]:
    """A matrix that starts on a cache line, so that no vector straddles two."""
    spare = np.zeros(height * width + 16, np.float32)
    first = -spare.ctypes.data % 64 // 4
    return spare[first : first + height * width].reshape(height, width)


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector({width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.FloatType(), vector.width))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any, vector: Vector) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    first = builder.gep(matrix.data, [builder.mul(row, cgutils.intp_t(vector.width))])
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


@_intrinsic
def load_row(_: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    """A row of a C-ordered matrix that has as many columns as the tuple ``lanes`` has items."""
    vector = Vector(len(lanes))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments, vector), align=4)

    return vector(matrix, row, lanes), generate


@_intrinsic
def store_row(_: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments, vector), align=4)

    return types.void(matrix, row, vector), generate


@_intrinsic
def add_scaled(_: Any, vector: Any, factor: Any, other: Any) -> Any:
    """``vector + factor * other``"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, scalar, second = arguments
        one_lane = builder.insert_element(first, scalar, cgutils.int32_t(0))
        lane_zero = ir.Constant(ir.VectorType(cgutils.int32_t, vector.width), None)
        every_lane = builder.shuffle_vector(one_lane, one_lane, lane_zero)
        return builder.fadd(first, builder.fmul(every_lane, second, flags=["contract"]), flags=["contract"])

    return vector(vector, types.float32, other), generate
