"""What an implementation would answer if a hypothesis were true."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import cache, cached_property
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._diagnosis import steps
from oracle._diagnosis.slips import can_reach, slips_of
from oracle._diagnosis.steps import StepMeter, usual_effort
from oracle._faults.fault import Fault, faults_of, model_with, with_steps
from oracle._faults.second_model import Garbage, Rejected, SecondModel
from oracle._fitting.observation import Observation
from oracle._fitting.rivals import Rival, RivalPool
from oracle._fitting.suspects import (
    Hypothesis,
    Input,
    Suspect,
    of_fault,
    without,
)
from oracle._rules.compare import DIRECT, NUMBER, as_number
from oracle._rules.games import operation_named, operations_of, seeded_operation
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._vectors.model import is_statistical

_DIGITS_OF_A_DOUBLE = 15
_USUAL_DIGESTS, _MOST_DIGESTS = 4, 1_500
"""A fault may make a round draw again and again, so further digests are paid for."""
_LEAST_MEAN = 1e-30
_HASHING_STEPS = frozenset(dir(SecondModel))
"""The steps that the second models of all families share."""
_SPELLING_STEPS = frozenset({"server_text", "client_text", "nonce_text", "encode", "key"})
"""A fault in these that leaves a round's first digest alone leaves every later one alone too."""


class NoOutput(Enum):
    REJECTS = "it rejects the input"
    GARBAGE = "it answers with something that cannot be foreseen"
    UNKNOWN = "the hypothesis does not work on this input"
    FITS = "the sample could be its own"
    UNFIT = "the sample cannot be its own"


class RivalCodePool(RivalPool["RivalCode"]):
    """The rival implementations of one spec, and the catalogued faults that they may have."""

    def __init__(self, spec: Spec, meter: StepMeter, *, shares_answers: bool = True) -> None:
        """With `shares_answers`, rivals whose first digests agree answer for each other."""
        super().__init__(spec)
        self.meter, self.shares_answers = meter, shares_answers
        self.has_slow_models = self.toolkit.cost is not None
        self.faults = cache(lambda base: list(map(of_fault, faults_of(base))))
        self.can_change = cache(self._can_change)
        self.hashings = cache(self._hashings)
        self.slips = cache(self._slips)
        self._all_slips = cache(lambda: slips_of(spec))
        self.rivals: list[RivalCode] = []
        """All that have been tried."""
        values = sum(1 for _ in spec.document.leaves())
        self._price_of_a_spec = steps.NEW_SPEC + steps.SPEC_VALUE * values
        if self.toolkit.loading_steps:
            self._price_of_a_spec += self.toolkit.loading_steps(spec)

    def _new_rival(self, hypothesis: Hypothesis) -> "RivalCode":
        self.spend(steps.NEW_RIVAL)
        self.rivals.append(RivalCode(self, hypothesis))
        return self.rivals[-1]

    def _variant(self, base: Spec, parameters: Hypothesis) -> Spec | None:
        self.spend(self._price_of_a_spec)
        return super()._variant(base, parameters)

    def spend(self, steps: int) -> None:
        self.meter.spend(steps)

    def _hashings(self, op: str) -> int:
        is_hashed = self.is_seeded(op) and not op.endswith("from_digest")
        return self.spec.seeds.hashings if is_hashed else 1

    def _slips(self, op: str) -> list[Suspect]:
        self.spend(self._price_of_a_spec * steps.SPECS_IN_LISTING_SLIPS)
        return [each for each in self._all_slips() if can_reach(self.spec, each, op)]

    def tried_on(self, ops: Collection[str]) -> list["RivalCode"]:
        return [rival for rival in self.rivals if not rival.judged_ops.isdisjoint(ops)]

    def cost(self, seen: Observation) -> float:
        return self.toolkit.cost(seen.case) if self.toolkit.cost else 0

    def cost_rank(self, seen: Observation) -> tuple[float, int]:
        """A key that puts quick cases first, and leaves those of like cost in their order."""
        case = seen.case
        is_plain = case.reject is None and not is_statistical(case)
        effort = (
            self.toolkit.effort(self.spec, None, case.op, case.input, case.output)
            if is_plain
            else None
        )
        total = effort.own + sum(effort.shared.values()) if effort else 0
        return self.cost(seen), total.bit_length()

    def is_slow(self, seen: Observation) -> bool:
        return self.cost(seen) > 1

    def _can_change(self, suspect: Suspect, op: str) -> bool:
        """Whether it can change an operation. A fault in hashing spares those without seeds."""
        if not suspect.fault or self.is_seeded(op):
            return True
        is_in_hashing = _HASHING_STEPS.issuperset(suspect.fault.steps)
        exposed = suspect.fault.operations(self.spec)
        return not (is_in_hashing and exposed and all(map(self.is_seeded, exposed)))


class RivalCode(Rival):
    """An implementation: the oracle, or the second model where the hypothesis has faults."""

    def __init__(self, pool: RivalCodePool, hypothesis: Hypothesis) -> None:
        super().__init__(pool, hypothesis)
        self.pool = pool
        self._patterns = [each.fits for each in hypothesis if each.fits]
        self._predictions: dict[Observation, Any] = {}
        self._verdicts: dict[Observation, bool] = {}
        self._paid: Counter[Hashable] = Counter()
        self._digests = 0
        """How many the model has made for its present answer."""
        self.judged_ops: set[str] = set()

    @cached_property
    def _model(self) -> SecondModel[Any]:
        assert self.spec
        self.pool.spend(steps.NEW_MODEL)
        faults: Sequence[Fault] = [each.fault for each in self.hypothesis if each.fault]
        model = model_with(self.spec, faults)
        if self.pool.has_slow_models:  # their families price their work
            return model
        seeded = seeded_operation(self.pool.spec).name

        def digest(own: SecondModel[Any], *seeds: Any) -> bytes:
            self._digests += 1
            if self._digests > _MOST_DIGESTS:
                raise RuntimeError("the round does not end")
            if self._digests > _USUAL_DIGESTS:
                self.pool.spend(steps.FURTHER_DIGEST * self.pool.hashings(seeded))
            return type(model).digest(own, *seeds)

        return with_steps(model, digest=digest)

    def answer(self, op: str, input: Input) -> Any:
        """The output for any input. It raises whatever the oracle or the faulty model does."""
        assert self.spec
        for suspect in self.hypothesis:
            input = suspect.rewrite(op, input) if suspect.rewrite else input
        is_faulty = any(each.fault and self.pool.can_change(each, op) for each in self.hypothesis)
        model, output = self._model if is_faulty else None, None
        self._digests = 0
        try:
            if model:
                output = model.answer(op, input)
            else:
                output = operation_named(self.spec, op).answer(self.spec, input).output
        finally:
            self._pay(model, op, input, output)
        for suspect in self.hypothesis:
            output = suspect.translate(op, input, output) if suspect.translate else output
        return output

    def _pay(self, model: SecondModel[Any] | None, op: str, input: Input, output: Any) -> None:
        pool = self.pool
        effort = pool.toolkit.effort(pool.spec, model, op, input, output) or usual_effort(
            op, output, pool.hashings(op)
        )
        due = effort.own
        for work, so_far in effort.shared.items():
            due += max(so_far - self._paid[work], 0)
            self._paid[work] = max(so_far, self._paid[work])
        pool.spend(due)

    def deviance(self, samples: Iterable[Observation]) -> tuple[float, int]:
        """(the G statistic of a simulator's samples under this rival, its degrees of freedom)."""
        assert self.pool.toolkit.binned
        total, degrees = 0.0, 0
        for seen in samples:
            bins = self.pool.toolkit.binned(self.answer, seen)
            trials = seen.case.input["trials"]
            total += sum(2 * n * math.log(n / max(trials * p, _LEAST_MEAN)) for n, p in bins if n)
            degrees += sum(trials * p >= 1 for _, p in bins) - 1
        return total, max(degrees, 1)

    def predict(self, seen: Observation) -> Any:
        if seen not in self._predictions:
            idle = next((each for each in self.hypothesis if self._is_idle(each, seen)), None)
            rest = self.pool.rival(without(self.hypothesis, idle)) if idle else None
            self._predictions[seen] = rest.predict(seen) if rest else self._work_out(seen)
        return self._predictions[seen]

    def _is_idle(self, suspect: Suspect, seen: Observation) -> bool:
        """Whether it has no say in this answer, so that the prediction can be shared."""
        if suspect.fits or not self.pool.can_change(suspect, seen.case.op):
            return True
        if not self.pool.shares_answers:
            return False
        if not suspect.fault or not _SPELLING_STEPS.issuperset(suspect.fault.steps):
            return False
        scheme = self.pool.spec.seeds
        seeds = {each.name: seen.case.input.get(each.name) for each in seed_fields(scheme)}
        rest = self.pool.rival(without(self.hypothesis, suspect))
        if not scheme.shared and None not in seeds.values() and seen.case.reject is None:
            with suppress(Exception):  # the round itself will then meet the same trouble
                return bool(self.answer("seed.digest", seeds) == rest.answer("seed.digest", seeds))
        return False

    def agrees(self, seen: Observation) -> bool:
        if seen not in self._verdicts:
            predicted = self.predict(seen)
            verdict = self._is_as_predicted(seen, predicted)
            for fits in self._patterns:
                verdict = bool(self.spec and fits(self.spec, seen, predicted, verdict))
            self._verdicts[seen] = verdict
            self.judged_ops.add(seen.case.op)
            self.pool.spend(steps.COMPARING)
        self.pool.meter.taken += 1
        return self._verdicts[seen]

    def would_pass(self, seen: Observation) -> bool:
        """Whether `check` would pass the answer under this rival's spec, by its own tolerances."""
        predicted = self.predict(seen)
        if seen.rejected or isinstance(predicted, NoOutput):
            return predicted is (NoOutput.REJECTS if seen.rejected else NoOutput.FITS)
        assert self.spec
        operation = operation_named(self.spec, seen.case.op)
        return operation.shape.matches(predicted, seen.output, operation.tolerance)

    def differs(self, other: "RivalCode", seen: Observation) -> bool:
        mine, theirs = self.predict(seen), other.predict(seen)
        if mine is theirs:
            return False
        self.pool.spend(steps.COMPARING)
        if isinstance(mine, NoOutput) or isinstance(theirs, NoOutput):
            return mine is not theirs
        return not seen.case.shape.matches(mine, theirs, seen.case.tolerance)

    def _work_out(self, seen: Observation) -> Any:
        case = seen.case
        if not self.hypothesis:
            if is_statistical(case):
                return NoOutput.FITS if seen.passed else NoOutput.UNFIT
            return case.output if case.reject is None else NoOutput.REJECTS
        try:
            if not is_statistical(case):
                return self.answer(case.op, case.input)
            assert self.pool.toolkit.could_give
            could_give = self.pool.toolkit.could_give(self.answer, seen)
            return NoOutput.FITS if could_give else NoOutput.UNFIT
        except (Rejected, InvalidInput):
            return NoOutput.REJECTS
        except Garbage:
            return NoOutput.GARBAGE
        except Exception:  # a fault may need a rule that the other suspects have taken away
            return NoOutput.UNKNOWN

    def _is_as_predicted(self, seen: Observation, predicted: Any) -> bool:
        case = seen.case
        if seen.rejected or predicted is NoOutput.REJECTS:
            return seen.rejected and predicted is NoOutput.REJECTS
        if predicted is NoOutput.GARBAGE:
            # A list matches itself only if each value in it has the right form, which NaN lacks.
            listed = replace(case.shape, depth=case.shape.depth + 1)
            is_malformed = not listed.matches([seen.output], [seen.output])
            return case.reject is not None or (is_malformed and not is_statistical(case))
        if isinstance(predicted, NoOutput):
            return predicted is NoOutput.FITS
        if case.shape.matches(predicted, seen.output, case.tolerance):
            return True
        return not seen.passed and case.shape == NUMBER and self._is_its_double(seen, predicted)

    def _is_its_double(self, seen: Observation, predicted: Any) -> bool:
        """Whether the answer is a double near the prediction, as where a rounding is left out."""
        if not self.hypothesis or not NUMBER.matches(predicted, seen.output, DIRECT):
            return False
        operation = operations_of(self.spec).get(seen.case.op) if self.spec else None
        if operation and operation.tolerance:
            return True
        given = as_number(seen.output)
        is_long = given is not None and len(given.as_tuple().digits) >= _DIGITS_OF_A_DOUBLE
        return is_long and not NUMBER.matches(predicted, seen.case.output, DIRECT)
