"""The vector kernel: the first 8 bytes of HMAC-SHA256 for each message of a batch."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from oracle._fast.lanes import LANES, VECTOR, Lanes
from oracle._fast.sha256 import BLOCK_WORDS, STATE_WORDS, compress, padded_words

_INDEX = ir.IntType(64)
_DRAWS = ir.VectorType(ir.IntType(64), LANES)
_DIGEST_PADDING = padded_words(bytes(4 * STATE_WORDS))[STATE_WORDS:]


class _Emitter:
    """Writes the kernel's LLVM code. `scratch` holds a vector for each word of the message."""

    def __init__(self, builder: ir.IRBuilder, arrays: Sequence[Any], first_word: ir.Value) -> None:
        self.builder = builder
        self.keys, self.template, self.columns, self.scratch, self.draws = arrays
        self.first_word = first_word

    def emit(self, count: ir.Value) -> None:
        with cgutils.for_range(self.builder, self.template.nitems) as word:
            self._shared_word(word.index).store(self._scratch_word(word.index))
        with self._steps(count, LANES) as (column, _):
            self._add_own_digits(column)
            outer_block = self._inner_digest() + _DIGEST_PADDING
            high, low, *_ = compress(self._key_state(STATE_WORDS), outer_block)
            self._store_draws(high, low, column)

    def _add_own_digits(self, column: ir.Value) -> None:
        builder = self.builder
        rows, row_length = cgutils.unpack_tuple(builder, self.columns.shape)
        with cgutils.for_range(builder, rows) as row:
            cell = builder.add(builder.mul(row.index, row_length), column)
            digits = Lanes.load(builder, self._at(self.columns, cell))
            word = builder.add(self.first_word, row.index)
            (self._shared_word(word) ^ digits).store(self._scratch_word(word))

    def _inner_digest(self) -> list[Lanes]:
        builder = self.builder
        slots = [cgutils.alloca_once(builder, VECTOR) for _ in range(STATE_WORDS)]
        for word, slot in zip(self._key_state(0), slots, strict=True):
            word.store(slot)
        with self._steps(self.template.nitems, BLOCK_WORDS) as (start, _):
            state = [Lanes.load(builder, slot) for slot in slots]
            indices = [builder.add(start, _INDEX(i)) for i in range(BLOCK_WORDS)]
            block = [Lanes.load(builder, self._scratch_word(index)) for index in indices]
            for word, slot in zip(compress(state, block), slots, strict=True):
                word.store(slot)
        return [Lanes.load(builder, slot) for slot in slots]

    def _store_draws(self, high: Lanes, low: Lanes, column: ir.Value) -> None:
        builder = self.builder
        top = builder.shl(builder.zext(high.value, _DRAWS), _DRAWS([32] * LANES))
        draws = builder.or_(top, builder.zext(low.value, _DRAWS))
        pointer = builder.bitcast(self._at(self.draws, column), _DRAWS.as_pointer())
        builder.store(draws, pointer, align=8)

    def _key_state(self, start: int) -> list[Lanes]:
        pointers = [self._at(self.keys, _INDEX(start + i)) for i in range(STATE_WORDS)]
        return [Lanes.broadcast(self.builder, pointer) for pointer in pointers]

    def _shared_word(self, index: ir.Value) -> Lanes:
        return Lanes.broadcast(self.builder, self._at(self.template, index))

    def _scratch_word(self, index: ir.Value) -> ir.Value:
        return self._at(self.scratch, self.builder.mul(index, _INDEX(LANES)))

    def _at(self, array: Any, index: ir.Value) -> ir.Value:
        return self.builder.gep(array.data, [index])

    def _steps(self, stop: ir.Value, step: int) -> Any:
        return cgutils.for_range_slice(self.builder, _INDEX(0), stop, _INDEX(step))


def _generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Sequence[Any]) -> Any:
    *values, first_word, count = arguments
    arrays = [
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, values, strict=False)
    ]
    _Emitter(builder, arrays, first_word).emit(count)
    return context.get_dummy_value()


def _fill_draws(
    typing_context: Any,
    keys: Any,
    template: Any,
    columns: Any,
    scratch: Any,
    draws: Any,
    first_word: Any,
    count: Any,
) -> Any:
    """From compiled code, fill `draws` for the first `count` columns, in whole vectors.

    A column's message is the template with the column's words merged in from `first_word` on.
    `keys` holds `sha256.key_states`, and the other arrays are described in `messages`.
    """
    words, table, integer = types.uint32[::1], types.uint32[:, ::1], types.int64
    return types.void(words, words, table, words, types.uint64[::1], integer, integer), _generate


fill_draws: Callable[..., None] = intrinsic(_fill_draws)
