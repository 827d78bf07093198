"""The draws at which a curve's outcome changes."""

from collections.abc import Iterator
from dataclasses import replace

from oracle._core.formula import Formula, Step, Term
from oracle._rules.curve.counting import draws_reaching
from oracle._rules.curve.spec import CurveSpec


def draws_between(spec: CurveSpec, low: int, high: int) -> list[range]:
    """The draws whose outcome before the clamps is at least `low` and below `high`."""
    edges: set[int] = set()
    for span in (*draws_reaching(spec, low), *draws_reaching(spec, high)):
        edges ^= {span.start, span.stop}
    ordered = sorted(edges)
    return [range(start, stop) for start, stop in zip(ordered[::2], ordered[1::2], strict=True)]


def edge_draws(spec: CurveSpec, units: int) -> list[tuple[int, int]]:
    """Neighbouring draws of which the first reaches `units` and the second does not."""
    spans = draws_reaching(spec, units)
    pairs = [pair for r in spans for pair in ((r.start, r.start - 1), (r.stop - 1, r.stop))]
    return [(inside, outside) for inside, outside in pairs if 0 <= outside < spec.draw.size]


def branches(spec: CurveSpec) -> Iterator[tuple[str, CurveSpec]]:
    """Each side of each `min` and `max`: a name, and a curve that reaches 1 where it is larger."""

    def choices(term: Term) -> Iterator[Step]:
        if isinstance(term, Step) and {"w", "u"}.intersection(Formula("", term).parts()):
            if term.operator in ("min", "max"):
                yield term
            for operand in term.operands:
                yield from choices(operand)

    for number, step in enumerate(choices(spec.formula.term), 1):
        for side, operands in (("left", step.operands), ("right", step.operands[::-1])):
            lead = Formula(spec.formula.text, Step("ceil", (Step("-", operands),)))
            yield f"{step.operator}-{number}-{side}-larger", replace(spec, formula=lead, max=None)
