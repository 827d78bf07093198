"""Under which specs a fault in a banner's rules applies, and which operations expose it.

A fault is worded in the terms of the spec that an implementation follows, so it applies only to
specs that have those terms, and then only if it changes the chain of states.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

from oracle._families.gacha.second_model.chain import BannerChain
from oracle._families.gacha.second_model.states import BannerInput, Branches, ChainState
from oracle._faults.fault import Fault
from oracle._rules.gacha.spec import GachaSpec

OF_RULES = ("gacha.cdf", "gacha.quantile", "gacha.mean", "gacha.variance", "gacha.sample_quantiles")
SIMULATED = ("gacha.simulate", "gacha.success_rate")
_MORE_STATES = 6
"""The states compared near each start. Some start lies at each counter's far end."""


class _Neighbourhood(NamedTuple):
    """A start, the states near it, and what the right chain does there."""

    banner: BannerInput
    states: list[ChainState]
    facts: list[object]


def chain_faults(*ops: str, when: Callable[[GachaSpec], object]) -> Callable[..., Fault]:
    """A maker of faults that apply to those of some specs whose chain they change."""

    def make(name: str, cause: str, fix: str, **steps: Callable[..., Any]) -> Fault:
        fault = Fault(name, cause, fix, ops, when, steps)

        @lru_cache(maxsize=32)
        def applies(spec: GachaSpec) -> bool:
            return bool(when(spec)) and _is_changed(cast(BannerChain, fault.model(spec)))

        return replace(fault, applies=applies)

    return make


def _is_changed(faulty: BannerChain) -> bool:
    return any(
        _facts(faulty, banner, states) != facts
        for banner, states, facts in _neighbourhoods(faulty.faultless)
    )


@lru_cache(maxsize=8)
def _neighbourhoods(right: BannerChain) -> list[_Neighbourhood]:
    want = dict.fromkeys(right.book.items, 3)
    starts = [{name: values[-1]} for name, values in right.starts(want).items()]
    starts += [{"pulls": bonus.at + d} for bonus in right.book.bonuses for d in (-1, 0)]
    found = []
    for start in [{}, *starts]:
        banner = right.read({"want": want, "start": start})
        states = _nearest_states(right, banner)
        found.append(_Neighbourhood(banner, states, _facts(right, banner, states)))
    return found


def _nearest_states(model: BannerChain, banner: BannerInput) -> list[ChainState]:
    """Both ends of a run without a rare item, and the start's nearest other states."""
    run = [model.start(banner)]
    while True:
        chance, following = model.branches(banner, run[-1])[-1]
        if not chance or following in run:
            break
        run.append(following)
    states = list(dict.fromkeys([*run[:2], *run[-3:]]))
    most = len(states) + _MORE_STATES
    for state in states:
        if len(states) >= most:
            break
        targets = (to for branches in _events(model, banner, state) for _, to in branches)
        states += [target for target in dict.fromkeys(targets) if target not in states]
    return states


def _events(model: BannerChain, banner: BannerInput, state: ChainState) -> Iterator[Branches]:
    """What a pull can do from this state, and then what each bonus can."""
    bonuses = (model.bonus_branches(banner, state, k) for k in range(len(model.book.bonuses)))
    for branches in (model.branches(banner, state), *bonuses):
        yield [(width, target) for width, target in branches if width]


def _facts(model: BannerChain, banner: BannerInput, states: list[ChainState]) -> list[object]:
    bonuses = model.book.bonuses
    turns = [1, *(n for b in bonuses for n in (b.at, 2 * b.at, b.at + (b.every or 0)))]
    facts: list[object] = [model.start(banner)]
    for pulls in (turn + d for turn in turns for d in (0, 1)):
        facts += [model.bonuses(banner, pulls), model.stage(banner, pulls)]
    facts += [item in model.offer(b) for b in bonuses if b.is_exchange for item in model.book.items]
    for state in states:
        for branches in _events(model, banner, state):
            chances: dict[ChainState, Fraction] = defaultdict(Fraction)
            for width, target in branches:
                chances[target] += width
            facts.append(chances)
    return facts
