"""A fault: a model with a step or two replaced."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from oracle._faults.models.base import Garbage, Model, Rejected
from oracle._faults.models.gacha import ExchangeModel, PityModel
from oracle._faults.models.limbo import LimboModel
from oracle._faults.models.mines import MinesModel
from oracle._specs.model import ExchangeSpec, LimboSpec, MinesSpec, PitySpec, Spec

SEEDED = {"limbo": "limbo.round", "mines": "mines.layout", "gacha": "gacha.trial"}
"""Each game's operation from real seeds to an outcome."""

_MODELS: dict[type[Spec], type[Model[Any]]] = {
    LimboSpec: LimboModel,
    MinesSpec: MinesModel,
    ExchangeSpec: ExchangeModel,
    PitySpec: PityModel,
}


@dataclass(frozen=True)
class Fault:
    name: str
    cause: str
    fix: str
    ops: tuple[str, ...]
    """What an implementation with this fault would expose. Each that a spec has must catch it."""
    applies: Callable[[Any], object]
    """Whether it is a deviation at all under a spec that has one of `ops`."""
    steps: Mapping[str, Callable[..., Any]] = field(hash=False)

    @property
    def is_about_rejecting(self) -> bool:
        """Only these may fall to the invalid tier, which many adapters never run."""
        return "require" in self.steps

    def exposed(self, spec: Spec) -> list[str]:
        ops = [op for op in self.ops if op.partition(".")[0] in ("seed", spec.game)]
        return ops if ops and self.applies(spec) else []

    def model(self, spec: Spec) -> Model[Any]:
        right = _MODELS[type(spec)]
        if unknown := [name for name in self.steps if not hasattr(right, name)]:
            raise AttributeError(f"{self.name} replaces {unknown}, which {right.__name__} lacks")
        faulty: type[Model[Any]] = type(right.__name__, (right,), dict(self.steps))
        return faulty(spec)


def faultless(spec: Spec) -> Model[Any]:
    return _MODELS[type(spec)](spec)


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
