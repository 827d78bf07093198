"""A banner: what one player wants under a spec, and where that player starts."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput, counted, quote, suggest
from oracle._core.numbers import read_count, read_flag
from oracle._rules.fields import refuse_unknown
from oracle._rules.gacha.one_pull import Counters, Missing
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import PITY, Rulebook, read_counter
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.spec import (
    ANY,
    EXCHANGE,
    MADE,
    MAX_EXCHANGE,
    PLAYER,
    START,
    WANT,
    Fields,
    GachaSpec,
)
from oracle._rules.gacha.work import kept, one_question, too_large

MAX_MADE = 1_000_000
_MAX_EXCHANGE_PULLS = 10_000
_MAX_EXCHANGE_STATES = 5_000
_MAX_EXCHANGE_WORK = 10_000_000
"""The most for states × pulls."""


class _Choices(NamedTuple):
    """All that a banner says, however it is spelt."""

    wanted: Missing
    start: Counters
    made: int = 0
    player: str | None = None
    exchange: int | None = None
    any_of: int | None = None


class Banner(BannerDistribution):
    """A player's banner, and the distribution of the pulls that it needs."""

    def __init__(self, spec: GachaSpec, choices: _Choices) -> None:
        book = rulebook_for(spec, choices.player, choices.exchange)
        super().__init__(book, choices.wanted, choices.start, choices.made, choices.any_of)
        self.key = spec, choices
        self.fields = _spelt(spec, choices)
        """The banner as operations take it, with every default filled in."""

    @property
    def labels(self) -> dict[str, int | str | bool]:
        """The fields on one level, as tables, plots and the ids of cases show them."""
        labels: Fields = {}
        for key, value in self.fields.items():
            if isinstance(value, dict):
                labels |= {f"{k}_made" if k == MADE else k: v for k, v in value.items()}
            else:
                labels[key] = value
        return labels

    def __str__(self) -> str:
        named = ((key.replace("_", " "), value) for key, value in self.labels.items() if value)
        return ", ".join(key if value is True else f"{key} {value}" for key, value in named)


# A banner keeps its solution, and questions about one banner tend to come together.
_banner = kept(Banner, 32)
_in_hand: dict[tuple[GachaSpec, _Choices], Banner] = {}


@contextmanager
def reusing(banner: Banner) -> Iterator[None]:
    """Meanwhile, questions about it use this solution, even if the cache has dropped that."""
    _in_hand[banner.key] = banner
    try:
        yield
    finally:
        _in_hand.pop(banner.key, None)


def read_banner(spec: GachaSpec, value: object) -> Banner:
    """A banner that can be finished, and solved."""
    with one_question():
        banner = unchecked_banner(spec, value)
        banner.check()
    return banner


def unchecked_banner(spec: GachaSpec, value: object) -> Banner:
    """A banner that is refused, if it must be, only when its pulls are asked about."""
    if not isinstance(value, Mapping):
        raise InvalidInput(f"banner must be an object with {', '.join(_keys(spec))}")
    read = _read_flat if spec.form.is_flat else _read_grouped
    key = spec, read(spec, value)
    return _in_hand.get(key) or _banner(*key)


@lru_cache(maxsize=16)
def rulebook_for(spec: GachaSpec, player: str | None, exchange: int | None) -> Rulebook:
    """The spec's rulebook, with the rules of a banner's player and the period of its exchange."""
    book = spec.book
    if player:
        book = replace(book, rules=spec.form.players[player])
    if exchange:
        book = replace(book, bonuses=[replace(book.bonuses[0], at=exchange, every=exchange)])
    return book


def _keys(spec: GachaSpec) -> list[str]:
    form = spec.form
    if not form.is_flat:
        return [WANT, START, ANY]
    keys = [*spec.book.items, *form.counts, *form.switches]
    if form.players:
        keys.append(PLAYER)
    if form.exchange:
        keys.append(EXCHANGE)
    if spec.book.bonuses and MADE not in keys:
        keys.append(MADE)
    return keys


def _spelt(spec: GachaSpec, choices: _Choices) -> Fields:
    book, form = spec.book, spec.form
    want = dict(zip(book.items, choices.wanted, strict=True))
    start = dict(zip(book.positions, choices.start, strict=True))
    if not form.is_flat:
        if book.bonuses:
            start[MADE] = choices.made
        if not book.has_endless_pity and len(book.rare_chances) == 1:
            del start[PITY]
        return {WANT: want, **({ANY: choices.any_of} if choices.any_of else {}), START: start}
    fields: Fields = want | {name: start[name] for name in form.counts}
    fields |= {name: bool(start[name]) for name in form.switches}
    if choices.player:
        fields[PLAYER] = choices.player
    if choices.exchange:
        fields[EXCHANGE] = choices.exchange
    if choices.made:
        fields[START] = {MADE: choices.made}
    return fields


def _read_flat(spec: GachaSpec, value: Mapping[Any, object]) -> _Choices:
    book, form, given = spec.book, spec.form, _flattened(spec, value)
    least = 1 if form.usual_want else 0
    wanted = tuple(
        read_count(given.get(item, form.usual_want.get(item, 0)), item, least, form.most_copies)
        for item in book.items
    )
    if not any(wanted):
        raise InvalidInput(f"the banner wants nothing: give {' or '.join(book.items)}")
    start = dict(book.first_values)
    for name, highest in form.counts.items():
        start[name] = read_count(given.get(name, 0), name, 0, highest)
    for name, can_be_true in form.switches.items():
        start[name] = int(read_flag(given.get(name, False), name))
        if start[name] and not can_be_true:
            raise InvalidInput(f"{name} must be false: {spec.id} has no guarantee")
    player, exchange = _read_player(spec, given), None
    if form.exchange:
        exchange = read_count(given.get(EXCHANGE, form.exchange), EXCHANGE, 1, MAX_EXCHANGE)
        _check_exchange_size(wanted, exchange)
    made = 0 if MADE in book.items else _read_made(given)
    return _Choices(wanted, tuple(start.values()), made, player, exchange)


def _flattened(spec: GachaSpec, value: Mapping[Any, object]) -> dict[str, object]:
    """A flat form's fields. It takes `want` and `start` too, so that those serve for any spec."""
    flat: dict[str, object] = {}
    for key, given in value.items():
        group = given if key in (WANT, START) and isinstance(given, Mapping) else {key: given}
        for name, each in group.items():
            if name in flat:
                raise InvalidInput(f"the banner gives {quote(name)} twice")
            flat[name] = each
            if key == START and name in spec.form.switches:
                flat[name] = {"0": False, "1": True}.get(str(each), each)
    if ANY in flat and ANY not in spec.book.items:
        raise InvalidInput(f"a banner of {spec.id} has no 'any', which is for model: rules")
    refuse_unknown(flat, _keys(spec), f"a banner of {spec.id}")
    return flat


def _read_player(spec: GachaSpec, given: Mapping[str, object]) -> str | None:
    players = spec.form.players
    if not players:
        return None
    player = str(given.get(PLAYER, next(iter(players)))).lower()
    if player not in players:
        raise InvalidInput(f"unknown player {quote(player)}; {suggest(player, players)}")
    return player


def _read_made(given: Mapping[str, object]) -> int:
    return read_count(given.get(MADE, 0), "start.pulls", 0, MAX_MADE)


def _check_exchange_size(wanted: Missing, exchange: int) -> None:
    states, pulls = math.prod(count + 1 for count in wanted), sum(wanted) * exchange
    if (
        pulls > _MAX_EXCHANGE_PULLS
        or states > _MAX_EXCHANGE_STATES
        or states * pulls > _MAX_EXCHANGE_WORK
    ):
        raise too_large(
            f"it has {states:,} states and up to {pulls:,} pulls, and the limits are "
            f"{_MAX_EXCHANGE_STATES:,} states, {_MAX_EXCHANGE_PULLS:,} pulls and "
            f"{_MAX_EXCHANGE_WORK:,} for their product"
        )


def _read_grouped(spec: GachaSpec, value: Mapping[Any, object]) -> _Choices:
    book, form = spec.book, spec.form
    refuse_unknown(value, _keys(spec), f"a banner of {spec.id}")
    want: Mapping[str, object] = form.usual_want
    if value.get(WANT) is not None:
        want = _group(spec, value[WANT], WANT, "item", list(book.items))
    wanted = tuple(
        read_count(want.get(item, 0), f"want.{item}", 0, form.most_copies) for item in book.items
    )
    if not any(wanted):
        raise InvalidInput(f"the banner wants nothing: give {' or '.join(book.items)} in want")
    given: Mapping[str, object] = {}
    if value.get(START) is not None:
        given = _group(spec, value[START], START, "counter", [*book.positions, MADE])
    start = {
        name: read_counter(given.get(name, first), f"start.{name}")
        for name, first in book.first_values.items()
    }
    for name, first in book.first_values.items():
        if start[name] != first:
            _check_start(book, wanted, name, start[name])
    made = _read_made(given)
    if made and not book.bonuses:
        raise InvalidInput(f"start.pulls counts towards a bonus, and {spec.id} has none")
    return _Choices(wanted, tuple(start.values()), made, any_of=_read_any(value.get(ANY), wanted))


def _read_any(value: object, wanted: Missing) -> int | None:
    if value is None:
        return None
    count, items = read_count(value, ANY, 1), sum(map(bool, wanted))
    if count > items:
        raise InvalidInput(
            f"any is {quote(count)}, but the banner wants only {counted(items, 'item')}; it counts "
            "different items, not copies"
        )
    return count


def _group(
    spec: GachaSpec, value: object, key: str, noun: str, names: list[str]
) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise InvalidInput(f'{key} must be an object, such as {{"{names[0]}": 1}}')
    for name in value:
        if name not in names:
            raise InvalidInput(
                f"unknown {noun} {quote(name)} in {key}, for {spec.id}; {suggest(str(name), names)}"
            )
    return value


def _check_start(book: Rulebook, wanted: Missing, name: str, value: int) -> None:
    values = sorted(reach(book, wanted).values[name])
    if value in values or (name == PITY and value > 0 and book.has_endless_pity):
        return
    if len(values) > 2 and values[-1] - values[0] < len(values):
        possible = f"from {values[0]} to {values[-1]}"
    else:
        possible = "one of " + ", ".join(map(str, values[:12]))
        if len(values) > 12:
            possible += ", ..."
    place = book.rare.place if name == PITY else book.counter_places[name]
    # Vectors hold this text, so the place has no folder.
    raise InvalidInput(
        f"start.{name} cannot be {value}: between two pulls, that counter "
        f"({PurePath(place).name}) is {possible}"
    )
