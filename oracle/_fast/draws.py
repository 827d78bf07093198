"""The vector kernel: the first 8 bytes of HMAC-SHA256 for each message of a batch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from oracle._fast.lanes import LANES, WORD, Lanes, Vectors
from oracle._fast.sha256 import (
    BLOCK_WORDS,
    ROUND_CONSTANTS,
    ROUNDS,
    STATE_WORDS,
    next_round,
    next_schedule_word,
    padded_words,
)

_INDEX = ir.IntType(64)
_DRAWS = ir.VectorType(ir.IntType(64), LANES)
_DIGEST_PADDING = padded_words(bytes(4 * STATE_WORDS))[STATE_WORDS:]

# Longer loop bodies run no faster and take longer to compile.
_UNROLLED_ROUNDS = 4


class _Emitter:
    """Writes the kernel's LLVM code."""

    def __init__(self, builder: ir.IRBuilder, arrays: Sequence[Any], first_word: ir.Value) -> None:
        self.builder = builder
        self.keys, self.template, self.columns, self.draws = arrays
        self.first_word = first_word
        constants = ir.ArrayType(WORD, ROUNDS)(ROUND_CONSTANTS)
        self.constants = cgutils.global_constant(builder, "sha256_round_constants", constants)

    def emit(self, count: ir.Value) -> None:
        builder = self.builder
        inner_schedule = Vectors.allocate(builder, ROUNDS)
        outer_schedule = Vectors.allocate(builder, ROUNDS)
        padding = [Lanes.broadcast(builder, WORD(word)) for word in _DIGEST_PADDING]
        outer_schedule.skip(_INDEX(STATE_WORDS)).store(padding)
        # The inner digest is the start of the outer block, so it is built in place.
        inner_state = outer_schedule
        with self._loop(_INDEX(0), count, LANES) as column:
            inner_state.store(self._key_state(0))
            with self._loop(_INDEX(0), self.template.nitems, BLOCK_WORDS) as block_start:
                self._copy_template(inner_schedule, block_start, column)
                self._merge_digits(inner_schedule, block_start, column)
                inner_state.store(self._compress(inner_state.load(STATE_WORDS), inner_schedule))
            high, low, *_ = self._compress(self._key_state(STATE_WORDS), outer_schedule)
            self._store_draws(high, low, column)

    def _copy_template(self, schedule: Vectors, block_start: ir.Value, column: ir.Value) -> None:
        builder = self.builder
        # A message of one block is still in the schedule from the vector before.
        several_blocks = builder.icmp_signed(">", self.template.nitems, _INDEX(BLOCK_WORDS))
        with builder.if_then(builder.or_(several_blocks, cgutils.is_null(builder, column))):
            words = [builder.add(block_start, _INDEX(i)) for i in range(BLOCK_WORDS)]
            schedule.store([self._shared(self.template.data, word) for word in words])

    def _merge_digits(self, schedule: Vectors, block_start: ir.Value, column: ir.Value) -> None:
        builder = self.builder
        rows, row_length = cgutils.unpack_tuple(builder, self.columns.shape)
        with self._loop(_INDEX(0), rows, 1) as row:
            word = builder.add(self.first_word, row)
            in_block = builder.sub(word, block_start)
            with builder.if_then(builder.icmp_unsigned("<", in_block, _INDEX(BLOCK_WORDS))):
                cell = builder.add(builder.mul(row, row_length), column)
                digits = Lanes.load(builder, builder.gep(self.columns.data, [cell]))
                schedule.skip(in_block).store([self._shared(self.template.data, word) | digits])

    def _compress(self, state: Sequence[Lanes], schedule: Vectors) -> list[Lanes]:
        """`sha256.compress` of the schedule's first 16 words, which it leaves as they are."""
        working = Vectors.allocate(self.builder, STATE_WORDS)
        working.store(state)
        self._run_rounds(working, schedule, range(ROUNDS - BLOCK_WORDS), extend=True)
        self._run_rounds(working, schedule, range(ROUNDS - BLOCK_WORDS, ROUNDS), extend=False)
        mixed = working.load(STATE_WORDS)
        return [before + after for before, after in zip(state, mixed, strict=True)]

    def _run_rounds(self, working: Vectors, schedule: Vectors, steps: range, extend: bool) -> None:
        builder = self.builder
        constants = builder.bitcast(self.constants, WORD.as_pointer())
        with self._loop(_INDEX(steps.start), _INDEX(steps.stop), _UNROLLED_ROUNDS) as first_step:
            variables = working.load(STATE_WORDS)
            for offset in range(_UNROLLED_ROUNDS):
                step = builder.add(first_step, _INDEX(offset))
                window = schedule.skip(step)
                variables = next_round(variables, window[0] + self._shared(constants, step))
                if extend:
                    window[BLOCK_WORDS] = next_schedule_word(window)
            working.store(variables)

    def _store_draws(self, high: Lanes, low: Lanes, column: ir.Value) -> None:
        builder = self.builder
        top = builder.shl(builder.zext(high.value, _DRAWS), _DRAWS([32] * LANES))
        draws = builder.or_(top, builder.zext(low.value, _DRAWS))
        pointer = builder.bitcast(builder.gep(self.draws.data, [column]), _DRAWS.as_pointer())
        builder.store(draws, pointer, align=8)

    def _key_state(self, start: int) -> list[Lanes]:
        return [self._shared(self.keys.data, _INDEX(start + i)) for i in range(STATE_WORDS)]

    def _shared(self, words: ir.Value, index: ir.Value) -> Lanes:
        """One word of an array, in every lane."""
        return Lanes.broadcast(self.builder, self.builder.load(self.builder.gep(words, [index])))

    @contextmanager
    def _loop(self, start: ir.Value, stop: ir.Value, step: int) -> Iterator[ir.Value]:
        with cgutils.for_range_slice(self.builder, start, stop, _INDEX(step)) as (index, _):
            yield index


def _generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Sequence[Any]) -> Any:
    *values, first_word, count = arguments
    arrays = [
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, values, strict=False)
    ]
    _Emitter(builder, arrays, first_word).emit(count)
    return context.get_dummy_value()


def _fill_draws(
    typer: Any, keys: Any, template: Any, columns: Any, draws: Any, first_word: Any, count: Any
) -> Any:
    """From compiled code, fill `draws` for the first `count` columns, in whole vectors.

    A column's message is the template with the column's words merged in from `first_word` on.
    `messages` makes the keys, the template and the columns.
    """
    words, table, integer = types.uint32[::1], types.uint32[:, ::1], types.int64
    return types.void(words, words, table, types.uint64[::1], integer, integer), _generate


fill_draws: Callable[..., None] = intrinsic(_fill_draws)
