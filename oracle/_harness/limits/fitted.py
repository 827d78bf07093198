"""Limits that would excuse failures. Each is read from the text that is printed, and then run."""

import math
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.errors import OracleError, counted
from oracle._core.numbers import input_text
from oracle._diagnosis.luck import is_beyond_luck, luck_of_a_set
from oracle._diagnosis.observation import Cause, Hint
from oracle._fitting.observation import Observation
from oracle._harness.limits.limit import LooserTolerance
from oracle._harness.limits.read import number_in, read_limit
from oracle._harness.plain_text import named_inputs, spelled
from oracle._harness.reports.largest_errors import error_of, size_text
from oracle._rules.compare import as_number
from oracle._rules.spec import Spec
from oracle._vectors.model import Case

NOISE = "float-noise"
_MOST_NOISE = Decimal("1e-6")
"""A relative error that single precision can make."""
_MOST_ABSOLUTE_NOISE = Decimal("1e-9")
_NOISE_IN_A_LAST_PLACE = Decimal("1e-3")
_LEAST_BESIDE_FAULTS, _GAP = 5, 100
_MOST_VALUES = 3
_LONGEST_VALUE = 40
_MAIN_SHARE = Fraction(3, 4)
_LUCK_OF_A_HINT = 0.05


def noise_in(
    spec: Spec | None, wrong: Sequence[Observation]
) -> tuple[Cause, list[Observation]] | None:
    """The answers that are wrong by no more than floats make them, and their `--tolerance`."""
    largest: dict[tuple[str, str], Decimal] = {}
    for seen in _apart_from_faults(wrong):
        if found := _as_noise(seen):
            key = "" if seen.case.tolerance else f"{seen.case.op}: ", found[1]
            largest[key] = max(found[0], largest.get(key, found[0]))
    sizes = {key: size_text(size) for key, size in largest.items()}
    texts = [f"{scope}{size}{unit}" for (scope, unit), size in sizes.items()]
    limits = [read_limit("tolerance", text) for text in texts]
    admitted = [
        seen
        for seen in wrong
        for limit in limits
        if isinstance(limit, LooserTolerance) and limit.admits(seen.case, seen.output, spec)
    ]
    if not (noisy := list(dict.fromkeys(admitted))):
        return None
    bounds = {unit: max(v for (_, u), v in largest.items() if u == unit) for _, unit in largest}
    within = ", or ".join(f"{size_text(size)}{unit}" for unit, size in sorted(bounds.items()))
    options = tuple(word for text in texts for word in ("--tolerance", text))
    cause = Cause(
        "pattern",
        NOISE,
        f"The answers that it explains are all within {within} of the right ones.",
        f"Compute with more precision, or accept this error with {shlex.join(options)}.",
        None,
        len(noisy),
        tuple(dict.fromkeys(seen.case.op for seen in noisy)),
        options=options,
    )
    return cause, noisy


def _apart_from_faults(wrong: Sequence[Observation]) -> Iterator[Observation]:
    """The small errors, but for those that may be only the tail of an operation's large ones."""
    for op in dict.fromkeys(seen.case.op for seen in wrong):
        own = {seen: _as_noise(seen) for seen in wrong if seen.case.op == op}
        large = [error[1] for seen in own if not own[seen] and (error := error_of(seen))]
        if not large:
            yield from own
            continue
        small = {seen: found[0] for seen, found in own.items() if found and not found[1]}
        if len(small) >= _LEAST_BESIDE_FAULTS and max(small.values()) * _GAP < min(large):
            yield from small


def _as_noise(seen: Observation) -> tuple[Decimal, str] | None:
    """(the error, the word that marks an absolute one), if it is small enough to be noise."""
    exact = as_number(seen.case.output)
    if exact is None or seen.case.shape.is_statistical or not (error := error_of(seen)):
        return None
    absolute, relative = error
    last_place = Decimal(1).scaleb(int(exact.as_tuple().exponent))
    if not seen.case.tolerance and absolute > last_place * _NOISE_IN_A_LAST_PLACE:
        return None
    if exact and relative <= _MOST_NOISE:
        return relative, ""
    return (absolute, " absolute") if absolute <= _MOST_ABSOLUTE_NOISE else None


@dataclass(frozen=True)
class _Sharing:
    """Something that is true of one input of every failure."""

    name: str
    words: str
    condition: str
    """The domain that leaves the failures out."""
    choices: int
    """How many such statements could have been made of this input."""


def shared_input(
    failures: Sequence[Case],
    right: Sequence[Case],
    *,
    must_be_main: bool = False,
    is_rest: bool = False,
) -> Cause | Hint | None:
    """The value of an input that all these failures have, and the `--domain` that excuses it.

    With `must_be_main`, most cases with that value must fail. `is_rest` says that there are other
    failures, which have their causes.
    """
    ops = tuple(dict.fromkeys(case.op for case in failures))
    peers = [case for case in right if case.op in ops and case.reject is None]
    if len(failures) < 2 or not peers:
        return None
    sharings = list(_sharings(failures, peers))
    fits = []
    for sharing in sharings:
        try:
            limit = read_limit("domain", sharing.condition)
        except OracleError:  # a name or a value that no condition can spell
            continue
        if all(map(limit.excludes, failures)):
            fits.append((sum(map(limit.excludes, peers)), sharing, limit))
    if not fits:
        return None
    also, sharing, limit = min(fits, key=lambda each: each[0])
    count, is_main = len(failures), len(failures) >= _MAIN_SHARE * (len(failures) + also)
    luck = luck_of_a_set(count, count + also, count + len(peers))
    tries = sharing.choices * len(named_inputs(failures[0]))
    if also == len(peers) or (must_be_main and not is_main):
        return None
    if len(ops) == 1 and sum(map(limit.excludes, right)) > also:
        limit = read_limit("domain", f"{ops[0]}: {sharing.condition}")
    which = "failure that has no other cause" if is_rest else "failure"
    text = f"Every {which} has {sharing.name} {sharing.words}, and "
    text += f"so do {counted(also, 'right answer')}." if also else "no such case was right."
    options = ("--domain", limit.text)
    if is_main and is_beyond_luck(luck, tries):
        fix = f"Mend the code for that input, or leave it out with {shlex.join(options)}."
        return Cause("domain", sharing.name, text, fix, None, count, ops, options=options)
    if is_main and not must_be_main and is_beyond_luck(luck, 1, _LUCK_OF_A_HINT):
        doubt = f"With only {counted(count, 'failure')}, that could be luck."
    elif not is_main and "seed" not in sharing.name and is_beyond_luck(luck, tries):
        doubt = "So that input alone does not make the code fail."
    else:
        return None
    guess = f"Perhaps the fault lies with that input. {text}"
    return Hint("domain", sharing.name, guess, doubt, options=options)


def _sharings(failures: Sequence[Case], peers: Sequence[Case]) -> Iterator[_Sharing]:
    failing, passing = ([named_inputs(case) for case in cases] for cases in (failures, peers))
    for name in failing[0]:
        bad, good = ([each[name] for each in side if name in each] for side in (failing, passing))
        if len(bad) < len(failing) or not good or any(isinstance(v, list | dict) for v in bad):
            continue
        values, others = (list(dict.fromkeys(map(spelled, side))) for side in (bad, good))
        distinct = len({*values, *others})
        is_apart = set(values).isdisjoint(others) and 2 * len(values) <= len(bad)
        is_few = len(values) == 1 or (len(values) <= _MOST_VALUES and is_apart)
        if is_few and all(0 < len(v) <= _LONGEST_VALUE and v.isprintable() for v in values):
            condition = f"{name} != {', '.join(values)}"
            yield _Sharing(name, " or ".join(values), condition, math.comb(distinct, len(values)))
        yield from _beyond(name, values, others, 2 * distinct)


def _beyond(name: str, bad: Sequence[Any], good: Sequence[Any], choices: int) -> Iterator[_Sharing]:
    """The failures' values as a range, if they all lie to one side of those that were right."""
    failing, passing = (
        [n for v in side if (n := number_in(v)) is not None] for side in (bad, good)
    )
    if len(failing) < len(bad) or not passing:
        return
    if min(failing) > max(passing):
        bound = input_text(max(passing))
        yield _Sharing(name, f"above {bound}", f"{name} <= {bound}", choices)
    elif max(failing) < min(passing):
        bound = input_text(min(passing))
        yield _Sharing(name, f"below {bound}", f"{name} >= {bound}", choices)
