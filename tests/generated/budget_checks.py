"""Plans, counts of copies and goals of any few items, against brute force on generated banners."""

from collections import defaultdict
from fractions import Fraction
from itertools import count, islice, pairwise
from random import Random

from generated import banner_checks
from generated.banners import banner_spec, players_banner
from generated.brute_banners import BruteBanner, items_of
from generated.parts import sometimes
from oracle._core.numbers import decimal_text, published
from oracle._faults.fault import faultless
from oracle._rules.gacha.banner import read_banner
from oracle._rules.gacha.copies import is_countable, mean_copies, read_counted_banner
from oracle._rules.gacha.plans import read_plan
from oracle.api import InvalidInput, evaluate

_PULLS = 12
_COPIES_IN = 6
_CLOSE = Fraction(1, 10**11)


def disagreements(seed, folder):
    """Where the oracle or the second model parts from brute force, on this seed's specs."""
    random = Random(f"budgets {seed}")
    document, fields = _wanting_any(random)
    found = list(banner_checks.differences(document, fields, folder))
    if sometimes(random, 60):
        document = banner_spec(random)
    spec = banner_checks.loaded(document, folder)
    found += _in_copies(spec, document, _of_one_item(random, document))
    return found + list(_in_plan(spec, document, _plan(random, spec, document)))


def _wanting_any(random):
    document = {"model": None}
    while document["model"] != "rules" or len(items_of(document)) < 2:
        document = banner_spec(random)
    fields = {"want": {}}
    while sum(map(bool, fields["want"].values())) < 2:
        fields = players_banner(random, document)
    return document, _with_any(random, fields)


def _with_any(random, fields):
    items = sum(map(bool, fields.get("want", {}).values()))
    return fields | {"any": random.randint(1, items - 1)} if items > 1 else fields


def _of_one_item(random, document):
    fields = players_banner(random, document)
    return _wanting(fields, document, random.choice(items_of(document)), 1)


def _wanting(fields, document, item, copies):
    want = dict.fromkeys(items_of(document), 0) | {item: copies}
    return fields | ({"want": want} if document["model"] == "rules" else want)


def _plan(random, spec, document):
    plan = []
    for _ in range(random.randint(1, 3)):
        fields = players_banner(random, document, most=2)
        income = {"income": random.choice([0, 1, 2, 3, 5, 9, 20])} if sometimes(random, 70) else {}
        fields = _with_any(random, fields) if sometimes(random, 50) else fields
        if banner_checks.is_valid(spec, fields):
            plan.append({"spec": spec.id, "banner": fields, **income})
    return plan


def _answers(spec, op, input, right):
    """The oracle must give every digit, and the second model what doubles can."""
    if (ours := evaluate(spec, op, input)) != decimal_text(Fraction(right)):
        yield f"{op} of {input} is {ours}, and by brute force {right}"
    if abs(Fraction(theirs := faultless(spec).answer(op, input)) - right) > _CLOSE:
        yield f"the model's {op} of {input} is {theirs}, and by brute force {right}"


def _in_copies(spec, document, fields):
    try:
        banner = read_counted_banner(spec, fields)
    except InvalidInput:
        if banner_checks.is_valid(spec, fields) and is_countable(read_banner(spec, fields)):
            yield f"the copies of {fields} are refused"
        return
    item, mean = next(k for k, n in BruteBanner(document, fields).wanted.items() if n), 0
    for copies in count():
        brute = BruteBanner(document, _wanting(fields, document, item, copies))
        *_, left = islice(brute.survival(), _COPIES_IN + 1)
        if copies < 4 or left == 1:
            input = {"banner": fields, "pulls": _COPIES_IN, "copies": copies}
            yield from _answers(spec, "gacha.copies_in", input, 1 - left)
        if left == 1:
            break
        mean += 1 - left if copies else 0
    if (ours := mean_copies(banner, _COPIES_IN)) != published(Fraction(mean)):
        yield f"the mean copies of {fields} are {ours}, and by brute force {mean}"


def _shortfalls(document, plan, most):
    """The chance of each number of pulls that the start must hold, and whether those are all.

    It follows what has been spent beyond the income so far, and the most that this has ever been.
    """
    ways, is_whole = {(0, 0): Fraction(1)}, True
    reach = most + sum(entry.get("income", 0) for entry in plan)
    for entry in plan:
        lefts = list(islice(BruteBanner(document, entry["banner"]).survival(), reach + 1))
        chances, after = [a - b for a, b in pairwise([1, *lefts])], defaultdict(Fraction)
        is_whole = is_whole and not lefts[-1]
        for (owed, worst), so_far in ways.items():
            for spent, chance in enumerate(chances):
                now = owed + spent - entry.get("income", 0)
                if chance and now <= most:
                    after[now, max(worst, now)] += so_far * chance
        ways = after
    found = [sum(p for (_, worst), p in ways.items() if worst == n) for n in range(most + 1)]
    return found, is_whole and sum(found) == 1


def _in_plan(spec, document, plan):
    if not plan:
        return
    needed = read_plan(spec, plan).needed
    most = needed.most if needed.most is not None and needed.most <= 3 * _PULLS else _PULLS
    chances, is_whole = _shortfalls(document, plan, most)
    for pulls in {0, 1, most // 2, max(most - 1, 0), most}:
        input = {"plan": plan, "pulls": pulls}
        yield from _answers(spec, "gacha.plan_cdf", input, sum(chances[: pulls + 1]))
    possible = [pulls for pulls, chance in enumerate(chances) if chance]
    ours = {"possible": needed.possible(most), "has a maximum": needed.most == most}
    right = {"possible": possible, "has a maximum": is_whole}
    for pulls in possible[:2]:
        tie = Fraction(sum(chances[: pulls + 1]))
        ours[f"quantile({tie})"], right[f"quantile({tie})"] = needed.quantile(tie), pulls
    with needed.allowance():
        moments = needed.moments()
    if is_whole:
        mean, square = (sum(n**k * chance for n, chance in enumerate(chances)) for k in (1, 2))
        ours["moments"] = [published(each) for each in moments]
        right["moments"] = [published(Fraction(each)) for each in (mean, square - mean**2)]
    else:
        yield from _in_moments(document, plan, moments)
    yield from (
        f"{name} of {plan} is {ours[name]}, and by brute force {right[name]}"
        for name in ours
        if ours[name] != right[name]
    )


def _in_moments(document, plan, moments, most_pulls=400):
    """Where there is no near maximum, in doubles: the need is carried back from the last entry."""
    need = {0: 1.0}
    for entry in reversed(plan):
        lefts = list(islice(BruteBanner(document, entry["banner"]).survival(float), most_pulls))
        if lefts[-1] > 1e-18:
            return
        before = defaultdict(float)
        for spent, (a, b) in enumerate(pairwise([1, *lefts])):
            for later, chance in need.items() if a > 1e-22 else ():
                before[max(spent + later - entry.get("income", 0), 0)] += (a - b) * chance
        need = before
    mean = sum(n * chance for n, chance in need.items())
    rights = mean, sum((n - mean) ** 2 * chance for n, chance in need.items())
    for ours, right in zip(moments, rights, strict=True):
        if abs(ours - right) > 1e-9 * (1 + right):
            yield f"a moment of {plan} is {float(ours)}, and by brute force {right}"
