"""From a win's price to its multiplier and its payout (docs/money.md)."""

from fractions import Fraction

from generated.brute.arithmetic import calculate, number, rounded


class Money:
    """The `multiplier` and `payout` sections. `formula` is the multiplier's by default."""

    def __init__(self, spec, formula, doubles):
        self.multiplier_keys = {"formula": formula} | spec.get("multiplier", {})
        self.payout_keys = {"formula": "stake * multiplier"} | spec.get("payout", {})
        self.doubles = doubles
        self.constants = {"rtp": number(spec["rtp"])} if "rtp" in spec else {}

    def multiplier(self, variables):
        """The multiplier of a win, as it is shown."""
        return self._rounded(self._bounded(self.multiplier_keys, variables), self.multiplier_keys)

    def multiplier_paid(self, variables):
        """The multiplier that the stake meets."""
        if self.payout_keys.get("multiplier") == "unrounded":
            return Fraction(self._bounded(self.multiplier_keys, variables))
        return self.multiplier(variables)

    def payout(self, variables, stake):
        variables = variables | {"multiplier": self.multiplier_paid(variables), "stake": stake}
        return self._rounded(self._bounded(self.payout_keys, variables), self.payout_keys)

    def by_chance(self, chance, choices):
        """The variables of a bet's price. `choices` has the safe and all choices of each pick."""
        if (per_pick := self.multiplier_keys.get("per_pick")) is None:
            return {"chance": chance, "fair": 1 / chance}
        running = number(per_pick.get("start", 1))
        for safe, left in choices:
            step = rounded(Fraction(safe, left), per_pick.get("chance"))
            variables = {"running": running, "safe": safe, "left": left, "chance": step}
            running = calculate(
                per_pick.get("formula", "running / chance"), variables, self.doubles
            )
            running = rounded(running, per_pick.get("running"))
        return {"chance": chance, "fair": running}

    def _bounded(self, keys, variables):
        def value_of(key):
            is_formula = any(letter.isalpha() for letter in keys[key])
            return calculate(keys[key], self.constants | variables, self.doubles and is_formula)

        value = value_of("formula")
        is_max_first = any(letter.isalpha() for letter in keys.get("max", ""))
        for key, bound in [("min", max), ("max", min)][:: -1 if is_max_first else 1]:
            if key in keys:
                value = bound(value, value_of(key))
        return value

    def _rounded(self, value, keys):
        is_scaled_as_double = isinstance(value, float) and keys.get("scaling") != "exact"
        return rounded(value, keys.get("round"), is_scaled_as_double)
