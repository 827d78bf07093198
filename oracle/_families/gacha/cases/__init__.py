"""Gacha's cases."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._families.gacha import publishing
from oracle._families.gacha.cases import wishes
from oracle._families.gacha.cases.questions import brief_drafts, exact_drafts, seeded_drafts_of
from oracle._families.gacha.cases.rejected import rejected_drafts
from oracle._families.gacha.cases.simulated import simulated_drafts
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, RulesSpec
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._vectors.drafts import Draft, edge, named_witnesses
from oracle._witness.goals import prefix_of


def drafts(spec: GachaSpec) -> Iterator[Draft]:
    yield from seed_drafts(spec)
    usual = publishing.banners(spec)
    for banner in usual:
        for draft in (*exact_drafts(spec, banner), *seeded_drafts_of(spec, banner)):
            yield _about(spec, banner, draft, "core")
    for banner in wishes.unusual_banners(spec):
        # Rules have many more starts worth trying, so each gets fewer questions.
        if isinstance(spec, RulesSpec):
            asked = list(brief_drafts(spec, banner))
        else:
            asked = [*exact_drafts(spec, banner), *seeded_drafts_of(spec, banner)]
        yield from (_about(spec, banner, draft, "edge") for draft in asked)
    for banner, draft in simulated_drafts(spec):
        yield _about(spec, banner, draft, "core")
    yield from wishes.default_drafts(spec)

    first = usual[0]
    median = first.quantile(Fraction(1, 2))

    def is_telling(round: Round) -> bool:
        return trials.trial(spec.seeds, first, round) < median

    yield from seeded_drafts(spec, "gacha.trial", is_telling, banner=first.fields)
    for name, witness in named_witnesses(spec):
        draw = prefix_of(spec, witness.round, cursor=0)
        nearest = min(usual, key=lambda banner: _distance_above_a_limit(banner, draw))
        draft = edge(
            "gacha.trial", name, witness.goal.flag, **round_input(spec.seeds, witness.round)
        )
        yield _about(spec, nearest, draft, "edge")
    yield from rejected_drafts(spec, first)


def _distance_above_a_limit(banner: Banner, draw: int) -> int:
    return min((draw - limit) % 2**64 for limit in trials.first_limits(banner))


def _about(spec: GachaSpec, banner: Banner, draft: Draft, least_tier: str) -> Draft:
    """The draft with its banner in its name, input and flags."""
    label = "-".join(
        key if value is True else value if isinstance(value, str) else f"{key}-{value}"
        for key, value in banner.labels.items()
        if value
    )
    tier = least_tier if draft.tier == "core" else draft.tier
    flags = (*draft.flags, *_banner_flags(spec, banner))
    input = {"banner": banner.fields, **draft.input}
    return Draft(draft.op, f"{label}-{draft.name}".rstrip("-"), tier, flags, input)


def _banner_flags(spec: GachaSpec, banner: Banner) -> Iterator[str]:
    if isinstance(spec, ExchangeSpec):
        bands = spec.players[banner.fields["player"]].bands
        if sum(banner.wanted) > 1:
            yield "several-items"
        if any(banner.fields[item] > 1 and not bands[item].duplicates for item in spec.items):
            yield "several-without-duplicates"
    elif sum(map(bool, banner.wanted)) > 1:
        yield "several-items"
    if banner.gifts.made or banner.start != (0, *banner.book.counters.values()):
        yield "starting-state"
