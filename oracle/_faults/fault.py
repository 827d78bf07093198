"""A fault: a model with a step or two replaced."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from oracle._faults.second_model import Garbage, Rejected, SecondModel
from oracle._rules.games import operations_of, seeded_name
from oracle._rules.spec import Family, Spec
from oracle._toolkit import toolkit_of

SEEDED = "seeded"
"""Stands for a game's operation from real seeds to an outcome."""
_FILTERS = frozenset({"server_text", "client_text", "draw_bits", "payout_rule"})
"""Steps that rightly pass a value on unchanged, so that several faults can take turns at it."""

Step = Callable[..., Any]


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
    """Whether a spec has the rule that its steps get wrong.

    This only spares work and crashes. Whether the fault ever shows under a spec is computed.
    """
    steps: Mapping[str, Step] = field(hash=False)

    @property
    def is_about_rejecting(self) -> bool:
        """Only these may fall to the invalid tier, which many adapters never run."""
        return "require" in self.steps

    def operations(self, spec: Spec) -> list[str]:
        seeded = seeded_name(spec)
        named = (seeded if op == SEEDED else op.replace("*", spec.game) for op in self.ops)
        return [op for op in named if op in operations_of(spec)]

    def exposed(self, spec: Spec) -> list[str]:
        ops = self.operations(spec)
        return ops if ops and self.applies(spec) else []

    def model(self, spec: Spec) -> SecondModel[Any]:
        return model_with(spec, [self])


def faultless(spec: Spec) -> SecondModel[Any]:
    return _model_class(spec)(spec)


def go_together(faults: Iterable[Fault]) -> bool:
    """Whether one model can have them all: two faults cannot each replace the same step."""
    names = [name for fault in faults for name in fault.steps if name not in {*_FILTERS, "require"}]
    return len(names) == len(set(names))


def model_with(spec: Spec, faults: Iterable[Fault]) -> SecondModel[Any]:
    """A model with faults that go together. Two manglings of one value apply in this order."""
    right = _model_class(spec)
    steps: dict[str, list[Step]] = {}
    for fault in faults:
        for name, step in fault.steps.items():
            if not hasattr(right, name):
                raise AttributeError(f"{fault.name} replaces {name}, which {right.__name__} lacks")
            steps.setdefault(name, []).append(step)
    joined = {name: _joined(name, alike) for name, alike in steps.items()}
    faulty: type[SecondModel[Any]] = type(
        right.__name__, (right,), {**joined, "replaced": (*steps,)}
    )
    return faulty(spec)


def with_steps(model: SecondModel[Any], **steps: Step) -> SecondModel[Any]:
    """A new model like this one, with steps that observe or steer it and are no faults."""
    like: type[SecondModel[Any]] = type(type(model).__name__, (type(model),), steps)
    return like(model.spec)


def _joined(name: str, steps: list[Step]) -> Step:
    if len(steps) == 1:
        return steps[0]
    if name in _FILTERS:
        return lambda model, given: reduce(lambda value, step: step(model, value), steps, given)
    if name != "require":
        raise ValueError(f"two faults replace the step {name}")

    def require(model: SecondModel[Any], rule: str, holds: bool) -> None:
        for step in steps[1:]:
            with suppress(Rejected):
                step(model, rule, holds)
        steps[0](model, rule, holds)

    return require


def _model_class(spec: Spec) -> type[SecondModel[Any]]:
    return toolkit_of(spec.family).model_class(spec)


def faults_of(spec: Spec) -> list[Fault]:
    """Those that could show under the spec. A few change nothing there; `coverage` knows which."""
    return [fault for fault in toolkit_of(spec.family).faults if fault.exposed(spec)]


def catalogue() -> dict[str, Fault]:
    """Every fault, by name."""
    return {f.name: f for family in Family for f in toolkit_of(family).faults}


def faults_in(*ops: str, when: Callable[[Any], object] = lambda _: True) -> Callable[..., Fault]:
    """A maker of faults that these operations expose. Each may name a rule it needs in `only`."""

    def make(
        name: str,
        cause: str,
        fix: str,
        only: Callable[[Any], object] = lambda _: True,
        **steps: Callable[..., Any],
    ) -> Fault:
        return Fault(name, cause, fix, ops, lambda spec: when(spec) and only(spec), steps)

    return make


def unchecked(*rules: str) -> Callable[[SecondModel[Any], str, bool], None]:
    """A `require` step that lets input through these rules, to whatever answer it then gets."""

    def require(_: SecondModel[Any], rule: str, holds: bool) -> None:
        if not holds:
            raise Garbage if rule in rules else Rejected(rule)

    return require
