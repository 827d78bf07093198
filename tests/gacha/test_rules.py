"""`model: rules` against published figures, enumeration and the other solver."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from oracle._core.numbers import published
from oracle._faults.fault import faultless
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import read_banner
from oracle._rules.gacha.solving import kronecker, series
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.solving.plan import BannerPlan
from oracle._rules.source.seeds import Round
from oracle._specs.gacha.full_form import check_rulebook
from oracle.api import InvalidInput, evaluate, load_spec, spec_ids
from support import need_module, published_rows
from support.banners import (
    assert_agrees_with_enumeration,
    assert_has_chances,
    chances_by_enumeration,
    rules_spec,
)

GACHA = [load_spec(name) for name in spec_ids() if name.startswith("gacha/")]
QS = [Fraction(q) for q in ("0.001", "0.25", "0.5", "0.9", "0.9999")]


def banner_of(spec, banner):
    return read_banner(load_spec(spec), banner)


def figures(banner):
    pulls = [banner.quantile(q) for q in QS]
    moments = [*map(published, banner.moments())]
    return pulls, [*map(banner.cdf, pulls)], moments, banner.least, banner.most


def test_published_figures():
    rows = published_rows("gacha-rules-models")
    assert rows
    for row in rows:
        steps = [banner_of(step["spec"], step["banner"]) for step in row.get("plan", [row])]
        whole = BannerPlan(steps) if "plan" in row else steps[0]
        assert {q: whole.quantile(Fraction(q)) for q in row["quantiles"]} == row["quantiles"]
        assert [*map(float, whole.moments())] == pytest.approx([row["mean"], row["variance"]], 1e-7)
        cdf = {pulls: float(whole.cdf(int(pulls))) for pulls in row["cdf"]}
        assert cdf == pytest.approx(row["cdf"], abs=1e-8)


@pytest.mark.parametrize(
    ("spec", "banner", "mean"),
    [
        ("gacha/genshin-radiance", {"want": {"character": 7}}, 637.09),
        ("gacha/arknights-spark", {"want": {"limited": 6}}, 475.41),
        (
            "gacha/genshin-path",
            {"want": {"weapon": 2}, "start": {"pity": 30, "guaranteed": 1}},
            145.39,
        ),
    ],
)
def test_the_real_banners_means(spec, banner, mean):
    assert round(float(evaluate(spec, "gacha.mean", {"banner": banner})), 2) == mean


def test_built_in_rules_pass_the_checks_that_a_users_rules_get():
    books = [spec.book for spec in GACHA if not spec.form.is_flat]
    assert [check_rulebook(book) for book in books] == [None] * 8


@pytest.mark.parametrize(
    "spec", [s for s in GACHA if s.id not in ("gacha/limbus", "gacha/blue-archive")], ids=str
)
def test_stepping_the_chain_gives_the_same_30_digits_as_renewal(spec, monkeypatch):
    copies = 1 if "arknights" in spec.id else 2
    banner = read_banner(spec, {"want": {spec.book.items[0]: copies}, "start": {"pity": 30}})
    monkeypatch.setattr(
        BannerDistribution, "_choose", lambda self: self._chain_solver.check() or self._chain_solver
    )
    assert figures(BannerDistribution(banner.book, banner.wanted, banner.start)) == figures(banner)


def test_limbus_written_as_rules_is_the_same_banner(tmp_path):
    rules = """
        rules:
          - {chance: 1.45% * missing.identity / wanted.identity, get: identity}
          - {chance: 0.65%, get: ego}
        bonus: [{every: 200, get: any}]
    """
    own = read_banner(rules_spec(tmp_path, rules), {"want": {"identity": 2, "ego": 1}})
    assert figures(own) == figures(banner_of("gacha/limbus", {"identities": 2, "egos": 1}))


def test_pythons_integers_give_the_same_bounds_as_gmps(monkeypatch):
    need_module("gmpy2")
    banner = banner_of("gacha/genshin-radiance", {"want": {"character": 20}})

    def bounds():
        lower, lost, _ = BannerDistribution(banner.book, banner.wanted, banner.start).bounds(
            3000, 159
        )
        return list(lower), lost

    assert kronecker.big_integer() is not int
    with_gmp = bounds()
    for module in (kronecker, series):
        monkeypatch.setattr(module, "big_integer", lambda: int)
    assert bounds() == with_gmp


RARES = [
    "",
    "rare: {base: 10%, raise: {3: 30%}, certain: 5}",
    "rare: {base: 0, certain: 3}",
    "rare: {base: 1/3}",
    "rare: {base: 10%, raise: {2: 20%, 4: 0}, certain_if: n == 3}",
    "rare: {base: 0, raise: {2: 1/3}}",
]
RULES = [
    "{if: n >= 2, get: a, set: {n: 0}}",
    "{if: g, chance: 1/4, get: b, set: {g: 0}}",
    "{if: not g and n < 2, chance: 10%, get: a, set: {g: 1, n: g}}",
    "{chance: missing.a / (4 * missing.a + 4), get: a}",
    "{chance: 1/8, set: {n: (n + 1) % 4, g: 1 - g}}",
    "{if: wanted.b > 1 or n == 1, chance: 5%, get: b}",
]
LAST_RULES = ["{}", "{set: {n: 'min(n + 1, 3)'}}", "{get: a}", "{get: b, set: {g: 1}}"]
BONUSES = [
    "{every: 4, get: any}",
    "{at: 2, every: 5, get: [a]}",
    "{at: 3, get: [b]}",
    "{every: 6, get: a}",
    "{at: 2, tries: 2, chance: 1/3, get: b}",
    "{every: 3, chance: 50%, get: a}",
    "{at: 4, tries: 2, chance: 1/5, get: any}",
]


@st.composite
def random_rules(draw):
    def some(options, most):
        return draw(st.lists(st.sampled_from(options), max_size=most, unique=True))

    rules = ["{chance: 15%, get: a}", "{chance: 1/20, get: b}", *some(RULES, 3)]
    return f"""
        counters: {{n: 0, g: 0}}
        {draw(st.sampled_from(["", "", "each_pull: {n: 'min(n + 1, 3)'}"]))}
        {draw(st.sampled_from(RARES))}
        rules: [{", ".join([*rules, draw(st.sampled_from(LAST_RULES))])}]
        bonus: [{", ".join(some(BONUSES, 2))}]
        batch: {draw(st.sampled_from([1, 1, 3]))}
    """


BANNERS = st.fixed_dictionaries(
    {
        "want": st.sampled_from([{"a": 1}, {"a": 3}, {"b": 2}, {"a": 2, "b": 1}]),
        "start": st.sampled_from([{}, {}, {"pity": 1}, {"n": 2, "g": 1}, {"pulls": 5}]),
    }
)


@settings(max_examples=25)
@given(random_rules(), BANNERS)
def test_random_rules_agree_with_the_second_implementation(tmp_path_factory, rules, fields):
    spec = rules_spec(tmp_path_factory.mktemp("rules"), rules)
    try:
        banner = read_banner(spec, fields)
    except InvalidInput as error:
        assume(not str(error).startswith("start."))
        raise
    assert_agrees_with_enumeration(spec, fields, 20)
    model = faultless(spec)
    expected = [float(model.answer(f"gacha.{m}", {"banner": fields})) for m in ("mean", "variance")]
    assert [*map(float, banner.moments())] == pytest.approx(expected, rel=1e-9, abs=1e-20)
    assert model.has_maximum(model.read(fields)) == (banner.most is not None)
    for nonce in range(5):
        pulls = trials.trial(spec.seeds, banner, Round("s", "c", nonce))
        assert pulls == model.answer_trial(fields, "s", "c", str(nonce))


def test_rules_can_read_and_set_the_pity(tmp_path):
    rules = """
        rare: {base: 20%, certain: 4}
        rules: [{if: pity == 4, get: a}, {chance: 50%, get: a}, {set: {pity: pity}}]
    """
    spec = rules_spec(tmp_path, rules)
    assert_agrees_with_enumeration(spec, {"want": {"a": 2}}, 20)
    assert read_banner(spec, {"want": {"a": 2}}).most == 8


def test_a_counter_that_outlives_the_item_is_swept_with_the_same_result(tmp_path):
    rules = """
        counters: {n: 0}
        each_pull: {n: (n + 1) % 12}
        rare: {base: 20%, certain: 4, certain_if: n == 0}
        rules: [{if: n == 0, get: a}, {chance: 1/3, get: a}]
    """
    assert_agrees_with_enumeration(rules_spec(tmp_path, rules), {"want": {"a": 3}}, 40)


def test_moments_without_a_maximum_have_30_right_digits(tmp_path):
    """Batches of ten at a chance of 5% are ten times a geometric count."""
    banner = read_banner(rules_spec(tmp_path, "rules: [{chance: 5%, get: a}]\nbatch: 10"), {})
    p = 1 - Fraction(95, 100) ** 10
    for price in (1, Fraction(7, 3)):
        exact = 10 / p * price, 100 * (1 - p) / p**2 * price**2
        assert [*map(published, banner.moments(price))] == [*map(published, exact)]


def test_a_plan_is_the_sum_of_its_banners(tmp_path):
    rules = """
        rare: {base: 10%, raise: {3: 30%}, certain: 5}
        rules: [{chance: 2/3, get: a}]
        bonus: [{every: 7, get: any}]
    """
    spec = rules_spec(tmp_path, rules)
    banners = [read_banner(spec, {"want": {"a": 2}}), read_banner(spec, {"start": {"pity": 3}})]
    first, second = (chances_by_enumeration(spec, banner, 20)[0] for banner in banners)
    chances = [Fraction(0)] * (len(first) + len(second) - 1)
    for (n, p), (m, q) in product(enumerate(first), enumerate(second)):
        chances[n + m] += p * q
    assert_has_chances(BannerPlan(banners), chances, is_whole=True)
