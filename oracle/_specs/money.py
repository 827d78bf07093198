"""A spec's `payout` and `multiplier` sections."""

import re
from collections.abc import Sequence
from fractions import Fraction

from oracle._core.document import Entry
from oracle._core.formula import Formula, Step, parse_formula
from oracle._core.numbers import read_amount, read_count
from oracle._core.rounding import MODES, Rounding
from oracle._rules.money import Amount, MoneyRules, PerPick
from oracle._specs import keys

_MAX_PLACES = 30
_NAME_IN_FORMULA = re.compile(r"(?<![\w.])[a-z_]")

ROUNDING = keys.section(
    "mode",
    mode=keys.choice(*MODES),
    places=keys.number("Decimal places."),
    digits=keys.number("Significant digits."),
)
_AMOUNT = {"min": keys.number(), "max": keys.number(), "round": ROUNDING}
_PAYOUT = {
    "multiplier": keys.choice("unrounded", "rounded", description="Which one the stake meets."),
    **_AMOUNT,
}
_FORMULA = {
    "formula": keys.text("The amount before its bounds and rounding."),
    "scaling": keys.choice("binary64", "exact", description="How a double meets its rounding."),
}
_PER_PICK = keys.section(
    chance=ROUNDING,
    running=ROUNDING,
    start=keys.number("What the running value starts from; 1 by default."),
    formula=keys.text("The next running value, from running, safe, left and chance."),
)
KEYS = {
    "multiplier": keys.section(**_AMOUNT, **_FORMULA, per_pick=_PER_PICK),
    "payout": keys.section(**_PAYOUT, **_FORMULA),
}
STAKES = keys.listed(keys.number(), 20)


def read_money(
    document: Entry,
    price: str,
    variables: Sequence[str],
    *,
    of_price: Sequence[str] = (),
    in_doubles: bool = False,
    by_picks: bool = False,
) -> MoneyRules:
    """`price` is the multiplier's formula where the spec gives none.

    Every formula may use the bet's `variables`, and the multiplier's also those `of_price`.
    A bet that is priced `by_picks` must survive each of them.
    """
    multiplier, payout = document["multiplier"], document["payout"]
    if multiplier["per_pick"] and not by_picks:
        raise multiplier["per_pick"].error(
            "multiplier.per_pick needs a bet that is priced by its chance and backs picks or steps"
        )
    if not multiplier["round"]:
        payout["multiplier"].has_no_effect("the multiplier is not rounded")
    paid = (*variables, "stake", "multiplier")
    return MoneyRules(
        _amount(multiplier, price, (*variables, *of_price), in_doubles),
        _amount(payout, "stake * multiplier", paid, in_doubles),
        bool(multiplier["round"]) and payout["multiplier"].choice("unrounded") == "rounded",
        in_doubles,
        _per_pick(multiplier["per_pick"], variables, in_doubles),
    )


def _amount(entry: Entry, usual: str, names: Sequence[str], in_doubles: bool) -> Amount:
    has_cap_formula = is_formula(entry["max"])
    rule = _bounds_and_rounding(entry, with_max=not has_cap_formula)
    if not (in_doubles and rule.round):
        entry["scaling"].has_no_effect("it is about rounding in binary64")
    if not (entry["formula"] or has_cap_formula or in_doubles):
        return rule
    formula = _formula(entry["formula"], usual, names)
    if has_cap_formula:
        cap = _formula(entry["max"], "", names)
        formula = Formula(f"min({formula.text}, {cap.text})", Step("min", (formula.term, cap.term)))
    scales = in_doubles and rule.round and entry["scaling"].choice("binary64") == "binary64"
    return rule._replace(formula=formula, scales_in_doubles=bool(scales))


def _per_pick(entry: Entry, variables: Sequence[str], in_doubles: bool) -> PerPick | None:
    if not entry:
        return None
    names, is_plain = (*variables, "running", "safe", "left", "chance"), not in_doubles
    formula = _formula(entry["formula"], "running / chance", names)
    return PerPick(
        _formula(entry["start"], "1", variables),
        None if is_plain and not entry["formula"] else formula,
        read_rounding(entry["chance"]),
        read_rounding(entry["running"]),
    )


def _formula(entry: Entry, usual: str, names: Sequence[str]) -> Formula:
    def parsed(text: object, _: object = None) -> Formula:
        return parse_formula(str(text), (), list(dict.fromkeys(names)), is_whole=False)

    return entry.read(parsed) if entry else parsed(usual)


def read_rounding(entry: Entry) -> Rounding | None:
    if not entry:
        return None
    if not entry["places"] and not entry["digits"]:
        raise entry.error(f"{entry.name} needs 'places' or 'digits'")
    return Rounding(
        entry["mode"].choice(),
        entry["places"].read(read_count, 0, _MAX_PLACES) if entry["places"] else None,
        entry["digits"].read(read_count, 1, _MAX_PLACES) if entry["digits"] else None,
    )


def _bounds_and_rounding(entry: Entry, *, with_max: bool) -> Amount:
    least, cap = _bound(entry["min"]), _bound(entry["max"]) if with_max else None
    if least and cap and least > cap:
        raise entry["min"].error(f"{entry['min'].name} must not be above {entry['max'].name}")
    return Amount(cap, read_rounding(entry["round"]), least)


def is_formula(entry: Entry) -> bool:
    """Whether an entry that may be a plain number has a name in it."""
    return isinstance(entry.value, str) and _NAME_IN_FORMULA.search(entry.value) is not None


def read_formula(entry: Entry, whole: Sequence[str], fractional: Sequence[str] = ()) -> Formula:
    """One that gives a whole number."""
    return entry.read(lambda text, _: parse_formula(str(text), whole, fractional))


def _bound(entry: Entry) -> Fraction | None:
    bound = entry.read(read_amount) if entry else None
    if bound == 0:
        raise entry.error(f"{entry.name} must be above 0; write 'none' for no cap")
    return bound
