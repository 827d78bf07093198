"""A banner: what one player wants under a spec, and where that player starts."""

import math
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath
from typing import Any, TypeAlias

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import read_count, read_flag
from oracle._rules.fields import refuse_unknown
from oracle._rules.gacha.pulls import Counters, Missing
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import PITY, Rulebook
from oracle._rules.gacha.solving.bounds import TooLarge
from oracle._rules.gacha.solving.solved import Solved
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, PitySpec, RulesSpec
from oracle._specs.gacha.exchange import MAX_EXCHANGE, exchange_rulebook
from oracle._specs.gacha.pity import COPIES, GUARANTEED
from oracle._specs.gacha.rulebook import MADE, read_start

MAX_COPIES = 200
MAX_MADE = 1_000_000
_MAX_EXCHANGE_PULLS = 10_000
_MAX_EXCHANGE_STATES = 5_000
_MAX_EXCHANGE_WORK = 10_000_000
"""States × pulls."""
WANT, START = "want", "start"

Fields: TypeAlias = dict[str, Any]


class Banner(Solved):
    def __init__(
        self, fields: Fields, book: Rulebook, wanted: Missing, start: Counters, made: int = 0
    ) -> None:
        super().__init__(book, wanted, start, made)
        self.fields = fields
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


def read_banner(spec: GachaSpec, value: object) -> Banner:
    if not isinstance(value, Mapping):
        raise InvalidInput(f"banner must be an object with {', '.join(_keys(spec))}")
    if isinstance(spec, RulesSpec):
        return _read_rules_banner(spec, value)
    flat = _flattened(spec, value)
    if isinstance(spec, ExchangeSpec):
        return _read_exchange_banner(spec, flat)
    assert isinstance(spec, PitySpec)
    copies = read_count(flat.get(COPIES, 1), COPIES, 1, MAX_COPIES)
    pity = read_count(flat.get(PITY, 0), PITY, 0, spec.certain - 1)
    guaranteed = flat.get(GUARANTEED, False)
    if isinstance(value.get(START), Mapping) and GUARANTEED in value[START]:
        guaranteed = {"0": False, "1": True}.get(str(guaranteed), guaranteed)
    guaranteed = read_flag(guaranteed, GUARANTEED)
    if guaranteed and not spec.guarantee:
        raise InvalidInput(f"guaranteed must be false: {spec.id} has no guarantee")
    return _pity_banner(spec, copies, pity, guaranteed)


def _keys(spec: GachaSpec) -> list[str]:
    if isinstance(spec, ExchangeSpec):
        return list(dict.fromkeys([*spec.items, "player", "exchange", MADE]))
    return [WANT, START] if isinstance(spec, RulesSpec) else [COPIES, PITY, GUARANTEED]


def _flattened(spec: GachaSpec, value: Mapping[Any, object]) -> dict[str, object]:
    """The short models take `want` and `start` too, so that one form serves for every spec."""
    flat: dict[str, object] = {}
    for key, given in value.items():
        group = given if key in (WANT, START) and isinstance(given, Mapping) else {key: given}
        for name, each in group.items():
            if name in flat:
                raise InvalidInput(f"the banner gives {quote(name)} twice")
            flat[name] = each
    refuse_unknown(flat, _keys(spec), f"a banner of {spec.id}")
    return flat


def _read_exchange_banner(spec: ExchangeSpec, value: Mapping[str, object]) -> Banner:
    wanted = tuple(read_count(value.get(i, 0), i, 0, _MAX_EXCHANGE_PULLS) for i in spec.items)
    if not any(wanted):
        raise InvalidInput(f"the banner wants nothing: give {' or '.join(spec.items)}")
    player = str(value.get("player", next(iter(spec.players)))).lower()
    if player not in spec.players:
        raise InvalidInput(f"unknown player {quote(player)}; {suggest(player, spec.players)}")
    exchange = read_count(value.get("exchange", spec.exchange), "exchange", 1, MAX_EXCHANGE)
    made = 0 if MADE in spec.items else read_count(value.get(MADE, 0), "start.pulls", 0, MAX_MADE)
    states, pulls = math.prod(count + 1 for count in wanted), sum(wanted) * exchange
    if (
        pulls > _MAX_EXCHANGE_PULLS
        or states > _MAX_EXCHANGE_STATES
        or states * pulls > _MAX_EXCHANGE_WORK
    ):
        raise TooLarge(
            f"it has {states:,} states and up to {pulls:,} pulls, and the limits are "
            f"{_MAX_EXCHANGE_STATES:,} states, {_MAX_EXCHANGE_PULLS:,} pulls and "
            f"{_MAX_EXCHANGE_WORK:,} for their product"
        )
    return _exchange_banner(spec, wanted, player, exchange, made)


def _read_rules_banner(spec: RulesSpec, value: Mapping[Any, object]) -> Banner:
    book = spec.book
    refuse_unknown(value, _keys(spec), f"a banner of {spec.id}")
    want = _group(spec, value.get(WANT), WANT, "item", list(book.items))
    want = {book.items[0]: 1} if value.get(WANT) is None else want
    wanted = tuple(read_count(want.get(i, 0), f"want.{i}", 0, MAX_COPIES) for i in book.items)
    if not any(wanted):
        raise InvalidInput(f"the banner wants nothing: give {' or '.join(book.items)} in want")
    given = _group(spec, value.get(START), START, "counter", [*book.positions, MADE])
    usual = {PITY: 0, **book.counters}
    start = {name: read_start(given.get(name, usual[name]), f"start.{name}") for name in usual}
    for name in usual:
        if start[name] != usual[name]:
            _check_start(spec, wanted, name, start[name])
    made = read_count(given.get(MADE, 0), "start.pulls", 0, MAX_MADE)
    if made and not book.bonuses:
        raise InvalidInput(f"start.pulls counts towards a bonus, and {spec.id} has none")
    return _rules_banner(spec, wanted, tuple(start.values()), made)


def _group(
    spec: RulesSpec, value: object, key: str, noun: str, names: list[str]
) -> Mapping[str, object]:
    if value is not None and not isinstance(value, Mapping):
        raise InvalidInput(f'{key} must be an object, such as {{"{names[0]}": 1}}')
    for name in value or ():
        if name not in names:
            raise InvalidInput(
                f"unknown {noun} {quote(name)} in {key}, for {spec.id}; {suggest(str(name), names)}"
            )
    return value or {}


def _check_start(spec: RulesSpec, wanted: Missing, name: str, value: int) -> None:
    values = sorted(reach(spec.book, wanted).values[name])
    if value in values or (name == PITY and value > 0 and spec.book.has_endless_pity):
        return
    is_run = values[-1] - values[0] < len(values) > 2
    listed = ", ".join(map(str, values[:12])) + ", ..." * (len(values) > 12)
    entry = spec.document["rare"] if name == PITY else spec.document["counters"][name]
    place = PurePath(entry.place).name  # vectors hold this text, so it has no folder
    raise InvalidInput(
        f"start.{name} cannot be {value}: between two pulls, that counter ({place}) is "
        + (f"from {values[0]} to {values[-1]}" if is_run else f"one of {listed}")
    )


# A banner keeps its solution, and questions about one banner tend to come together.
@lru_cache(maxsize=16)
def _pity_banner(spec: PitySpec, copies: int, pity: int, guaranteed: bool) -> Banner:
    fields = {COPIES: copies, PITY: pity, GUARANTEED: guaranteed}
    return Banner(fields, spec.book, (copies,), (pity, int(guaranteed)))


@lru_cache(maxsize=16)
def _exchange_banner(
    spec: ExchangeSpec, wanted: Missing, player: str, exchange: int, made: int
) -> Banner:
    fields: Fields = dict(zip(spec.items, wanted, strict=True))
    fields |= {"player": player, "exchange": exchange} | ({START: {MADE: made}} if made else {})
    return Banner(fields, exchange_rulebook(spec, player, exchange), wanted, (0,), made)


@lru_cache(maxsize=32)
def _rules_banner(spec: RulesSpec, wanted: Missing, start: Counters, made: int) -> Banner:
    book = spec.book
    named = dict(zip(book.positions, start, strict=True)) | ({MADE: made} if book.bonuses else {})
    if not (book.has_endless_pity or len(book.rare_chances) > 1):
        del named[PITY]
    fields = {WANT: dict(zip(book.items, wanted, strict=True)), START: named}
    return Banner(fields, book, wanted, start, made)
