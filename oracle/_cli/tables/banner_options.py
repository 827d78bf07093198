"""Banners and ranges of pulls, as they are typed on the command line."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product
from math import prod
from typing import Any, TypeAlias

from oracle._core.errors import OracleError, quote, suggest
from oracle._core.numbers import read_count
from oracle._rules.gacha.spec import ANY, START, WANT, Fields, GachaSpec
from oracle._specs.gacha.short_forms import COPIES

MAX_BANNERS = 200
MAX_PULLS_ASKED = 50_000

Place: TypeAlias = tuple[str | None, str]
"""A field's group, if it has one, and its name."""


def pulls_of(text: str, option: str) -> range:
    """`90`, `60..90`, or `0..900..100` for every hundredth."""
    first, *rest = (
        read_count(part, option) for part in re.split(r"\.\.|(?<=[0-9])[-:]", text, maxsplit=2)
    )
    last, step = (*rest, 1)[:2] if rest else (first, 1)
    if last < first or not step or (last - first) // step >= MAX_PULLS_ASKED:
        raise OracleError(
            f"{option} {quote(text)} must be FIRST..LAST or FIRST..LAST..STEP, in rising order "
            f"and with at most {MAX_PULLS_ASKED:,} values"
        )
    return range(first, last + 1, step)


def banners_of(
    spec: GachaSpec, as_json: Sequence[str], groups: dict[str, Sequence[str]], words: Sequence[str]
) -> list[Fields]:
    """One banner for each mix of the values given, and none if nothing is given."""
    given: dict[Place, list[object]] = defaultdict(list)
    for name, value in _word_options(words):
        given[_place(spec, name)].append(value)
    for group, texts in groups.items():
        for pair in (pair for text in texts for pair in text.split(",")):
            name, has_value, count = pair.partition("=")
            given[group, name.strip().lower()].append(count.strip() if has_value else "1")
    if not as_json and not given:
        return []
    if max(len(as_json), 1) * prod(map(len, given.values())) > MAX_BANNERS:
        raise OracleError(f"these options make more than {MAX_BANNERS} banners; give fewer values")
    return [
        _with(_json_banner(text), dict(zip(given, values, strict=True)))
        for text, *values in product(as_json or ["{}"], *given.values())
    ]


def _word_options(words: Sequence[Any]) -> Iterator[tuple[str, object]]:
    """The options that name a banner's fields. The spec decides those, so click cannot."""
    rest = list(words)
    while rest:
        word = rest.pop(0)
        if not word.startswith("--"):
            raise OracleError(f"{quote(word)} belongs to no option; write --FIELD VALUE")
        name, has_value, value = word[2:].partition("=")
        if not has_value:
            value = rest.pop(0) if rest and not rest[0].startswith("--") else True
        yield name.replace("-", "_"), value


def _place(spec: GachaSpec, name: str) -> Place:
    if spec.form.is_flat or name == ANY:
        return None, name
    book = spec.book
    places: dict[str, Place] = {COPIES: (WANT, book.items[0])}
    places |= {item: (WANT, item) for item in book.items}
    places |= {counter: (START, counter) for counter in book.positions}
    if name not in places:
        raise OracleError(f"a banner of {spec.id} has no {quote(name)}; {suggest(name, places)}")
    return places[name]


def _json_banner(text: Any) -> dict[str, Any]:
    try:
        return {**json.loads(text, parse_float=Decimal)}
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        raise OracleError(f"--banner takes a JSON object, not {quote(text)}") from None


def _with(banner: dict[str, Any], values: dict[Place, object]) -> dict[str, Any]:
    """The banner with these values, which win over the same fields in --banner."""
    for (group, name), value in values.items():
        holder = banner.setdefault(group, {}) if group else banner
        if not isinstance(holder, dict):
            raise OracleError(f"in --banner, {group} must be an object")
        holder[name] = value
    return banner
