"""The fields that a game declares, such as a number of rows or a risk level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules.fields import COUNT, Field, Values, any_of
from oracle._specs import keys
from oracle._specs.source import NAME

MAX_VALUES = 1_000
_MOST_SAMPLED = 20
# Around the ends of a digest's eight or sixteen words, and of a deck.
_TELLING_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 17, 33, 52, 53)
_TAKEN = {
    *("server_seed", "server_seed_hash", "client_seed", "nonce", "cursor", "digest", "outcome"),
    *("stake", "payout", "multiplier", "self", "spec", "format", "plot", "explain", "hash", "help"),
    *("outcomes", "no_walk", "max_links"),
    *("cells", "end", "form", "reference", "commitment", "stakes", "game", "currency"),
}

Value = int | str
SIZES = keys.section(min=keys.number(), max=keys.number()) | {
    "type": ["object", "array"],
    "items": keys.number(),
}
KEYS = keys.named(
    keys.section(
        min=keys.number(),
        max=keys.number(),
        one_of=keys.named(keys.named(keys.number(), 10), 100)
        | {"type": ["object", "array"], "items": keys.number()},
        default=keys.number("What the field stands for where it is left out."),
    )
    | {"type": ["object", "array"], "items": keys.number()},
    6,
)


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    values: Sequence[Value]
    constants: Mapping[Value, Mapping[str, int]]
    """For a named value, the numbers that it stands for in the draw's formulas."""
    default: Value | None = None

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.values[0], int)

    @property
    def variables(self) -> list[str]:
        """The names that it gives to formulas."""
        return list(self.numbers(self.values[0]))

    def numbers(self, value: Value) -> Mapping[str, int]:
        return {
            **self.constants.get(value, {}),
            **({self.name: value} if isinstance(value, int) else {}),
        }

    @property
    def sampled(self) -> Sequence[Value]:
        """All of a few values; of many, both ends and some between."""
        if len(self.values) <= _MOST_SAMPLED or not self.is_numeric:
            return self.values
        wanted = {*self.values[:2], *self.values[-1:], *_TELLING_COUNTS}
        return [value for value in self.values if value in wanted]

    def read(self, value: object) -> Value:
        given: Value = read_count(value, self.name) if self.is_numeric else str(value).lower()
        if given not in self.values:
            raise InvalidInput(f"{self.name} must be {offered(self.values)}, not {quote(value)}")
        return given

    @property
    def field(self) -> Field:
        return Field(
            self.name,
            COUNT if self.is_numeric else {"enum": list(self.values)},
            lambda _, value, __: self.read(value),
            lambda choose, *_: any_of(choose, self.values),
            compare.WHOLE if self.is_numeric else compare.TEXT,
            self.default is not None,
            self.default,
            f"It is {offered(self.values)}.",
        )

    def unoffered(self) -> Iterator[tuple[str, Value]]:
        """(name, value) for values that must be rejected."""
        numbers = [value for value in self.values if isinstance(value, int)]
        if not numbers:
            yield "unknown", "unheard-of"
            return
        yield from (("too-low", min(numbers) - 1), ("too-high", max(numbers) + 1))
        if gap := next((n + 1 for n in sorted(numbers)[:-1] if n + 1 not in self.values), None):
            yield "between", gap


def offered(values: Sequence[Value]) -> str:
    if isinstance(values, range):
        return f"from {values[0]:,} to {values[-1]:,}"
    *others, last = map(str, values)
    return f"{', '.join(others)} or {last}" if others else last


def combinations(options: Sequence[Option], *, sampled: bool = False) -> list[Values]:
    names = [option.name for option in options]
    choices = product(*(option.sampled if sampled else option.values for option in options))
    return [dict(zip(names, values, strict=True)) for values in choices]


def read_name(entry: Entry, name: str) -> str:
    if not NAME.fullmatch(name) or name in _TAKEN:
        raise entry.error(
            f"{quote(name)} cannot name a field; use letters, digits and _, and no name that "
            "operations or commands already have"
        )
    return name


def read_options(entry: Entry) -> tuple[Option, ...]:
    named = entry.mapping().items()
    return tuple(_option(read_name(each, name), each) for name, each in named if each)


def read_values(entry: Entry, least: int = 0) -> Sequence[Value]:
    """A list of whole numbers or of names, or a mapping with `min` and `max`."""
    if isinstance(entry.value, dict):
        low = entry["min"].read(read_count, least, 10**9)
        return range(low, entry["max"].read(read_count, low, low + MAX_VALUES - 1) + 1)
    texts = [each.choice() for each in entry]
    if not 0 < len(texts) <= MAX_VALUES or len(set(texts)) < len(texts):
        raise entry.error(f"{entry.name} must list 1 to {MAX_VALUES:,} different values")
    if all(text.isdecimal() for text in texts):
        return tuple(each.read(read_count, least, 10**9) for each in entry)
    return tuple(texts)


def _option(name: str, entry: Entry) -> Option:
    listed = entry["one_of"] or entry
    constants: dict[Value, Mapping[str, int]] = {}
    if listed is not entry and isinstance(listed.value, dict):
        meanings = {key: each for key, each in listed.value.items() if each}
        names = Entry(
            [Entry(key, listed.name, each.place) for key, each in meanings.items()],
            listed.name,
            listed.place,
        )
        values = read_values(names)
        wanted = {key: None for each in meanings.values() for key in each.mapping()}
        for value, each in zip(values, meanings.values(), strict=True):
            constants[value] = {key: each[key].read(read_count, 0, 10**9) for key in wanted}
    else:
        values = read_values(listed)
    option = Option(name, values, constants)
    if not entry["default"]:
        return option
    return Option(name, values, constants, entry["default"].read(lambda v, _: option.read(v)))
