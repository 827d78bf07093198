"""Implementations of generated specs with a mutation or a renaming, and a check of their diagnosis.

The check takes each cause's changes from the diagnosis, and runs them by code of its own. It shares
the oracle, the second models and the comparison of answers, and does not read the sentences.
"""

import json
import random
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from generated.banners import banner_spec
from generated.specs import as_yaml, saved, spec_from_seed
from oracle._core.errors import InvalidInput, InvalidSpec, OracleError
from oracle._diagnosis.steps import StepMeter
from oracle._faults.fault import faults_of, model_with
from oracle._faults.mutants import mutations
from oracle._faults.second_model import Garbage, Rejected
from oracle._fitting.suspects import changes, of_fault, of_spec, settings_of
from oracle._harness.reports.diagnosis import diagnosis_of, section_of
from oracle._rules.compare import DIRECT
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of, seeded_operation
from oracle._rules.operation import OPEN
from oracle._specs.variant import variant
from oracle._toolkit import toolkit_of
from oracle._vectors.model import is_statistical
from oracle.api import cases, load_spec
from support.planted import PARTS, observed

IMPLEMENTATIONS_OF_A_SPEC = 4
_ONE_BANNER_IN = 11
_RENAMED_SHARE = 0.25
_MOST_CASES_OF_AN_OPERATION = 150
_FRESH_INPUTS = 20
_REJECTED, _GARBAGE = "rejected", "NaN"


@dataclass
class Implementation:
    spec: object
    kind: str
    """`mutant` or `renaming`."""
    what: str
    answer: object
    seen: list
    key: str = ""
    """The dotted key that a mutation changes."""


@lru_cache(maxsize=2)
def _spec_and_cases(number, folder):
    """A banner that the oracle refuses, as some generated ones are, gives way to the next."""
    chance = random.Random(number)
    while True:
        is_banner = number % _ONE_BANNER_IN == _ONE_BANNER_IN - 1
        text = as_yaml(banner_spec(chance)) if is_banner else spec_from_seed(number)
        try:
            spec = load_spec(saved(text, folder, f"spec-{number}"))
            return spec, cases(spec)
        except OracleError:
            if not is_banner:
                raise


def implementation(seed, folder):
    """The seed chooses the spec, the operations offered, and a difference that some case shows."""
    spec, listed = _spec_and_cases(seed // IMPLEMENTATIONS_OF_A_SPEC, folder)
    chance = random.Random(f"implementation {seed}")
    asked = _asked(chance, spec, listed)
    renamings = _renamings(chance, spec, asked) if chance.random() < _RENAMED_SHARE else []
    for kind, what, key, answer in (
        each for way in (renamings, _mutants(chance, spec)) for each in way
    ):
        seen = observed(asked, answer)
        if not all(each.passed for each in seen):
            return Implementation(spec, kind, what, answer, seen, key)
    raise AssertionError(f"no mutant shows under seed {seed}")


def _asked(chance, spec, listed):
    offers_parts, is_strict = chance.random() < 0.5, chance.random() < 0.5
    cost = toolkit_of(spec.family).cost or (lambda _: 0)
    by_op = {}
    for case in listed:
        is_offered = offers_parts or case.op.partition(".")[2] not in PARTS
        is_quick = cost(case) <= 1.5 and not is_statistical(case)
        if is_offered and is_quick and (is_strict or case.reject is None):
            by_op.setdefault(case.op, []).append(case)
    most = _MOST_CASES_OF_AN_OPERATION
    return [case for each in by_op.values() for case in chance.sample(each, min(most, len(each)))]


def _oracle(spec):
    def answer(op, input):
        try:
            return operations_of(spec)[op].answer(spec, input).output
        except InvalidSpec as reason:  # some mutants fail only on some input
            raise Rejected(str(reason)) from None

    return answer


def _mutants(chance, spec):
    listed = list(mutations(spec))
    chance.shuffle(listed)
    for mutation in listed:
        if mutant := mutation.applied_to(spec):
            key = ".".join(part for part in mutation.path if not part.startswith("#"))
            yield "mutant", str(mutation), key, _oracle(mutant)


def _renamings(chance, spec, asked):
    """Code that draws rightly, and has other names, numbers or an order for what it shows."""
    shown = seeded_operation(spec)
    if shown.shape.values not in ("text", "count") or spec.game == "gacha":
        return
    rounds = [case.output for case in asked if case.op == shown.name and case.reject is None]
    values = sorted({value for outcome in rounds for value in _values(outcome)})
    ways = {}
    if shown.shape.values == "text":
        names = chance.sample(["red", "teal", "gold", "jade", "onyx", "plum", "rust"], len(values))
        tables = {
            "other names": names,
            "labels in another order": chance.sample(values, len(values)),
            "numbers for labels": range(len(values)),
        }
        for what, table in tables.items():
            ways[what] = _each_value(_looked_up(dict(zip(values, table, strict=True))))
    else:
        step = 1 if values[0] == 0 else -1
        ways["numbered from elsewhere"] = _each_value(lambda value: value + step)
        ways["numbered backwards"] = _each_value(lambda value: values[0] + values[-1] - value)
    if shown.shape.depth > shown.shape.any_order:
        ways["listed backwards"] = lambda outcome: outcome[::-1]
    right, ops = _oracle(spec), (shown.name, f"{spec.game}.from_digest")
    for what in chance.sample(list(ways), len(ways)):

        def answer(op, input, rename=ways[what]):
            return rename(right(op, input)) if op in ops else right(op, input)

        yield "renaming", what, "", answer


def _values(outcome):
    return (
        [v for each in outcome for v in _values(each)] if isinstance(outcome, list) else [outcome]
    )


def _looked_up(table):
    return lambda value: table.get(value, value)


def _each_value(rename):
    def renamed(outcome):
        return list(map(renamed, outcome)) if isinstance(outcome, list) else rename(outcome)

    return renamed


def diagnosed(spec, seen):
    """(the diagnosis, its part of the JSON report, the steps that it took)."""
    meter = StepMeter()
    found = diagnosis_of(spec, seen, [], "quick", meter)
    return found, json.dumps(section_of(spec, seen, [], found)), meter.taken


def is_fully_explained(code, found):
    """A shared input says where code fails, and not why, so it is not enough."""
    reasons = [cause.explains for cause in found.causes if cause.kind != "domain"]
    wrong = sum(not each.passed for each in code.seen)
    return not found.unexplained and (len(reasons) == len(found.causes) or wrong in reasons)


def falsehoods(code, found, folder):
    """What the diagnosis states that is not so."""
    yield from (note for note in found.notes if "broke down" in note)
    for text in {cause.yaml for cause in found.causes} - {None}:
        if missed := _missed_by_yaml(code, text, folder):
            yield f"the YAML fails {len(missed)} answers"
    for text in {hint.yaml for hint in found.hints} - {None}:
        if any(each.passed for each in _missed_by_yaml(code, text, folder)):
            yield "a hint's YAML spoils a right answer"
    for cause in found.causes:
        if cause.kind not in ("domain", "pattern"):
            yield from _against(code, found, cause)


def _missed_by_yaml(code, text, folder):
    spec = load_spec(saved(text, folder, "printed"))
    answer, own = _oracle(spec), toolkit_of(spec.family).without_constants

    def missed(given):
        return [
            seen
            for seen in code.seen
            if not _is_same(
                spec, seen.case.op, _try(answer, seen.case.op, given(seen)), _shown(seen)
            )
        ]

    # The cases of a spec spell out its own RTP or exchange, so this spec's would have the new one.
    as_asked = missed(lambda seen: seen.case.input)
    return as_asked and min(as_asked, missed(lambda seen: own(code.spec, seen.case.input)), key=len)


def _against(code, found, cause):
    """Its rules must give the answers claimed and all the right ones, on fresh input too."""
    hits = 0
    for op in cause.ops:
        rules = found.rules.get(op, ())
        own = [each for each in rules if cause.cause.startswith(each.cause)]
        if not own:  # it is said to give every answer alone, in the place of those rules
            rules = own = [_named(code.spec, cause)]
        if any(each.fits for each in rules):
            return  # a pattern gives no answer that could be compared
        (spec, whole), (_, rest) = (
            _implemented(code.spec, each) for each in (rules, [s for s in rules if s not in own])
        )
        for seen in (each for each in code.seen if each.case.op == op):
            gives = _is_same(spec, op, _try(whole, op, seen.case.input), _shown(seen), seen.case)
            if seen.passed and not gives:
                yield f"{cause.name} spoils {seen.case.id}"
                return
            hits += gives and not seen.passed
        is_hedged = code.key and any(name.startswith(code.key) for name in cause.alternatives)
        for input in [] if is_hedged else _fresh_inputs(code.spec, op):
            said, true = _try(whole, op, input), _try(code.answer, op, input)
            is_changed = not _is_same(spec, op, said, _try(rest, op, input))
            if is_changed and not _is_same(spec, op, said, true):
                yield f"{cause.name} changes {op} of {input} otherwise than the code does"
                break
    if hits < cause.explains:
        yield f"{cause.name} gives {hits} answers, not {cause.explains}"


def _named(spec, cause):
    if cause.kind == "spec":
        return of_spec(spec, load_spec(cause.name))
    return next(of_fault(fault) for fault in faults_of(spec) if fault.name == cause.name)


def _implemented(spec, suspects):
    base = next((each.spec for each in suspects if each.spec), spec)
    changed = variant(base, changes(base, settings_of(suspects)))
    faults = [each.fault for each in suspects if each.fault]
    plain = model_with(changed, faults).answer if faults else _oracle(changed)

    def answer(op, input):
        for each in suspects:
            input = each.rewrite(op, input) if each.rewrite else input
        output = plain(op, input)
        for each in suspects:
            output = each.translate(op, input, output) if each.translate else output
        return output

    return changed, answer


def _fresh_inputs(spec, op):
    chance, operation = random.Random(f"fresh {op}"), operations_of(spec)[op]
    needed = [each for each in operation.fields if each.default is None]
    defaults = {name: value for name, value in operation.defaults.items() if value is not None}
    for _ in range(0 if spec.game == "gacha" else _FRESH_INPUTS):
        input = make_fields(chance.randint, spec, needed, defaults)
        with suppress(InvalidInput):
            if OPEN not in operation.answer(spec, input).flags:
                yield input


def _try(answer, op, input):
    try:
        return answer(op, input)
    except (Rejected, InvalidInput):
        return _REJECTED
    except Garbage:
        return _GARBAGE


def _shown(seen):
    return _REJECTED if seen.rejected else seen.output


def _is_same(spec, op, expected, actual, case=None):
    if _REJECTED in (expected, actual):
        return expected == actual
    if expected == _GARBAGE:  # input that is let through gets some answer
        return case is not None and case.reject is not None
    operation = operations_of(spec)[op]
    tolerance = operation.tolerance or (
        case and (case.tolerance or (len(str(actual)) > 15 and DIRECT))
    )
    return operation.shape.matches(expected, actual, tolerance or None)
