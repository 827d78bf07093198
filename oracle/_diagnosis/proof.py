"""The one gate between the search and a report: what fails here is at most a hint.

Nothing is taken from the search but the suspects and the count of what it tried. Their rules are
built anew, and run against every answer of each operation in which they are claimed.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from oracle._core.errors import OracleError, counted
from oracle._diagnosis import luck, steps
from oracle._diagnosis.evidence import Evidence, evidence_for
from oracle._diagnosis.rival_code import NoOutput, RivalCode, RivalCodePool
from oracle._fitting.observation import Observation, number
from oracle._fitting.suspects import Hypothesis, Suspect, adding, of_spec, without
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._specs.load import load_spec, reporting_warnings
from oracle._vectors.model import is_statistical
from oracle._vectors.sampling import allowed_gap

Claims = Mapping[str, Hypothesis]
"""The hypothesis for each operation."""

_LUCK_OF_A_HINT = 0.05
_HITS_FOR_EACH_MISS = 9
_NEAR = 0.02
_MOST_CLOSE_RIVALS = 6


@dataclass(frozen=True)
class Proved:
    explains: Sequence[Observation]
    ops: Sequence[str]
    bound: str | None = None
    close: Sequence[Suspect] = ()
    """Suspects that a simulator's samples cannot rule out in its place."""


@dataclass(frozen=True)
class Doubted:
    doubt: str
    explains: int
    is_worth_a_hint: bool


class Proof:
    def __init__(self, searched: RivalCodePool, by_op: Mapping[str, Sequence[Observation]]) -> None:
        self._searched, self._by_op = searched, by_op
        self.pool = RivalCodePool(searched.spec, searched.meter, shares_answers=False)
        self._wrong = sum(not seen.passed for each in by_op.values() for seen in each)

    def missed(self, hypothesis: Hypothesis, op: str) -> list[Observation]:
        return [seen for seen in self._by_op[op] if not self.pool.rival(hypothesis).agrees(seen)]

    def judged(self, suspect: Suspect, claims: Claims) -> Proved | Doubted:
        """Whether it gives the answers claimed, spoils no right one, and is beyond luck."""
        shown = {
            op: evidence_for(self.pool, hypothesis, suspect, self._by_op[op])
            for op, hypothesis in claims.items()
            if suspect in hypothesis
        }
        hits = [seen for each in shown.values() for seen in each.hits]
        log_luck = sum(each.luck for each in shown.values())
        tries = len(self._searched.tried_on(shown)) * suspect.freedom
        is_telling = 2 * len(hits) > self._wrong or luck.is_beyond_luck(
            log_luck, tries, _LUCK_OF_A_HINT
        )
        if doubt := self._contradiction(suspect, claims, shown):
            return Doubted(doubt, len(hits), is_telling)
        proved = Proved(hits, [op for op in shown if shown[op].hits])
        exact = [seen for seen in hits if not is_statistical(seen.case)]
        is_clean = not any(each.misses for each in shown.values())
        if exact and ((suspect.restates and is_clean) or luck.is_beyond_luck(log_luck, tries)):
            return proved
        if len(exact) < len(hits):
            found = self._by_samples(suspect, claims, proved)
            return Doubted(found, len(hits), is_telling) if isinstance(found, str) else found
        doubt = f"It gives {counted(len(hits), 'wrong answer')}, which could be luck."
        return Doubted(doubt, len(hits), is_telling)

    def _contradiction(
        self, suspect: Suspect, claims: Claims, shown: Mapping[str, Evidence]
    ) -> str | None:
        hits = sum(len(each.hits) for each in shown.values())
        gives = f"It gives {counted(hits, 'wrong answer')}"
        if spoilt := sum(len(each.spoilt) for each in shown.values()):
            return f"{gives}, but would spoil {counted(spoilt, 'right one')}."
        misses = [(seen, claims[op]) for op in shown for seen in shown[op].misses]
        if len(misses) * _HITS_FOR_EACH_MISS > hits or any(self._is_near(*each) for each in misses):
            return f"{gives}, but not {counted(len(misses), 'other')} that it would change."
        if suspect.spec and (ops := self.spared(suspect, claims)):
            return f"{gives}, but would spoil right ones of {', '.join(ops)}."
        return None

    def _is_near(self, seen: Observation, hypothesis: Hypothesis) -> bool:
        """Whether a miss is so close that it speaks for similar rules, not for a further fault."""
        predicted = self.pool.rival(hypothesis).predict(seen)
        if seen.rejected or isinstance(predicted, NoOutput):
            return False
        given, expected = number(seen.output), number(predicted)
        if seen.case.shape.values == "number" and given is not None and expected is not None:
            return abs(given - expected) <= _NEAR * abs(expected)
        return "ordinary" in seen.case.flags

    def spared(self, suspect: Suspect, claims: Claims) -> list[str]:
        """The operations in which it is not claimed, and would spoil a right answer."""

        def spoils(op: str, hypothesis: Hypothesis) -> bool:
            own, changed = map(self.pool.rival, (hypothesis, adding(hypothesis, suspect)))
            right = (seen for seen in self._by_op[op] if seen.passed)
            return any(not changed.agrees(seen) and own.agrees(seen) for seen in right)

        others = {op: claims.get(op, ()) for op in self._by_op}
        return [op for op, each in others.items() if suspect not in each and spoils(op, each)]

    def _by_samples(self, suspect: Suspect, claims: Claims, proved: Proved) -> Proved | str:
        """The cause with its bound, or the doubt. Samples pass under many rules but the true."""
        ops = [op for op in proved.ops if any(is_statistical(s.case) for s in self._by_op[op])]
        hypothesis = claims[ops[0]]
        ops = [op for op in ops if claims[op] == hypothesis]
        samples = [seen for op in ops for seen in self._by_op[op] if is_statistical(seen.case)]
        passes = f"It would pass {counted(len(proved.explains), 'sample')} that failed"
        own = self.pool.rival(hypothesis)
        if not all(map(own.agrees, samples)):
            return f"{passes}, but not all."
        if not luck.is_good_fit(*(fit := own.deviance(samples))):
            return f"{passes}, but they lie further from it than chance would put them."
        values = (value or "" for value in suspect.settings.values())
        if suspect.freedom > 1 and not all(str(value).isdecimal() for value in values):
            return f"{passes}, but samples cannot tell a rate from those near it."
        tried = self._searched.tried_on(ops)
        close: dict[Suspect, None] = {}
        for rival in (self.pool.rival(without(hypothesis, suspect)), *tried):
            if suspect not in rival.hypothesis and self._is_close(rival, fit[0], samples, tried):
                others = [each for each in rival.hypothesis if each not in hypothesis]
                close |= dict.fromkeys(others)
                if not others or len({each.name for each in close}) > _MOST_CLOSE_RIVALS:
                    return f"{passes}, but so would many other rules."
        gap = 2 * max(allowed_gap(seen.case.input["trials"], 1) for seen in samples)
        bound = (
            f"This rests on {counted(len(samples), 'sample')}. If the trials are independent, the "
            f"chance that luck favoured it over the true one of the {len(tried):,} rules tried is "
            f"below 1 in {round(1 / luck.MOST_LUCK):,}. Rules that were not tried could differ "
            f"from it by up to {math.ceil(1000 * gap) / 1000} in the chances sampled."
        )
        return replace(proved, bound=bound, close=list(close))

    @staticmethod
    def _is_close(
        rival: RivalCode, deviance: float, samples: Sequence[Observation], tried: Sequence[object]
    ) -> bool:
        if any(each.fits for each in rival.hypothesis) or not all(map(rival.agrees, samples)):
            return False
        lead = rival.deviance(samples)[0] - deviance
        return not luck.is_beyond_luck(luck.luck_of_a_lead(lead), 2 * len(tried))

    def missed_by_yaml(self, text: str) -> list[Observation] | None:
        """The answers that the spec with this text does not give; None if it does not load."""
        self.pool.spend(steps.LOADING_YAML)
        spec = _loaded(text)
        if spec is None or not self._by_op.keys() <= operations_of(spec).keys():
            return None
        checked, toolkit = self.pool.spec, self.pool.toolkit
        as_written = of_spec(checked, spec)
        # Its own cases would spell out its constants where these spell out the checked spec's.
        as_its_own = replace(
            as_written,
            name="",
            rewrite=lambda _, given: toolkit.without_constants(checked, {**given}),
        )
        pool = RivalCodePool(checked, self.pool.meter, shares_answers=False)
        answers = [seen for each in self._by_op.values() for seen in each]
        missed = [seen for seen in answers if not pool.rival((as_written,)).would_pass(seen)]
        if missed and all(map(pool.rival((as_its_own,)).would_pass, [*missed, *answers])):
            return []
        return missed


def _loaded(text: str) -> Spec | None:
    """The spec that a user would get by saving this text."""
    with suppress(OracleError, OSError), TemporaryDirectory() as folder:
        path = Path(folder, "found.yaml")
        path.write_text(text, encoding="utf-8")
        with reporting_warnings(lambda _: None):
            return load_spec(path)
    return None
