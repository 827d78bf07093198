"""What the cases ask about a banner."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice

from oracle._core.numbers import input_text
from oracle._families.gacha.cases import chosen_banners
from oracle._families.gacha.sampling import published_sampling
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.rulebook import PITY
from oracle._rules.gacha.spec import Fields, GachaSpec
from oracle._specs.gacha import publishing
from oracle._vectors.drafts import Draft, core, edge, invalid

# Below this, a CDF is within reach of the absolute tolerance, and 0 would nearly pass.
_SMALLEST_CDF = Fraction(1, 10**12)
_TINY_CDF = Fraction(1, 10**11)
_TIE_PLACES = 7
_LEAST_CLOSE_Q = Fraction(1, 10**5)
_SCANNED_NONCES = 1_000
_TRIALS_PER_BANNER = 8
# As doubles, 100 × each of the first three falls just short of a whole number.
_RANK_TRAPS = ["0.29", "0.57", "0.58", "0.001", "0.01", "0.015", "0.07", "0.505", "0.999", "1"]
_DECILES = [f"0.{k}" for k in range(1, 10)]


def exact_drafts(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    yield from _moments()
    yield from _cdfs(banner, list(_notable_pulls(spec, banner)))
    yield from _quantiles(banner, publishing.quantiles(spec))


def seeded_drafts_of(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    if not spec.has_seeds:
        return
    seeds = published_sampling(spec).seeds
    for nonce in islice(count(spec.seeds.first_nonce), _TRIALS_PER_BANNER):
        yield core("gacha.trial", f"nonce-{nonce}", **seeds, nonce=str(nonce))
    op, size = "gacha.sample_quantiles", publishing.trials(spec)
    qs = [input_text(q) for q in publishing.quantiles(spec)]
    yield core(op, f"{size}-trials", **seeds, trials=size, qs=qs)
    for size in (1, 100):
        yield edge(op, f"ranks-of-{size}", "sample-rank", **seeds, trials=size, qs=_RANK_TRAPS)


def brief_drafts(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    yield from _moments()
    pulls = {1, 2, banner.quantile(Fraction(1, 2)), banner.quantile(Fraction(9, 10))}
    yield from _cdfs(banner, [(each, "ordinary") for each in sorted(pulls)])
    yield from _quantiles(banner, [Fraction(1, 2), Fraction(9, 10), Fraction(99, 100)])
    if not spec.has_seeds:
        return
    seeds = published_sampling(spec).seeds
    for nonce in islice(count(spec.seeds.first_nonce), 2):
        yield core("gacha.trial", f"nonce-{nonce}", **seeds, nonce=str(nonce))
    yield core("gacha.sample_quantiles", "deciles-of-100", **seeds, trials=100, qs=[*_DECILES, "1"])


def probing_drafts(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    """Questions of every exact and seeded operation that turn on a banner's first pulls."""
    yield from brief_drafts(spec, banner)
    firsts = [banner.book.batch, 2 * banner.book.batch]
    yield from _cdfs(banner, [(pulls, "ordinary") for pulls in firsts])
    for pulls in (*firsts, banner.quantile(publishing.MEDIAN)):
        # A quantile shows a change of the CDF only if its q lies that close to it.
        nearest = round(Fraction(banner.cdf(pulls)) * 10**_TIE_PLACES)
        for q in (Fraction(nearest + d, 10**_TIE_PLACES) for d in (-2, 2)):
            if _LEAST_CLOSE_Q < q < 1 - _LEAST_CLOSE_Q:
                yield core("gacha.quantile", f"q-{input_text(q)}", q=input_text(q))
    if not spec.has_seeds:
        return
    seeds, draws = published_sampling(spec).seeds, _first_draws(spec)
    for limit in trials.first_limits(banner)[:-1]:
        above = bisect_left(draws, (limit, 0))
        for _, nonce in draws[max(above - 1, 0) : above + 1]:
            yield core("gacha.trial", f"nonce-{nonce}", **seeds, nonce=str(nonce))


@lru_cache(maxsize=4)
def _first_draws(spec: GachaSpec) -> list[tuple[int, int]]:
    """The first draws of some trials in rising order, each with its nonce."""
    first = published_sampling(spec).first
    rounds = (first._replace(nonce=first.nonce + k) for k in range(_SCANNED_NONCES))
    return sorted((next(trials.draws(spec.seeds, round)), round.nonce) for round in rounds)


def default_drafts(
    spec: GachaSpec, left_out: str, fields: Fields, banner: Banner
) -> Iterator[Draft]:
    """Questions that leave fields out, so that an implementation's own defaults are tested."""
    name, pulls = f"without-{left_out}", banner.quantile(publishing.MEDIAN)
    yield edge("gacha.mean", name, "default", banner=fields)
    yield edge("gacha.variance", name, "default", banner=fields)
    yield edge("gacha.cdf", f"{name}-pulls-{pulls}", "default", banner=fields, pulls=pulls)
    yield edge("gacha.quantile", f"{name}-q-0.99", "default", banner=fields, q="0.99")
    if banner.most is not None:
        yield edge("gacha.quantile", f"{name}-q-1", "default", banner=fields, q="1")
    if spec.has_seeds:
        seeds, qs = published_sampling(spec).seeds, ["0.25", "0.5", "0.75", "0.9", "1"]
        sampled = {**seeds, "trials": 100, "qs": qs}
        yield edge("gacha.sample_quantiles", name, "default", banner=fields, **sampled)


def rejected_drafts(spec: GachaSpec, banner: Banner) -> Iterator[Draft]:
    """Input that every implementation should refuse."""
    others: dict[str, dict[str, object]] = {
        "gacha.cdf": {"pulls": 10},
        "gacha.quantile": {"q": "0.5"},
        "gacha.mean": {},
        "gacha.variance": {},
    }
    seeds = published_sampling(spec).seeds if spec.has_seeds else None
    if seeds:
        others["gacha.trial"] = {**seeds, "nonce": str(spec.seeds.first_nonce)}
        others["gacha.sample_quantiles"] = {**seeds, "trials": 10, "qs": ["0.5"]}
    for op, rest in others.items():
        for name, change in chosen_banners.impossible(spec, banner).items():
            yield invalid(op, name, banner=banner.fields | change, **rest)
    good = {"banner": banner.fields}
    yield invalid("gacha.cdf", "pulls-negative", **good, pulls=-1)
    for name, q in {"zero": "0", "negative": "-0.5", "above-1": "1.01"}.items():
        yield invalid("gacha.quantile", f"q-{name}", **good, q=q)
        if seeds:
            yield invalid("gacha.sample_quantiles", f"q-{name}", **good, **seeds, trials=10, qs=[q])
    if seeds:
        yield invalid("gacha.sample_quantiles", "no-trials", **good, **seeds, trials=0, qs=["0.5"])


def _moments() -> Iterator[Draft]:
    yield core("gacha.mean", "")
    yield core("gacha.variance", "")


def _cdfs(banner: Banner, notable: list[tuple[int, str]]) -> Iterator[Draft]:
    for pulls, flag in notable:
        chance = banner.cdf(pulls)
        if chance == 0 or chance >= _SMALLEST_CDF:
            draft = core if flag == "ordinary" else edge
            yield draft("gacha.cdf", f"pulls-{pulls}", flag, pulls=pulls)


def _quantiles(banner: Banner, qs: list[Fraction]) -> Iterator[Draft]:
    def quantile(q: Fraction, tier: str, flag: str) -> Draft:
        return Draft("gacha.quantile", f"q-{input_text(q)}", tier, (flag,), {"q": input_text(q)})

    yield quantile(Fraction(1), "invalid" if banner.most is None else "edge", "quantile-one")
    for pulls in banner.possible(3 * banner.book.batch):
        tie = Fraction(banner.cdf(pulls))
        if Fraction(1, 1000) <= tie < 1 and (tie * 10**_TIE_PLACES).denominator == 1:
            yield quantile(tie, "edge", "quantile-tie")
            yield quantile(tie + Fraction(1, 10**9), "edge", "quantile-tie")
    for q in qs:
        if q < 1:
            if banner.cdf(banner.quantile(q)) == q:
                yield quantile(q, "edge", "quantile-tie")
            else:
                yield quantile(q, "core", "ordinary")


def _notable_pulls(spec: GachaSpec, banner: Banner) -> Iterator[tuple[int, str]]:
    steps = [(pulls, "exchange-step") for pulls, _ in islice(banner.bonuses.schedule(), 2)]
    steps += [(pull - banner.start[0], "pity-step") for pull in _pity_steps(spec, banner)]
    if banner.most is not None:
        steps.append((banner.most, "domain-end"))
    yield from ((pulls + d, flag) for pulls, flag in steps for d in (-1, 0, 1) if pulls + d > 0)
    yield 0, "domain-end"
    first = banner.quantile(_TINY_CDF)
    yield first, "tiny-probability" if banner.cdf(first) < Fraction(1, 10**6) else "domain-end"
    for pulls in (1, 10, 100, *(banner.quantile(Fraction(k, 10)) for k in (3, 8))):
        yield pulls, "ordinary"


def _pity_steps(spec: GachaSpec, banner: Banner) -> list[int]:
    """Where the chance starts to rise, where it is certain, and where it rises a second time."""
    raises = sorted(banner.book.rare.raises)[:4]
    last = len(banner.book.rare_chances)
    if PITY in spec.form.counts:  # such a pity goes on to the certain pull, even past 100%
        last = spec.form.counts[PITY] + 1
    if last == 1 and not raises:
        return []
    return [*raises, last, *(last + first for first in raises[:1])]
