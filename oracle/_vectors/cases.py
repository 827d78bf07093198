"""Giving each draft its answer, and each operation its vector file."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.flat_json import FORMAT, flat_json
from oracle._core.numbers import decimal_text
from oracle._games.limbo import rounds
from oracle._operations.answers import Answer
from oracle._operations.sampling import UNLISTED_TAIL
from oracle._operations.table import OPERATIONS, Operation, operations_of
from oracle._specs.model import GachaSpec, LimboSpec, MinesSpec, Spec
from oracle._vectors.flags import BOUNDARY_FLAGS, FLAGS
from oracle._vectors.model import TIERS
from oracle._vectors.plans.draft import Draft
from oracle._vectors.plans.gacha import gacha_drafts
from oracle._vectors.plans.limbo import limbo_drafts
from oracle._vectors.plans.mines import mines_drafts
from oracle._vectors.plans.seeds import seed_drafts


def vector_files(spec: Spec, schemas: str) -> Iterator[tuple[str, str, int]]:
    """(operation, file, number of cases). `schemas` is the way from the files to their schemas."""
    _check_assumptions(spec)
    cases: dict[str, dict[str, Any]] = defaultdict(dict)
    for draft in _drafts(spec):
        # Two plans may ask for one input; the first says why it is there.
        earlier = cases[draft.op].get(draft.name)
        if earlier and earlier["input"] != draft.input:
            raise AssertionError(f"two inputs have the id {earlier['id']}")
        if not earlier and (case := _answered(spec, draft)):
            cases[draft.op][draft.name] = case
    for operation in operations_of(spec):
        listed = sorted(cases[operation.name].values(), key=lambda case: TIERS.index(case["tier"]))
        yield operation.name, _file(spec, operation, listed, schemas), len(listed)


def _drafts(spec: Spec) -> Iterator[Draft]:
    yield from seed_drafts(spec)
    if isinstance(spec, LimboSpec):
        yield from limbo_drafts(spec)
    elif isinstance(spec, MinesSpec):
        yield from mines_drafts(spec)
    elif isinstance(spec, GachaSpec):
        yield from gacha_drafts(spec)


def _answered(spec: Spec, draft: Draft) -> dict[str, Any] | None:
    """The case; None where this spec leaves the input open, or allows what others forbid."""
    operation, flags, tier = OPERATIONS[draft.op], draft.flags, draft.tier
    result: dict[str, Any]
    try:
        if operation.shape.matches is None:
            answer, result = _exact_distribution(spec, operation, draft)
        else:
            answer, result = operation.answer(spec, draft.input), {}
    except InvalidInput as reason:
        if tier != "invalid":
            return None
        result = {"reject": str(reason)}
    else:
        if tier == "invalid":
            return None
        _confirm_binary64(spec, answer)
        result = {"output": answer.output, **result}
        result |= {"trace": answer.trace} if answer.trace else {}
        flags += answer.flags
        if BOUNDARY_FLAGS.intersection(flags):
            tier, flags = "edge", tuple(flag for flag in flags if flag != "ordinary")
    # Rejecting bad input rests on no assumption about the answer to good input.
    about = {*flags} if tier == "invalid" else {*flags, draft.op}
    assumes = list(spec.assumptions_behind(draft.op, about))
    return {
        "id": f"{spec.id}/{draft.op}/{draft.name}",
        "tier": tier,
        "flags": list(dict.fromkeys(flags)),
        "input": draft.input,
        **result,
        **({"assumes": assumes} if assumes else {}),
    }


def _exact_distribution(
    spec: Spec, operation: Operation, draft: Draft
) -> tuple[Answer, dict[str, Any]]:
    """What a sample is held against: the CDF from 0 pulls on, and the counts that can occur."""
    banner = operation.read(spec, draft.input)["banner"]
    listed = banner.quantile(1 - Fraction(UNLISTED_TAIL))
    last = banner.most or listed
    # Consecutive counts keep one distance from their positions.
    runs = groupby(enumerate(banner.possible(last)), key=lambda pair: pair[1] - pair[0])
    spans = [[pulls for _, pulls in run] for _, run in runs]
    possible = [[span[0], span[-1]] for span in spans]
    if banner.most is None:
        possible[-1][1] = None
    cdf = [decimal_text(banner.cdf(pulls)) for pulls in range(last + 1)]
    return Answer(cdf), {"possible": possible}


def _confirm_binary64(spec: Spec, answer: Answer) -> None:
    if isinstance(spec, LimboSpec) and spec.arithmetic == "binary64" and "draw" in answer.trace:
        draw = int(answer.trace["draw"])
        native = rounds.curve(spec)(draw)
        if native is not None and native != rounds.software_curve(spec)(draw):
            raise ArithmeticError(f"this machine's floats and mpmath disagree on the draw {draw}")


def _check_assumptions(spec: Spec) -> None:
    known = [*OPERATIONS, *FLAGS]
    for assumption in spec.document["assumptions"].mapping().values():
        for entry in assumption["applies_to"]:
            if entry.choice() not in known:
                raise entry.error(
                    f"{quote(entry.text())} is no operation or flag; {suggest(entry.text(), known)}"
                )


def _file(spec: Spec, operation: Operation, cases: list[dict[str, Any]], schemas: str) -> str:
    flags = {flag for case in cases for flag in case["flags"]}
    assumed = {name for case in cases for name in case.get("assumes", ())}
    tolerance = operation.tolerance(spec)
    head = {
        "$schema": f"{schemas}/{operation.name}.json",
        "format": FORMAT,
        "spec": spec.id,
        "op": operation.name,
        "tolerance": vars(tolerance) if tolerance else None,
        "flags": {flag: FLAGS[flag] for flag in sorted(flags)},
        "assumptions": {name: spec.assumptions[name].text for name in sorted(assumed)},
    }
    return flat_json(head, "cases", cases)
