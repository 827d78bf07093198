"""Gacha's cases."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import decimal_text, input_text
from oracle._games.gacha import publishing, trials
from oracle._games.gacha.banner import Banner, Fields
from oracle._games.gacha.fields import read_banner
from oracle._games.gacha.rules import ExchangeSpec, GachaSpec, PitySpec
from oracle._hashing.seeds import Round
from oracle._kinds.source.cases import seed_drafts, seeded_drafts
from oracle._operations import published
from oracle._operations.operation import Answer, Operation
from oracle._operations.sampling import UNLISTED_TAIL
from oracle._operations.source import round_input
from oracle._specs.model import Spec
from oracle._vectors.drafts import Draft, core, edge, invalid, named_witnesses
from oracle._witness.goals import prefix_of

# Below this, a CDF is within reach of the absolute tolerance, and 0 would nearly pass.
_SMALLEST_CDF = Fraction(1, 10**12)
_TINY_CDF = Fraction(1, 10**11)
_TIE_PLACES = 7
_TRIALS_PER_BANNER = 8
# As doubles, 100 × each of the first three falls just short of a whole number.
_RANK_TRAPS = ["0.29", "0.57", "0.58", "0.001", "0.01", "0.015", "0.07", "0.505", "0.999", "1"]


def drafts(spec: GachaSpec) -> Iterator[Draft]:
    yield from seed_drafts(spec)
    usual = publishing.banners(spec)
    seeds = published.server_seed(spec), published.client_seed(spec)
    for tier, banners in (("core", usual), ("edge", _unusual_banners(spec))):
        for banner in banners:
            for draft in (*_exact(spec, banner), *_seeded(spec, banner, *seeds)):
                yield _about(spec, banner, draft, tier)
    for banner, count in publishing.simulations(spec):
        draft = core("gacha.simulate", f"{count}-trials", "distribution", trials=count)
        yield _about(spec, banner, draft, "core")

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
    yield from _invalid(spec, first, *seeds)


def _distance_above_a_limit(banner: Banner, draw: int) -> int:
    return min((draw - limit) % 2**64 for limit in trials.machine_of(banner).limits[0])


def _about(spec: GachaSpec, banner: Banner, draft: Draft, least_tier: str) -> Draft:
    """The draft with its banner in its name, input and flags."""
    label = "-".join(
        key if value is True else str(value) if isinstance(value, str) else f"{key}-{value}"
        for key, value in banner.fields.items()
        if value
    )
    flags = list(draft.flags)
    if isinstance(spec, ExchangeSpec):
        counts = {item: int(banner.fields[item]) for item in spec.items}
        bands = spec.players[str(banner.fields["player"])].bands
        flags += ["several-items"] * (sum(counts.values()) > 1)
        several = any(count > 1 and not bands[item].duplicates for item, count in counts.items())
        flags += ["several-without-duplicates"] * several
    elif banner.fields["pity"] or banner.fields["guaranteed"]:
        flags.append("starting-state")
    tier = least_tier if draft.tier == "core" else draft.tier
    input = {"banner": banner.fields, **draft.input}
    return Draft(draft.op, f"{label}-{draft.name}".rstrip("-"), tier, tuple(flags), input)


def _unusual_banners(spec: GachaSpec) -> Iterator[Banner]:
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
    for wish in wishes:
        with suppress(InvalidInput):  # not every spec has such a banner
            yield read_banner(spec, wish)


def _exact(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    yield core("gacha.mean", "")
    yield core("gacha.variance", "")

    for pulls, flag in _notable_pulls(spec, banner):
        chance = banner.cdf(pulls)
        if chance == 0 or chance >= _SMALLEST_CDF:
            draft = core if flag == "ordinary" else edge
            yield draft("gacha.cdf", f"pulls-{pulls}", flag, pulls=pulls)

    def quantile(q: Fraction, tier: str, flag: str) -> Draft:
        return Draft("gacha.quantile", f"q-{input_text(q)}", tier, (flag,), {"q": input_text(q)})

    yield quantile(Fraction(1), "invalid" if banner.most is None else "edge", "quantile-one")
    for pulls in banner.possible(3):
        tie = Fraction(banner.cdf(pulls))
        if Fraction(1, 1000) <= tie < 1 and (tie * 10**_TIE_PLACES).denominator == 1:
            yield quantile(tie, "edge", "quantile-tie")
            yield quantile(tie + Fraction(1, 10**9), "edge", "quantile-tie")
    for q in publishing.quantiles(spec):
        if q < 1:
            is_tie = banner.cdf(banner.quantile(q)) == q
            yield quantile(q, *(("edge", "quantile-tie") if is_tie else ("core", "ordinary")))


def _notable_pulls(spec: GachaSpec, banner: Banner) -> Iterator[tuple[int, str]]:
    steps: list[tuple[int, str]] = []
    if isinstance(spec, ExchangeSpec):
        exchange = int(banner.fields["exchange"])
        steps += [(exchange * k, "exchange-step") for k in (1, 2)]
    elif isinstance(spec, PitySpec):
        pity = int(banner.fields["pity"])
        steps += [(pull - pity, "pity-step") for pull in (spec.first_raised, spec.certain)]
        steps.append((spec.certain + spec.first_raised - pity, "pity-step"))
    if banner.most is not None:
        steps.append((banner.most, "domain-end"))
    yield from ((pulls + d, flag) for pulls, flag in steps for d in (-1, 0, 1) if pulls + d > 0)
    yield 0, "domain-end"
    first = banner.quantile(_TINY_CDF)
    yield first, "tiny-probability" if banner.cdf(first) < Fraction(1, 10**6) else "domain-end"
    for pulls in (1, 10, 100, *(banner.quantile(Fraction(k, 10)) for k in (3, 8))):
        yield pulls, "ordinary"


def _seeded(spec: GachaSpec, banner: Banner, server_seed: str, client_seed: str) -> Iterator[Draft]:
    seeds = {"server_seed": server_seed, "client_seed": client_seed}
    for nonce in range(_TRIALS_PER_BANNER):
        yield core("gacha.trial", f"nonce-{nonce}", **seeds, nonce=str(nonce))
    op, count = "gacha.sample_quantiles", publishing.trials(spec)
    qs = [input_text(q) for q in publishing.quantiles(spec)]
    yield core(op, f"{count}-trials", **seeds, trials=count, qs=qs)
    for size in (1, 100):
        yield edge(op, f"ranks-of-{size}", "sample-rank", **seeds, trials=size, qs=_RANK_TRAPS)


def _invalid(
    spec: GachaSpec, banner: Banner, server_seed: str, client_seed: str
) -> Iterator[Draft]:
    seeds = {"server_seed": server_seed, "client_seed": client_seed}
    changes: dict[str, Fields] = {}
    if isinstance(spec, ExchangeSpec):
        changes = {f"negative-{item}": {item: -1} for item in spec.items}
        changes |= {"unknown-player": {"player": "unheard-of"}, "exchange-zero": {"exchange": 0}}
    elif isinstance(spec, PitySpec):
        changes = {"pity-at-certain": {"pity": spec.certain}, "pity-negative": {"pity": -1}}
        changes |= {"copies-negative": {"copies": -1}}
        if not spec.guarantee:
            changes["guaranteed-without-a-guarantee"] = {"guaranteed": True}
    others: dict[str, dict[str, object]] = {
        "gacha.cdf": {"pulls": 10},
        "gacha.quantile": {"q": "0.5"},
        "gacha.mean": {},
        "gacha.variance": {},
        "gacha.trial": {**seeds, "nonce": "0"},
        "gacha.sample_quantiles": {**seeds, "trials": 10, "qs": ["0.5"]},
    }
    for op, rest in others.items():
        for name, change in changes.items():
            yield invalid(op, name, banner=banner.fields | change, **rest)
    good = {"banner": banner.fields}
    yield invalid("gacha.cdf", "pulls-negative", **good, pulls=-1)
    for name, q in {"zero": "0", "negative": "-0.5", "above-1": "1.01"}.items():
        yield invalid("gacha.quantile", f"q-{name}", **good, q=q)
        yield invalid("gacha.sample_quantiles", f"q-{name}", **good, **seeds, trials=10, qs=[q])
    yield invalid("gacha.sample_quantiles", "no-trials", **good, **seeds, trials=0, qs=["0.5"])


def distribution(spec: Spec, operation: Operation, draft: Draft) -> tuple[Answer, dict[str, Any]]:
    """What a sample is held against: the CDF from 0 pulls on, and the counts that can occur."""
    banner = operation.read(spec, draft.input)["banner"]
    listed = banner.quantile(1 - Fraction(UNLISTED_TAIL))
    last = banner.most or listed
    # Consecutive counts keep one distance from their positions.
    runs = groupby(enumerate(banner.possible(last)), key=lambda pair: pair[1] - pair[0])
    spans = [[pulls for _, pulls in run] for _, run in runs]
    possible = [[span[0], span[-1]] for span in spans]
    if banner.most is None:
        possible[-1][1] = None
    cdf = [decimal_text(banner.cdf(pulls)) for pulls in range(last + 1)]
    return Answer(cdf), {"possible": possible}
