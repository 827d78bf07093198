"""Reading the `fields` that a game declares."""

from collections.abc import Mapping, Sequence

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._core.numbers import read_count
from oracle._rules.choices import Option, Value
from oracle._specs import keys
from oracle._specs.source import NAME

MAX_VALUES = 1_000
_TAKEN = {
    *("server_seed", "server_seed_hash", "client_seed", "nonce", "cursor", "digest", "outcome"),
    *("stake", "payout", "multiplier", "self", "spec", "format", "plot", "explain", "hash", "help"),
    *("outcomes", "no_walk", "max_links"),
    *("cells", "end", "form", "reference", "commitment", "stakes", "game", "currency"),
}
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
    for end in ("min", "max") if entry["one_of"] else ():
        entry[end].has_no_effect("one_of lists the values")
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
