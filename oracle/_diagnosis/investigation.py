"""The stages of a diagnosis. Each gives a fuller result, as time may run out at any of them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from oracle._core.errors import counted
from oracle._diagnosis import causes, strategies
from oracle._diagnosis.evidence import matching
from oracle._diagnosis.frequency import in_real_play
from oracle._diagnosis.observation import Cause, Diagnosis, Match, count_flags, spread
from oracle._diagnosis.operation_search import OperationSearch, Strategy
from oracle._diagnosis.rival_code import OutOfTime, RivalCodePool
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Suspect
from oracle._rules.games import operation_named, operations_of
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec

_SHARE_FOR_SEARCH = 0.65
"""The rest of the time checks and measures what the search has found."""
_MOST_MEASURED = 5
_UNRIVALLED = "There was no time to look for other causes that would give the same answers."
_CUT_SHORT = "The search for causes ran out of time. A run of fewer operations may name more."


class Investigation:
    def __init__(self, spec: Spec, observations: Sequence[Observation], deadline: float) -> None:
        self._observations, self._deadline = observations, deadline
        self._wrong = [seen for seen in observations if not seen.passed]
        self._pool = RivalCodePool(spec, deadline)
        self._by_op: dict[str, list[Observation]] = {}
        for seen in spread(observations):
            self._by_op.setdefault(seen.case.op, []).append(seen)
        failed = {seen.case.op for seen in self._wrong}
        # The parts of a round come before the whole, whose causes they give away one at a time.
        ops = sorted(operations_of(spec), key=lambda op: _is_whole_round(spec, op))
        self._searches = [
            OperationSearch(self._pool, self._by_op[op]) for op in ops if op in failed
        ]
        self._whole: list[Suspect] = []
        self._found: list[causes.FoundCause] = []
        self._frequencies: dict[Suspect, str | None] = {}

    def results(self, bare: Diagnosis) -> Iterator[Diagnosis]:
        with suppress(OutOfTime):
            for notes in self._stages():
                yield self._result(replace(bare, notes=notes))

    def _stages(self) -> Iterator[tuple[str, ...]]:
        """Runs the stages, and gives after each the notes on what is still missing."""
        searches = self._searches
        has_slow_cases = any(map(self._pool.is_slow, self._observations))
        if not has_slow_cases:
            self._whole = list(matching(self._pool, self._observations))
            yield (_CUT_SHORT,)
        notes = () if self._search() else (_CUT_SHORT,)
        causes.merge(searches)
        self._found = causes.found_causes(searches)
        yield (*notes, _UNRIVALLED)
        self._found = list(map(causes.with_alternatives, self._found))
        yield notes
        self._found = [causes.with_spared(each, searches, self._by_op) for each in self._found]
        yield notes
        for search in searches:
            if search.postponed:
                search.check_postponed()
                yield notes
        if has_slow_cases:
            self._whole = list(matching(self._pool, self._observations))
            yield notes
        explains = {each.suspects[0]: each.explains for each in self._found}
        for suspect in list(self._causes())[:_MOST_MEASURED]:
            cases = explains.get(suspect, self._wrong)
            self._frequencies[suspect] = in_real_play(self._pool, suspect, cases)
            yield notes

    def _search(self) -> bool:
        """Runs every strategy, and gives whether they came to their end in time."""
        spare = (self._deadline - time.monotonic()) * (1 - _SHARE_FOR_SEARCH)
        is_finished = self._try(strategies.IN_ORDER, self._deadline - spare)
        if not is_finished:  # operations that never had their turn may still share what was found
            self._try([strategies.adopted], self._deadline - spare / 2)
        return is_finished

    def _try(self, chosen: Sequence[Strategy], deadline: float) -> bool:
        self._pool.deadline = deadline
        try:
            for strategy, search in product(chosen, self._searches):
                search.known = causes.named([i for i in self._searches if i is not search])
                search.run(strategies.adopted)
                if not search.is_settled:
                    search.run(strategy)
        except OutOfTime:
            return False
        finally:
            self._pool.deadline = self._deadline
        return True

    def _causes(self) -> dict[Suspect, Cause]:
        """What the search found, and then each other suspect that gives every answer alone."""
        listed = dict(causes.worded(self._pool, self._found))
        for each in self._whole:
            rivals = dict.fromkeys(other.name for other in (*listed, *self._whole) if other != each)
            alone = Cause(each.kind, each.name, each.cause, each.fix, None, len(self._wrong))
            listed.setdefault(each, replace(alone, alternatives=tuple(rivals)))
        return {
            s: replace(cause, frequency=self._frequencies.get(s)) for s, cause in listed.items()
        }

    def _result(self, bare: Diagnosis) -> Diagnosis:
        left = [seen for each in self._searches for seen in each.missed(each.found, each.seen)]
        postponed = [seen for each in self._searches for seen in each.postponed]
        unexplained = [] if self._whole else [seen for seen in left + postponed if not seen.passed]
        unchecked = (
            f"There was no time to check this against {counted(len(postponed), 'long case')}."
        )
        matches = (
            Match(s.kind, s.name, s.cause, s.fix, self._frequencies.get(s)) for s in self._whole
        )
        return replace(
            bare,
            matches=tuple(matches),
            causes=tuple(self._causes().values()),
            unexplained=len(unexplained),
            unexplained_flags=count_flags(unexplained),
            notes=(*bare.notes, unchecked) if postponed else bare.notes,
        )


def _is_whole_round(spec: Spec, op: str) -> bool:
    names = {each.name for each in operation_named(spec, op).fields}
    seeds = {each.name for each in seed_fields(spec.seeds)} - {"nonce"}
    return op.startswith(spec.game) and seeds <= names and op != f"{spec.game}.previous"
