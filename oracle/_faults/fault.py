"""A fault: a model with a step or two replaced."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from oracle._faults.model import Garbage, Model, Rejected
from oracle._operations.operation import operations_of, seeded_operation
from oracle._specs import registry
from oracle._specs.model import Spec

SEEDED = "seeded"
"""Stands for a game's operation from real seeds to an outcome."""


@dataclass(frozen=True)
class Fault:
    name: str
    cause: str
    fix: str
    ops: tuple[str, ...]
    """What an implementation with this fault would expose. Each that a spec has must catch it.

    `*.payout` is that operation in any game.
    """
    applies: Callable[[Any], object]
    """Whether it is a deviation at all under a spec that has one of `ops`."""
    steps: Mapping[str, Callable[..., Any]] = field(hash=False)

    @property
    def is_about_rejecting(self) -> bool:
        """Only these may fall to the invalid tier, which many adapters never run."""
        return "require" in self.steps

    def exposed(self, spec: Spec) -> list[str]:
        seeded = seeded_operation(spec).name
        named = (seeded if op == SEEDED else op.replace("*", spec.game) for op in self.ops)
        ops = [op for op in named if op in operations_of(spec)]
        return ops if ops and self.applies(spec) else []

    def model(self, spec: Spec) -> Model[Any]:
        right = _model_class(spec)
        if unknown := [name for name in self.steps if not hasattr(right, name)]:
            raise AttributeError(f"{self.name} replaces {unknown}, which {right.__name__} lacks")
        faulty: type[Model[Any]] = type(right.__name__, (right,), dict(self.steps))
        return faulty(spec)


def faultless(spec: Spec) -> Model[Any]:
    return _model_class(spec)(spec)


def _model_class(spec: Spec) -> type[Model[Any]]:
    found: type[Model[Any]] = registry.part(spec.home, "model").model_class(spec)
    return found


def faults_of(spec: Spec) -> list[Fault]:
    """Those of the spec's game and its kinds that apply to it."""
    return [fault for fault in registry.part(spec.home, "faults").FAULTS if fault.exposed(spec)]


def catalogue() -> dict[str, Fault]:
    """Every fault, by name."""
    homes = registry.all_homes()
    return {f.name: f for home in homes for f in registry.part(home, "faults").FAULTS}


def faults_in(*ops: str, when: Callable[[Any], object] = lambda _: True) -> Callable[..., Fault]:
    """A maker of faults that these operations expose. Each may add a condition as `only`."""

    def make(
        name: str,
        cause: str,
        fix: str,
        only: Callable[[Any], object] = lambda _: True,
        **steps: Callable[..., Any],
    ) -> Fault:
        return Fault(name, cause, fix, ops, lambda spec: when(spec) and only(spec), steps)

    return make


def unchecked(*rules: str) -> Callable[[Model[Any], str, bool], None]:
    """A `require` step that lets input through these rules, to whatever answer it then gets."""

    def require(_: Model[Any], rule: str, holds: bool) -> None:
        if not holds:
            raise Garbage if rule in rules else Rejected(rule)

    return require
