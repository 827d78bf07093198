"""A vector of 32-bit words whose operators emit LLVM instructions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from oracle._fast import sha256

# One AVX-512 register. LLVM splits it into narrower ones on other processors.
LANES = 16

WORD = ir.IntType(32)
VECTOR = ir.VectorType(WORD, LANES)


@dataclass(frozen=True)
class Lanes:
    """Arithmetic wraps at 32 bits, and an `int` operand applies to every lane."""

    builder: ir.IRBuilder
    value: ir.Value

    @classmethod
    def load(cls, builder: ir.IRBuilder, pointer: ir.Value) -> Lanes:
        return cls(builder, builder.load(builder.bitcast(pointer, VECTOR.as_pointer()), align=4))

    @classmethod
    def broadcast(cls, builder: ir.IRBuilder, pointer: ir.Value) -> Lanes:
        """The word at `pointer` in every lane."""
        first = builder.insert_element(VECTOR(ir.Undefined), builder.load(pointer), WORD(0))
        return cls(builder, builder.shuffle_vector(first, first, VECTOR(None)))

    def store(self, pointer: ir.Value) -> None:
        self.builder.store(self.value, self.builder.bitcast(pointer, VECTOR.as_pointer()), align=4)

    def call(self, intrinsic: str, *operands: Any) -> Lanes:
        """An LLVM intrinsic of this vector and further operands."""
        arguments = [self.value, *map(_value_of, operands)]
        signature = ir.FunctionType(VECTOR, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, signature, intrinsic)
        return Lanes(self.builder, self.builder.call(function, arguments))

    def __add__(self, other: Lanes | int) -> Lanes:
        return Lanes(self.builder, self.builder.add(self.value, _value_of(other)))

    __radd__ = __add__

    def __and__(self, other: Lanes | int) -> Lanes:
        if other == sha256.WORD_MASK:
            return self
        return Lanes(self.builder, self.builder.and_(self.value, _value_of(other)))

    def __xor__(self, other: Lanes | int) -> Lanes:
        return Lanes(self.builder, self.builder.xor(self.value, _value_of(other)))

    def __rshift__(self, bits: int) -> Lanes:
        return Lanes(self.builder, self.builder.lshr(self.value, _value_of(bits)))


def _value_of(operand: Any) -> ir.Value:
    if isinstance(operand, int):
        return VECTOR([operand] * LANES)
    return operand.value if isinstance(operand, Lanes) else operand


@sha256.rotate.register(Lanes)
def _rotate(word: Lanes, bits: int) -> Lanes:
    return word.call(f"llvm.fshr.v{LANES}i32", word, bits)
