"""`model: pity` and `model: exchange`, each put into the rules that it is short for."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._core.formula import Formula, Step, Term, joined
from oracle._core.numbers import read_count, read_flag, read_share
from oracle._rules.gacha.rulebook import (
    PITY,
    BannerRule,
    Bonus,
    Expression,
    Rare,
    Rulebook,
    variables,
)
from oracle._rules.gacha.spec import EXCHANGE, MAX_EXCHANGE, PLAYER, BannerForm

MAX_CERTAIN_PULL = 1_000
COPIES, GUARANTEED = "copies", "guaranteed"


def read_pity(document: Entry) -> tuple[Rulebook, BannerForm]:
    """A soft pity and a guarantee, for one item."""
    certain = document["certain"].read(read_count, 1, MAX_CERTAIN_PULL)
    base, place = document["base"].read(read_share, zero=True), document["base"].place
    raises = {certain: Fraction(0)}
    if document["first_raised"]:
        first_raised = document["first_raised"].read(read_count, 1, certain)
        raises = {first_raised: document["step"].read(read_share, zero=True)}
    else:
        document["step"].has_no_effect("no pull is raised without first_raised")
    if document["first_raised"] and (base == 1 or certain in raises):
        for key in ("first_raised", "step"):
            document[key].has_no_effect("a rare item is already certain on the first raised pull")
    wanted = document["wanted"].read(read_share)
    guarantee = document["guarantee"].read(read_flag)

    def formula(term: Term) -> Expression:
        return Expression(Formula("", term), variables([GUARANTEED], [COPIES]), place)

    rules = [
        BannerRule(
            place, formula(GUARANTEED), item=COPIES, sets={GUARANTEED: formula(Fraction(0))}
        ),
        BannerRule(place, chance=formula(wanted), item=COPIES),
        BannerRule(place, sets={GUARANTEED: formula(Fraction(guarantee))}),
    ]
    book = Rulebook((COPIES,), {GUARANTEED: 0}, {}, Rare(place, base, raises, certain), rules)
    return book, BannerForm(
        is_flat=True,
        usual_want={COPIES: 1},
        counts={PITY: certain - 1},
        switches={GUARANTEED: guarantee},
    )


def read_exchange(document: Entry) -> tuple[Rulebook, BannerForm]:
    """Kinds of featured item, and an exchange for any of them. Every pull is rare."""
    items = tuple(name for name, entry in document["items"].mapping().items() if entry)
    for name in items:
        if name in (PLAYER, EXCHANGE) or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise document["items"][name].error(f"{quote(name)} cannot name a kind of item")
    players = {
        name: list(_player_rules(entry, document["items"], items))
        for name, entry in document["players"].mapping().items()
        if entry
    }
    if not items or not players:
        raise document.error("an exchange banner needs at least one kind of item and one player")
    exchange = document["exchange"].read(read_count, 1, MAX_EXCHANGE)
    bonus = Bonus(items, is_exchange=True, at=exchange, every=exchange)
    book = Rulebook(items, {}, {}, Rare(document.place), next(iter(players.values())), [bonus])
    return book, BannerForm(
        is_flat=True, most_copies=MAX_EXCHANGE, players=players, exchange=exchange
    )


def _player_rules(player: Entry, stated: Entry, items: Sequence[str]) -> Iterator[BannerRule]:
    """The pool of the first complete kind that has one takes the pull, or else the player's own."""
    own = _changed(stated, player["items"], items)
    if len(items) == 1:
        player["once_complete"].has_no_effect("the banner ends when its only kind is complete")
    for item, changes in _by_kind(player["once_complete"], items).items():
        for key in ("featured", "duplicates"):
            changes[item][key].has_no_effect(f"no more of {quote(item)} are wanted by then")
        is_complete = Step("not", (f"missing.{item}",))
        yield from _pool_rules(_changed(own, changes, items), items, is_complete)
    yield from _pool_rules(own, items, None)


def _changed(pool: Entry, changes: Entry, items: Sequence[str]) -> Entry:
    return changes.over(pool) if _by_kind(changes, items) else pool


def _by_kind(entry: Entry, items: Sequence[str]) -> dict[str, Entry]:
    given = {name: child for name, child in entry.mapping().items() if child}
    for name, child in given.items():
        if name not in items:
            hint = suggest(name, items) if items else "list the kinds under 'items'"
            raise child.error(f"unknown kind of item {quote(name)}; {hint}")
    return given


def _pool_rules(pool: Entry, items: Sequence[str], when: Term | None) -> Iterator[BannerRule]:
    """For each kind, a band that gives a missing item and one for the rest of its rate."""

    def formula(term: Term) -> Expression:
        return Expression(Formula("", term), variables([], items), pool.place)

    condition, total = None if when is None else formula(when), Fraction(0)
    for item in items:
        rate = pool[item]["rate"].read(read_share, zero=True)
        progress: Term = rate * pool[item]["featured"].read(read_share, zero=True)
        if pool[item]["duplicates"].read(read_flag):
            wanted = Step("max", (f"wanted.{item}", Fraction(1)))
            progress = joined("*", [progress, Step("/", (f"missing.{item}", wanted))])
        yield BannerRule(pool.place, condition, formula(progress), item, kind=item)
        yield BannerRule(pool.place, condition, formula(Step("-", (rate, progress))), kind=item)
        total += rate
    if total > 1:
        raise pool.error("the rates add up to more than 100%")
    yield BannerRule(pool.place, condition)
