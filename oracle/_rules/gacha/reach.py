"""What a rulebook's counters and rules can ever come to, over banner after banner."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from oracle._core.errors import InvalidSpec, quote
from oracle._rules.gacha.graph import MAX_STATES, State
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull, less_one
from oracle._rules.gacha.rulebook import PITY, Rulebook
from oracle._rules.gacha.solving.bounds import TooLarge


class ReachableStates:
    """A search of every state that a player can come to, by default from the first values."""

    def __init__(self, book: Rulebook, wanted: Missing, starts: Sequence[Counters] = ()) -> None:
        self._book, self._pull = book, OnePull(book, wanted)
        self.rules_hit = self._pull.rules_hit
        """The positions of the rules to which some state gives a chance."""
        states = [(wanted, start) for start in starts or [tuple(book.first_values.values())]]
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
            if len({counters for _, counters in states}) <= MAX_STATES // 2 and max(wanted) > 1:
                raise TooLarge(
                    f"its rules read what is missing, which makes over {MAX_STATES:,} states"
                )
            raise self._too_many(states)

    def _following(self, state: State) -> Iterator[State]:
        book, (missing, counters) = self._book, state
        rare, during = self._pull.begin(missing, counters)
        if rare < book.rare_unit:
            yield missing, during
        if rare:
            for _, item, after in self._pull.bands(missing, during).shares:
                yield self._after(missing, item), after
        if book.reads_missing:
            for bonus in book.bonuses:
                if not bonus.is_exchange:
                    yield self._after(missing, book.items.index(bonus.items[0])), counters

    def _after(self, missing: Missing, item: int | None) -> Missing:
        """What is missing after an item. A player who is done starts again."""
        left = less_one(missing, item) if self._book.reads_missing else missing
        return left if any(left) else self._pull.wanted

    def _too_many(self, states: list[State]) -> InvalidSpec:
        """An error about the counter that took the most new values in the search's second half."""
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


_reach = lru_cache(maxsize=16)(ReachableStates)


def reach(book: Rulebook, wanted: Missing | None = None) -> ReachableStates:
    if wanted is None or not (book.reads_missing or book.reads_wanted):
        wanted = (1,) * len(book.items)
    return _reach(book, wanted)
