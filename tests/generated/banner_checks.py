"""Holding the oracle, its second model and its cases against brute force, on generated banners."""

from collections import Counter
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import cache, partial
from itertools import islice, pairwise, zip_longest
from random import Random

from generated.banners import banner_from_seed, banner_spec, large_banner, players_banner
from generated.brute_banners import BruteBanner
from generated.fates import Fates, some_mutants
from generated.specs import as_yaml, saved
from oracle._core.errors import TooLarge
from oracle._core.numbers import published
from oracle._families.gacha import tables
from oracle._families.gacha.cases import banner_drafts
from oracle._families.gacha.subjects import typed_subject
from oracle._faults.fault import faultless
from oracle._rules.gacha.banner import read_banner
from oracle._rules.gacha.copies import copies_brought
from oracle._rules.gacha.plans import read_plan
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.solving.exact_moments import moments_by_elimination
from oracle._rules.gacha.work import MAX_STEPS, Allowance
from oracle.api import InvalidInput, evaluate, load_spec

PULLS, _BANNERS = 16, 12
SEEDS = {"server_seed": "s", "client_seed": "c"}
_ASKED = "gacha.mean", "gacha.cdf", "gacha.trial"


class ByChain(BannerDistribution):
    """A banner that is solved by stepping its chain, even where renewal suits it."""

    def _choose(self):
        self._chain_solver.check()
        return self._chain_solver


class ByRenewal(BannerDistribution):
    """A banner whose CDF is by renewal wherever that suits it, even where the chain is quicker."""

    @property
    def _cdf_solver(self):
        return self._solver


def loaded(document, folder):
    return load_spec(saved(as_yaml(document), folder))


def disagreements(seed, folder):
    """Where the two solvers or the second model part from brute force, on this seed's banner."""
    return list(differences(*banner_from_seed(seed), folder))


def differences(document, fields, folder):
    spec, brute = loaded(document, folder), BruteBanner(document, fields)
    cdf = [1 - left for left in islice(brute.survival(), PULLS + 1)]
    try:
        banner = read_banner(spec, fields)
    except InvalidInput as reason:
        *_, early, late = 0, 0, *islice(brute.survival(float), 799, 1_600, 800)
        if "may never be finished" not in str(reason) or not 0 < early < late * 1.001:
            yield f"refused: {reason}"
        return
    (moments, slack), model = brute.moments(), faultless(spec)
    ties = [q for q in dict.fromkeys(cdf) if q]
    quantiles = {q: cdf.index(q) for q in ties[:2] + ties[-1:]}
    quantiles |= {q - Fraction(1, 10**60): pulls for q, pulls in quantiles.items()}
    quantiles |= {q + Fraction(1, 10**60): cdf.index(r) for q, r in pairwise(ties[:3])}

    def compared(name, ours, right, tolerance=0):
        if abs(Fraction(ours) - Fraction(right)) > tolerance:
            yield f"{name} is {ours}, and by brute force {right}"

    given = banner.book, banner.wanted, banner.start, banner.bonuses.made, fields.get("any")
    for name, solver in (("renewal", ByRenewal(*given)), ("the chain", ByChain(*given))):
        for pulls, chance in enumerate(cdf):
            yield from compared(
                f"{name}'s cdf({pulls})", solver.cdf(pulls), published(Fraction(chance))
            )
        for q, pulls in quantiles.items():
            yield from compared(f"{name}'s quantile({q})", solver.quantile(Fraction(q)), pulls)
        for ours, right in zip(solver.moments(), moments, strict=True):
            half_a_digit = Fraction(10) ** (published(ours).adjusted() - 29) / 2 if ours else 0
            tolerance = half_a_digit + slack
            yield from compared(f"{name}'s moment", published(ours), right, tolerance)
    with suppress(TooLarge), Allowance(MAX_STEPS // 200):
        exact = moments_by_elimination(banner.graph, banner.bonuses)
        for ours, right in zip(exact, banner.moments(), strict=True):
            yield from compared("an eliminated moment", published(ours), published(right))

    if (
        sum(map(bool, banner.wanted)) == 1
        and not banner.book.reads_missing + banner.book.reads_wanted
    ):
        for copies, _, at_least in [row for row in copies_brought(banner, 7) if row.copies][:3]:
            want = {item: copies for item, count in brute.wanted.items() if count}
            *_, left = islice(BruteBanner(document, fields | {"want": want}).survival(), 8)
            yield from compared(
                f"the chance of {copies} copies", at_least, published(1 - Fraction(left))
            )

    def modelled(op, **rest):
        return model.answer(f"gacha.{op}", {"banner": fields, **rest})

    close = Fraction(1, 10**9)
    for pulls, chance in enumerate(cdf):
        yield from compared(
            f"the model's cdf({pulls})", modelled("cdf", pulls=pulls), chance, close
        )
    for op, right in zip(("mean", "variance"), moments, strict=True):
        yield from compared(f"the model's {op}", modelled(op), right, close * (1 + right) + slack)
    for q in ("0.101", "0.503", "0.907", "1")[: 4 if cdf[-1] == 1 else 3]:
        if right := [pulls for pulls, chance in enumerate(cdf) if chance >= Fraction(q)]:
            yield from compared(f"the model's quantile({q})", modelled("quantile", q=q), right[0])
    for nonce in range(6):
        right, given = brute.trial(*SEEDS.values(), nonce), {**SEEDS, "nonce": str(nonce)}
        ours = evaluate(spec, "gacha.trial", {"banner": fields, **given})
        yield from compared(f"trial {nonce}", ours, right)
        yield from compared(f"the model's trial {nonce}", modelled("trial", **given), right)


def fates_of_mutants(seed, folder, most=None):
    """(how many mutants there are and what became of them, those that pass in silence)."""
    random = Random(seed)
    document = banner_spec(random)
    spec = loaded(document, folder)

    @cache
    def question(number):
        chooser = Random(f"{seed}-{number}")
        fields = players_banner(chooser, document, chooser.choice([2, 3, 4]))
        return (list(_answers(document, fields)), fields) if is_valid(spec, fields) else None

    def differs(changed):
        return any(_differ(changed, *each) for each in map(question, range(_BANNERS)) if each)

    cases, fates, silent = Fates(spec, _ASKED), Counter(), []
    for mutation, mutant in some_mutants(spec, random, most):
        fates["mutants"] += 1
        if fate := cases.of(mutation, mutant, _ASKED, partial(differs, mutant.document.plain())):
            fates[fate] += 1
        else:
            silent.append(str(mutation))
    return fates, silent


def is_valid(spec, fields):
    """A banner that a player may never finish has no answer, so no case can ask about it."""
    with suppress(InvalidInput):
        return bool(read_banner(spec, fields))
    return False


def _answers(document, fields):
    """A few seeded trials, and the chances of needing more than so many pulls."""
    brute = BruteBanner(document, fields)
    yield from (brute.trial("5eed", repr(fields), nonce, PULLS) for nonce in range(2))
    yield from islice(brute.survival(float), PULLS)


def _differ(changed, right, fields):
    pairs = zip_longest(right, _answers(changed, fields), fillvalue=0)
    try:
        return any(abs(a - b) > 1e-9 for a, b in pairs)
    except KeyError:  # the mutant has lost an item or a player, so this is no banner of it
        return False


def large_jobs(seed, folder):
    """Each computation on a large banner, by name. It answers, or raises the reason why not."""
    document, fields = large_banner(Random(seed))
    specs = []
    yield "loading", lambda: specs.append(loaded(document, folder))
    if not specs:
        return

    def ask(op, **rest):
        return lambda spec: evaluate(spec, f"gacha.{op}", {"banner": fields, **rest})

    def planned(spec):
        return [{"spec": spec.id, "banner": fields, "income": income} for income in (0, 90, 3_000)]

    def plan_moments(spec):
        needed = read_plan(spec, planned(spec)).needed
        with needed.allowance():
            return needed.moments()

    any_of = fields | {"any": (len(fields["want"]) + 1) // 2}
    jobs = {
        "any": lambda spec: evaluate(spec, "gacha.mean", {"banner": any_of}),
        "plan": lambda spec: evaluate(
            spec, "gacha.plan_cdf", {"plan": planned(spec), "pulls": 900}
        ),
        "plan's mean": plan_moments,
        "copies_in": ask("copies_in", banner={}, pulls=5_000, copies=30),
        "mean": ask("mean"),
        "quantile": ask("quantile", q="0.99"),
        "cdf": ask("cdf", pulls=5_000),
        "trial": ask("trial", **SEEDS, nonce="0"),
        "distribution": lambda spec: tables.distribution_table(typed_subject(spec, [fields])),
        "copies": lambda spec: tables.copies_table(typed_subject(spec, [{}]), [2_000]),
        "cases": lambda spec: list(banner_drafts(spec)),
    }
    for name, job in jobs.items():
        yield name, partial(job, copy(specs[0]))  # a copy shares no player's banner with the last
