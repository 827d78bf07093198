"""Faults in the counters, rules and bonuses of `model: rules`."""

from collections.abc import Callable

from oracle._families.gacha.faults.applicability import OF_RULES, chain_faults
from oracle._families.gacha.second_model.chain import BannerChain
from oracle._families.gacha.second_model.states import Variables
from oracle._rules.gacha.rulebook import BannerRule

fault = chain_faults(*OF_RULES, when=lambda s: not s.form.is_flat)

_ORDER = "Try every rule in order; each whose condition holds takes the next band."
_SET = "The rule that is hit sets the counters that it names, from their old values."
_BONUS = "A bonus comes after pull `at`, counting start.pulls, and `every` so many pulls later."


def _set_in_turn(m: BannerChain, rule: BannerRule, values: Variables) -> Variables:
    for name, formula in rule.sets.items():
        values = values | {name: int(m.value(formula, values))}
    return {name: values[name] for name in rule.sets}


def _without_rule(position: int) -> Callable[[BannerChain, str | None], list[BannerRule]]:
    def rules(m: BannerChain, _: str | None) -> list[BannerRule]:
        left_out = [rule for rule in m.book.rules if rule.condition][position : position + 1]
        return [rule for rule in m.book.rules if not any(rule is each for each in left_out)]

    return rules


FAULTS = [
    fault(
        "starting-counters-ignored",
        "The counters start from the spec's values, whatever the banner says.",
        "Start each counter from the banner's start.",
        starting_counter=lambda m, _, name: m.book.counters[name],
    ),
    fault(
        "counters-reset-by-an-item",
        "Each wanted item puts every counter back to its first value.",
        _SET,
        set_by_item=lambda m, rule, values: dict(m.book.counters),
    ),
    fault(
        "counters-kept-after-an-item",
        "A rule that gives an item sets no counter.",
        _SET,
        set_by_item=lambda _, rule, values: {},
    ),
    fault(
        "counters-kept-after-a-miss",
        "A rule that gives no item sets no counter.",
        _SET,
        set_by_miss=lambda _, rule, values: {},
    ),
    fault(
        "counters-set-in-turn",
        "A rule's later counters are set from the new values of its earlier ones.",
        _SET,
        assigned=_set_in_turn,
    ),
    fault(
        "each-pull-left-out",
        "The counters of each_pull never move.",
        "Set them on every pull, before the chance of a rare item is read.",
        each_pull=lambda _, values: values,
    ),
    fault(
        "forced-rare-left-out",
        "The condition that makes a rare item certain is ignored.",
        "The chance of a rare item is 100% while certain_if holds.",
        is_forced=lambda _, values: False,
    ),
    *(
        fault(
            f"{which}-condition-left-out",
            f"The {which} rule that has a condition is left out.",
            _ORDER,
            rules=_without_rule(position),
        )
        for position, which in enumerate(("first", "second", "third"))
    ),
    fault(
        "chance-of-what-is-left",
        "An item's chance is taken as a share of what the earlier rules left.",
        "Each chance is a share of the whole rare item.",
        width=lambda _, rule, chance, left: chance * left if rule.item else min(chance, left),
    ),
    fault(
        "only-the-first-raise",
        "The chance keeps rising by its first step.",
        "From each pull listed under raise, use that pull's step.",
        raises=lambda m: BannerChain.raises(m)[:1],
    ),
    *(
        fault(f"bonus-{name}", f"A bonus {what}.", _BONUS, times=times)
        for name, what, times in (
            ("one-late", "comes a pull late", lambda m, b, n: BannerChain.times(m, b, n - 1)),
            ("one-early", "comes a pull early", lambda m, b, n: BannerChain.times(m, b, n + 1)),
            ("only-once", "comes only once", lambda _, b, n: int(n >= b.at)),
            ("missed", "never comes", lambda _, b, n: 0),
            (
                "repeated",
                "for one pull keeps coming",
                lambda m, b, n: BannerChain.times(m, b, n) if b.every else n // b.at,
            ),
        )
    ),
    fault(
        "pulls-made-ignored",
        "The pulls already made do not count towards a bonus.",
        _BONUS,
        made=lambda _, banner: 0,
    ),
    fault(
        "earned-exchanges-lost",
        "An exchange that the pulls already made have earned is not in hand.",
        "Exchanges are spent last, so count those that start.pulls has earned.",
        kept_from_before=lambda _, exchanges: 0,
    ),
    fault(
        "free-tries-as-one",
        "A bonus of several free tries is tried once.",
        "Make each try, with a draw of its own.",
        tries=lambda _, bonus: 1,
    ),
    fault(
        "exchange-buys-anything",
        "An exchange buys items that are not on its list.",
        "Spend it only on the items that it lists.",
        offer=lambda m, _: m.book.items,
    ),
    fault(
        "batch-ignored",
        "The player stops in the middle of a batch.",
        "Stop only after a whole batch of pulls.",
        batch=lambda _: 1,
    ),
]
