"""Giving each draft its answer, and each operation its vector file."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.flat_json import FORMAT, flat_json
from oracle._rules.games import operations_of
from oracle._rules.operation import OPEN, Answer, Operation
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.assumed import check_assumptions, flag_text
from oracle._vectors.drafts import ADDED_FLAG, Draft
from oracle._vectors.flags import BOUNDARY_FLAGS, earned_flags
from oracle._vectors.gaps import Gap
from oracle._vectors.model import TIERS, Case, cases_in
from oracle._vectors.retired import current_id

_USUAL_CASES = 1_000


class CaseSet:
    """The cases of a spec's plan with their answers, and the gaps that they leave."""

    def __init__(self, spec: Spec, report: Callable[[float], None] = lambda _: None) -> None:
        """`report` is told a share that nears 1, as no plan knows its length beforehand."""
        check_assumptions(spec)
        self.spec = spec
        self.gaps: list[Gap] = []
        self._cases: dict[str, dict[str, Any]] = defaultdict(dict)
        for done, planned in enumerate(toolkit_of(spec.family).drafts(spec)):
            report(done / (done + _USUAL_CASES))
            if isinstance(planned, Draft):
                self.add(planned)
            elif planned.number and planned not in self.gaps:
                self.gaps.append(planned)

    def add(self, draft: Draft) -> None:
        # Two plans may ask for one input; the first says why it is there.
        earlier = self._cases[draft.op].get(draft.name)
        if earlier and earlier["input"] != draft.input:
            raise AssertionError(f"two inputs have the id {earlier['id']}")
        if not earlier and (case := _answered(self.spec, draft)):
            self._cases[draft.op][draft.name] = case

    def read(self) -> list[Case]:
        """The cases as a check reads them."""
        files = ((op, json.loads(text)) for op, text, _ in self.files(""))
        return [case for op, file in files for case in cases_in(file, self.spec.id, op, None)]

    def files(self, schemas: str) -> Iterator[tuple[str, str, int]]:
        """(operation, file, number of cases). `schemas` is the way from a file to its schema."""
        for op, operation in operations_of(self.spec).items():
            listed = sorted(self._cases[op].values(), key=lambda case: TIERS.index(case["tier"]))
            yield op, _file(self.spec, operation, listed, schemas), len(listed)


def _answered(spec: Spec, draft: Draft) -> dict[str, Any] | None:
    """The case; None where this spec leaves the input open, or allows what others forbid."""
    operation, flags, tier = operations_of(spec)[draft.op], draft.flags, draft.tier
    toolkit = toolkit_of(spec.family)
    result: dict[str, Any]
    try:
        if operation.shape.is_statistical and toolkit.distribution:
            answer, result = toolkit.distribution(spec, operation, draft)
        else:
            answer, result = operation.answer(spec, draft.input), {}
    except InvalidInput as reason:
        if tier != "invalid":
            return None
        result = {"reject": str(reason)}
        if operation.conditions_met:
            met = operation.conditions_met(dict(draft.input), Answer(None, flags=flags))
            flags += tuple(flag for flag in met if flag != OPEN)  # bad input is never open
    else:
        if tier == "invalid" or OPEN in answer.flags:
            return None
        if toolkit.confirm:
            toolkit.confirm(spec, answer)
        result = {"output": answer.output, **result}
        result |= {"trace": answer.trace} if answer.trace else {}
        flags += answer.flags
        if BOUNDARY_FLAGS.intersection(flags):
            tier, flags = "edge", tuple(flag for flag in flags if flag != "ordinary")
    flags += tuple(earned_flags(draft.input, seed_names(spec)))
    # Rejecting bad input rests on no assumption about the answer to good input.
    about = {*flags} if tier == "invalid" else {*flags, draft.op}
    assumes = list(spec.assumptions_behind(draft.op, about))
    return {
        "id": current_id(f"{spec.id}/{draft.op}/{draft.name}"),
        "tier": tier,
        "flags": list(dict.fromkeys(flags)),
        "input": draft.input,
        **result,
        **({"assumes": assumes} if assumes else {}),
    }


def seed_names(spec: Spec) -> list[str]:
    return list(dict.fromkeys(["server_seed", *(each.name for each in seed_fields(spec.seeds))]))


def _file(spec: Spec, operation: Operation, cases: list[dict[str, Any]], schemas: str) -> str:
    flags = {flag for case in cases for flag in case["flags"]}
    assumed = {name for case in cases for name in case.get("assumes", ())}
    tolerance, compare = operation.tolerance, dict(vars(operation.shape))
    spellings = dict(compare.pop("spellings"))  # beside `compare`, whose keys 2.0.0 reads strictly
    head = {
        "$schema": f"{schemas}/{operation.name}.json",
        "format": FORMAT,
        "spec": spec.id,
        "op": operation.name,
        "tolerance": vars(tolerance) if tolerance else None,
        "compare": compare,
        **({"spellings": spellings} if spellings else {}),
        "defaults": operation.defaults,
        "flags": {flag: ADDED_FLAG.get(flag) or flag_text(spec, flag) for flag in sorted(flags)},
        "assumptions": {name: spec.assumptions[name].text for name in sorted(assumed)},
    }
    return flat_json(head, "cases", cases)
