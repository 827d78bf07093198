"""Real seeds for a rival that goes wrong only in rare rounds.

Words that are put into a digest tell where it goes wrong. The witness search then finds rounds
that land there, and the rival plays each, so nothing is taken on trust.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, count, cycle, islice
from typing import Any

from oracle._fast.availability import why_not_fast
from oracle._faults import probes
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._faults.probes import Injector, Probe, Word
from oracle._faults.rivals import Meter, MutantOracle, TriedRival
from oracle._faults.second_model import SecondModel
from oracle._rules.fields import Values
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import ordinary_round
from oracle._vectors.model import Case
from oracle._witness.cheap import WORTH_LOADING_FAST, cheap_hashes
from oracle._witness.goals import PREFIX_BITS, Goal, goals_of, within
from oracle._witness.reach import search_reach, within_reach
from oracle._witness.search import search
from oracle._witness.store import built_in_rounds

_PREFIXES = 1 << PREFIX_BITS
_ROUNDS = 2_000
_ROUNDS_IF_THOROUGH = 10_000_000
_SPANS_SAMPLED = 4
_MOST_WORDS = 6
_FEW_PROBES = 40
_MOST_PLAYED = 64
"""How many of the rounds that land in one place a rival plays."""
_EXPECTED_HITS = 2
_SURE_HITS = 20
_STEPS_FOR_A_CURVES_SHARE = 1_000
_FIRST_ROUND = 10**6
_ENDS = (2**-10, 2**-14, 2**-18)
"""Near a curve's pole, every bit of the draw shows."""


@dataclass(eq=False)
class Lead:
    """What is known of the rounds in which a rival goes wrong."""

    rival: TriedRival
    setting: Values
    """The inputs that are not seeds."""
    share: Fraction
    """An estimate; 0 if there is none."""
    places: list[Goal] = field(default_factory=list)


class SeedSearch:
    """With `is_thorough`, it goes as far as any search can, which may take half an hour."""

    def __init__(self, meter: Meter, *, is_thorough: bool) -> None:
        self._meter, self._is_thorough = meter, is_thorough
        self._spec, self._op = meter.trials.spec, meter.trials.seeded
        self._right = Injector(faultless(self._spec))
        self._settings = probes.settings_of(self._spec, meter.trials.cases_of(self._op)) or [{}]
        self._played: dict[tuple[Round, str], Case | None] = {}

    def quickly(self, rival: TriedRival, digest_case: Case | None) -> Case | Lead | None:
        """A known round that shows it; else a lead, or None if nothing says that any round does.

        `digest_case` is a case of a digest that shows it.
        """
        model = rival.model
        wrong = Injector(model)
        shown = (pair for pair in self._injected if self._differs(rival, wrong, pair[1]))
        found = list(islice(shown, _MOST_WORDS))
        if digest_case:
            setting = {k: v for k, v in digest_case.input.items() if k != "digest"}
            prefix = Word(int(digest_case.input["digest"][:16], 16), PREFIX_BITS)
            if probe := probes.with_word(self._spec, self._right, setting, prefix):
                found.append((None, probe))
        setting = probes.setting_of(self._spec, found[0][1].case) if found else self._settings[0]
        is_known = bool(found or digest_case)
        share = Fraction(0) if is_known else self._share(model, is_known)
        if not (is_known or share):
            return None
        ordinary = (ordinary_round(self._spec.seeds, number) for number in count(_FIRST_ROUND))
        # The built-in witnesses are rare rounds under their own scheme, and ordinary ones else.
        rounds = chain(self._built_in, ordinary)
        if case := self._among(islice(rounds, max(_ROUNDS, len(self._built_in))), rival, setting):
            return case
        places = list(self._places(rival, wrong, setting, found))
        share = share or self._share(model, is_known)
        return Lead(rival, setting, share or sum((p.share() for p in places), Fraction(0)), places)

    def shows_where_open(self, rival: TriedRival) -> bool:
        """Whether it gives none of the right answers to a round that has several."""
        return self._meter.first_showing(rival, self._left_open) is not None

    @cached_property
    def _left_open(self) -> list[Case]:
        return [case for each in self._settings for case in probes.left_open(self._spec, each)]

    def by_playing(self, lead: Lead, most: float) -> Case | None:
        """Plays up to so many ordinary rounds, if one of them can be expected to show it."""
        if not self._is_common(lead) or lead.share * most < 1:
            return None
        numbers = range(
            2 * _FIRST_ROUND, 2 * _FIRST_ROUND + int(min(most, float(_SURE_HITS / lead.share)))
        )
        rounds = (ordinary_round(self._spec.seeds, number) for number in numbers)
        return self._among(rounds, lead.rival, lead.setting)

    def blindly(self, rival: TriedRival) -> Case | None:
        """Plays ordinary rounds under each setting in turn, with no sign that any differs."""
        rounds = (ordinary_round(self._spec.seeds, _FIRST_ROUND + each) for each in range(_ROUNDS))
        cases = map(self._case, rounds, cycle(self._settings))
        return self._meter.first_showing(rival, filter(None, cases))

    def _share(self, model: SecondModel[Any], is_known: bool) -> Fraction:
        toolkit = toolkit_of(self._spec.family)
        self._meter.spend(_STEPS_FOR_A_CURVES_SHARE if toolkit.unlike else 1)
        measure = toolkit.model_share
        return measure(self._spec, model, is_known, False)[0] if measure else Fraction(0)

    def _among(self, rounds: Iterable[Round], rival: TriedRival, setting: Values) -> Case | None:
        cases = filter(None, (self._case(round, setting) for round in rounds))
        return self._meter.first_showing(rival, cases)

    def by_hashing(self, leads: Sequence[Lead]) -> Iterator[tuple[Lead, Case]]:
        """Each lead's first round that shows it, whatever the threads and the size of a stretch."""
        if not leads:
            return
        spec = self._spec
        most = int(1 / search_reach(spec)) if self._is_thorough else cheap_hashes(spec) // 2
        owners: dict[str, Lead] = {}
        played: dict[str, dict[Round, bool]] = defaultdict(dict)
        goals: list[Goal] = []
        for lead in leads:
            for place in self._worth_searching(lead, most):
                name = str(len(goals))
                owners[name] = lead
                goals.append(replace(place, name=name, holds=self._test(lead, place, played[name])))
        if not goals:
            return
        rarest = min(filter(None, (each.share for each in owners.values())))
        is_long = rarest * WORTH_LOADING_FAST < 1 and not why_not_fast()
        seeds = published.server_seed(spec), published.client_seed(spec)
        nonces = range(min(most, int(_MOST_PLAYED / rarest)))
        left = set(owners.values())
        for stretch in search(spec, goals, *seeds, nonces, 1, self._threads() if is_long else 0):
            for hit in stretch.found:
                lead = owners[hit.goal.name]
                if lead in left and (case := self._case(hit.round, lead.setting)):
                    left.remove(lead)
                    yield lead, case
            if not any(
                owners[name] in left and len(played[name]) < _MOST_PLAYED for name in owners
            ):
                return

    def is_within_reach(self, lead: Lead) -> bool:
        """Whether a thorough search can be expected to find seeds for it."""
        if self._is_common(lead):
            return True
        reach = search_reach(self._spec)
        places = chain(lead.places, self._sifted(lead))
        return lead.share > reach and any(place.share() > reach for place in places)

    def _is_common(self, lead: Lead) -> bool:
        return lead.share * _ROUNDS_IF_THOROUGH > _SURE_HITS

    def _threads(self) -> int:
        from oracle._fast.parallel import core_count

        return core_count() if self._is_thorough else 1

    def _worth_searching(self, lead: Lead, hashes: int) -> list[Goal]:
        least = Fraction(1 if self._is_thorough else _EXPECTED_HITS, hashes)
        if lead.share < least:
            return []
        places = list(lead.places)
        if toolkit_of(self._spec.family).unlike:
            widths = (int(_PREFIXES * share) for share in _ENDS)
            places += (_place([range(w), range(_PREFIXES - w, _PREFIXES)], 0) for w in widths)
        if self._is_thorough:
            places += self._sifted(lead)
        return [place for place in places if place.share() >= least]

    def _sifted(self, lead: Lead) -> Iterator[Goal]:
        """Goals too scattered to list, which only the fast search can afford."""
        goals = list(goals_of(self._spec).values())
        unlike, answerer = toolkit_of(self._spec.family).unlike, lead.rival.answerer
        if unlike and isinstance(answerer, MutantOracle):
            goals = [unlike(self._spec, answerer.spec, lead.rival.name)]
        sifted = (g for g in goals if g.where is not None and not isinstance(g.where, Sequence))
        return within_reach(self._spec, sifted)

    def _test(
        self, lead: Lead, place: Goal, played: dict[Round, bool]
    ) -> Callable[[Round, int], bool]:
        def holds(round: Round, prefix: int) -> bool:
            if round not in played and len(played) < _MOST_PLAYED and place.holds(round, prefix):
                case = self._case(round, lead.setting)
                played[round] = bool(case and self._meter.shows(lead.rival, case))
            return played.get(round, False)

        return holds

    def _case(self, round: Round, setting: Values) -> Case | None:
        key = round, repr(setting)
        if key in self._played:
            return self._played[key]
        case = probes.answered(self._spec, self._op, round_input(self._spec.seeds, round) | setting)
        valid = case if case and case.reject is None else None
        if len(self._played) < _ROUNDS * len(self._settings):
            self._played[key] = valid
        return valid

    @cached_property
    def _built_in(self) -> list[Round]:
        return list(dict.fromkeys(built_in_rounds(self._spec)))

    @cached_property
    def _injected(self) -> list[tuple[Goal | None, Probe]]:
        """Rounds with a word at the ends of some of each goal's spans, and the family's words."""
        words: list[tuple[Goal, Values, Word]] = []
        for goal in goals_of(self._spec).values():
            if isinstance(goal.where, Sequence):
                for span in goal.where[:: -(-len(goal.where) // _SPANS_SAMPLED)]:
                    for prefix in (span.start, span.stop - 1):
                        word = Word(prefix, PREFIX_BITS, goal.cursor)
                        words += ((goal, setting, word) for setting in self._settings)
        pairs = list(toolkit_of(self._spec.family).probe_words(self._spec))
        self._meter.spend_on_rounds(len(words) + len(pairs))
        made: list[tuple[Goal | None, Probe | None]] = [
            (goal, probes.with_word(self._spec, self._right, s, w)) for goal, s, w in words
        ]
        # Among few candidates, a word that is wrongly skipped or kept often gives the same pick.
        for again in range(max(_FEW_PROBES // max(len(pairs), 1), 1)):
            made += ((None, probes.with_word(self._spec, self._right, *p, again)) for p in pairs)
        return [(goal, probe) for goal, probe in made if probe]

    def _differs(self, rival: TriedRival, wrong: Injector, probe: Probe | None) -> bool:
        if probe is None:
            return False
        self._meter.spend_on(probe.case, rival)
        return catches(probe.case, wrong.with_word(probe.word))

    def _places(
        self,
        rival: TriedRival,
        wrong: Injector,
        setting: Values,
        found: Iterable[tuple[Goal | None, Probe]],
    ) -> Iterator[Goal]:
        """For each cursor, the prefixes around these words, and around the rest of their goals."""
        spans: dict[int, list[range]] = defaultdict(list)
        widened = set()
        for goal, probe in found:
            word = probe.word
            if word is None or word.start or (goal and goal.name in widened):
                continue
            prefix = word.value << PREFIX_BITS >> word.bits
            down, up = (
                self._run(rival, wrong, setting, prefix, word.cursor, way) for way in (-1, 1)
            )
            starts = [prefix]
            if goal and isinstance(goal.where, Sequence):
                widened.add(goal.name)
                is_start = any(span.start == prefix for span in goal.where)
                starts = [span.start if is_start else span.stop - 1 for span in goal.where]
            spans[word.cursor] += (range(at - down, at + up + 1) for at in starts)
        return (_place(alike, cursor) for cursor, alike in spans.items())

    def _run(
        self,
        rival: TriedRival,
        wrong: Injector,
        setting: Values,
        prefix: int,
        cursor: int,
        way: int,
    ) -> int:
        """How far from a prefix the rival still differs, rounded up to a power of two."""
        low, high = 0, PREFIX_BITS
        while low < high:
            middle = (low + high) // 2
            word = Word(prefix + way * 2**middle, PREFIX_BITS, cursor)
            is_inside = 0 <= word.value < _PREFIXES
            probe = probes.with_word(self._spec, self._right, setting, word) if is_inside else None
            low, high = (middle + 1, high) if self._differs(rival, wrong, probe) else (low, middle)
        return (1 << low) - 1


def _place(spans: Iterable[range], cursor: int) -> Goal:
    merged: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        start, stop = max(span.start, 0), min(span.stop, _PREFIXES)
        if merged and start <= merged[-1].stop:
            last = merged.pop()
            start, stop = last.start, max(stop, last.stop)
        merged.append(range(start, stop))
    return within("", "", "", merged, cursor)
