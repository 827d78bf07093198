"""The wrong implementations of a spec, and the work that may go into trying them."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from oracle._core.errors import InvalidInput, InvalidSpec, TooLarge
from oracle._faults.coverage import Answerer, catches
from oracle._faults.fault import Fault, faultless
from oracle._faults.mutants import Mutation
from oracle._faults.second_model import Rejected, SecondModel
from oracle._faults.settings import is_money
from oracle._faults.trial import Trials
from oracle._rules.games import operation_named, operations_of, seeded_name
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.model import Case

_FINE_STEPS = 50
"""So many of the steps in which a toolkit counts make one of the meter's."""
_STEPS_FOR_ODDS, _STEPS_FOR_A_PRICED_PAYOUT, _STEPS_FOR_A_SPEC = 10, 3, 120
_VALUES_IN_A_STEP, _MODEL_VALUES_IN_A_STEP, _KEYS_IN_A_STEP = 4, 3, 8
_READ_FOR_ONE_DRAWN = 4
_LONG_DIGITS = 2_000
"""A number of so many digits doubles all work."""
_PAIRS_IN_A_STEP = 800
"""The odds of a long list of picks take a step for so many pairs of them."""


@dataclass(frozen=True)
class MutantOracle:
    """The oracle under a mutant, as the implementation being tested."""

    spec: Spec

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        try:
            return operation_named(self.spec, op).answer(self.spec, input).output
        except TooLarge:
            raise
        except (InvalidInput, InvalidSpec) as reason:  # some rules fail only from some starts
            raise Rejected(str(reason)) from None


@dataclass(frozen=True, eq=False)
class TriedRival:
    """A catalogued fault or a mutant."""

    name: str
    answerer: Answerer
    ops: tuple[str, ...]
    """The operations in which it might show."""
    mutation: Mutation | None = None

    @property
    def model(self) -> SecondModel[Any]:
        """The same in a form that takes injected words."""
        if isinstance(self.answerer, MutantOracle):
            return faultless(self.answerer.spec)
        assert isinstance(self.answerer, SecondModel)
        return self.answerer


def fault_rival(spec: Spec, fault: Fault) -> TriedRival:
    return TriedRival(
        f"fault {fault.name}", fault.model(spec), _exact(spec, fault.operations(spec))
    )


def mutant_rival(spec: Spec, mutation: Mutation, mutant: Spec) -> TriedRival:
    composite = toolkit_of(spec.family).composite_ops
    key, ops = mutation.path[0], [op for op in operations_of(spec) if op not in composite]
    if key == "seeds":
        hashed = {seed_fields(spec.seeds)[0].name, "server_seed", "digest"}
        ops = [op for op in ops if any(f.name in hashed for f in operations_of(spec)[op].fields)]
    else:
        ops = [op for op in ops if not op.startswith("seed.")]
    if is_money(spec, key) or toolkit_of(spec.family).keeps_rounds(spec, mutant):
        rounds = seeded_name(spec), f"{spec.game}.from_digest"
        ops = [op for op in ops if op not in rounds]
    return TriedRival(f"mutant '{mutation}'", MutantOracle(mutant), _exact(spec, ops), mutation)


def _exact(spec: Spec, ops: Iterable[str]) -> tuple[str, ...]:
    """Those to which a case could be added.

    A sample shows only what is common, whichever input it is given. An operation without fields has
    its one case already.
    """
    asked = (operations_of(spec)[op] for op in ops)
    return tuple(op.name for op in asked if op.fields and not op.shape.is_statistical)


class AllowanceSpent(Exception):
    """The steps that were allowed are used up."""


class Meter:
    """Tries rivals on cases, and counts that work in steps: about one for a simple answer."""

    def __init__(self, trials: Trials) -> None:
        self.trials, self.spent, self.limit = trials, 0.0, float("inf")
        self._spec, self._toolkit = trials.spec, toolkit_of(trials.spec.family)
        self._paid: dict[tuple[str, Hashable], int] = {}
        self._unlisted_picks = self._toolkit.unlisted_picks(self._spec)
        loading = self._toolkit.loading_steps(self._spec) if self._toolkit.loading_steps else 0
        texts = [str(leaf.value) for leaf in self._spec.document.leaves()]
        self.price_of_a_mutant = (
            _STEPS_FOR_A_SPEC + len(texts) / _KEYS_IN_A_STEP + loading / _FINE_STEPS
        )
        self._slowness = 1 + max(sum(map(str.isdigit, text)) for text in texts) // _LONG_DIGITS

    def spend(self, steps: float) -> None:
        steps *= self._slowness
        if self.spent + steps > self.limit:
            raise AllowanceSpent
        self.spent += steps

    def at_true_cost(self) -> AbstractContextManager[object]:
        """Work that pays the difference if it takes more steps than it was priced at."""
        before = self.spent

        def settle(steps: int) -> None:
            self.spent = max(self.spent, before + steps / _FINE_STEPS)

        return self._toolkit.counted(settle)

    def spend_on(self, case: Case, rival: TriedRival | None = None) -> None:
        """For one answer by the rival, or else by the oracle."""
        is_model = bool(rival and not rival.mutation)
        effort = self._toolkit.trial_effort(self._spec, case, is_model)
        if effort is None:
            self.spend(self._usual_price(case, is_model))
            return
        payer = rival.name if rival else ""
        due = {(payer, work): steps for work, steps in effort.shared.items()}
        due = {key: steps for key, steps in due.items() if steps > self._paid.get(key, 0)}
        more = sum(steps - self._paid.get(key, 0) for key, steps in due.items())
        self.spend((effort.own + more) / _FINE_STEPS)
        self._paid |= due

    def spend_on_rounds(self, rounds: int) -> None:
        """For rounds of the second model that are not yet cases."""
        self.spend(rounds * self._unlisted_picks / _MODEL_VALUES_IN_A_STEP)

    def _usual_price(self, case: Case, is_model: bool) -> float:
        values = _listed(case.output) + sum(map(_listed, case.input.values())) / _READ_FOR_ONE_DRAWN
        if case.op == self.trials.seeded:
            values = max(values, self._unlisted_picks)
        steps = values / (_MODEL_VALUES_IN_A_STEP if is_model else _VALUES_IN_A_STEP)
        backed = (_listed(value) for name, value in case.input.items() if name != "outcome")
        steps += max(backed, default=0) ** 2 // _PAIRS_IN_A_STEP
        if case.tolerance:
            is_payout = case.op.endswith(".payout")
            return steps + (_STEPS_FOR_A_PRICED_PAYOUT if is_payout else _STEPS_FOR_ODDS)
        # Hashing is only about half of the work of a plain round.
        hashings = self._spec.seeds.hashings if case.op == self.trials.seeded else 1
        return (1 + steps) * max(hashings / 2, 1)

    def shows(self, rival: TriedRival, case: Case) -> bool:
        if rival.mutation:
            with self.at_true_cost():
                self.spend_on(case, rival)
                return catches(case, rival.answerer)
        self.spend_on(case, rival)
        return self.trials.exposes(case, rival.answerer)

    def first_showing(self, rival: TriedRival, cases: Iterable[Case]) -> Case | None:
        return next((case for case in cases if self.shows(rival, case)), None)


def _listed(value: object) -> int:
    """How many values a list holds, or its rows."""
    if not isinstance(value, list):
        return 0
    return sum(len(row) if isinstance(row, list) else 1 for row in value)
