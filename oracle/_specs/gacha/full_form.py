"""Reading `model: rules`, and refusing rules that cannot work."""

import keyword
import re
from collections.abc import Sequence
from fractions import Fraction

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, InvalidSpec, quote, suggest
from oracle._core.formula import Formula, parse_logic
from oracle._core.numbers import read_count, read_share
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import (
    MAX_WAIT,
    PITY,
    BannerRule,
    Bonus,
    Expression,
    Rare,
    Rulebook,
    read_counter,
    variables,
)
from oracle._rules.gacha.spec import MADE, BannerForm

MAX_ITEMS = 8
MAX_BONUS_PULL = 10_000
MAX_TRIES = 100
MAX_BATCH = 100
ANY = "any"
_RESERVED = (PITY, MADE, ANY, "wanted", "missing", "true", "false", "floor", "ceil", "min", "max")


def read_rules(document: Entry) -> tuple[Rulebook, BannerForm]:
    counters = {
        _name(entry, name, "a counter"): entry.read(read_counter)
        for name, entry in _given(document["counters"]).items()
    }
    items = _items(document)
    for name in counters.keys() & items:
        raise document["counters"][name].error(f"{quote(name)} names both a counter and an item")
    reader = _RulesReader(list(counters), items)
    batch = document["batch"]
    book = Rulebook(
        items=items,
        counters=counters,
        each_pull=reader.assignments(document["each_pull"], list(counters)),
        rare=reader.rare(document["rare"]),
        rules=[reader.rule(entry) for entry in document["rules"]],
        bonuses=[_bonus(entry, items) for entry in document["bonus"]],
        batch=batch.read(read_count, 1, MAX_BATCH) if batch else 1,
        counter_places={name: document["counters"][name].place for name in counters},
        meanings=_meanings(document["meanings"], list(counters)),
    )
    return book, BannerForm(usual_want={items[0]: 1})


def check_rulebook(book: Rulebook) -> None:
    """Follows every state, which finds bad chances and endless counters too."""
    found = {book.rules[position].item for position in reach(book).rules_hit}
    if book.reads_missing or book.reads_wanted:
        return  # another banner may bring the item; each is checked when it is asked about
    for item in book.items:
        if item not in found and not any(item in bonus.items for bonus in book.bonuses):
            rule = next(rule for rule in book.rules if rule.item == item)
            raise InvalidSpec(
                f"{rule.place}: {quote(item)} can never be got: no state gives this rule a chance"
            )


def _meanings(entry: Entry, counters: Sequence[str]) -> dict[str, str]:
    known = [*counters, PITY, MADE]
    for name, child in _given(entry).items():
        if name not in known:
            child.has_no_effect(f"there is no such counter; {suggest(name, known)}")
    return {name: entry[name].text() for name in known if entry[name]}


def _given(entry: Entry) -> dict[str, Entry]:
    return {key: child for key, child in entry.mapping().items() if child}


def _name(entry: Entry, name: str, what: str) -> str:
    if name in _RESERVED or keyword.iskeyword(name):
        raise entry.error(f"{quote(name)} has a meaning of its own, and cannot name {what}")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise entry.error(f"{quote(name)} cannot name {what}: use letters, digits and _")
    return name


def _items(document: Entry) -> tuple[str, ...]:
    """The items that the rules name. A bonus can give only those, so that a slip is noticed."""
    gets = [rule["get"] for rule in document["rules"] if rule["get"]]
    items = tuple(dict.fromkeys(_name(entry, entry.choice(), "an item") for entry in gets))
    if not items:
        raise document["rules"].error("no rule has a 'get', so no item can ever be got")
    if len(items) > MAX_ITEMS:
        raise document["rules"].error(f"the rules can name at most {MAX_ITEMS} items")
    return items


class _RulesReader:
    """A reader of the parts that hold formulas over these counters and items."""

    def __init__(self, counters: Sequence[str], items: Sequence[str]) -> None:
        self.counters, self.names = counters, variables(counters, items)

    def formula(self, entry: Entry, *, whole: bool = False) -> Expression:
        if entry.text().count("(") > entry.text().count(")"):
            raise entry.error(
                f"{quote(entry.text())} lacks a ')'; within braces, quote a formula with a comma"
            )
        formula = entry.read(lambda text, _: parse_logic(text, self.names, whole=whole))
        return Expression(formula, self.names, entry.place)

    def chance(self, entry: Entry) -> Expression:
        if not re.fullmatch(r"[-+0-9.,eE\s]+%?|[0-9\s]+/[0-9\s]+", entry.text()):
            return self.formula(entry)
        share = entry.read(read_share, zero=True)
        return Expression(Formula(entry.text(), share), self.names, entry.place)

    def assignments(self, entry: Entry, known: Sequence[str]) -> dict[str, Expression]:
        for name, child in _given(entry).items():
            if name == PITY and name not in known:
                raise child.error("the pity counts each pull by itself; only a rule can set it")
            if name not in known:
                hint = suggest(name, known) if known else "declare it under 'counters'"
                raise child.error(f"unknown counter {quote(name)}; {hint}")
        return {name: self.formula(child, whole=True) for name, child in _given(entry).items()}

    def rule(self, entry: Entry) -> BannerRule:
        return BannerRule(
            entry.place,
            self.formula(entry["if"]) if entry["if"] else None,
            self.chance(entry["chance"]) if entry["chance"] else None,
            entry["get"].choice() if entry["get"] else None,
            self.assignments(entry["set"], [*self.counters, PITY]),
        )

    def rare(self, entry: Entry) -> Rare:
        if not entry:
            return Rare(entry.place)
        certain = entry["certain"].read(read_count, 1, MAX_WAIT) if entry["certain"] else None
        return Rare(
            entry.place,
            entry["base"].read(read_share, zero=True),
            _raises(entry["raise"]),
            certain,
            self.formula(entry["certain_if"]) if entry["certain_if"] else None,
        )


def _raises(entry: Entry) -> dict[int, Fraction]:
    raises: dict[int, Fraction] = {}
    for key, step in _given(entry).items():
        try:
            pull = read_count(key, "a pull in rare.raise", 1, MAX_WAIT)
        except InvalidInput as error:
            raise step.error(str(error)) from None
        if pull in raises:
            raise step.error(f"rare.raise gives pull {pull} twice")
        raises[pull] = step.read(read_share, zero=True)
    return raises


def _bonus(entry: Entry, items: tuple[str, ...]) -> Bonus:
    get = entry["get"]
    is_list = isinstance(get.value, list)
    is_any = not is_list and get.choice() == ANY
    listed = list(get)
    if not is_list and not is_any:
        listed = [get]
    for each in listed:
        if each.choice() not in items:
            raise each.error(f"unknown item {quote(each.text())}; {suggest(each.text(), items)}")
    if not (entry["at"] or entry["every"]):
        raise entry.error("a bonus needs 'at' or 'every'")
    if entry["tries"] and not entry["chance"]:
        raise entry["tries"].error("free tries need a 'chance'")
    every = entry["every"].read(read_count, 1, MAX_BONUS_PULL) if entry["every"] else None
    return Bonus(
        items if is_any else tuple(each.choice() for each in listed),
        is_any or is_list,
        (entry["at"] or entry["every"]).read(read_count, 1, MAX_BONUS_PULL),
        every,
        entry["tries"].read(read_count, 1, MAX_TRIES) if entry["tries"] else 1,
        entry["chance"].read(read_share) if entry["chance"] else None,
    )
