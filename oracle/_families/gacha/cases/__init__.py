"""A banner's cases, and the witnesses that they need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oracle._families.gacha.cases import budgets, chosen_banners
from oracle._families.gacha.cases.from_rules import RuleProbe, rule_probes
from oracle._families.gacha.cases.pricing import CaseAllowance
from oracle._families.gacha.cases.questions import (
    brief_drafts,
    default_drafts,
    exact_drafts,
    probing_drafts,
    rejected_drafts,
    seeded_drafts_of,
)
from oracle._families.gacha.cases.simulated import first_pulls_simulation, published_simulation
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import Banner, reusing, unchecked_banner
from oracle._rules.gacha.spec import Fields, GachaSpec
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._specs.gacha import publishing
from oracle._vectors.drafts import Draft, edge, named_witnesses
from oracle._vectors.gaps import Gap, unasked
from oracle._witness.goals import PREFIX_BITS, Goal, prefix_of, within

_DERIVED_TRIALS = 1_000
_FEW_ITEMS = 3
_MOST_BRIEF = 6


def drafts(spec: GachaSpec) -> Iterator[Draft | Gap]:
    if spec.has_seeds:
        yield from seed_drafts(spec)
    yield from banner_drafts(spec)
    if spec.has_seeds:
        yield from _trials_of_odd_seeds(spec)
    first = publishing.banners(spec)[0]
    yield from rejected_drafts(spec, first)
    yield from budgets.rejected_budgets(spec, first)


def _trials_of_odd_seeds(spec: GachaSpec) -> Iterator[Draft | Gap]:
    usual = publishing.banners(spec)
    first = usual[0]
    median = first.quantile(Fraction(1, 2))
    can_be_below = median > 0 and first.cdf(median - 1) > 0  # else every try is played in vain

    def is_below_median(round: Round) -> bool:
        return can_be_below and trials.trial(spec.seeds, first, round) < median

    yield from seeded_drafts(spec, "gacha.trial", is_below_median, banner=first.fields)
    for name, witness in named_witnesses(spec):
        draw = prefix_of(spec, witness.round, cursor=0)
        nearest = min(usual, key=lambda banner: _distance_above_a_limit(banner, draw))
        draft = edge(
            "gacha.trial", name, witness.goal.flag, **round_input(spec.seeds, witness.round)
        )
        yield _about(spec, nearest, draft, "edge")


def banner_drafts(spec: GachaSpec) -> Iterator[Draft | Gap]:
    """The questions about the published banners, and about those that the rules suggest."""
    allowance = CaseAllowance(spec)

    def about(
        choices: Sequence[Fields], ask: Callable[[Banner], Iterable[Draft]], tier: str = "edge"
    ) -> list[Draft]:
        return [_about(spec, *asked, tier) for asked in allowance.drafts(choices, ask)]

    def in_full(banner: Banner) -> list[Draft]:
        return [*exact_drafts(spec, banner), *seeded_drafts_of(spec, banner)]

    is_listed = bool(published.section(spec)["banners"])
    with nullcontext() if is_listed else allowance.whole:
        usual = publishing.banners(spec)
    for banner in usual:
        with banner.allowance() if is_listed else allowance.whole:
            asked = in_full(banner)
        yield from (_about(spec, banner, draft, "core") for draft in asked)

    # What matters most is paid for first. The cases keep the order in which they were released.
    simulated: list[Draft] = []
    defaults: list[Draft] = []
    for banner, count in publishing.simulations(spec):
        simulated += about([banner.fields], partial(published_simulation, count=count), "core")
    for left_out, fields in chosen_banners.with_defaults(spec).items():
        ask = partial(default_drafts, spec, left_out, fields)
        defaults += (draft for _, draft in allowance.drafts([fields], ask))
    # A built-in spec's mutants are all caught without them.
    derived: list[tuple[Banner, Draft]] = []
    probes = [] if spec.built_in else rule_probes(spec)
    for probe in probes:
        derived += allowance.drafts(probe.banners, partial(probing_drafts, spec))
        if probe.is_plain_to_see:
            simulation = partial(first_pulls_simulation, count=_DERIVED_TRIALS)
            derived += allowance.drafts(probe.banners, simulation)
    for fields in chosen_banners.unusual(spec):
        # Rules have many more starts worth trying, so each gets fewer questions.
        yield from about([fields], in_full if spec.form.is_flat else partial(brief_drafts, spec))
    yield from simulated
    for fields in chosen_banners.seldom_met(spec):
        yield from about([fields], first_pulls_simulation)
    yield from defaults
    for banner, draft in derived:
        with reusing(banner):  # its solution is paid for only once
            yield _about(spec, banner, draft, "edge")
    yield from _budget_drafts(spec, usual, probes, allowance)
    what = "banners that the rules suggest, as they take too much work"
    yield unasked("gacha.mean", what, left=allowance.left, of=allowance.asked)


def _budget_drafts(
    spec: GachaSpec, usual: Sequence[Banner], probes: Sequence[RuleProbe], allowance: CaseAllowance
) -> Iterator[Draft]:
    """The questions about copies and plans. They keep to small banners, to be quick to answer."""

    def asked(choices: Sequence[Fields], ask: Callable[[Banner], Iterable[Draft]]) -> list[Draft]:
        return [
            _about(spec, banner, draft, "core") if draft.op == budgets.COPIES_IN else flagged(draft)
            for banner, draft in allowance.drafts(choices, ask)
        ]

    def flagged(draft: Draft) -> Draft:
        own = (entry["banner"] for entry in draft.input["plan"] if entry["spec"] == spec.id)
        flags = (flag for each in own for flag in _banner_flags(spec, unchecked_banner(spec, each)))
        return replace(draft, flags=(*draft.flags, *flags))

    def briefly(banner: Banner) -> list[Draft]:
        return [*budgets.copies_drafts(banner), *budgets.follow_up_drafts(spec, first, banner)]

    first, *others = sorted(usual, key=lambda banner: sum(banner.wanted))
    small = [banner.fields for banner in others if sum(banner.wanted) <= _FEW_ITEMS]
    yield from asked([first.fields], partial(budgets.copies_drafts, in_full=True))
    yield from asked([*small[:1], first.fields], partial(budgets.plan_drafts, spec, first))
    yield from map(flagged, budgets.other_spec_drafts(spec, first))
    for fields in budgets.any_of_banners(spec):
        yield from asked([fields], partial(budgets.follow_up_drafts, spec, first))
    listed = [*small[:_MOST_BRIEF], *budgets.begun_banners(spec, first)]
    for choices in (*([fields] for fields in listed), *(probe.banners for probe in probes)):
        yield from asked(choices, briefly)


def goals(spec: GachaSpec) -> Iterator[Goal]:
    """Where a witness of a seeded trial can land."""
    if not spec.has_seeds:
        return
    limits = {x for banner in publishing.banners(spec) for x in trials.first_limits(banner)[:-1]}
    for kept in (16, 24, 32):
        cell = 1 << (PREFIX_BITS - kept)
        # Of the limits that share a cell, the lowest covers the others.
        starts = {-(-limit // cell) * cell: limit for limit in sorted(limits, reverse=True)}
        summary = f"Keeping only its top {kept} bits moves the first pull into another band."
        spans = [range(start, stop) for stop, start in starts.items()]
        yield within(f"cut-{kept}", summary, "draw-width", spans)


def _distance_above_a_limit(banner: Banner, draw: int) -> int:
    return min((draw - limit) % 2**64 for limit in trials.first_limits(banner))


def _about(spec: GachaSpec, banner: Banner, draft: Draft, least_tier: str) -> Draft:
    """The draft with its banner in its name, input and flags."""
    label = "-".join(_label(key, value) for key, value in banner.labels.items() if value)
    tier = least_tier if draft.tier == "core" else draft.tier
    flags = (*draft.flags, *_banner_flags(spec, banner))
    input = {"banner": banner.fields, **draft.input}
    return Draft(draft.op, f"{label}-{draft.name}".rstrip("-"), tier, flags, input)


def _label(key: str, value: int | str | bool) -> str:
    if isinstance(value, str):
        return value
    return key if value is True else f"{key}-{value}"


def _banner_flags(spec: GachaSpec, banner: Banner) -> Iterator[str]:
    wanted = dict(zip(banner.book.items, banner.wanted, strict=True))
    # Several of one kind are different items, but several copies are one.
    kinds = [rule for rule in banner.book.rules if rule.kind and rule.item and not rule.condition]
    if sum(banner.wanted if kinds else map(bool, banner.wanted)) > 1:
        yield "several-items"
    if any(wanted[rule.kind] > 1 and not rule.has_duplicates for rule in kinds if rule.kind):
        yield "several-without-duplicates"
    if banner.bonuses.made or banner.start != tuple(banner.book.first_values.values()):
        yield "starting-state"
