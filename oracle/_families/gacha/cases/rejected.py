"""Input that every implementation should refuse."""

from collections.abc import Iterator

from oracle._families.gacha import publishing
from oracle._rules.gacha.banner import START, WANT, Banner, Fields
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, PitySpec
from oracle._vectors.drafts import Draft, invalid


def rejected_drafts(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    seeds = publishing.seeds(spec)
    others: dict[str, dict[str, object]] = {
        "gacha.cdf": {"pulls": 10},
        "gacha.quantile": {"q": "0.5"},
        "gacha.mean": {},
        "gacha.variance": {},
        "gacha.trial": {**seeds, "nonce": "0"},
        "gacha.sample_quantiles": {**seeds, "trials": 10, "qs": ["0.5"]},
    }
    for op, rest in others.items():
        for name, change in _bad_changes(spec, banner).items():
            yield invalid(op, name, banner=banner.fields | change, **rest)
    good = {"banner": banner.fields}
    yield invalid("gacha.cdf", "pulls-negative", **good, pulls=-1)
    for name, q in {"zero": "0", "negative": "-0.5", "above-1": "1.01"}.items():
        yield invalid("gacha.quantile", f"q-{name}", **good, q=q)
        yield invalid("gacha.sample_quantiles", f"q-{name}", **good, **seeds, trials=10, qs=[q])
    yield invalid("gacha.sample_quantiles", "no-trials", **good, **seeds, trials=0, qs=["0.5"])


def _bad_changes(spec: GachaSpec, banner: Banner) -> dict[str, Fields]:
    changes: dict[str, Fields]
    if isinstance(spec, ExchangeSpec):
        changes = {f"negative-{item}": {item: -1} for item in spec.items}
        changes |= {"unknown-player": {"player": "unheard-of"}, "exchange-zero": {"exchange": 0}}
    elif isinstance(spec, PitySpec):
        changes = {"pity-at-certain": {"pity": spec.certain}, "pity-negative": {"pity": -1}}
        changes |= {"copies-negative": {"copies": -1}}
        if not spec.guarantee:
            changes["guaranteed-without-a-guarantee"] = {"guaranteed": True}
    else:
        want, start = banner.fields[WANT], banner.fields[START]
        changes = {
            "want-negative": {WANT: want | {banner.book.items[0]: -1}},
            "unknown-item": {WANT: want | {"unheard-of": 1}},
            "unknown-counter": {START: start | {"unheard-of": 1}},
        }
        for name, values in reach(banner.book, banner.wanted).values.items():
            if name in start:
                changes[f"{name}-{max(values) + 1}"] = {START: start | {name: max(values) + 1}}
    return changes
