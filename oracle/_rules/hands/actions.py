"""The actions of a player, in the order of play."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from oracle._core.errors import InvalidInput, quote
from oracle._rules.choices import offered
from oracle._rules.fields import Choose, Field, Values, read_list
from oracle._rules.hands.deal import Deal, made_up_deal
from oracle._rules.hands.spec import CARD_LIST, MOST_CARDS, HandSpec
from oracle._rules.play import NotAllowed


def actions_field(
    names: Sequence[str], made_up: Callable[[Choose, Deal, Values], Sequence[str]]
) -> Field:
    """`made_up` plays a deal at random, from the fields that were made up before."""

    def read(_: object, value: object, __: Values) -> tuple[str, ...]:
        listed = read_list(value, "actions", 0, MOST_CARDS)
        for number, action in enumerate(listed, 1):
            if not isinstance(action, str) or action.lower() not in names:
                raise InvalidInput(f"action {number} must be {offered(names)}, not {quote(action)}")
        return tuple(str(action).lower() for action in listed)

    def make(choose: Choose, spec: HandSpec, made: Values) -> list[str]:
        with suppress(InvalidInput):
            return list(made_up(choose, made_up_deal(spec, made), made))
        return []

    schema = {"type": "array", "items": {"enum": list(names)}}
    about = f"The player's actions, joined by commas: {offered(names)}."
    return Field("actions", schema, read, make, CARD_LIST, about=about)


def not_allowed(number: int, action: str, situation: str, allowed: Sequence[str]) -> NotAllowed:
    return NotAllowed(
        f"action {number}, {action}, is not allowed {situation}; the player may {offered(allowed)}"
    )


def too_late(number: int, action: str) -> NotAllowed:
    return NotAllowed(f"action {number}, {action}, comes after the round has ended")
