"""Cases and suites, as they are read from vector files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from oracle._rules.compare import NUMBER, RATE, Shape, Tolerance
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec
from oracle._vectors.gaps import Gap
from oracle._vectors.sampling import SampleVerdict, judge_rate, judge_sample

MANIFEST = "manifest.json"
TIERS = ("core", "edge", "invalid")


@dataclass(frozen=True)
class Case:
    """One input and its one right answer: an `output`, or the reason to `reject` it."""

    id: str
    spec: str
    op: str
    tier: str
    flags: Mapping[str, str]
    """Each flag, and what it is there to catch."""
    input: Mapping[str, Any]
    output: Any
    reject: str | None
    trace: Mapping[str, Any]
    assumes: Mapping[str, str]
    """Each assumption that the answer rests on, and its text."""
    tolerance: Tolerance | None
    possible: tuple[tuple[int, int | None], ...] = ()
    """For gacha.simulate: the (least, most) ranges of pulls that can occur."""
    shape: Shape = NUMBER
    """How the output compares."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """What each input that a case may leave out stands for."""


@dataclass(frozen=True)
class Suite:
    """The cases of one spec."""

    spec_id: str
    spec: Spec | None
    """The rules behind the cases, where they are at hand."""
    version: str
    manifest_sha256: str
    cases: tuple[Case, ...]
    warnings: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()


def is_statistical(case: Case) -> bool:
    return case.shape.is_statistical and case.reject is None


def is_right(case: Case, output: Any) -> bool:
    """Whether this output passes a case that is not statistical."""
    if case.reject is not None or case.shape.is_statistical:
        return False
    return case.shape.matches(case.output, output, case.tolerance)


def sample_verdict(case: Case, output: Any, samples_in_run: int) -> SampleVerdict:
    trials = case.input["trials"]
    if case.shape.values == RATE:
        return judge_rate(case.output, case.input["pulls"], trials, output, samples_in_run)
    return judge_sample(case.output, case.possible, trials, output, samples_in_run)


def cases_in(file: Any, spec_id: str, op: str, known: Operation | None) -> Iterator[Case]:
    """Those of a vector file. `known` says how a file of release 1.0 compares."""
    if "compare" in file or known is None:
        spellings = tuple(file.get("spellings", {}).items())
        shape, defaults = Shape(**file["compare"], spellings=spellings), file["defaults"]
        if known and not spellings:  # a folder from before its spec had any
            shape = replace(shape, spellings=known.shape.spellings)
    else:
        shape, defaults = known.shape, known.defaults
    tolerance = Tolerance(**file["tolerance"]) if file["tolerance"] else None
    for case in file["cases"]:
        if case["tier"] not in TIERS or ("output" in case) == ("reject" in case):
            raise ValueError
        yield Case(
            id=case["id"],
            spec=spec_id,
            op=op,
            tier=case["tier"],
            flags={flag: file["flags"][flag] for flag in case["flags"]},
            input=case["input"],
            output=case.get("output"),
            reject=case.get("reject"),
            trace=case.get("trace", {}),
            assumes={name: file["assumptions"][name] for name in case.get("assumes", ())},
            tolerance=tolerance,
            shape=shape,
            defaults=defaults,
            possible=tuple((least, most) for least, most in case.get("possible", ())),
        )
