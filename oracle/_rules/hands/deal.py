"""The cards or stops of one round, taken one at a time, from real seeds or from a given list."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any

from oracle._core.errors import InvalidInput, counted
from oracle._rules.draws import picking
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values, read_fields
from oracle._rules.source.operations import round_of, seed_fields
from oracle._rules.source.seeds import Round


class Deal:
    """What a round draws from. It keeps what was drawn and what the rules said on the way."""

    def __init__(self, supply: Callable[[int], Any]) -> None:
        """`supply` gives the card at a position, from 0, or says why there is none."""
        self._supply = supply
        self.drawn: list[Any] = []
        self._told: list[tuple[str, str | Callable[[], str]]] = []
        self.flags: dict[str, None] = {}
        """What the round ran into. Its case has these flags, which assumptions can name."""

    def take(self, step: str) -> Any:
        """The next card. `step` says what it is for, as in "Banker's third card"."""
        try:
            card = self._supply(len(self.drawn))
        except InvalidInput as reason:
            raise InvalidInput(f"at draw {len(self.drawn) + 1}, {step}: {reason}") from None
        self.drawn.append(card)
        self._told.append((f"draw {len(self.drawn)}", f"{card}, {step}"))
        return card

    @property
    def told(self) -> list[tuple[str, str]]:
        """The round step by step, for `verify --explain`."""
        return [(who, what if isinstance(what, str) else what()) for who, what in self._told]

    def tell(self, who: str, what: str | Callable[[], str]) -> None:
        """A text that is slow to write may be given as a function, as few rounds are explained."""
        self._told.append((who, what))

    def flag(self, name: str) -> None:
        self.flags[name] = None

    def again(self) -> "Deal":
        """The same cards from the start, for another way to play them."""
        return Deal(self._supply)


def urn_of(draw: Draw, count: int) -> Urn:
    """The urn of a round's first so many draws. Reels come round again."""
    urn = draw.urn({})
    if not urn.reels:
        return replace(urn, count=count)
    reels = tuple(islice(cycle(urn.reels), count))
    strips = tuple(islice(cycle(urn.strips), count))
    return replace(urn, count=count, reels=reels, strips=strips)


class SeededSupply:
    """The draws of a round's seeds. More are picked only when the round needs them."""

    def __init__(self, spec: DrawSpec, round: Round) -> None:
        self._spec, self._round = spec, round
        self._draw, self._urn = spec.draw, spec.draw.urn({})
        self.digests = cache(picking.digests_of(spec.seeds, round))
        self._picks: picking.Picks | None = None
        self._values: Sequence[Any] = ()

    def __call__(self, at: int) -> Any:
        if at >= len(self._values):
            if at >= self._urn.size and not self._draw.picker.repeats:
                raise InvalidInput("the shoe is empty")
            try:
                self.picks(max(2 * at, self._urn.count))
            except InvalidInput:  # the words may run out after those that are needed
                self.picks(at + 1)
        return self._values[at]

    def picks(self, count: int) -> picking.Picks:
        """The steps that give the first so many draws."""
        picker = self._draw.picker
        if picker.shuffles_all:
            count = self._urn.size
        elif not picker.repeats:
            count = min(count, self._urn.size)
        if self._picks is None or count != len(self._values):
            urn = urn_of(self._draw, count)
            if picker.shuffles_all:
                self._picks = _shuffled(self._spec, self._round)
            else:
                self._picks = picking.pick(picker, urn, self.digests)
            self._values = self._draw.outcomes.values(self._picks.rows[0], urn)
        return self._picks


@lru_cache(maxsize=4)  # a shoe takes hundreds of hashes, and a round is often played several ways
def _shuffled(spec: DrawSpec, round: Round) -> picking.Picks:
    whole = urn_of(spec.draw, spec.draw.urn({}).size)
    return picking.pick(spec.picker, whole, picking.digests_of(spec.seeds, round))


def given_deal(draw: Draw, given: Sequence[object], name: str) -> Deal:
    """A deal of these cards. Each is checked when it is taken, so those left over are ignored."""
    urn, outcomes = draw.urn({}), draw.outcomes
    steps = list(map(urn.step, range(urn.count))) if urn.reels else [urn]
    read: list[Any] = []
    times: Counter[Any] = Counter()

    def supply(at: int) -> Any:
        if at < len(read):
            return read[at]
        if at >= len(given):
            held = counted(len(given) // urn.count, "spin") if urn.reels else f"{len(given):,}"
            raise InvalidInput(f"{name} has only {held}")
        card = outcomes.read_face(given[at], name, steps[at % len(steps)])
        if not outcomes.repeats and times[card] == outcomes.most_times(card, urn):
            raise InvalidInput(f"the shoe holds {card} only {counted(times[card], 'time')}")
        times[card] += 1
        read.append(card)
        return card

    return Deal(supply)


def made_up_deal(spec: DrawSpec, made: Values) -> Deal:
    """The deal of an input that is being made up, from its cards or else its seeds."""
    if "cards" in made:
        return given_deal(spec.draw, made["cards"], "cards")
    fields = seed_fields(spec.seeds)
    seeds = {each.name: made[each.name] for each in fields if each.name in made}
    return Deal(SeededSupply(spec, round_of(spec.seeds, read_fields(spec, fields, seeds, "it"))))
