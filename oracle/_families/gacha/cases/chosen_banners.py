"""Banners that a spec does not publish, chosen so that every field, rule and default is met.

Each field of the spec's form brings its own, spelt as that form has them.
"""

from collections.abc import Iterator
from itertools import islice, product

from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import PITY, Rulebook
from oracle._rules.gacha.spec import EXCHANGE, MADE, PLAYER, START, WANT, Fields, GachaSpec
from oracle._specs.gacha import publishing

_MOST_STARTS = 12
_FEW_VALUES = 4


def unusual(spec: GachaSpec) -> Iterator[Fields]:
    """Banners at the edges of the rules."""
    return _flat_edges(spec) if spec.form.is_flat else _grouped_edges(spec.book)


def _flat_edges(spec: GachaSpec) -> Iterator[Fields]:
    form, items = spec.form, spec.book.items
    first, last = items[0], items[-1]
    for player in form.players:
        wants: list[Fields] = [{last: 1}, {last: 3}, {first: 1, last: 1}]
        wants += [{**dict.fromkeys(items, 1), EXCHANGE: exchange} for exchange in (1, 7)]
        yield from ({**want, PLAYER: player} for want in wants)
    for switch in form.switches:
        highest = _last_pity(spec)
        for pity in (1, min(spec.book.rare.raises) - 2, highest - 1, highest):
            yield from ({PITY: pity}, {PITY: pity, switch: True})
        yield from ({first: 3, PITY: highest}, {first: 2, switch: True})


def _grouped_edges(book: Rulebook) -> Iterator[Fields]:
    first, last = book.items[0], max(reach(book).values[PITY])
    pities = {*(pull - 2 for pull in sorted(book.rare.raises)[:4]), last - 1, last}
    yield from ({START: {PITY: pity}} for pity in sorted(pities) if pity > 0)
    for start in _counter_starts(book):
        yield {START: start}
        yield {WANT: {first: 2}, START: {**start, PITY: last}}
    for bonus in book.bonuses:
        want = {bonus.items[0]: 2}
        yield from ({WANT: want, START: {MADE: bonus.at + d}} for d in (-2, -1, 0))
        unlisted = [item for item in book.items if bonus.is_exchange and item not in bonus.items]
        yield from ({WANT: {item: 1}, START: {MADE: bonus.at}} for item in unlisted[:1])
    yield from ({WANT: {item: 1}} for item in book.items[1:])
    yield {WANT: dict.fromkeys(book.items[:3], 1)}


def seldom_met(spec: GachaSpec) -> Iterator[Fields]:
    """Banners that start at the rules that a fresh player would almost never come to."""
    book, last = spec.book, _last_pity(spec)
    lowest = 0 if spec.form.counts else 1
    starts = [{PITY: pity} for pity in (last, last - 1) if pity >= lowest]
    if not spec.form.is_flat:
        for name in book.counters:
            highest = max(start.get(name, 0) for start in _counter_starts(book))
            starts.append({PITY: last, name: highest})
        starts += [{MADE: bonus.at - 2} for bonus in book.bonuses]
    return ({START: start} for start in starts)


def with_defaults(spec: GachaSpec) -> dict[str, Fields]:
    """Banners that leave fields out, each by the name of what it leaves out."""
    form, first = spec.form, spec.book.items[0]
    if not form.is_flat:
        most = max(publishing.banners(spec), key=lambda banner: sum(banner.wanted))
        given = {item: count for item, count in most.fields[WANT].items() if count}
        counts = "-".join(f"{item}-{count}" for item, count in given.items())
        return {f"start-for-{counts}": {WANT: given}, WANT: {START: {}}}
    if form.usual_want:
        start = dict.fromkeys(form.counts, 0) | dict.fromkeys(form.switches, False)
        return {START: {first: 2}, first: start}
    everything = dict.fromkeys(spec.book.items, 1)
    player, exchange = {PLAYER: next(iter(form.players))}, {EXCHANGE: form.exchange}
    return {
        EXCHANGE: {**everything, **player},
        PLAYER: {**everything, **exchange},
        "items": {first: 1, **player, **exchange},
    }


def impossible(spec: GachaSpec, banner: Banner) -> dict[str, Fields]:
    """Changes that make a banner one that must be rejected, by name."""
    form, items = spec.form, spec.book.items
    changes: dict[str, Fields] = {}
    if not form.is_flat:
        want, start = banner.fields[WANT], banner.fields[START]
        changes["want-negative"] = {WANT: want | {items[0]: -1}}
        changes["unknown-item"] = {WANT: want | {"unheard-of": 1}}
        changes["unknown-counter"] = {START: start | {"unheard-of": 1}}
        for name, values in reach(banner.book, banner.wanted).values.items():
            if name in start:
                changes[f"{name}-{max(values) + 1}"] = {START: start | {name: max(values) + 1}}
        return changes
    for name, highest in form.counts.items():
        changes |= {f"{name}-at-certain": {name: highest + 1}, f"{name}-negative": {name: -1}}
    for item in items:
        changes[f"{item}-negative" if form.usual_want else f"negative-{item}"] = {item: -1}
    for name, can_be_true in form.switches.items():
        if not can_be_true:
            changes[f"{name}-without-a-guarantee"] = {name: True}
    if form.players:
        changes["unknown-player"] = {PLAYER: "unheard-of"}
    if form.exchange:
        changes["exchange-zero"] = {EXCHANGE: 0}
    return changes


def _last_pity(spec: GachaSpec) -> int:
    if spec.form.is_flat:
        return spec.form.counts.get(PITY, 0)
    return max(reach(spec.book).values[PITY])


def _counter_starts(book: Rulebook) -> list[dict[str, int]]:
    """Every mix of the counters' highest values, or each alone where the mixes are too many."""
    highest = {}
    for name in book.counters:
        values = sorted(reach(book).values[name])
        highest[name] = values if len(values) <= _FEW_VALUES else values[-3:]
    mixes = list(islice(product(*highest.values()), _MOST_STARTS + 1))
    if len(mixes) <= _MOST_STARTS:
        return [dict(zip(highest, mix, strict=True)) for mix in mixes]
    alone = [{name: value} for name, values in highest.items() for value in values]
    return alone[: 2 * _MOST_STARTS]
