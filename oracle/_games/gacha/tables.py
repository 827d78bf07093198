"""Gacha tables: quantiles of the pulls needed, and the two questions that people bring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text
from oracle._games.gacha import publishing, trials
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.rules import GachaSpec
from oracle._operations import published
from oracle._tables.model import Column, Table, chance, in_full, to_places


@dataclass(frozen=True)
class Sampling:
    server_seed: str
    client_seed: str
    trials: int


def published_sampling(spec: GachaSpec) -> Sampling:
    return Sampling(
        published.server_seed(spec), published.client_seed(spec), publishing.trials(spec)
    )


def published_tables(spec: GachaSpec) -> Iterator[tuple[str, Table]]:
    banners, qs = publishing.banners(spec), publishing.quantiles(spec)
    yield "quantiles", quantiles_table(spec, banners, qs, published_sampling(spec))


def quantiles_table(
    spec: GachaSpec,
    banners: Sequence[Banner],
    qs: Sequence[Fraction],
    sampling: Sampling,
    advance: trials.Advance | None = None,
) -> Table:
    """For each banner: the exact pulls, their cost, and the pulls in a seeded sample."""
    rows: list[Sequence[Any]] = []
    for banner in banners:
        who = banner.fields.values()
        pulls = [None if q == 1 and banner.most is None else banner.quantile(q) for q in qs]
        mean, variance = banner.moments()
        rows.append((*who, "pulls", *pulls, mean, variance))
        if spec.currency:
            price = spec.currency.per_pull
            costs = [None if count is None else _cost(spec, count) for count in pulls]
            rows.append((*who, spec.currency.name, *costs, mean * price, variance * price**2))
        if sampling.trials:
            seeds = sampling.server_seed, sampling.client_seed
            sample = trials.sample(spec.seeds, banner, *seeds, sampling.trials, advance)
            rows.append((*who, "sample", *map(sample.quantile, qs), *sample.moments()))
    columns = [
        *_banner_columns(banners[0]),
        Column("figure", "Figure", is_text=True),
        *(Column(f"q{input_text(q)}", f"{in_full(q * 100)}%", _whole) for q in qs),
        Column("mean", "Mean", partial(to_places, places=2)),
        Column("variance", "Variance", partial(to_places, places=2)),
    ]
    notes = []
    if sampling.trials:
        notes.append(
            f"Sample rows give the pulls in {counted(sampling.trials, 'seeded trial')}, with the "
            f"seeds {sampling.server_seed!r} and {sampling.client_seed!r}; the other rows are "
            "exact."
        )
    if 1 in qs and any(banner.most is None for banner in banners):
        notes.append("Without a guarantee no number of pulls is certain, so 100% has no answer.")
    title = f"{spec.title}: pulls needed"
    return Table(spec.id, "quantiles", title, vars(sampling), columns, rows, notes)


def chance_table(spec: GachaSpec, banners: Sequence[Banner], pulls: Sequence[int]) -> Table:
    """What is my chance with this many pulls?"""
    rows = [(*b.fields.values(), *_outcome(spec, b, count)) for b in banners for count in pulls]
    columns = [*_banner_columns(banners[0]), *_outcome_columns(spec)]
    return Table(spec.id, "chance", f"{spec.title}: the chance of being done", {}, columns, rows)


def savings_table(spec: GachaSpec, banners: Sequence[Banner], qs: Sequence[Fraction]) -> Table:
    """How many pulls give at least this chance?"""
    rows = [(*b.fields.values(), q, *_outcome(spec, b, b.quantile(q))) for b in banners for q in qs]
    wanted = Column("q", "For a chance of", lambda q: f"{in_full(q * 100)}%")
    columns = [*_banner_columns(banners[0]), wanted, *_outcome_columns(spec)]
    return Table(spec.id, "savings", f"{spec.title}: pulls needed for a chance", {}, columns, rows)


def pulls_bought(spec: GachaSpec, amount: Fraction) -> int:
    if spec.currency is None:
        raise InvalidInput(f"{spec.id} has no currency: add one to the spec, or ask in pulls")
    return amount // spec.currency.per_pull


def _banner_columns(banner: Banner) -> list[Column]:
    return [
        Column(key, key.capitalize(), _field, is_text=isinstance(value, str | bool))
        for key, value in banner.fields.items()
    ]


def _outcome_columns(spec: GachaSpec) -> list[Column]:
    cost = [Column("cost", spec.currency.name.capitalize(), _whole)] if spec.currency else []
    return [Column("pulls", "Pulls", _whole), *cost, Column("chance", "Chance", _chance)]


def _outcome(spec: GachaSpec, banner: Banner, pulls: int) -> list[Any]:
    is_certain = banner.most is not None and pulls >= banner.most
    cost = [_cost(spec, pulls)] if spec.currency else []
    return [pulls, *cost, Fraction(1) if is_certain else banner.cdf(pulls)]


def _cost(spec: GachaSpec, pulls: int) -> int | Fraction:
    assert spec.currency
    price = spec.currency.per_pull
    return pulls * (price.numerator if price.denominator == 1 else price)


def _field(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _whole(value: int | Fraction) -> str:
    return in_full(Fraction(value))


_chance = partial(chance, digits=6)
