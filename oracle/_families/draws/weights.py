"""Other weights for a draw's labels, from where each label's picks fall among the candidates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TypeAlias

from oracle._fitting.constants import FIX, Clues, dotted
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import ESTIMATE_WEIGHT, Path, Suspect
from oracle._rules.draws import picking
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Strip, Urn
from oracle._rules.games import operation_named
from oracle._rules.source.operations import round_of

Pick: TypeAlias = tuple[int, int]
"""(the candidate picked, the place of the label that the code showed for it)."""

_FINE = 10**9
"""A word that is scaled to so many candidates tells which it would pick among any fewer."""
_TOTALS = (*range(2, 101), *(10**k for k in range(3, 9)))
_STEPS_FOR_A_ROUND, _STEPS_FOR_A_PICK = 60, 6
_MOST_PICKS = 5_000


def other_weights(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    draw = clues.spec.draw
    is_readable = draw.outcomes.kind in (Measure.ONE, Measure.LIST) and draw.picker.repeats
    if not (clues.is_seeded and is_readable and draw.outcomes.labels):
        return
    if clues.op not in ("round", "from_digest") or any(each.fault for each in clues.hypothesis):
        return
    fine = _picks(clues, _FINE)
    for path, (strip, picks) in _picks(clues, None).items():
        if all(strip.label(candidate) == strip.labels[shown] for candidate, shown in picks):
            continue
        edges = _edges(strip, picks, strip.size, strip.size)
        for total in _TOTALS if edges is None and path in fine else ():
            clues.pool.spend(len(picks))
            if edges := _edges(strip, fine[path][1], _FINE, total):
                break
        if edges:
            yield _suspect(clues, path, strip, edges, len(picks))


def _picks(clues: Clues[DrawSpec], size: int | None) -> dict[Path, tuple[Strip, list[Pick]]]:
    """For each list of weights, its strip and its picks, among `size` candidates or its own."""
    spec, found, count = clues.spec, dict[Path, tuple[Strip, list[Pick]]](), 0
    for seen in clues.seen:
        if seen.rejected or seen.case.reject is not None or count > _MOST_PICKS:
            continue
        try:
            steps = list(_steps(spec, seen, size))
        except Exception:  # not every index works with so many candidates
            return {}
        count += len(steps)
        clues.pool.spend(_STEPS_FOR_A_ROUND + _STEPS_FOR_A_PICK * len(steps))
        for path, strip, pick in steps:
            first, picks = found.setdefault(path, (strip, []))
            picks += [pick] if strip == first else []
    return found


def _steps(
    spec: DrawSpec, seen: Observation, size: int | None
) -> Iterator[tuple[Path, Strip, Pick]]:
    values = operation_named(spec, seen.case.op).read(spec, seen.case.input)
    urn, shape = spec.draw.urn(values), spec.draw.outcomes.value_shape
    if "digest" in values:
        digests: picking.Digests = {0: values["digest"]}.get
    else:
        digests = picking.digests_of(spec.seeds, round_of(spec.seeds, values))
    scaled = Urn(size, urn.count, urn.rows) if size else replace(urn, strips=())
    rows, shown = picking.pick(spec.picker, scaled, digests).rows, seen.output
    for _ in range(2 - seen.case.shape.depth):
        shown = [shown]
    path: Path = ("outcome", "weights")
    weights = spec.document["outcome"]["weights"]
    if by_field := weights.mapping():
        key = next(
            str(values[o.name]) for o in spec.draw.options if str(values[o.name]) in by_field
        )
        path, weights = (*path, key), by_field[key]
    by_reel = any(isinstance(each.value, list) for each in weights.children())
    for row, labels in zip(rows, shown, strict=True):
        for at, (candidate, label) in enumerate(zip(row, labels, strict=True)):
            strip = urn.strips[at if urn.reels else 0]
            (place,) = (k for k, each in enumerate(strip.labels) if shape.matches(each, label))
            yield (*path, at) if by_reel else path, strip, (candidate, place)


def _edges(strip: Strip, picks: Sequence[Pick], size: int, total: int) -> list[range] | None:
    """For each label, the candidates among `total` at which the next one may start."""
    count = len(strip.labels)
    least, most = [0] * count, [total] * count
    for candidate, shown in picks:
        scaled = candidate * total // size
        least[shown] = max(least[shown], scaled + 1)
        if shown:
            most[shown - 1] = min(most[shown - 1], scaled)
    least[-1] = total
    lows, highs = accumulate(least, max), list(accumulate(most[::-1], min))[::-1]
    edges = [range(low, high + 1) for low, high in zip(lows, highs, strict=True)]
    return edges if all(edges) else None


def _suspect(
    clues: Clues[DrawSpec], path: Path, strip: Strip, edges: Sequence[range], picks: int
) -> Suspect:
    total = edges[-1].start
    own = [Fraction(end * total, strip.size) for end in accumulate(strip.weights)]
    chosen = accumulate((_roundest(edge, end) for edge, end in zip(edges, own, strict=True)), max)
    ends = list(chosen)
    weights = [str(end - start) for start, end in pairwise([0, *ends])]
    name, doubt = dotted(path), max(map(len, edges)) - 1
    cause = f"Their answers fit {name} {', '.join(weights)}, where {clues.pool.spec.id} has "
    cause += f"{', '.join(map(str, strip.weights))}."
    if doubt:
        cause += (
            f" The answers place the edges between labels only to within {doubt:,} in {total:,}."
        )
    moved = sum(end != usual for end, usual in zip(ends, own, strict=True))
    settings: dict[Path, list[str] | None] = {path: weights}
    if total != strip.size and clues.spec.document["draw"]["below"]:
        settings["draw", "below"] = None
    freedom = float(min(math.comb(min(picks, total) + moved, moved), 10**300))
    return Suspect(
        "parameter", name, cause, FIX, ESTIMATE_WEIGHT, settings=settings, freedom=freedom
    )


def _roundest(edge: range, usual: Fraction) -> int:
    """The spec's own edge if the answers allow it, and else the one with the most zeros."""
    if usual.denominator == 1 and int(usual) in edge:
        return int(usual)
    middle = (edge.start + edge[-1]) // 2
    return next(end for k in range(-9, 1) if (end := round(middle, k)) in edge)
