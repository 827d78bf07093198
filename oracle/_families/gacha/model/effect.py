"""Whether replacing some steps changes a spec's chain at all, found by comparing the two."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from oracle._families.gacha.model import model_class
from oracle._families.gacha.model.rare import RareModel
from oracle._families.gacha.model.rules import RulesModel
from oracle._families.gacha.model.walk import Banner, Moves, State
from oracle._rules.gacha.spec import GachaSpec

_MORE_STATES = 6
"""For each probe. The nearest are compared, and a probe starts at each counter's far end."""


def changes_chain(spec: GachaSpec, steps: Mapping[str, Callable[..., Any]]) -> bool:
    right = model_class(spec)
    if not issubclass(right, RareModel) or not all(hasattr(right, name) for name in steps):
        return False
    faulty = type(right.__name__, (right,), dict(steps))(spec)
    return any(
        _facts(faulty, banner, states, pulls) != facts
        for banner, states, pulls, facts in _right_facts(spec)
    )


@lru_cache(maxsize=8)
def _right_facts(spec: GachaSpec) -> list[tuple[Banner, list[State], list[int], list[object]]]:
    model = model_class(spec)(spec)
    assert isinstance(model, RareModel)
    bonuses = model.spec.book.bonuses
    turns = [1, *(n for b in bonuses for n in (b.at, 2 * b.at, b.at + (b.every or 0)))]
    pulls = sorted({turn + d for turn in turns for d in (0, 1)})
    found = []
    for banner in map(model.filled, model.probes()):
        states = _nearest_states(model, banner)
        found.append((banner, states, pulls, _facts(model, banner, states, pulls)))
    return found


def _nearest_states(model: RareModel[Any], banner: Banner) -> list[State]:
    """Both ends of a run without a rare item, and the start's nearest other states."""
    states = [model.start(banner)]
    while (last := model.moves(banner, states[-1])[-1])[0] and last[1] not in states:
        states.append(last[1])
    states = list(dict.fromkeys([*states[:2], *states[-3:]]))
    most = len(states) + _MORE_STATES
    for state in states:
        if len(states) < most:
            states += {
                to: 0
                for moves in _events(model, banner, state)
                for _, to in moves
                if to not in states
            }
    return states


def _events(model: RareModel[Any], banner: Banner, state: State) -> Iterator[Moves]:
    bonuses = range(len(model.spec.book.bonuses))
    for moves in (
        model.moves(banner, state),
        *(model.bonus_moves(banner, state, k) for k in bonuses),
    ):
        yield [move for move in moves if move[0]]


def _facts(
    model: RareModel[Any], banner: Banner, states: list[State], pulls: list[int]
) -> list[object]:
    facts: list[object] = [model.start(banner)]
    facts += [(model.bonuses(banner, pull), model.stage(banner, pull)) for pull in pulls]
    if isinstance(model, RulesModel):
        facts += [set(model.offer(bonus)) for bonus in model.book.bonuses if bonus.is_exchange]
    for state in states:
        for moves in _events(model, banner, state):
            chances: dict[State, Any] = {}
            for width, target in moves:
                chances[target] = chances.get(target, 0) + width
            facts.append(chances)
    return facts
