"""A banner by brute force, as docs/banners.md words it. It imports nothing of the oracle.

A spec is its YAML as a mapping. A state is (what is missing, the counters), each as sorted pairs.
"""

import ast
import math
import operator
import re
from collections import defaultdict
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import count, islice

from generated.brute.seeds import Source

_OPERATORS = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: Fraction},
    **{ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Eq: operator.eq},
    **{ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt},
    **{ast.GtE: operator.ge, ast.Not: operator.not_, ast.USub: operator.neg},
}
_FUNCTIONS = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil}


@cache
def _parsed(formula):
    return ast.parse(re.sub(r"([0-9.]+)%", r"(\1 / 100)", formula.strip()), mode="eval").body


def value(formula, names=None):
    def of(node):
        match node:
            case ast.Constant():
                return node.value if isinstance(node.value, int) else Fraction(str(node.value))
            case ast.Name():
                return names[node.id]
            case ast.Attribute():
                return names[node.value.id][node.attr]
            case ast.UnaryOp():
                return _OPERATORS[type(node.op)](of(node.operand))
            case ast.BinOp():
                return _OPERATORS[type(node.op)](of(node.left), of(node.right))
            case ast.Compare():
                return _OPERATORS[type(node.ops[0])](of(node.left), of(*node.comparators))
            case ast.BoolOp():
                return (all if isinstance(node.op, ast.And) else any)(map(of, node.values))
        return _FUNCTIONS[node.func.id](*map(of, node.args))

    return of(_parsed(str(formula)))


def items_of(spec):
    if spec["model"] == "rules":
        return list(dict.fromkeys(rule["get"] for rule in spec["rules"] if "get" in rule))
    return list(spec["items"]) if spec["model"] == "exchange" else ["copies"]


def _pull_by_rules(spec, wanted, missing, counters):
    """Each band of a pull's draw, from 0: its width, the item that it gives, and the counters."""
    counters = counters | {"pity": counters["pity"] + 1}
    items = {"wanted": wanted, "missing": missing}
    for name, formula in spec.get("each_pull", {}).items():
        counters[name] = int(value(formula, counters | items))
    names, pull, rare = counters | items, counters["pity"], spec.get("rare", {"base": 1})
    steps = {int(first): value(step) for first, step in rare.get("raise", {}).items()}
    chance = value(rare["base"])
    for each in range(1, pull + 1):
        chance += steps.get(max((first for first in steps if first <= each), default=0), 0)
    if pull >= int(rare.get("certain", pull + 1)) or value(rare.get("certain_if", 0), names):
        chance = 1
    chance, left = min(chance, 1), Fraction(1)
    for rule in spec["rules"]:
        if left and value(rule.get("if", 1), names):
            share = value(rule["chance"], names) if "chance" in rule else left
            sets = {name: int(value(each, names)) for name, each in rule.get("set", {}).items()}
            yield chance * share, rule.get("get"), counters | {"pity": 0} | sets
            left -= share
    yield chance * left, None, counters | {"pity": 0}
    if "certain" not in rare and steps.get(max(steps, default=0), 0) == 0:
        # The chance has stopped rising, so all later pities are alike. This keeps the states few.
        counters["pity"] = min(pull, max(steps, default=0))
    yield 1 - chance, None, counters


def _pull_by_pity(spec, _wanted, _missing, counters):
    pull, chance = counters["pity"] + 1, value(spec["base"])
    if "first_raised" in spec:
        chance += value(spec["step"]) * max(0, pull - int(spec["first_raised"]) + 1)
    chance = 1 if pull >= int(spec["certain"]) else min(chance, 1)
    share = 1 if counters["guaranteed"] else value(spec["wanted"])
    yield chance * share, "copies", {"pity": 0, "guaranteed": False}
    yield chance * (1 - share), None, {"pity": 0, "guaranteed": spec["guarantee"] == "true"}
    yield 1 - chance, None, counters | {"pity": pull}


def _pull_by_kinds(spec, wanted, missing, counters):
    player, left = spec["players"][counters["player"]], Fraction(1)
    later = [each for kind, each in player.get("once_complete", {}).items() if not missing[kind]]
    for kind, pool in spec["items"].items():
        for changes in [player.get("items", {}), *later[:1]]:
            pool = pool | changes.get(kind, {})
        rate, share = value(pool["rate"]), value(pool["featured"])
        if pool["duplicates"] == "true":
            share *= Fraction(missing[kind], max(wanted[kind], 1))
        yield rate * share, kind, counters
        yield rate * (1 - share), None, counters
        left -= rate
    yield left, None, counters


def _frozen(mapping):
    return tuple(sorted(mapping.items()))


def _with_item(missing, item):
    return tuple((name, max(n - 1, 0) if name == item else n) for name, n in missing)


class BruteBanner:
    """One player's banner under a spec."""

    def __init__(self, spec, banner):
        self.spec, self.batch, start = (
            spec,
            int(spec.get("batch", 1)),
            dict(banner.get("start", {})),
        )
        self.made, self.bonuses, items = (
            start.pop("pulls", 0),
            spec.get("bonus", []),
            items_of(spec),
        )
        self.wanted = {item: banner.get("want", banner).get(item, 0) for item in items}
        if spec["model"] == "rules":
            first = {name: int(each) for name, each in spec.get("counters", {}).items()}
            self._pull, start = _pull_by_rules, {"pity": 0} | first | start
        elif spec["model"] == "pity":
            self._pull, start = _pull_by_pity, {key: banner[key] for key in ("pity", "guaranteed")}
        else:
            self._pull, start = _pull_by_kinds, {"player": banner["player"]}
            self.bonuses = [{"every": banner.get("exchange", spec["exchange"]), "get": "any"}]
        self.spare = sum(map(bool, self.wanted.values())) - banner["any"] if "any" in banner else 0
        self.start = _frozen(self.wanted), _frozen(start)
        self.bands, self.is_done = cache(self._bands), cache(self._is_done)
        self.in_hand = ()
        for pull in range(1, self.made + 1):
            for bonus in self._due(pull):
                if "chance" not in bonus and (offer := self._offer(bonus)):
                    self.in_hand = self._with_exchange(self.in_hand, offer)

    def _bands(self, state):
        missing, counters = state
        bands = self._pull(self.spec, self.wanted, dict(missing), dict(counters))
        return [
            (width, item, (_with_item(missing, item), _frozen(after)))
            for width, item, after in bands
            if width
        ]

    def _due(self, pull):
        for bonus in self.bonuses:
            at, every = int(bonus.get("at", bonus.get("every"))), int(bonus.get("every", 0))
            if pull == at or (pull > at and every and (pull - at) % every == 0):
                yield bonus

    def _offer(self, bonus):
        """What an exchange buys, or None if the bonus is an item."""
        if bonus["get"] == "any":
            return tuple(self.wanted)
        return tuple(bonus["get"]) if isinstance(bonus["get"], list) else None

    def _with_exchange(self, in_hand, offer):
        is_spare = in_hand.count(offer) >= sum(self.wanted[item] for item in offer)
        return in_hand if is_spare else tuple(sorted([*in_hand, offer]))

    def _is_done(self, missing, in_hand):
        lacking = [name for name, n in missing if n]
        return len(lacking) <= self.spare or any(
            self.is_done(_with_item(missing, item), in_hand[:k] + in_hand[k + 1 :])
            for item in lacking[: self.spare + 1]  # they cannot all be gone without
            for k, offer in enumerate(in_hand)
            if item in offer
        )

    def _events(self, pulls):
        """For the pull and then each bonus or try: the bonus if it is one, and its bands."""
        yield None, lambda state, hand: [(w, (after, hand)) for w, _, after in self.bands(state)]
        for bonus in self._due(self.made + pulls):
            offer, chance = self._offer(bonus), value(bonus.get("chance", 1))

            def bands(state, hand, bonus=bonus, offer=offer, chance=chance):
                if offer:
                    won = state, self._with_exchange(hand, offer)
                else:
                    won = (_with_item(state[0], bonus["get"]), state[1]), hand
                return [(w, to) for w, to in ((chance, won), (1 - chance, (state, hand))) if w]

            yield from [(bonus, bands)] * int(bonus.get("tries", 1))

    def survival(self, number=Fraction):
        """The chance of needing more than 0 pulls, more than 1, and so on until it is 0."""
        places, numbers, moves = [], {}, defaultdict(dict)  # numbered places are quicker to look up

        def numbered(place):
            if numbers.setdefault(place, len(places)) == len(places):
                places.append(place)
            return numbers[place]

        is_done = cache(lambda at: self.is_done(places[at][0][0], places[at][1]))
        alive = {numbered((self.start, self.in_hand)): number(1)}
        for pulls in count():
            if pulls % self.batch == 0:
                alive = {at: chance for at, chance in alive.items() if not is_done(at)}
            yield sum(alive.values())
            if not alive:
                return
            for event, bands in self._events(pulls + 1):
                after, known = defaultdict(int), moves[id(event)]
                for at, chance in alive.items():
                    if at not in known:
                        known[at] = [(number(w), numbered(to)) for w, to in bands(*places[at])]
                    for width, target in known[at]:
                        after[target] += chance * width
                alive = after

    def moments(self, most_pulls=500):
        """The mean and the variance, and how far short the tail that is left may leave them."""
        with localcontext(prec=60):
            mean = square = Decimal(0)
            for pulls, left in enumerate(islice(self.survival(_decimal), most_pulls)):
                mean, square = mean + left, square + (2 * pulls + 1) * left
                if left < Decimal("1e-46"):
                    break
            slack = Fraction(left) * 100 * most_pulls**2 + Fraction(1, 10**36)
            return (Fraction(mean), Fraction(square - mean**2)), slack

    def trial(self, server_seed, client_seed, nonce, most_pulls=None):
        inputs = {"server_seed": server_seed, "client_seed": client_seed, "nonce": nonce}
        source = Source(self.spec["seeds"])
        digests = (bytes.fromhex(source.digest(inputs, cursor)) for cursor in count())
        state, hand, pulls = self.start, self.in_hand, 0
        while pulls != most_pulls and (pulls % self.batch or not self.is_done(state[0], hand)):
            pulls += 1
            for bonus, bands in self._events(pulls):
                takes_a_draw = bonus is None or "chance" in bonus
                u = Fraction(int.from_bytes(next(digests)[:8], "big"), 2**64) if takes_a_draw else 0
                for width, target in bands(state, hand):
                    if u < width:
                        state, hand = target
                        break
                    u -= width
        return pulls


def _decimal(share):
    return Decimal(share.numerator) / share.denominator


def _every_pull(spec, want):
    """Each state, with its pull's bands, of a player who starts again whenever he is done."""
    banner = BruteBanner(spec, {"want": want})
    states, seen = [banner.start], {banner.start}
    for state in states:
        yield state, (bands := banner.bands(state))
        for _, _, (missing, counters) in bands:
            after = missing if any(n for _, n in missing) else banner.start[0], counters
            if after not in seen:
                seen.add(after)
                states.append(after)


def counter_values(spec, want):
    """The values that each counter can have between two pulls."""
    values = defaultdict(set)
    if not re.search("missing|wanted", str(spec)):  # then what is wanted moves no counter
        want = dict.fromkeys(items_of(spec)[:1], 1)
    for (_, counters), _ in _every_pull(spec, want):
        for name, each in counters:
            values[name].add(each)
    return {name: sorted(each) for name, each in values.items()}


def items_that_come(spec):
    pulls = _every_pull(spec, dict.fromkeys(items_of(spec), 1))
    return {item for _, bands in pulls for _, item, _ in bands if item}
