"""Eight numbers at a time, for kernels.

The solver's loops run over a few dozen numbers, too few for the compiler's own vectoriser to pay off.
Here a kernel loads eight as one value, and arithmetic, ``<``, ``>``, ``abs``, ``min`` and ``max`` act on
all eight. LLVM maps them onto whatever the processor has. Each function's numpy body states its meaning;
the code registered below it is what kernels run. Indices are not checked: pad arrays to whole blocks.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from pathsieve.arrays import Flags, Floats
from pathsieve.jit import also_in_kernels, kernel

WIDTH = 8
Block: TypeAlias = Any  # eight numbers, or eight truths
FAR = 1e300  # stands for infinity, which cannot carry a tag

# Kernels allocate nothing, so they need no reference counts. Only ENTRY kernels may be called from Python.
ENTRY: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}
INNER: dict[str, Any] = {**ENTRY, "no_cpython_wrapper": True}
INLINE: dict[str, Any] = {**INNER, "forceinline": True}


@kernel(**INLINE)
def padded(count: int) -> int:
    return (count + WIDTH - 1) & -WIDTH


@also_in_kernels
def aligned_zeros(rows: int, count: int) -> Floats:
    """A matrix with room for ``count`` columns, whose rows start on cache lines."""
    stride = (-(-count // WIDTH) | 1) * WIDTH  # an odd number of blocks spreads the rows over the cache
    size = rows * stride
    memory = np.zeros(size + WIDTH)
    start = -int(memory.ctypes.data // 8 % WIDTH) % WIDTH
    return memory[start : start + size].reshape(rows, stride)


def load(array: Floats, at: int | tuple[int, int]) -> Block:
    return array.ravel()[np.ravel_multi_index(np.atleast_1d(at), array.shape) + np.arange(WIDTH)]


def store(array: Floats, at: int | tuple[int, int], block: Block) -> None:
    array.ravel()[np.ravel_multi_index(np.atleast_1d(at), array.shape) + np.arange(WIDTH)] = block


def spread(number: float) -> Block:
    return np.full(WIDTH, number)


def where(condition: Block, chosen: Block, otherwise: Block) -> Block:
    return np.where(condition, chosen, otherwise)


def total(block: Block) -> float:
    return float(block.sum())


def smallest(block: Block) -> float:
    return float(block.min())


def largest(block: Block) -> float:
    return float(block.max())


def tag(block: Block, start: int, mask: int) -> Block:
    """Write each number's index into its last bits (``mask``), so that a minimum tells where it lies."""
    return (block.view(np.int64) & ~mask | start + np.arange(WIDTH)).view(np.float64)


def index_in(tagged: float, mask: int) -> int:
    return int(np.float64(tagged).view(np.int64)) & mask


def bits(condition: Block) -> int:
    return int(np.packbits(condition, bitorder="little")[0])


def lowest_bit(number: int) -> int:
    return (number & -number).bit_length() - 1


def mask_for(count: int) -> int:
    """The bits that hold any index up to ``count``, which must be positive."""
    return (1 << count.bit_length()) - 1


def is_set(flag: Flags) -> bool:
    """Read a flag that another thread may set."""
    return bool(flag[0])


class _BlockType(types.Type):
    def __init__(self, element: Any) -> None:
        self.llvm = ir.VectorType(element, WIDTH)
        super().__init__(f"block of {element}")


@register_model(_BlockType)
class _BlockModel(models.PrimitiveModel):
    def __init__(self, manager: Any, block: _BlockType) -> None:
        super().__init__(manager, block, block.llvm)


_I32, _I64 = ir.IntType(32), ir.IntType(64)
_NUMBERS, _TRUTHS = _BlockType(ir.DoubleType()), _BlockType(ir.IntType(1))
_WHOLE = ir.VectorType(_I64, WIDTH)


def _define(function: Any, result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    """Teach numba ``function``. Where ``arguments`` asks for a block, a plain number is spread over one."""
    builtin = function.__module__ != __name__

    class Typing(AbstractTemplate):
        def generic(self, given: Any, keywords: Any) -> Any:
            return result(*given) if _NUMBERS in given or not builtin else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.function.attributes.add(
            "optsize"
        )  # unrolling these short loops only slows them and the compiler
        given = list(zip(arguments, signature.args, values, strict=True))
        ready = [_argument(context, builder, *each) for each in given]
        value = emit(builder, *ready)
        return context.get_dummy_value() if result is types.none else value

    infer_global(function)(Typing)
    if not builtin:
        lower_builtin(function, types.VarArg(types.Any))(lower)
    elif len(arguments) == 1:
        lower_builtin(function, _BlockType)(lower)
    else:
        for pair in (_BlockType, _BlockType), (_BlockType, types.Float), (types.Float, _BlockType):
            lower_builtin(function, *pair)(lower)


def _argument(context: Any, builder: Any, wanted: Any, given: Any, value: Any) -> Any:
    if isinstance(given, types.Array):
        return context.make_array(given)(context, builder, value)
    return _spread(builder, value) if wanted is _NUMBERS and given != _NUMBERS else value


def _shuffle(builder: Any, block: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(block, block, ir.Constant(ir.VectorType(_I32, WIDTH), order))


def _spread(builder: Any, number: Any) -> Any:
    empty = ir.Constant(ir.VectorType(number.type, WIDTH), ir.Undefined)
    return _shuffle(builder, builder.insert_element(empty, number, _I32(0)), [0] * WIDTH)


def _address(builder: Any, array: Any, at: Any) -> Any:
    if at.type != _I64:
        row, column = cgutils.unpack_tuple(builder, at, 2)
        at = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    return builder.bitcast(builder.gep(array.data, [at]), _NUMBERS.llvm.as_pointer())


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, left, right: getattr(builder, name)(left, right, flags=["contract"])


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.fcmp_ordered(sign, left, right)


def _extreme(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.select(builder.fcmp_ordered(sign, left, right), left, right)


def _reduction(join: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, block: Any) -> Any:
        for half in 4, 2, 1:
            block = join(builder, block, _shuffle(builder, block, [lane ^ half for lane in range(WIDTH)]))
        return builder.extract_element(block, _I32(0))

    return emit


def _magnitude(builder: Any, block: Any) -> Any:
    whole = builder.and_(builder.bitcast(block, _WHOLE), ir.Constant(_WHOLE, [2**63 - 1] * WIDTH))
    return builder.bitcast(whole, block.type)


def _tag(builder: Any, block: Any, start: Any, mask: Any) -> Any:
    kept = builder.and_(builder.bitcast(block, _WHOLE), _spread(builder, builder.not_(mask)))
    indices = builder.add(_spread(builder, start), ir.Constant(_WHOLE, list(range(WIDTH))))
    return builder.bitcast(builder.or_(kept, indices), block.type)


_ONE, _TWO, _NO = (_NUMBERS,), (_NUMBERS, _NUMBERS), ir.IntType(1)(0)
for _name, _code in ("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv"):
    for _prefix in "", "i":
        _define(getattr(operator, _prefix + _name), _NUMBERS, _TWO, _arithmetic(_code))
_define(operator.lt, _TRUTHS, _TWO, _comparison("<"))
_define(operator.gt, _TRUTHS, _TWO, _comparison(">"))
_define(min, _NUMBERS, _TWO, _extreme("<"))
_define(max, _NUMBERS, _TWO, _extreme(">"))
_define(abs, _NUMBERS, _ONE, _magnitude)
_define(load, _NUMBERS, (None, None), lambda b, array, at: b.load(_address(b, array, at), align=8))
_define(
    store, types.none, (None, None, _NUMBERS), lambda b, a, at, x: b.store(x, _address(b, a, at), align=8)
)
_define(spread, _NUMBERS, _ONE, lambda b, block: block)
_define(where, _NUMBERS, (None, *_TWO), lambda b, *choice: b.select(*choice))
_define(total, types.float64, _ONE, _reduction(_arithmetic("fadd")))
_define(smallest, types.float64, _ONE, _reduction(_extreme("<")))
_define(largest, types.float64, _ONE, _reduction(_extreme(">")))
_define(tag, _NUMBERS, (_NUMBERS, None, None), _tag)
_define(index_in, types.int64, (None, None), lambda b, tagged, mask: b.and_(b.bitcast(tagged, _I64), mask))
_define(bits, types.int64, (None,), lambda b, truths: b.zext(b.bitcast(truths, ir.IntType(WIDTH)), _I64))
_define(lowest_bit, types.int64, (None,), lambda b, number: b.cttz(number, _NO))
_define(mask_for, types.int64, (None,), lambda b, count: b.lshr(_I64(-1), b.ctlz(count, _NO)))
_define(
    is_set,
    types.boolean,
    (None,),
    lambda b, flag: cgutils.is_not_null(b, b.load_atomic(flag.data, "monotonic", 1)),
)
