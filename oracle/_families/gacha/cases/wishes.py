"""Banners that a spec does not publish, chosen so that every rule and default is met."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from oracle._core.errors import InvalidInput
from oracle._families.gacha import publishing
from oracle._rules.gacha.banner import START, WANT, Banner, Fields, read_banner
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import PITY, Rulebook
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, PitySpec, RulesSpec
from oracle._specs.gacha.rulebook import MADE
from oracle._vectors.drafts import Draft, edge

_MOST_STARTS = 12
_FEW_VALUES = 4


def existing(spec: GachaSpec, wishes: Iterable[Fields]) -> Iterator[Banner]:
    for wish in wishes:
        with suppress(InvalidInput):  # not every spec has such a banner
            yield read_banner(spec, wish)


def unusual_banners(spec: GachaSpec) -> Iterator[Banner]:
    wishes: list[Fields] = []
    if isinstance(spec, ExchangeSpec):
        everything, last = dict.fromkeys(spec.items, 1), spec.items[-1]
        for player in spec.players:
            shapes: list[Fields] = [{last: 1}, {last: 3}, {spec.items[0]: 1, last: 1}]
            shapes += [{**everything, "exchange": exchange} for exchange in (1, 7)]
            wishes += [{**shape, "player": player} for shape in shapes]
    elif isinstance(spec, PitySpec):
        for pity in (1, spec.first_raised - 2, spec.certain - 2, spec.certain - 1):
            wishes += [{"pity": pity}, {"pity": pity, "guaranteed": True}]
        wishes += [{"copies": 3, "pity": spec.certain - 1}, {"copies": 2, "guaranteed": True}]
    elif isinstance(spec, RulesSpec):
        wishes += _rules_wishes(spec.book)
    return existing(spec, wishes)


def _rules_wishes(book: Rulebook) -> Iterator[Fields]:
    first, last = book.items[0], last_pity(book)
    pities = {*(pull - 2 for pull in sorted(book.rare.raises)[:4]), last - 1, last}
    yield from ({START: {PITY: pity}} for pity in sorted(pities) if pity > 0)
    for start in counter_starts(book):
        yield {START: start}
        yield {WANT: {first: 2}, START: {**start, PITY: last}}
    for bonus in book.bonuses:
        want = {bonus.items[0]: 2}
        yield from ({WANT: want, START: {MADE: bonus.at + d}} for d in (-2, -1, 0))
        unlisted = [item for item in book.items if bonus.is_exchange and item not in bonus.items]
        yield from ({WANT: {item: 1}, START: {MADE: bonus.at}} for item in unlisted[:1])
    yield from ({WANT: {item: 1}} for item in book.items[1:])
    yield {WANT: dict.fromkeys(book.items[:3], 1)}


def last_pity(book: Rulebook) -> int:
    return max(reach(book).values[PITY])


def counter_starts(book: Rulebook) -> list[dict[str, int]]:
    """Every mix of the counters' telling values, or each alone where the mixes are too many."""
    telling = {}
    for name in book.counters:
        values = sorted(reach(book).values[name])
        telling[name] = values if len(values) <= _FEW_VALUES else [values[-3], *values[-2:]]
    alone = [{name: value} for name, values in telling.items() for value in values]
    mixes = product(*telling.values())
    starts = [
        dict(zip(telling, mix, strict=True))
        for _, mix in zip(range(_MOST_STARTS + 1), mixes, strict=False)
    ]
    return starts if len(starts) <= _MOST_STARTS else alone[: 2 * _MOST_STARTS]


def default_drafts(spec: GachaSpec) -> Iterator[Draft]:
    """Banners that leave fields out, so that an implementation's own defaults are tested."""
    wishes: dict[str, Fields] = {}
    if isinstance(spec, ExchangeSpec):
        everything = dict.fromkeys(spec.items, 1)
        player = next(iter(spec.players))
        wishes = {
            "exchange": {**everything, "player": player},
            "player": {**everything, "exchange": spec.exchange},
            "items": {spec.items[0]: 1, "player": player, "exchange": spec.exchange},
        }
    elif isinstance(spec, PitySpec):
        wishes = {"start": {"copies": 2}, "copies": {"pity": 0, "guaranteed": False}}
    elif isinstance(spec, RulesSpec):
        most = max(publishing.banners(spec), key=lambda banner: sum(banner.wanted))
        given = {item: count for item, count in most.fields[WANT].items() if count}
        counts = "-".join(f"{item}-{count}" for item, count in given.items())
        wishes = {f"start-for-{counts}": {WANT: given}, "want": {START: {}}}
    seeds = publishing.seeds(spec)
    for left_out, banner in wishes.items():
        name = f"without-{left_out}"
        solved = read_banner(spec, banner)
        pulls = solved.quantile(publishing.MEDIAN)
        yield edge("gacha.mean", name, "default", banner=banner)
        yield edge("gacha.variance", name, "default", banner=banner)
        yield edge("gacha.cdf", f"{name}-pulls-{pulls}", "default", banner=banner, pulls=pulls)
        yield edge("gacha.quantile", f"{name}-q-0.99", "default", banner=banner, q="0.99")
        if solved.most is not None:
            yield edge("gacha.quantile", f"{name}-q-1", "default", banner=banner, q="1")
        sampled = {**seeds, "trials": 100, "qs": ["0.25", "0.5", "0.75", "0.9", "1"]}
        yield edge("gacha.sample_quantiles", name, "default", banner=banner, **sampled)
