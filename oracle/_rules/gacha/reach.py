"""What a rulebook's counters and rules can ever come to, over banner after banner."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from oracle._core.errors import InvalidSpec, TooLarge, quote
from oracle._rules.gacha.graph import MAX_STATES, State
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull, less_one
from oracle._rules.gacha.rulebook import PITY, Rulebook
from oracle._rules.gacha.work import Allowance, spend, too_large

_PROBE_AFTER = 200_000
"""The steps after which a search looks for a short cut to a refusal."""
_FEW_PULLS = 100


class ReachableStates:
    """A search of every state that a player can come to, by default from the first values."""

    def __init__(self, book: Rulebook, wanted: Missing, starts: Sequence[Counters] = ()) -> None:
        self._book, self._pull = book, OnePull(book, wanted)
        self.rules_hit = self._pull.rules_hit
        """The positions of the rules to which some state gives a chance."""
        self._shared_out: set[object] = set()
        self._states = [(wanted, start) for start in starts or [tuple(book.first_values.values())]]
        self._seen, self._comes_back = set(self._states), False
        try:
            with Allowance() as allowance:
                self._search(allowance)
        except TooLarge:
            if max(wanted) > 1 or starts:
                raise
            raise self._too_many("its rules take too much work to follow through") from None
        if len(self._states) > MAX_STATES:
            if max(wanted) > 1 and len(self.counters) <= MAX_STATES // 2:
                raise too_large(
                    f"its rules read what is missing, which makes over {MAX_STATES:,} states"
                )
            raise self._too_many("the banner has more than")
        self.values: dict[str, set[int]] = self._values(self._states)
        """The values that each counter can have between two pulls."""

    @property
    def counters(self) -> list[Counters]:
        """Each mix of the counters that a player comes to, the nearest first."""
        return list(dict.fromkeys(counters for _, counters in self._states))

    def after_a_pull(self) -> set[Counters]:
        """The mixes of the counters, without the pity, that some pull leads to."""
        return {counters[1:] for _, counters in self._states[0 if self._comes_back else 1 :]}

    def _values(self, states: list[State]) -> dict[str, set[int]]:
        columns = zip(*(counters for _, counters in states), strict=True)
        return dict(zip(self._book.positions, map(set, columns), strict=True))

    def _search(self, allowance: Allowance) -> None:
        probe_at = allowance.left - _PROBE_AFTER
        for state in self._states:
            for target in self._following(state):
                self._meet(target)
            if allowance.left < probe_at:
                probe_at = -1
                self._probe(state)
            if len(self._states) > MAX_STATES:
                return

    def _meet(self, state: State) -> bool:
        """Whether the state is new."""
        if state in self._seen:
            self._comes_back = self._comes_back or state == self._states[0]
            return False
        self._seen.add(state)
        self._states.append(state)
        return True

    def _probe(self, start: State) -> None:
        """Follows each rule alone, again and again, which soon shows a counter without end."""
        for position, rule in enumerate(self._book.rules):
            missing, counters = start
            item = self._book.items.index(rule.item) if rule.item else None
            for walked in range(2 * MAX_STATES if rule.sets else 0):
                rare, during = self._pull.begin(missing, counters)
                if not rare:
                    counters = during
                elif after := self._pull.after_rule(position, missing, during):
                    missing, counters = self._after(missing, item), after
                else:
                    break
                is_new = self._meet((missing, counters))
                if len(self._states) > MAX_STATES or not (is_new or walked < _FEW_PULLS):
                    break

    def _following(self, state: State) -> Iterator[State]:
        book, (missing, counters) = self._book, state
        spend(6, "listing its states")
        rare, during = self._pull.begin(missing, counters)
        if rare < book.rare_unit:
            yield missing, during
        if rare and (alike := self._pull.seen(missing, during)) not in self._shared_out:
            self._shared_out.add(alike)
            for _, item, after in self._pull.share_out(missing, during).shares:
                yield self._after(missing, item), after
        if book.reads_missing:
            for bonus in book.bonuses:
                if not bonus.is_exchange:
                    yield self._after(missing, book.items.index(bonus.items[0])), counters

    def _after(self, missing: Missing, item: int | None) -> Missing:
        """What is missing after an item. A player who is done starts again."""
        left = less_one(missing, item) if self._book.reads_missing else missing
        return left if any(left) else self._pull.wanted

    def _too_many(self, problem: str) -> InvalidSpec:
        """An error about the counter that took the most new values in the search's second half."""
        book, states = self._book, self._states
        early = self._values(states[: len(states) // 2 + 1])
        growth = {name: len(each) - len(early[name]) for name, each in self._values(states).items()}
        name = max(reversed(growth), key=growth.__getitem__)
        sets = [book.each_pull, *(rule.sets for rule in book.rules)]
        formulas = [each[name] for each in sets if name in each]
        rising = [each for each in formulas if name in each.formula.parts()] or formulas
        place = rising[0].place if rising else book.rare.place
        hint = "give rare.certain" if name == PITY else "hold it with min(...)"
        return InvalidSpec(
            f"{place}: {problem} {min(len(states), MAX_STATES):,} states, because the counter "
            f"{quote(name)} grows without end or takes too many values; {hint}"
        )


_reach = lru_cache(maxsize=16)(ReachableStates)


def reach(book: Rulebook, wanted: Missing | None = None) -> ReachableStates:
    if wanted is None or not (book.reads_missing or book.reads_wanted):
        wanted = (1,) * len(book.items)
    return _reach(book, wanted)
