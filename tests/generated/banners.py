"""Valid banner specs that nobody wrote, in all three models, with players' banners for them.

A small one can be enumerated. A large one lies near the stated limits.
"""

from fractions import Fraction
from random import Random

from hypothesis import strategies

from generated.brute_banners import counter_values, items_of, items_that_come
from generated.parts import sometimes

HEAD = {"game": "gacha", "seeds": {"message": "{client_seed}-{nonce}-{cursor}"}}
SHARES = ["50%", "25%", "10%", "30%", "1/3", "18.5%", "75%"]


def banner_spec(random):
    return HEAD | random.choice([_rules, _rules, _rules, _rules, _pity, _exchange])(random)


def banner_specs():
    """Pairs of a spec, as a mapping, and a player's banner for it."""
    return strategies.randoms(use_true_random=False).map(with_a_banner)


def with_a_banner(random):
    spec = banner_spec(random)
    return spec, players_banner(random, spec)


def banner_from_seed(seed):
    return with_a_banner(Random(seed))


def players_banner(random, spec, most=3):
    items = items_of(spec)
    want = {item: random.randint(0, most - 1) for item in items if sometimes(random, 50)}
    want[random.choice(items)] = random.randint(1, most)
    if spec["model"] == "pity":
        is_guaranteed = spec["guarantee"] == "true" and sometimes(random, 40)
        return want | {"pity": random.randrange(spec["certain"]), "guaranteed": is_guaranteed}
    if spec["model"] == "exchange":
        banner = want | {"player": random.choice(list(spec["players"]))}
        if sometimes(random, 30):
            banner["exchange"] = random.randint(1, 9)
        if sometimes(random, 30):
            banner["start"] = {"pulls": random.randint(1, 12)}
        return banner
    if not sometimes(random, 70):
        return {"want": want}
    start = {name: random.choice(values) for name, values in counter_values(spec, want).items()}
    if "bonus" in spec and sometimes(random, 60):
        start["pulls"] = random.randint(1, 14)
    return {"want": want, "start": start}


def _pity(random):
    spec = {"model": "pity", "base": random.choice(["10%", "25%", "0%", "0.6%"])}
    spec["certain"] = certain = random.randint(2, 9)
    if sometimes(random, 70):
        spec |= {"first_raised": random.randint(1, certain - 1), "step": random.choice(SHARES)}
    guarantee = random.choice(["true", "false"])
    return spec | {"wanted": random.choice([*SHARES, "100%"]), "guarantee": guarantee}


def _exchange(random):
    kinds = ["hats", "cats", "bats"][: random.randint(1, 3)]

    def pool():
        return {
            "rate": random.choice(["10%", "25%", "30%", "1/3"]),
            "featured": random.choice([*SHARES, "100%"]),
            "duplicates": random.choice(["true", "false"]),
        }

    def changes(among):
        chosen = random.sample(among, random.randint(1, len(among)))
        return {kind: dict(random.sample(list(pool().items()), 2)) for kind in chosen}

    players = {}
    for name in ["new", "old"][: random.randint(1, 2)]:
        players[name] = player = {"items": changes(kinds)} if sometimes(random, 60) else {}
        if len(kinds) > 1 and sometimes(random, 60):
            player["once_complete"] = {
                kind: changes([other for other in kinds if other != kind])
                for kind in random.sample(kinds, random.randint(1, 2))
            }
    items = {kind: pool() for kind in kinds}
    return {
        "model": "exchange",
        "items": items,
        "players": players,
        "exchange": random.randint(2, 9),
    }


def _rules(random):
    items = ["a", "b", "c"][: random.choice([1, 1, 2, 2, 3])]
    tops = {name: random.randint(1, 4) for name in ["n", "m"][: random.randint(0, 2)]}
    spec = {"model": "rules"}
    if tops:
        spec["counters"] = {name: random.randint(0, 1) for name in tops}
    if moving := [name for name in tops if sometimes(random, 30)]:
        spec["each_pull"] = {name: _next_value(random, name, tops) for name in moving}
    if sometimes(random, 75):
        spec["rare"] = _rare(random, tops)
    parts = _Formulas(random, items, tops, "certain" in spec.get("rare", {}))
    spec["rules"] = parts.rules()
    if sometimes(random, 55):
        spec["bonus"] = [_bonus(random, items) for _ in range(random.randint(1, 3))]
    if sometimes(random, 20):
        spec["batch"] = random.randint(2, 5)
    if items_that_come(spec) != set(items):  # a rule that always takes all would shut an item out
        spec["rules"] = [rule for rule in spec["rules"] if "chance" in rule or "if" not in rule]
    return spec


def _next_value(random, name, tops):
    top, other = tops[name], random.choice(list(tops))
    return random.choice(
        [
            f"min({name} + 1, {top})",
            f"({name} + 1) % {top + 1}",
            f"max({name} - 1, 0)",
            f"max({name} - 1, -1)",
            f"min({name} + ({other} > 0), {top})",
            f"not {name}",
            other,
        ]
    )


def _rare(random, tops):
    rare = {"base": random.choice(["25%", "50%", "20%", "12.5%"])}
    if sometimes(random, 65):
        rare["certain"] = random.randint(2, 7)
        if sometimes(random, 15):
            rare["base"] = "0%"
    if sometimes(random, 50):
        pulls = sorted(random.sample(range(1, 6), random.randint(1, 2)))
        rare["raise"] = {str(pull): random.choice(["10%", "12.5%", "30%"]) for pull in pulls}
        if len(pulls) == 2 and sometimes(random, 30):
            rare["raise"][str(pulls[1])] = "0%"
    if tops and sometimes(random, 25):
        name = random.choice(list(tops))
        rare["certain_if"] = f"{name} {random.choice(['==', '>='])} {tops[name]}"
    return rare


class _Formulas:
    """The rules of one spec. Without a certain pull, a pity that a formula reads has no end."""

    def __init__(self, random, items, tops, may_read_pity):
        self.random, self.items, self.tops, self.may_read_pity = random, items, tops, may_read_pity
        self.reads_items = sometimes(random, 25)

    def rules(self):
        random, others = self.random, self.random.randint(0, 3)
        share = Fraction(1, len(self.items) + others)
        rules = [self.rule({"chance": self.chance(share)}, item) for item in self.items]
        for _ in range(others):
            rule = {"if": self.condition()} if sometimes(random, 75) else {}
            if not rule or sometimes(random, 50):
                rule["chance"] = self.chance(share)
            item = random.choice([None, *self.items])
            rules.insert(random.randint(0, len(rules)), self.rule(rule, item))
        if sometimes(random, 40) and (last := self.rule({}, random.choice([None, *self.items]))):
            rules.append(last)
        return rules

    def rule(self, rule, item):
        random, tops = self.random, self.tops
        sets = {
            name: random.choice([0, top, _next_value(random, name, tops)])
            for name, top in tops.items()
            if sometimes(random, 55)
        }
        if self.may_read_pity and sometimes(random, 12):
            sets["pity"] = random.choice(["pity // 2", 1])
        return rule | ({"get": item} if item else {}) | ({"set": sets} if sets else {})

    def chance(self, most):
        """One that is above 0 for a new player, and never above the most."""
        random = self.random
        plain = random.choice([s for s in [*SHARES, "1/7"] if _share(s) <= most])
        formulas = [f"{plain} / (1 + {name} * {name})" for name in self.tops]
        if self.reads_items:
            item = random.choice(self.items)
            formulas.append(f"{plain} * (1 + missing.{item}) / (1 + wanted.{item})")
        return random.choice(formulas) if formulas and sometimes(random, 30) else plain

    def condition(self):
        random = self.random
        tests = ["1 < 2"] if not (self.tops or self.may_read_pity or self.reads_items) else []
        for name, top in self.tops.items():
            comparison = random.choice(["==", ">=", "<", "!="])
            tests += [name, f"not {name}", f"{name} {comparison} {random.randint(1, top)}"]
        if self.may_read_pity:
            tests.append(f"pity {random.choice(['>', '<=', '=='])} {random.randint(1, 4)}")
        if self.reads_items:
            item = random.choice(self.items)
            tests += [f"missing.{item} == 1", f"wanted.{item} > 1", f"not missing.{item}"]
        if len(tests) > 1 and sometimes(random, 25):
            return random.choice([" and ", " or "]).join(random.sample(tests, 2))
        return random.choice(tests)


def _share(text):
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def _bonus(random, items, latest=12):
    listed = random.sample(items, random.randint(1, len(items)))
    bonus = {"get": random.choice([random.choice(items), "any", listed])}
    for key in random.choice([["at"], ["every"], ["at", "every"]]):
        bonus[key] = random.randint(1 if key == "at" else 2, latest)
    if sometimes(random, 40):
        bonus |= {"tries": random.randint(1, 3), "chance": random.choice([*SHARES, "100%"])}
    return bonus


def large_banner(random):
    """A spec and a banner whose sizes are each picked from small to the limit."""
    items = list("abcdefgh"[: random.choice([1, 1, 1, 2, 3, 8])])
    sizes = {name: random.choice([2, 5, 33, 300]) for name in "nm"[: random.randint(0, 2)]}
    spec = HEAD | {"model": "rules"}
    if sizes:
        spec["counters"] = dict.fromkeys(sizes, 0)
    if sizes and sometimes(random, 30):
        spec["each_pull"] = {"n": f"(n + 1) % {sizes['n']}"}
    if sometimes(random, 75):
        spec["rare"] = {"base": random.choice(["0.6%", "0.0123457%", "5%"])}
        if sometimes(random, 80):
            certain = random.choice([10, 90, 90, 300, 2_000])
            spec["rare"] |= {"certain": certain, "raise": {str(certain * 4 // 5): "0.7%"}}
    chances = ["1/9", "1/9", "0.7%", "0.00123%", "missing.a / max(wanted.a, 1) / 9 + 0.1%"]
    spec["rules"] = [{"chance": random.choice(chances), "get": item} for item in items]
    for name, size in sizes.items():
        step = {name: f"({name} + 1) % {size}"}
        random.choice(spec["rules"]).setdefault("set", {}).update(step)
        spec["rules"].insert(0, {"if": f"{name} == {size - 1}", "get": "a", "set": {name: 0}})
    if sizes and sometimes(random, 60):
        spec["rules"].append({"set": {"n": f"(n + 2) % {sizes['n']}"}})
    if sometimes(random, 55):
        latest = random.choice([10, 300, 10_000])
        spec["bonus"] = [_bonus(random, items, latest) for _ in range(random.choice([1, 1, 3, 8]))]
        for bonus in spec["bonus"]:
            if "tries" in bonus:
                bonus |= {"tries": random.choice([1, 10, 100]), "chance": "0.4%"}
    if sometimes(random, 20):
        spec["batch"] = random.choice([10, 100])
    wanted = random.sample(items, random.randint(1, len(items)))
    return spec, {"want": {item: random.choice([1, 2, 7, 30, 200]) for item in wanted}}
