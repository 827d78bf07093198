"""A spec's fields and candidates, and the outcomes that they can show (docs/games.md)."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import yaml

from generated.brute.arithmetic import calculate


def read(text):
    """A spec as mappings and lists of text."""
    return yaml.load(text, yaml.BaseLoader)


def whole_or_name(text):
    return int(text) if str(text).lstrip("-").isdigit() else text


def field_values(field):
    if isinstance(field, dict) and "min" in field:
        return list(range(int(field["min"]), int(field["max"]) + 1))
    return list(map(whole_or_name, field["one_of"] if isinstance(field, dict) else field))


def settings(spec):
    """Every way to choose the spec's fields."""
    fields = spec.get("fields", {})
    return [
        dict(zip(fields, values, strict=False))
        for values in product(*map(field_values, fields.values()))
    ]


def field_numbers(spec, setting):
    """The variables that a choice of fields gives to formulas."""
    numbers = {}
    for name, field in spec.get("fields", {}).items():
        if isinstance(setting[name], int):
            numbers[name] = setting[name]
        elif "one_of" in field and isinstance(field["one_of"], dict):
            numbers |= {key: int(value) for key, value in field["one_of"][setting[name]].items()}
    return numbers


class Candidates:
    """What is drawn under one choice of fields. `reels` has each step's candidates, as values."""

    def __init__(self, spec, setting):
        self.draw, self.outcome, self.setting = spec["draw"], spec["outcome"], setting
        self.numbers = field_numbers(spec, setting)
        self.kind = self.outcome["kind"]
        self.selection = self.draw.get("selection", "repeat")
        self.rows = self._whole(self.draw["rows"]) if "rows" in self.draw else None
        self.labels, self.weights = self._by_field("labels"), self._by_field("weights")
        lists = [self.draw.get("below")] if isinstance(self.draw.get("below"), list) else []
        lists += [
            each for each in (self.labels, self.weights) if each and isinstance(each[0], list)
        ]
        count = self._whole(self.draw.get("count", len(lists[0]) if lists else 1))
        self.reels = [self._reel(step) for step in range(count)]

    def _whole(self, formula, **more):
        return int(calculate(formula, self.numbers | more))

    def _by_field(self, key):
        written = self.outcome.get(key)
        if not isinstance(written, dict):
            return written
        by_value = {whole_or_name(value): row for value, row in written.items()}
        names = [self.outcome["by"]] if "by" in self.outcome else self.setting
        return next(
            by_value[self.setting[name]] for name in names if self.setting[name] in by_value
        )

    def _reel(self, step):
        def at_step(written):
            return written[step] if written and isinstance(written[0], list) else written

        labels, weights = at_step(self.labels), at_step(self.weights)
        if labels is None:
            below = self.draw["below"]
            size = self._whole(below[step] if isinstance(below, list) else below, step=step)
            unit = Fraction(1, 10 ** int(self.outcome.get("decimals", 0)))
            return [Fraction(self.outcome.get("first", 0)) + at * unit for at in range(size)]
        reel = []
        for label, weight in zip(labels, weights or [1] * len(labels), strict=True):
            reel += [whole_or_name(label)] * self._whole(weight)
        return reel * self._whole(self.outcome.get("copies", 1))

    def shown(self, picked):
        """What one row shows when these candidates are picked. A set is sorted."""
        values = [reel[at] for reel, at in zip(self.reels, picked, strict=True)]
        show = {"one": lambda only: only[0], "sum": sum, "least": min, "greatest": max}
        show |= {"list": tuple, "set": lambda values: tuple(sorted(values))}
        return show[self.kind](values)

    def ideal_row(self):
        """The chance of all that one row can show, from every sequence of candidates."""
        if self.selection == "repeat":
            sequences = list(product(*(range(len(reel)) for reel in self.reels)))
        else:
            sequences = list(permutations(range(len(self.reels[0])), len(self.reels)))
        counts = Counter(map(self.shown, sequences))
        return {shown: Fraction(count, len(sequences)) for shown, count in counts.items()}

    def values(self):
        """Every value that a candidate has, each once."""
        return list(dict.fromkeys(value for reel in self.reels for value in reel))


def measure(name, values):
    """A measure of a list or a set that needs nothing from the bet."""
    if name == "pattern":
        return int("".join(map(str, sorted(Counter(values).values(), reverse=True))))
    if name == "run":
        return next((at for at, value in enumerate(values) if value != values[0]), len(values))
    return {"sum": sum, "least": min, "greatest": max}[name](values)


def fits(wanted, shown, kind):
    """Whether a list or a set has these values, where None stands for any."""
    orders = permutations(shown) if kind == "set" else [shown]
    return any(all(a in (None, b) for a, b in zip(wanted, order, strict=True)) for order in orders)
