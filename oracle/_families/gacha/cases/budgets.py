"""What the cases ask about a budget: the copies that it brings, and the plans that it pays for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from oracle._families.gacha.cases import chosen_banners
from oracle._rules.gacha.banner import Banner, read_banner
from oracle._rules.gacha.copies import chance_of_copies, is_countable
from oracle._rules.gacha.plans import banner_spec
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import ANY, MADE, START, WANT, Fields, GachaSpec
from oracle._specs.gacha.publishing import MEDIAN
from oracle._specs.load import suite_settings
from oracle._vectors.drafts import Draft, invalid, name_of

OPERATIONS = COPIES_IN, PLAN_CDF = "gacha.copies_in", "gacha.plan_cdf"
_LOW, _HIGH = Fraction(1, 5), Fraction(9, 10)
_MANY_STATES = 2_000
_SMALLEST_CHANCE = Fraction(1, 10**9)


def copies_drafts(banner: Banner, *, in_full: bool = False) -> Iterator[Draft]:
    """Counts around the one that the banner wants, and the pulls at which their chances step."""
    if not is_countable(banner):
        return
    wanted, median = sum(banner.wanted), max(banner.quantile(MEDIAN), 1)
    # Calculators step every state, so a large chain is asked about few pulls and copies.
    is_large = len(reach(banner.book).counters) > _MANY_STATES
    asked = [("edge", "copy-count", median, 1)]
    if in_full or not is_large:
        asked.append(("core", "ordinary", median if is_large else 2 * median, wanted + 1))
    if in_full:
        counts = (1, 2) if is_large else (1, 2, 3, 5)
        asked += [("core", "ordinary", (2 if is_large else 3) * median, each) for each in counts]
        asked += [("edge", "domain-end", *each) for each in ((0, 0), (0, 1), (median, 0), (1, 2))]
        asked += [("edge", "copy-count", banner.least + more, wanted) for more in (0, 1)]
        if banner.most:
            asked += [("edge", "domain-end", banner.most - fewer, wanted) for fewer in (0, 1)]
    step, due = banner.bonuses.next_after(0)
    if due and (in_full or not is_large):
        asked += [("edge", "exchange-step", pulls, wanted + 1) for pulls in (step - 1, step)]
    for tier, flag, pulls, copies in asked:
        if not 0 < chance_of_copies(banner, pulls, copies) < _SMALLEST_CHANCE:
            input = {"pulls": pulls, "copies": copies}
            yield Draft(COPIES_IN, f"at-least-{copies}-in-{pulls}", tier, (flag,), input)


def plan_drafts(spec: GachaSpec, first: Banner, second: Banner) -> Iterator[Draft]:
    """Plans of two banners of the spec: from one budget, at its ends, and with income."""
    a, b = _entry(spec, first), _entry(spec, second)
    low, usual, high = (first.quantile(q) for q in (_LOW, MEDIAN, _HIGH))
    later = max(second.quantile(MEDIAN), 2)
    yield _plan("core", "ordinary", [a], usual)
    for pulls in (low + second.quantile(_LOW), usual + later, high + second.quantile(_HIGH)):
        yield _plan("core", "ordinary", [a, b], pulls)
    yield _plan("core", "whole-budget", [a, a], 2 * usual)
    yield _plan("core", "whole-budget", [b, a, a], later + 2 * usual)
    least = first.least + second.least
    ends = [0, max(least - 1, 0), least]
    if first.most and second.most:
        ends += [first.most + second.most - fewer for fewer in (0, 1)]
    yield from (_plan("edge", "domain-end", [a, b], pulls) for pulls in ends)
    for plan, pulls in (
        ([a, _paid(b, later)], usual),
        ([a, _paid(b, later // 2)], high),
        ([a, _paid(b, 10 * later)], low),
        ([_paid(a, usual + 1), b], later),
        ([_paid(a, high + 1), _paid(b, later)], 0),
        ([a, _paid(b, later // 2), _paid(a, high + 1)], high),
        ([a, b, _paid(a, usual + 1)], usual + later),
    ):
        yield _plan("core", "income", plan, pulls)
    yield _plan("edge", "whole-budget", [a, _paid(b, 0)], usual + later + 1)


def follow_up_drafts(spec: GachaSpec, first: Banner, banner: Banner) -> Iterator[Draft]:
    """A plan in which this banner comes second."""
    pulls = first.quantile(MEDIAN) + banner.quantile(MEDIAN)
    yield _plan("edge", "whole-budget", [_entry(spec, first), _entry(spec, banner)], pulls)


def next_banner(spec: GachaSpec) -> str | None:
    """The id of the built-in banner that players pull on after this one."""
    named = suite_settings()["next_banners"][spec.id]
    return named.text() if named else None


def other_spec_drafts(spec: GachaSpec, first: Banner) -> Iterator[Draft]:
    """Plans that go on to another built-in spec. Those of a user's spec name no other."""
    if not spec.built_in or not (name := next_banner(spec)):
        return
    other = banner_spec(spec.find_built_in(name, spec.game))
    second = read_banner(other, {})
    a, b = _entry(spec, first), _entry(other, second)
    for q in (_LOW, MEDIAN, _HIGH):
        yield _plan("core", "ordinary", [a, b], first.quantile(q) + second.quantile(q))
    yield _plan("core", "income", [a, _paid(b, second.quantile(MEDIAN))], first.quantile(_HIGH))


def begun_banners(spec: GachaSpec, first: Banner) -> Iterator[Fields]:
    """Banners that start next to a rule or an exchange."""
    yield from chosen_banners.seldom_met(spec)
    if spec.form.exchange:
        yield first.fields | {START: {MADE: spec.form.exchange * 3 // 4}}


def any_of_banners(spec: GachaSpec) -> Iterator[Fields]:
    """Banners that need only some of their items.

    Only plans ask about them, since code that was written for the other operations lacks `any`.
    """
    items = spec.book.items[:3]
    if spec.form.is_flat or len(items) < 2:
        return
    yield {WANT: dict.fromkeys(items, 1), ANY: len(items) - 1}
    for shift in (0, 1):
        want = {item: 2 + (k + shift) % 2 for k, item in enumerate(items)}
        yield {WANT: want, ANY: 1}
        for bonus in spec.book.bonuses[:2]:
            yield {WANT: want, ANY: 1, START: {MADE: max(bonus.at - 10, 0)}}


def rejected_budgets(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    good = _entry(spec, banner)
    change = next(iter(chosen_banners.impossible(spec, banner).values()))
    for name, plan in {
        "empty": [],
        "unknown-spec": [good, {**good, "spec": "gacha/unheard-of"}],
        "income-negative": [good, _paid(good, -1)],
        "impossible-banner": [good, {**good, "banner": banner.fields | change}],
    }.items():
        yield invalid(PLAN_CDF, name, plan=plan, pulls=10)
    yield invalid(PLAN_CDF, "pulls-negative", plan=[good], pulls=-1)
    if spec.counts_copies:
        yield invalid(COPIES_IN, "copies-negative", banner=banner.fields, pulls=10, copies=-1)
        yield invalid(COPIES_IN, "pulls-negative", banner=banner.fields, pulls=-1, copies=1)
        if len(spec.book.items) > 1:
            two = {WANT: dict.fromkeys(spec.book.items[:2], 1)}
            yield invalid(COPIES_IN, "two-items", banner=two, pulls=10, copies=1)


def _entry(spec: GachaSpec, banner: Banner) -> Fields:
    return {"spec": spec.id, "banner": banner.fields}


def _paid(entry: Fields, income: int) -> Fields:
    return {**entry, "income": income}


def _plan(tier: str, flag: str, plan: Sequence[Fields], pulls: int) -> Draft:
    input = {"plan": plan, "pulls": pulls}
    return Draft(PLAN_CDF, name_of(input), tier, (flag,), input)
