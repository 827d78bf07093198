"""The stages of a diagnosis: search, prove, and word what was proved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import product

from oracle._core.errors import counted
from oracle._diagnosis import causes, steps, strategies
from oracle._diagnosis.causes import FoundCause
from oracle._diagnosis.frequency import in_real_play
from oracle._diagnosis.observation import Cause, Diagnosis, Hint, Match, perhaps, spread
from oracle._diagnosis.operation_search import OperationSearch, Strategy
from oracle._diagnosis.proof import Doubted, Proof, Proved
from oracle._diagnosis.rival_code import RivalCodePool
from oracle._diagnosis.steps import OutOfSteps, StepMeter
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Hypothesis, Suspect, adding, changes, settings_of, without
from oracle._rules.games import operation_named, operations_of
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._specs.variant import variant_yaml

_SHARE_TO_SPREAD = 0.15
"""Of the search's allowance, so much more lets operations share causes, and again finds others."""
_MOST_MEASURED = 5
_CUT_SHORT = "The search for causes used up its allowance of steps."
_UNRIVALLED = "No steps were left to look for other causes that would give the same answers."
_UNPROVED = "No steps were left to run it against every answer."
_UNSURVEYED = "It leaves other answers unexplained, and no steps were left to try all its rivals."
_MORE = "--diagnose thorough allows ten times as many."


class Investigation:
    def __init__(
        self, spec: Spec, observations: Sequence[Observation], level: str, meter: StepMeter
    ) -> None:
        self._scale, self._meter = steps.LEVELS[level], meter
        self._wrong = [seen for seen in observations if not seen.passed]
        self._pool = RivalCodePool(spec, meter)
        self._by_op: dict[str, list[Observation]] = {}
        for seen in spread(observations):
            self._by_op.setdefault(seen.case.op, []).append(seen)
        failed = {seen.case.op for seen in self._wrong}
        # The parts of a round come before the whole, whose causes they give away one at a time.
        ops = sorted(operations_of(spec), key=lambda op: _is_whole_round(spec, op))
        self._searches = {
            op: OperationSearch(self._pool, self._by_op[op]) for op in ops if op in failed
        }
        self._proof = Proof(self._pool, self._by_op)
        self._claims: dict[str, Hypothesis] = {}
        self._equals: dict[Suspect, Sequence[Suspect]] = {}
        self._proved: dict[Suspect, Proved] = {}
        self._hints: list[Hint] = []
        self._notes: list[str] = []

    def result(self) -> Diagnosis:
        self._claim(self._search())
        self._meter.limit = self._scale * steps.ALL_STEPS
        unexplained = self._prove()
        yaml = self._yaml()
        spared = self._spared()
        whole = [] if unexplained else self._whole()
        self._meter.limit = self._meter.taken + self._scale * steps.FREQUENCY_STEPS
        listed = self._worded(yaml, spared, whole)
        if not unexplained:
            self._notes = [note for note in self._notes if note != _CUT_SHORT]
        if self._notes and self._scale == 1:
            self._notes.append(_MORE)
        matches = (Match(s.kind, s.name, s.cause, s.fix, listed[s].frequency) for s in whole)
        return Diagnosis(
            tuple(matches),
            tuple(listed.values()),
            tuple(self._hints),
            tuple(unexplained),
            tuple(self._notes),
            self._claims,
        )

    @contextmanager
    def _while_steps_last(self, otherwise: str) -> Iterator[None]:
        try:
            yield
        except OutOfSteps:
            self._notes += [] if otherwise in self._notes else [otherwise]

    # The search

    def _search(self) -> list[FoundCause]:
        allowance, searches = self._scale * steps.SEARCH_STEPS, list(self._searches.values())
        further = round(allowance * _SHARE_TO_SPREAD)
        self._meter.limit = allowance
        self._try(strategies.IN_ORDER)
        if self._notes:  # operations that never had their turn may still share what was found
            self._meter.limit = self._meter.taken + further
            self._try([strategies.adopted])
        self._meter.limit = max(allowance, self._meter.taken + further)
        with self._while_steps_last(_UNRIVALLED):
            causes.merge(searches)
            causes.prefer_a_spec(searches)
        found = causes.found_causes(searches)
        for at, finding in enumerate(found):
            with self._while_steps_last(_UNRIVALLED):
                found[at] = causes.with_alternatives(finding)
                found[at] = causes.best_first(found[at], searches, self._by_op)
        return found

    def _try(self, chosen: Sequence[Strategy]) -> None:
        searches = self._searches.values()
        with self._while_steps_last(_CUT_SHORT):
            for strategy, search in product(chosen, searches):
                search.known = causes.named([each for each in searches if each is not search])
                search.run(strategies.adopted)
                # Two causes that give every answer may only mimic one slip.
                if not search.is_settled or strategy is strategies.by_one_slip:
                    search.run(strategy)

    def _claim(self, found: Sequence[FoundCause]) -> None:
        """Puts the best of each cause's alternatives into the hypotheses that are to be proved."""
        self._claims = {op: each.found for op, each in self._searches.items() if each.found}
        for finding in found:
            first = finding.suspects[0]
            self._equals[first] = finding.suspects
            for op in (each.op for each in finding.searches):
                self._claims[op] = adding(without(self._claims[op], finding.placeholder), first)

    # The proof

    def _prove(self) -> list[Observation]:
        """Keeps the claims that hold, and gives the wrong answers that those leave unexplained."""
        claimed, settled = self._claims, dict[str, Hypothesis]()
        unexplained = set(self._wrong)
        self._claims = {}
        with self._while_steps_last(_CUT_SHORT):
            # The quick operations come first, as the steps may not last for all.
            for op in sorted(claimed, key=lambda op: sum(map(self._pool.cost, self._by_op[op]))):
                self._run_afresh(op, claimed[op])
                settled[op] = claimed[op]
        # All the answers that this needs are known by now, unless a claim fails.
        self._meter.limit = max(self._meter.limit, self._meter.taken) + steps.FREQUENCY_STEPS
        with self._while_steps_last(_CUT_SHORT):
            self._proved = self._judged(settled)
            self._claims = settled
        for proved in self._proved.values():
            unexplained.difference_update(proved.explains)
        with suppress(OutOfSteps):  # two causes may each suffice for one answer
            for op, hypothesis in self._claims.items():
                unexplained -= {*self._by_op[op]}.difference(self._proof.missed(hypothesis, op))
        if _CUT_SHORT in self._notes:
            judged = {each.name for each in self._proved} | {each.name for each in self._hints}
            named = dict.fromkeys(
                each for op in claimed if op not in settled for each in claimed[op]
            )
            self._hints += [_hint(each, _UNPROVED) for each in named if each.name not in judged]
        return [seen for seen in self._wrong if seen in unexplained]

    def _run_afresh(self, op: str, hypothesis: Hypothesis) -> None:
        self._proof.missed(hypothesis, op)
        for suspect in hypothesis:
            self._proof.missed(without(hypothesis, suspect), op)

    def _judged(self, claims: dict[str, Hypothesis]) -> dict[Suspect, Proved]:
        """Drops the weakest doubted suspect from the claims, until all that are left hold."""
        while True:
            suspects = dict.fromkeys(each for claim in claims.values() for each in claim)
            verdicts = {each: self._verdict(each, claims) for each in suspects}
            doubted = {s: each for s, each in verdicts.items() if isinstance(each, Doubted)}
            if not doubted:
                return {s: each for s, each in verdicts.items() if isinstance(each, Proved)}
            weakest = min(doubted, key=lambda each: doubted[each].explains)
            if doubted[weakest].is_worth_a_hint:
                self._hints.append(_hint(weakest, doubted[weakest].doubt))
            claims.update({op: without(claim, weakest) for op, claim in claims.items()})

    def _verdict(self, suspect: Suspect, claims: dict[str, Hypothesis]) -> Proved | Doubted:
        verdict = self._proof.judged(suspect, claims)
        if isinstance(verdict, Doubted):
            return verdict
        # It may be only a special case of a suspect that the search never came to.
        if all(
            not self._searches[op].is_surveyed and self._proof.missed(claims[op], op)
            for op in verdict.ops
        ):
            return Doubted(_UNSURVEYED, len(verdict.explains), is_worth_a_hint=True)
        return verdict

    def _yaml(self) -> str | None:
        """A spec with the constants that were proved, if it gives every answer."""
        base = next((each.spec for each in self._proved if each.spec), self._pool.spec)
        constants = adding((), *filter(None, map(self._constant, reversed(self._proved))))
        if not constants:
            return None
        text = variant_yaml(base, changes(base, settings_of(constants)))
        with self._while_steps_last("No steps were left to try a spec with these constants."):
            missed = self._proof.missed_by_yaml(text)
            if missed == []:
                return text
            if missed and len(missed) < len(self._wrong) and not any(s.passed for s in missed):
                doubt = (
                    f"It spoils no right answer, but leaves {len(missed):,} of the "
                    f"{counted(len(self._wrong), 'wrong answer')} wrong."
                )
                guess = "Perhaps a spec with the constants that were found is a start."
                self._hints.append(Hint("spec", "of your own", guess, doubt, text))
        return None

    def _constant(self, suspect: Suspect) -> Suspect | None:
        """The suspect, or else an alternative of it, as keys of a spec."""
        equals = () if suspect.spec else self._equals.get(suspect, [suspect])
        return next((each for each in equals if each.settings), None)

    def _spared(self) -> dict[Suspect, list[str]]:
        """For each cause that was run against all other operations, those that lack it."""
        spared = {}
        with suppress(OutOfSteps):
            for suspect in self._proved:
                spared[suspect] = [] if suspect.fits else self._proof.spared(suspect, self._claims)
        return spared

    def _whole(self) -> list[Suspect]:
        """The faults and other specs that are each proved to give every answer alone."""
        whole = []
        equals = (each for named in self._proved for each in self._equals.get(named, ()))
        with suppress(OutOfSteps):
            for suspect in dict.fromkeys((*equals, *self._pool.specs)):
                rival = self._proof.pool.rival((suspect,))
                answers = (*self._wrong, *(seen for op in self._by_op.values() for seen in op))
                if suspect.kind in ("fault", "spec") and all(map(rival.agrees, answers)):
                    verdict = self._proof.judged(suspect, dict.fromkeys(self._searches, (suspect,)))
                    if isinstance(verdict, Proved) and (
                        suspect in self._proved or not verdict.bound
                    ):
                        self._proved.setdefault(suspect, verdict)
                        whole.append(suspect)
        return whole

    # The wording

    def _worded(
        self, yaml: str | None, spared: dict[Suspect, list[str]], whole: Sequence[Suspect]
    ) -> dict[Suspect, Cause]:
        """The causes as a report gives them. Those that explain most come first."""
        listed: dict[Suspect, Cause] = {}
        for suspect in sorted(self._proved, key=lambda each: -len(self._proved[each].explains)):
            proved, text = self._proved[suspect], suspect.cause
            ops = ", ".join(proved.ops)
            if lacking := spared.get(suspect):
                text += f" This holds for {ops}, but not for {', '.join(lacking)}."
            elif lacking is None and suspect not in whole and len(proved.ops) < len(self._by_op):
                text += f" This was run against {ops} only."
            equals = self._equals.get(suspect, list(self._proved))
            others = (each for each in (*equals, *proved.close) if each != suspect)
            frequency = None
            if len(listed) < _MOST_MEASURED:
                with suppress(OutOfSteps):
                    frequency = in_real_play(self._pool, suspect, proved.explains)
            listed[suspect] = Cause(
                suspect.kind,
                suspect.name,
                text,
                suspect.fix,
                frequency,
                len(proved.explains),
                tuple(proved.ops),
                yaml if self._constant(suspect) else None,
                tuple(dict.fromkeys(_label(each, suspect) for each in others)),
                bound=proved.bound,
            )
        return listed


def _hint(suspect: Suspect, doubt: str) -> Hint:
    return Hint(suspect.kind, suspect.name, perhaps(suspect.cause), doubt)


def _label(alternative: Suspect, first: Suspect) -> str:
    """An alternative's name, with its value where the name alone is that of the first."""
    is_namesake = alternative.name == first.name
    return f"{first.name} {alternative.value}" if is_namesake else alternative.name


def _is_whole_round(spec: Spec, op: str) -> bool:
    names = {each.name for each in operation_named(spec, op).fields}
    seeds = {each.name for each in seed_fields(spec.seeds)} - {"nonce"}
    return op.startswith(spec.game) and seeds <= names and op != f"{spec.game}.previous"
