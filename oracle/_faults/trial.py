"""Trying a wrong implementation on a spec's cases and, if they miss it, on probes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from oracle._faults import probes
from oracle._faults.coverage import Answerer, catches, in_trial_order
from oracle._faults.fault import faultless, with_steps
from oracle._faults.probes import Injector, Probe
from oracle._faults.second_model import Garbage, Rejected, SecondModel
from oracle._rules.games import seeded_name
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.model import Case
from oracle._witness.reach import search_reach

_LONGEST_SHOWN = 300
_CASES_FOR_RULES = 5


@dataclass(frozen=True)
class Finding:
    """What became of a wrong implementation in one operation in which it can show."""

    op: str
    catchers: Sequence[str] = ()
    """The ids of cases of this operation."""
    digest_catchers: Sequence[str] = ()
    """Looked for only where no real seeds catch it."""
    missed: str = ""
    """Where no case catches it, an input that shows it."""
    share: Fraction | None = None
    """Where no real seeds catch it, the share of rounds in which it shows, if that is known."""
    is_counted: bool = False
    """Whether that share is exact, not estimated."""
    is_beyond_search: bool = False


class Trials:
    """With `counts`, a curve's draws are all counted where they can be, which takes seconds."""

    def __init__(self, spec: Spec, cases: Sequence[Case], *, counts: bool = False) -> None:
        self.spec, self.counts, self.seeded = spec, counts, seeded_name(spec)
        self.cases = in_trial_order(cases)
        self._sorted: dict[tuple[str, bool], list[Case]] = {}
        self._by_input: dict[str, dict[str, list[Case]]] = {}
        self._right = faultless(spec)
        self._is_sound: dict[str, bool] = {}
        self.unsound: list[Case] = []
        """The cases and probes met so far that the faultless model fails, which is our error."""
        self.by_id = {case.id: case for case in cases}
        for case in self.cases:
            self._sorted.setdefault((case.op, case.reject is None), []).append(case)

    def cases_of(self, op: str, *, valid: bool = True) -> list[Case]:
        return self._sorted.get((op, valid), [])

    def is_sound(self, case: Case) -> bool:
        """Whether the second model passes it when it has no fault."""
        key = case.id or repr((case.op, case.input))
        if key not in self._is_sound:
            self._is_sound[key] = not catches(case, self._right)
            if not self._is_sound[key]:
                self.unsound.append(case)
        return self._is_sound[key]

    def exposes(self, case: Case, rival: Answerer) -> bool:
        """Whether the case catches the rival for what is wrong with it, and not for our error."""
        return catches(case, rival) and (not isinstance(rival, SecondModel) or self.is_sound(case))

    def catchers(self, cases: Iterable[Case], rival: Answerer, most: int | None = 1) -> list[str]:
        return list(islice((case.id for case in cases if self.exposes(case, rival)), most))

    def first_missed(self, tried: Iterable[Probe], rival: Answerer) -> str:
        """The first probe that the rival gets wrong, in words; empty if there is none."""
        return next(map(_spelt, (each for each in tried if self.exposes(each.case, rival))), "")

    def usual_defaults(self, op: str) -> dict[str, Any]:
        """The optional inputs that the cases spell out, as code for release 1.0 needs them."""
        first = self.cases_of(op)[:1]
        given = ((case, name) for case in first for name in case.defaults if name in case.input)
        return {
            name: case.defaults[name] for case, name in given if case.defaults[name] is not None
        }

    def cases_for_rules(self, op: str) -> list[Case]:
        """Those on which `rule_let_through` runs a model."""
        return self.cases_of(op)[:_CASES_FOR_RULES]

    def rule_let_through(self, op: str, model: SecondModel[Any]) -> str | None:
        """A rule that the model comes to in the operation, and would not hold an input to."""
        met: dict[str, None] = {}
        recorder = with_steps(model, require=lambda _, rule, holds: met.setdefault(rule))
        for case in filter(self.is_sound, self.cases_for_rules(op)):
            recorder.answer(case.op, case.input)
        for rule in met:
            try:
                with suppress(Rejected):
                    model.require(rule, False)
            except Garbage:
                return rule
        return None

    def like(self, op: str, case: Case) -> list[Case]:
        """The operation's valid cases that share this one's most unusual input, such as a seed."""
        if op not in self._by_input:
            self._by_input[op] = defaultdict(list)
            for each in self.cases_of(op):
                for given in each.input.items():
                    self._by_input[op][repr(given)].append(each)
        alike = (self._by_input[op].get(repr(given)) for given in case.input.items())
        return min(filter(None, alike), key=len, default=[])

    def in_operation(self, op: str, rival: Answerer, most: int | None = 1) -> Finding | None:
        """On valid input. None if the rival answers every case and every probe rightly."""
        if ids := self.catchers(self.cases_of(op), rival, most):
            return Finding(op, ids)
        valid = (p for p in probes.made_up(self.spec, op, self.spec) if p.case.reject is None)
        missed = self.first_missed(valid, rival)
        return Finding(op, missed=missed) if missed else None

    def in_rounds(
        self, rival: Answerer, model: SecondModel[Any], most: int | None = 1
    ) -> Finding | None:
        """The same from real seeds. `model` is the rival in a form that takes injected words."""
        if not self.seeded:
            return None
        op, found = self.seeded, self.in_operation(self.seeded, rival, most)
        if found and found.catchers:
            return found
        digests = self.catchers(self.cases_of(f"{self.spec.game}.from_digest"), rival, most)
        missed = found.missed if found else self._missed_word(model)
        if mangled := self._hashed_otherwise(model):
            return Finding(op, (), digests, mangled)
        is_known = bool(digests or missed)
        share, is_counted = Fraction(0), False
        if measure := toolkit_of(self.spec.family).model_share:
            share, is_counted = measure(self.spec, model, is_known, self.counts)
        if not (is_known or share):
            return None
        is_rare = 0 < share < search_reach(self.spec)
        return Finding(op, (), digests, missed, share or None, is_counted, is_rare)

    def _missed_word(self, model: SecondModel[Any]) -> str:
        """The first round with an injected word that the model gets wrong; empty if none."""
        injector = Injector(model)
        wrong = (
            each for each in self._injected if catches(each.case, injector.with_word(each.word))
        )
        return next(map(_spelt, wrong), "")

    @cached_property
    def _injected(self) -> list[Probe]:
        return probes.injected(self.spec, self.cases_of(self.seeded))

    def _hashed_otherwise(self, model: SecondModel[Any]) -> str:
        """Where a game has few outcomes, other digests can give the right ones by chance."""
        if model.spec.seeds == self.spec.seeds and vars(SecondModel).keys().isdisjoint(
            model.replaced
        ):
            return ""
        for case, right in zip(self.cases_of(self.seeded), self._first_digests, strict=True):
            if _first_digest(model, case) != right:
                return _spelt(Probe(case))
        return ""

    @cached_property
    def _first_digests(self) -> list[bytes | None]:
        return [_first_digest(self._right, case) for case in self.cases_of(self.seeded)]


def naming_first(path: Sequence[str], cases: Sequence[Case]) -> Sequence[Case]:
    """A table's cell is likeliest to show where the input names its row, so those come first."""
    row = {part for part in path if not part.startswith("#")}

    def keys(case: Case) -> set[str]:
        return {
            str(len(value) if isinstance(value, list) else value) for value in case.input.values()
        }

    return sorted(cases, key=lambda case: not row <= keys(case)) if row else cases


def _first_digest(model: SecondModel[Any], case: Case) -> bytes | None:
    given = model.with_seeds("round", case.input)
    with suppress(Rejected, Garbage):
        return model.digest(given["server_seed"], given["client_seed"], given["nonce"], 0)
    return None


def _spelt(probe: Probe) -> str:
    text, word = json.dumps(probe.case.input), probe.word
    text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
    if word is None:
        return text
    digits = f"{word.value:0{word.bits // 4}x}"
    return f"{text} with {digits} put at bit {word.start} of digest {word.cursor}"
