"""Which operations expose a fault in a banner's rules, and under which specs."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from oracle._families.gacha.model.effect import changes_chain
from oracle._faults.fault import Fault
from oracle._rules.gacha.spec import GachaSpec

OF_RULES = ("gacha.cdf", "gacha.quantile", "gacha.mean", "gacha.variance", "gacha.sample_quantiles")
SIMULATED = ("gacha.simulate", "gacha.success_rate")


def in_chain(*ops: str) -> Callable[..., Fault]:
    """A maker of faults that apply wherever their steps change the spec's chain of states."""

    def make(name: str, cause: str, fix: str, **steps: Callable[..., Any]) -> Fault:
        @lru_cache(maxsize=32)
        def applies(spec: GachaSpec) -> bool:
            return changes_chain(spec, steps)

        return Fault(name, cause, fix, ops, applies, steps)

    return make
