"""Gacha's tables: the pulls that a banner needs, and the questions that people bring."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from oracle._core.errors import InvalidInput, TooLarge, counted
from oracle._core.numbers import input_text, places_of
from oracle._families.gacha.sampling import Sampling, published_sampling
from oracle._families.gacha.subjects import Subject, labels_of
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.copies import NEGLIGIBLE, copies_brought, counted_item, mean_copies
from oracle._rules.gacha.solving.distribution import Distribution, difference
from oracle._rules.gacha.spec import ANY, GachaSpec
from oracle._rules.gacha.work import one_question
from oracle._specs.gacha import publishing
from oracle._tables.model import Column, Table, chance, in_full, spelt, to_digits, to_places

_WHOLE_UP_TO = 3_000
"""The pulls beyond which a distribution is listed without its negligible ends."""
_CUT = f"The rows left out hold a chance of at most {float(NEGLIGIBLE)} at either end."

Rows: TypeAlias = Callable[[Any], Iterable[Sequence[Any]]]


def published_tables(spec: GachaSpec) -> Iterator[tuple[str, Table]]:
    subject = Subject(spec.title, [spec], publishing.banners(spec))
    yield (
        "quantiles",
        quantiles_table(subject, published_sampling(spec) if spec.has_seeds else None),
    )


def quantiles_table(
    subject: Subject, sampling: Sampling | None, advance: trials.Advance | None = None
) -> Table:
    """For each banner: the exact pulls, their cost, and the pulls in a seeded sample."""
    qs, currency = subject.quantiles, subject.shown_currency

    def rows(each: Distribution) -> Iterator[Sequence[Any]]:
        pulls = [None if q == 1 and each.most is None else each.quantile(q) for q in qs]
        yield "pulls", *pulls, *each.moments()
        if currency:
            costs = [None if count is None else _cost(subject, count)[0] for count in pulls]
            yield currency.name, *costs, *each.moments(currency.per_pull)
        if sampling and sampling.trials and isinstance(each, Banner):
            sample = trials.sample(sampling.scheme, each, sampling.first, sampling.trials, advance)
            yield "sample", *map(sample.quantile, qs), *sample.moments()

    columns = [
        Column("figure", "Figure", is_text=True),
        *(Column(f"q{input_text(q)}", _share(q), partial(_amount, subject)) for q in qs),
        Column("mean", "Mean", partial(to_places, places=2)),
        Column("variance", "Variance", partial(to_places, places=2)),
    ]

    def notes() -> Iterator[str]:
        if sampling and sampling.trials:
            *others, last = map(repr, sampling.seeds.values())
            seeds = f"seeds {', '.join(others)} and {last}" if others else f"seed {last}"
            yield (
                f"Sample rows give the pulls in {counted(sampling.trials, 'seeded trial')}, with "
                f"the {seeds}; the other rows are exact."
            )
        if 1 in qs and any(each.most is None for each in subject.distributions):
            yield "Without a guarantee no number of pulls is certain, so 100% has no answer."

    parameters = {**sampling.seeds, "trials": sampling.trials} if sampling else {}
    return _table(subject, "quantiles", "pulls needed", columns, rows, notes(), parameters)


def chance_table(subject: Subject, pulls: Sequence[int]) -> Table:
    """The chance of being done within each of these numbers of pulls."""

    def rows(each: Distribution) -> Iterator[Sequence[Any]]:
        return (_outcome(subject, each, count) for count in pulls)

    return _table(subject, "chance", "the chance of being done", _outcome_columns(subject), rows)


def savings_table(subject: Subject, qs: Sequence[Fraction]) -> Table:
    """The pulls that give at least each of these chances."""

    def rows(each: Distribution) -> Iterator[Sequence[Any]]:
        return ((q, *_outcome(subject, each, each.quantile(q))) for q in qs)

    columns = [Column("q", "For a chance of", _share), *_outcome_columns(subject)]
    return _table(subject, "savings", "pulls needed for a chance", columns, rows)


def distribution_table(subject: Subject) -> Table:
    """For every number of pulls, the chance of being done within it and exactly on it."""

    def is_whole(each: Distribution) -> bool:
        return each.most is not None and each.most <= _WHOLE_UP_TO

    def rows(each: Distribution) -> Iterator[Sequence[Any]]:
        first, last = min(each.least, 1), each.most or 0
        if not is_whole(each):
            last = each.quantile(1 - NEGLIGIBLE)
            first = first if last <= _WHOLE_UP_TO else each.quantile(NEGLIGIBLE)
        possible = set(each.possible(last))
        for pulls in range(first, last + 1):
            exactly = (
                difference(each, pulls, (each, pulls - 1)) if pulls in possible else Decimal(0)
            )
            yield (
                *_outcome(subject, each, pulls),
                Fraction(1) if each.least == pulls == each.most else exactly,
            )

    columns = [*_outcome_columns(subject), Column("exactly", "On this pull", _chance)]
    notes = (_CUT for each in subject.distributions if not is_whole(each))
    return _table(subject, "distribution", "the whole distribution", columns, rows, notes)


def copies_table(subject: Subject, pulls: Sequence[int]) -> Table:
    """The copies that each of these numbers of pulls brings, and their mean."""
    notes = [_CUT]

    def rows(each: Banner) -> Iterator[Sequence[Any]]:
        item = counted_item(each)
        counts = [copies_brought(each, count) for count in pulls]
        for count, brought in zip(pulls, counts, strict=True):
            mean = None
            with suppress(TooLarge):  # it reaches further into the tail than the rows do
                mean = mean_copies(each, count)
            if mean is None:
                notes.append("A mean that takes more work than a table is allowed is left out.")
            yield from ((count, *_cost(subject, count), item, *row, mean) for row in brought)

    columns = [
        *_outcome_columns(subject)[:-1],
        Column("item", "Item", is_text=True),
        Column("copies", "Copies"),
        Column("exactly", "Exactly", _chance),
        Column("at_least", "At least", _chance),
        Column("mean", "Mean copies", partial(to_digits, digits=4)),
    ]
    wants = (*subject.banners[0].book.items, ANY)
    return _table(
        subject, "copies", "the copies that pulls bring", columns, rows, notes, hidden=wants
    )


def pulls_bought(subject: Subject, amount: Fraction) -> int:
    if subject.currency is None:
        ids = " and ".join(spec.id for spec in subject.specs)
        lack = "has no currency" if len(subject.specs) == 1 else "share no currency"
        raise InvalidInput(f"{ids} {lack}: add one to the spec, or ask in pulls")
    return amount // subject.currency.per_pull


def _table(
    subject: Subject,
    name: str,
    title: str,
    columns: Sequence[Column],
    rows_of: Rows,
    notes: Iterable[str] = (),
    parameters: Mapping[str, Any] | None = None,
    hidden: Iterable[str] = (),
) -> Table:
    """A table whose rows each begin with their banner's fields.

    The notes are read after the rows, so they can rest on what the rows' allowances paid for.
    """
    labels = {key: v for each in subject.distributions for key, v in labels_of(each).items()}
    labels = {key: value for key, value in labels.items() if key not in hidden}
    taken = {column.key for column in columns}
    front = [
        Column(
            f"banner_{key}" if key in taken else key,
            key.replace("_", " ").capitalize(),
            spelt,
            is_text=isinstance(value, str | bool),
        )
        for key, value in labels.items()
    ]
    rows = []
    for each in subject.distributions:
        own = [labels_of(each).get(key, _unsaid(each, key)) for key in labels]
        with one_question(each.steps_left):
            rows += [(*own, *row) for row in rows_of(each)]
        subject.advance(1)
    ids, title = " + ".join(spec.id for spec in subject.specs), f"{subject.title}: {title}"
    notes = [*subject.notes, *dict.fromkeys(notes)]
    table = Table(ids, name, title, parameters or {}, [*front, *columns], rows, notes)
    return table.resting_on(*subject.specs)


def _unsaid(each: Distribution, key: str) -> int:
    """What a field stands for in the row of a banner that does not have it."""
    return each.bonuses.items_needed if key == ANY and isinstance(each, Banner) else 0


def _outcome_columns(subject: Subject) -> list[Column]:
    currency, show = subject.shown_currency, partial(_amount, subject)
    cost = [Column("cost", currency.name.capitalize(), show)] if currency else []
    return [Column("pulls", "Pulls", show), *cost, Column("chance", "Chance", _chance)]


def _outcome(subject: Subject, each: Distribution, pulls: int) -> list[Any]:
    return [
        pulls,
        *_cost(subject, pulls),
        Fraction(1) if each.is_certain(pulls) else each.cdf(pulls),
    ]


def _cost(subject: Subject, pulls: int) -> list[int | Fraction]:
    """One cell, or none where there is no currency."""
    if not subject.shown_currency:
        return []
    price = subject.shown_currency.per_pull
    return [pulls * (price.numerator if price.denominator == 1 else price)]


def _amount(subject: Subject, value: int | Fraction) -> str:
    """Pulls, or money. A price whose digits never end is shown to cents, or else to 3 digits."""
    if isinstance(value, int) or not subject.currency:
        return in_full(Fraction(value))
    price = subject.currency.per_pull
    places = places_of(price) or len(to_digits(price, 3).partition(".")[2])
    return to_places(value, max(places, 2))


def _share(q: Fraction) -> str:
    return f"{in_full(q * 100)}%"


_chance = partial(chance, digits=6)
