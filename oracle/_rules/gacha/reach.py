"""What a rulebook's counters and rules can ever come to, over banner after banner."""

from collections.abc import Iterator
from functools import lru_cache

from oracle._core.errors import InvalidSpec, quote
from oracle._rules.gacha.graph import MAX_STATES, State
from oracle._rules.gacha.pulls import Missing, Pulls, less_one
from oracle._rules.gacha.rulebook import PITY, Rulebook


class Reach:
    def __init__(self, book: Rulebook, wanted: Missing) -> None:
        self._book, self._pulls = book, Pulls(book, wanted)
        self.items: set[int | None] = set()
        """The positions of the items that a rule can give."""
        states = [(wanted, (0, *book.counters.values()))]
        seen = set(states)
        for state in states:
            for target in self._following(state):
                if target not in seen:
                    seen.add(target)
                    states.append(target)
            if len(states) > MAX_STATES:
                break
        columns = zip(*(counters for _, counters in states), strict=True)
        self.values: dict[str, set[int]] = dict(zip(book.positions, map(set, columns), strict=True))
        """The values that each counter can have between two pulls."""
        if len(states) > MAX_STATES:
            raise self._too_many(states)

    def _following(self, state: State) -> Iterator[State]:
        book, (missing, counters) = self._book, state
        rare, during = self._pulls.begin(missing, counters)
        if rare < book.rare_unit:
            yield missing, during
        for _, item, after in self._pulls.bands(missing, during).shares if rare else ():
            self.items.add(item)
            yield self._after(missing, item), after
        if book.reads_missing:
            for bonus in book.bonuses:
                if not bonus.is_exchange:
                    yield self._after(missing, book.items.index(bonus.items[0])), counters

    def _after(self, missing: Missing, item: int | None) -> Missing:
        """A player who is done starts again, and keeps the counters."""
        left = less_one(missing, item) if self._book.reads_missing else missing
        return left if any(left) else self._pulls.wanted

    def _too_many(self, states: list[State]) -> InvalidSpec:
        """Blames the counter that still took the most new values in the search's second half."""
        book = self._book
        early = zip(*(counters for _, counters in states[: len(states) // 2]), strict=True)
        growth = {
            n: len(v) - len(set(e)) for (n, v), e in zip(self.values.items(), early, strict=True)
        }
        name = max(reversed(growth), key=growth.__getitem__)
        sets = [book.each_pull, *(rule.sets for rule in book.rules)]
        formulas = [each[name] for each in sets if name in each]
        rising = [each for each in formulas if name in each.formula.parts()] or formulas
        place = rising[0].place if rising else book.rare.place
        hint = "give rare.certain" if name == PITY else "hold it with min(...)"
        return InvalidSpec(
            f"{place}: the banner has more than {MAX_STATES:,} states, because the counter "
            f"{quote(name)} grows without end or takes too many values; {hint}"
        )


_reach = lru_cache(maxsize=16)(Reach)


def reach(book: Rulebook, wanted: Missing | None = None) -> Reach:
    if wanted is None or not (book.reads_missing or book.reads_wanted):
        wanted = (1,) * len(book.items)
    return _reach(book, wanted)


def check_rulebook(book: Rulebook) -> None:
    """Follows every state, which finds bad chances and endless counters too."""
    found = reach(book).items
    if book.reads_missing or book.reads_wanted:
        return  # another wish may bring the item; each banner is checked when it is asked about
    for position, item in enumerate(book.items):
        if position not in found and not any(item in bonus.items for bonus in book.bonuses):
            rule = next(rule for rule in book.rules if rule.item == item)
            raise InvalidSpec(
                f"{rule.place}: {quote(item)} can never be got: no state gives this rule a chance"
            )
