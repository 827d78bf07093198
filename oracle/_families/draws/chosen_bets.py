"""Which of a draw's bets get cases, and how many are left without one."""

import math
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from oracle._families.draws.allowance import affordable, allowance, evenly
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet, no_bet_error, offered, usual_bets
from oracle._families.draws.price_edges import bets_at_price_edges
from oracle._rules.choices import combinations
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values
from oracle._vectors.drafts import scramble
from oracle._vectors.gaps import Gap, unasked

T = TypeVar("T")

_MOST_COMBINATIONS = 20_000
_MOST_BETS_LISTED = 30_000
_MOST_VALUES_IN_USUAL_CASES = 1_000_000
_MOST_VALUES_IN_FURTHER_CASES = 300_000
_DOUBT = ", some of which the rules may not offer"


class ChosenBets(NamedTuple):
    usual: list[OfferedBet]
    """The published bets or, where their cases would be too many, a spread of them."""
    further: list[OfferedBet]
    """Those beyond the published bets, which only sample a field's values and a bet's sizes."""
    gaps: list[Gap]


def choose_bets(play: DrawPlay) -> ChosenBets:
    return _Chooser(play).choose()


def giving_defaults(play: DrawPlay, bets: list[OfferedBet]) -> Iterable[tuple[str, OfferedBet]]:
    """For each field that has a default, its name with the first bets that give that value."""
    for option in play.pay.options:
        giving = (bet for bet in bets if bet.spelt[option.name] == option.default)
        yield from ((option.name, bet) for bet in islice(giving, 2))


class _Chooser:
    """A setting is one combination of the fields' values."""

    def __init__(self, play: DrawPlay) -> None:
        self._play, self._pay, self._plan = play, play.pay, plan_of(play.pay)
        self._options, self._most = play.pay.options, allowance(play.spec) // 2
        self._defaults = {o.name: o.default for o in self._options if o.default is not None}
        self._tried: list[Values] = []
        """The settings whose bets were listed."""

    def choose(self) -> ChosenBets:
        play, sampled = self._play, self._usual_settings()
        published = self._spread(sampled, self._published, self._work, _MOST_VALUES_IN_USUAL_CASES)
        if not published:
            raise no_bet_error(play)
        kept = affordable(published, self._work, _MOST_VALUES_IN_USUAL_CASES)
        kept_ids = {*map(id, kept), *(id(bet) for _, bet in giving_defaults(play, published))}
        usual = [bet for bet in published if id(bet) in kept_ids]

        declared = {option.name: published[-1].spelt[option.name] for option in self._options}
        known = {repr(bet.spelt) for bet in published}
        edges = {repr(bet.spelt): bet for bet in bets_at_price_edges(play, declared)}
        at_edges = [bet for text, bet in edges.items() if text not in known]
        known.update(edges)

        listed = {repr(bet): bet for bet in self._listed(declared)}
        new = [bet for text, bet in listed.items() if text not in known]
        priced = evenly(new, 4 * self._most)
        others = list(offered(play, priced))
        further = affordable(evenly(others, self._most), self._work, _MOST_VALUES_IN_FURTHER_CASES)

        priced_ids = set(map(id, priced))
        unpriced = [bet for bet in new if id(bet) not in priced_ids]
        wanted = [bet.spelt for bet in (*published, *at_edges, *others)]
        asked = [bet.spelt for bet in (*usual, *at_edges, *further)]
        may_be_refused = bool(unpriced) and len(others) < len(priced)
        gaps = self._gaps([*wanted, *unpriced], asked, may_be_refused=may_be_refused)
        return ChosenBets(usual, [*at_edges, *further], gaps)

    def _usual_settings(self) -> list[Values]:
        """All for a paytable. Else a sample, and one for each default that it lacks."""
        sampled = combinations(self._options, sampled=self._pay.backs is not Backing.NOTHING)
        lacking: list[Values] = []
        for name, value in self._defaults.items():
            if all(setting[name] != value for setting in sampled):
                giving = (sampled[at] | {name: value} for at in _shuffled(len(sampled)))
                lacking += islice(filter(self._published, giving), 1)
        return [*lacking, *sampled]

    def _work(self, bet: OfferedBet) -> int:
        return self._plan.values_in_cases(bet.values)

    def _published(self, setting: Values) -> list[OfferedBet]:
        return list(usual_bets(self._play, setting))

    def _every_bet(self, setting: Values) -> list[Values]:
        return [setting | own for own in self._plan.every_bet(setting)]

    def _listed(self, declared: Values) -> list[Values]:
        """The bets of the sampled settings, and of as many others as the allowance can ask."""
        pay, options = self._pay, self._options
        if pay.backs is Backing.NOTHING and (pay.picks is None or pay.picks_are_alike):
            return []
        if math.prod(len(option.values) for option in options) <= _MOST_COMBINATIONS:
            every = combinations(options)
        else:
            every = [declared | {each.name: value} for each in options for value in each.values]
        sampled = combinations(options, sampled=True)
        sampled_texts = set(map(repr, sampled))
        others = [setting for setting in every if repr(setting) not in sampled_texts]
        bets_of_each = max(len(self._every_bet(declared)), 1)
        chosen = evenly(others, max(self._most // bets_of_each, self._most // 20))
        return [
            *self._spread(sampled, self._every_bet, lambda _: 1, _MOST_BETS_LISTED),
            *self._spread(chosen, self._every_bet, lambda _: 1, _MOST_BETS_LISTED),
        ]

    def _spread(
        self,
        settings: list[Values],
        bets_of: Callable[[Values], list[T]],
        work_of: Callable[[T], int],
        most_work: int,
    ) -> list[T]:
        """The bets of the settings, in their order. If the work runs out, those of some."""
        found: dict[int, list[T]] = {}
        needed = self._defaults
        for at in _shuffled(len(settings)):
            # A setting that gives a default is taken all the same, so that a case can leave it out.
            if most_work > 0 or not needed.items().isdisjoint(settings[at].items()):
                self._tried.append(settings[at])
                found[at] = bets_of(settings[at])
                most_work -= sum(map(work_of, found[at]))
                if found[at]:
                    needed = dict(needed.items() - settings[at].items())
        return list(chain.from_iterable(found[at] for at in sorted(found)))

    def _gaps(
        self, wanted: list[Values], asked: list[Values], *, may_be_refused: bool
    ) -> list[Gap]:
        def settings_of(bets: list[Values]) -> set[tuple[object, ...]]:
            return {tuple(bet[option.name] for option in self._options) for bet in bets}

        op = f"{self._play.spec.game}.payout"
        every = math.prod(len(option.values) for option in self._options)
        without_bets = settings_of(self._tried) - settings_of(wanted)
        left = every - len(settings_of(asked)) - len(without_bets)
        fields = "combinations of the fields" + _DOUBT * bool(may_be_refused or without_bets)
        bets = "bets that were listed" + _DOUBT * may_be_refused
        return [
            unasked(op, fields, left=left, of=every),
            unasked(op, bets, left=len(wanted) - len(asked), of=len(wanted)),
        ]


def _shuffled(count: int) -> list[int]:
    """Both ends, then the rest. Even strides would meet only some values of the last field."""
    return sorted(range(count), key=lambda at: (0 < at < count - 1, scramble(str(at))))
