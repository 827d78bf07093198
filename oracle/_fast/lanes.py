"""Vectors of 32-bit words whose operators emit LLVM instructions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from llvmlite import ir
from numba.core import cgutils

# Two AVX-512 registers, so that one has work while the other waits for a result. LLVM splits a
# vector into whatever registers the processor has.
LANES = 32

WORD = ir.IntType(32)
_VECTOR = ir.VectorType(WORD, LANES)
_CACHE_LINE_BYTES = 64


def _operator(instruction: Callable[..., ir.Value]) -> Callable[[Lanes, Lanes | int], Lanes]:
    def apply(left: Lanes, right: Lanes | int) -> Lanes:
        operand = _VECTOR([right] * LANES) if isinstance(right, int) else right.value
        return Lanes(left.builder, instruction(left.builder, left.value, operand))

    return apply


@dataclass(frozen=True)
class Lanes:
    """Arithmetic wraps at 32 bits, and an `int` operand applies to every lane."""

    builder: ir.IRBuilder
    value: ir.Value

    @classmethod
    def load(cls, builder: ir.IRBuilder, words: ir.Value) -> Lanes:
        return cls(builder, builder.load(builder.bitcast(words, _VECTOR.as_pointer()), align=4))

    @classmethod
    def broadcast(cls, builder: ir.IRBuilder, word: ir.Value) -> Lanes:
        first = builder.insert_element(_VECTOR(ir.Undefined), word, WORD(0))
        return cls(builder, builder.shuffle_vector(first, first, _VECTOR(None)))

    __add__ = _operator(ir.IRBuilder.add)
    __and__ = _operator(ir.IRBuilder.and_)
    __or__ = _operator(ir.IRBuilder.or_)
    __xor__ = _operator(ir.IRBuilder.xor)
    __lshift__ = _operator(ir.IRBuilder.shl)
    __rshift__ = _operator(ir.IRBuilder.lshr)


@dataclass(frozen=True)
class Vectors:
    """An array of `Lanes` on the stack."""

    builder: ir.IRBuilder
    pointer: ir.Value

    @classmethod
    def allocate(cls, builder: ir.IRBuilder, count: int) -> Vectors:
        with builder.goto_entry_block():
            pointer = builder.alloca(_VECTOR, count)
        pointer.align = _CACHE_LINE_BYTES
        return cls(builder, pointer)

    def skip(self, count: ir.Value) -> Vectors:
        return Vectors(self.builder, self.builder.gep(self.pointer, [count]))

    def load(self, count: int) -> list[Lanes]:
        return [self[index] for index in range(count)]

    def store(self, words: Sequence[Lanes]) -> None:
        for index, word in enumerate(words):
            self[index] = word

    def __getitem__(self, index: int) -> Lanes:
        pointer = cgutils.gep(self.builder, self.pointer, index)
        return Lanes(self.builder, self.builder.load(pointer, align=_CACHE_LINE_BYTES))

    def __setitem__(self, index: int, word: Lanes) -> None:
        pointer = cgutils.gep(self.builder, self.pointer, index)
        self.builder.store(word.value, pointer, align=_CACHE_LINE_BYTES)
