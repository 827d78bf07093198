"""Other names, numbers and orders for what a round shows and a bet is given, read off the answers.

Each answer is set beside its prediction. A convention is an order of the lists, and then a renaming
of the values in them, that turns the one into the other.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias

from oracle._core.errors import counted, quote
from oracle._fitting.constants import Clues, dotted
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import ESTIMATE_WEIGHT, Input, Suspect, adding
from oracle._rules.compare import Shape, as_number
from oracle._rules.games import operation_named, operations_of
from oracle._rules.source.operations import DIGEST, seed_fields
from oracle._rules.spec import Spec

Label: TypeAlias = int | str
Renaming: TypeAlias = Mapping[Label, Label]
"""What the code shows for each of the spec's values."""

_WEIGHT = 1.1
_LEAST_SHARE = 3 / 4
"""Of the answers, a convention must give so many; other causes may spoil the rest."""
_MOST_VALUES_READ = 6_000
_MOST_RENAMED = 144
_MOST_WORDED = 8
_MOST_EXCHANGED = 6
_STEPS_FOR_A_VALUE = 3
_SHOWN = "Show the outcome as the spec does, or convert it in your adapter."
_GIVEN = "Read the input as the spec gives it, or convert it in your adapter."


@dataclass(frozen=True)
class _Pair:
    """An answer and its prediction, each as rows of values."""

    seen: Observation
    predicted: list[list[Label]]
    given: list[list[Label]]


@dataclass(frozen=True)
class _Order:
    name: str
    cause: str
    arrange: Callable[[list[list[Label]]], list[list[Label]]]
    freedom: float = 2


@dataclass(frozen=True)
class _Naming:
    name: str
    cause: str
    rename: Callable[[Input, Any], Label]
    """From a round's input and one of the spec's values to the value that is shown."""
    freedom: float


_UNCHANGED = _Naming("", "", lambda _, value: value, 1)


def in_outputs(clues: Clues[Spec]) -> Iterator[Suspect]:
    """An order, a renaming, or both as one suspect, since neither explains an answer alone."""
    shape = clues.seen[0].case.shape
    if not clues.is_seeded or shape.values not in ("text", "count"):
        return
    if any(each.translate for each in clues.hypothesis) or not (pairs := _pairs(clues, shape)):
        return
    for order in _orders(shape, pairs):
        clues.pool.spend(_STEPS_FOR_A_VALUE * sum(len(row) for p in pairs for row in p.given))
        arranged = [replace(p, predicted=order.arrange(p.predicted)) for p in pairs]
        if order.name and _hits(arranged, _UNCHANGED):
            yield _suspect(clues, order, _UNCHANGED)
        else:
            yield from _renamings(clues, order, arranged)


def in_inputs(clues: Clues[Spec]) -> Iterator[Suspect]:
    """A field whose list is read backwards, whose numbers start elsewhere, or whose names swap."""
    inputs = [seen.case.input for seen in clues.seen if seen.case.reject is None]
    for field in operation_named(clues.spec, clues.seen[0].case.op).fields:
        name, form = field.name, field.form
        if name in _seed_names(clues.spec):
            continue
        if form.depth > form.any_order:
            yield _misread(name, "from its last entry to its first", lambda listed: listed[::-1])
        if form.values == "count":
            for step, how in ((-1, "lower"), (1, "higher")):
                shift = partial(_each_value, partial(_shifted, step))
                yield _misread(name, f"with each number 1 {how} than is given", shift)
        elif form.values == "text" and not form.depth:
            names = sorted({str(each[name]) for each in inputs if name in each})
            for one, other in combinations(names if len(names) <= _MOST_EXCHANGED else (), 2):
                swap = partial(_renamed, {one: other, other: one})
                yield _misread(name, f"with {one} and {other} exchanged", swap)


def _misread(name: str, how: str, change: Callable[[Any], Any]) -> Suspect:
    def rewrite(_: str, input: Input) -> Input:
        return {**input, name: change(input[name])} if name in input else input

    cause = f"They read the input's {name} {how}."
    return Suspect("convention", f"input-{name}", cause, _GIVEN, ESTIMATE_WEIGHT, rewrite=rewrite)


def _seed_names(spec: Spec) -> set[str]:
    return {DIGEST.name, *(each.name for each in seed_fields(spec.seeds))}


# Answers as rows of values


def _pairs(clues: Clues[Spec], shape: Shape) -> list[_Pair]:
    pairs, values = [], 0
    for seen in clues.seen:
        if seen.rejected or seen.case.reject is not None or values > _MOST_VALUES_READ:
            continue
        predicted, given = (_rows(shape, each) for each in (clues.rival.predict(seen), seen.output))
        if predicted and given and list(map(len, predicted)) == list(map(len, given)):
            pairs.append(_Pair(seen, predicted, given))
            values += sum(map(len, given))
    return pairs


def _rows(shape: Shape, output: Any) -> list[list[Label]] | None:
    """None for an output of another form."""
    rows = output
    for _ in range(2 - shape.depth):
        rows = [rows]
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        return None
    labels: list[list[Any]] = [list(map(_label, row)) for row in rows]
    return None if any(None in row for row in labels) else labels


def _label(value: Any) -> Label | None:
    if type(value) is int:
        return value
    number = as_number(value)
    if number is not None and abs(number.adjusted()) < 20 and number == int(number):
        return int(number)
    return value if isinstance(value, str) else None


def _each_value(change: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, list):
        return [_each_value(change, each) for each in value]
    return change(value)


def _shifted(step: int, value: Label) -> int:
    return int(value) + step


def _renamed(renaming: Renaming, value: Label) -> Label:
    return renaming.get(value, value)


def _hits(pairs: Sequence[_Pair], naming: _Naming) -> int:
    """How many wrong answers a naming gives; none unless it gives most of all the answers."""
    shape, rename = pairs[0].seen.case.shape, naming.rename

    def is_given(pair: _Pair) -> bool:
        for predicted, given in zip(pair.predicted, pair.given, strict=True):
            ours = [str(rename(pair.seen.case.input, value)).casefold() for value in predicted]
            theirs = [str(value).casefold() for value in given]
            if sorted(ours) != sorted(theirs) if shape.any_order else ours != theirs:
                return False
        return True

    given = list(filter(is_given, pairs))
    return sum(not p.seen.passed for p in given) if len(given) >= _LEAST_SHARE * len(pairs) else 0


# Orders


def _orders(shape: Shape, pairs: Sequence[_Pair]) -> Iterator[_Order]:
    yield _Order("", "", lambda rows: rows, 1)
    if shape.depth == 2 and all(len({*map(len, each.given)}) == 1 for each in pairs):
        cause = "They list the rows from the last to the first, as from the top down."
        yield _Order("rows-reversed", cause, lambda rows: rows[::-1])
    if not shape.depth or shape.any_order:
        return
    cause = "They list the values from the last drawn to the first."
    yield _Order("values-reversed", cause, lambda rows: [row[::-1] for row in rows])
    if places := _places(pairs):
        listed = ", ".join(str(place + 1) for place in places)
        yield _Order(
            "values-reordered",
            f"They list the values drawn in the order {listed}.",
            lambda rows: [[r[at] for at in places] if len(r) == len(places) else r for r in rows],
            math.factorial(len(places)),
        )


def _places(pairs: Sequence[_Pair]) -> list[int]:
    """For each place of a short list of fixed length, the place that its value was drawn in."""
    rows = [row for each in pairs for row in zip(each.predicted, each.given, strict=True)]
    usual = list(range(len(rows[0][0])))
    if len(usual) > _MOST_WORDED or any(len(given) != len(usual) for _, given in rows):
        return []
    places = [max(usual, key=lambda k: sum(a[k] == b[at] for a, b in rows)) for at in usual]
    return places if sorted(places) == usual and places not in (usual, usual[::-1]) else []


# Renamings


def _renamings(clues: Clues[Spec], order: _Order, pairs: Sequence[_Pair]) -> Iterator[Suspect]:
    """The renaming that gives the most answers, and of equals the simplest."""
    shape = pairs[0].seen.case.shape
    values = [value for each in pairs for row in (*each.predicted, *each.given) for value in row]
    is_numeric = all(isinstance(value, int) for value in values)
    table = {} if is_numeric and len(set(values)) > _MOST_RENAMED else _table(shape, pairs)
    namings = list(_renumberings(clues.spec, pairs)) if is_numeric else []
    if moved := {old: new for old, new in table.items() if not _is_same(shape, old, new)}:
        cause, freedom = _worded(table, moved), float(math.perm(len(table), len(moved)))
        namings.append(_Naming("values-renamed", cause, lambda _, v: table.get(v, v), freedom))
    hits = [_hits(pairs, each) for each in namings]
    if any(hits):
        naming = namings[hits.index(max(hits))]
        suspect = _suspect(clues, order, naming)
        yield suspect if order.name else _as_keys(clues, suspect, pairs, naming)


def _renumberings(spec: Spec, pairs: Sequence[_Pair]) -> Iterator[_Naming]:
    """An offset, a reversal, and a reversal whose far end depends on the round's fields."""
    seeds = _seed_names(spec)

    def fields(input: Input) -> str:
        return repr(sorted(item for item in input.items() if item[0] not in seeds))

    offsets: Counter[int] = Counter()
    sums: dict[str, Counter[int]] = {}
    for pair in pairs:
        ours, theirs = ([int(v) for r in rows for v in r] for rows in (pair.predicted, pair.given))
        if ours:
            offsets[min(theirs) - min(ours)] += 1
            sums.setdefault(fields(pair.seen.case.input), Counter())[min(theirs) + max(ours)] += 1
    if not offsets:
        return
    if offset := _commonest(offsets):
        how = f"{abs(offset):,} {'higher' if offset > 0 else 'lower'}"
        cause = f"They show each number {how} than {spec.id} does."
        yield _Naming("numbered-from-elsewhere", cause, lambda _, v: v + offset, 2 * abs(offset))
    total = _commonest(sum(sums.values(), Counter()))
    cause = f"They number from the other end, and show {total} - k where {spec.id} shows k."
    yield _Naming("numbered-backwards", cause, lambda _, v: total - v, 10)
    totals = {key: _commonest(votes) for key, votes in sums.items()}
    yield _Naming(
        "numbered-backwards",
        "They number from the other end, which depends on the round's fields.",
        lambda input, v: totals[fields(input)] - v if fields(input) in totals else v,
        10.0 ** min(len(totals), _MOST_RENAMED),
    )


def _commonest(votes: Counter[int]) -> int:
    return votes.most_common(1)[0][0]


def _table(shape: Shape, pairs: Sequence[_Pair]) -> dict[Label, Label]:
    """Each value with the one that stands in most nearly the same places, if no two share one."""
    ours: dict[Label, int] = {}
    theirs: dict[Label, int] = {}
    place = 1  # a bit for each value of a list, or for each set
    for row in (row for each in pairs for row in zip(each.predicted, each.given, strict=True)):
        for old, new in zip(*row, strict=True):
            ours[old], theirs[new] = ours.get(old, 0) | place, theirs.get(new, 0) | place
            place <<= not shape.any_order
        place <<= 1
    if max(len(ours), len(theirs)) > _MOST_RENAMED:
        return {}

    def likeness(old: Label, new: Label) -> tuple[float, bool]:
        both, either = ours[old] & theirs[new], ours[old] | theirs[new]
        return both.bit_count() / either.bit_count(), old == new

    table = {old: max(theirs, key=partial(likeness, old)) for old in sorted(ours, key=_in_order)}
    return table if len(set(table.values())) == len(table) else {}


def _in_order(value: Label) -> tuple[int, str]:
    return (value, "") if isinstance(value, int) else (0, value)


def _is_same(shape: Shape, old: Label, new: Label) -> bool:
    return replace(shape, depth=0).matches(old, new)


def _worded(table: Renaming, moved: Renaming) -> str:
    numbers = [value for value in table if isinstance(value, int)]
    size, first = len(numbers), min(numbers, default=0)
    for width in (each for each in range(2, size) if size % each == 0):
        by_columns = {
            first + k: first + k % width * (size // width) + k // width for k in range(size)
        }
        if table == by_columns:
            return f"They number down the columns of a grid {width} wide, and not along its rows."
    listed = [f"{quote(new)} for {quote(old)}" for old, new in moved.items()][:_MOST_WORDED]
    more = len(moved) - len(listed)
    is_order = set(table.values()) == set(table)
    cause = "They have the same values in another order" if is_order else "They have other names"
    cause += f", and show {', '.join(listed)}"
    return cause + (f", and so on for {counted(more, 'other value')}." if more else ".")


def _suspect(clues: Clues[Spec], order: _Order, naming: _Naming) -> Suspect:
    spec, shape = clues.spec, clues.seen[0].case.shape
    ops = [op for op, each in operations_of(spec).items() if each.shape == shape]
    shown_by = [op for op in ops if clues.pool.is_seeded(op)]

    def translate(op: str, input: Input, output: Any) -> Any:
        if op not in shown_by or (rows := _rows(shape, output)) is None:
            return output
        shown = _each_value(partial(naming.rename, input), order.arrange(rows))
        for _ in range(2 - shape.depth):
            (shown,) = shown
        return shown

    return Suspect(
        "convention",
        "-and-".join(filter(None, (order.name, naming.name))),
        f"{order.cause} {naming.cause}".strip(),
        _SHOWN,
        _WEIGHT,
        translate=translate,
        freedom=order.freedom * naming.freedom,
    )


def _as_keys(
    clues: Clues[Spec], suspect: Suspect, pairs: Sequence[_Pair], naming: _Naming
) -> Suspect:
    """The renaming as keys of a spec, if some give the same answers."""
    shown = ((p.seen.case.input, v) for p in pairs for row in p.predicted for v in row)
    renaming = {value: naming.rename(input, value) for input, value in shown}
    translated = clues.pool.rival(adding(clues.hypothesis, suspect))
    given = [seen for seen in clues.seen if translated.agrees(seen)]
    for settings in clues.pool.toolkit.renaming_keys(clues.spec, renaming):
        key = dotted(next(iter(settings))[:2])
        fix = f"Show the outcome as the spec does, or state yours with {key} in a spec of your own."
        # A spec that accepts other spellings still shows its own.
        translate = suspect.translate if key.endswith("spellings") else None
        stated = replace(suspect, name=key, fix=fix, settings=settings, translate=translate)
        if all(map(clues.pool.rival(adding(clues.hypothesis, stated)).agrees, given)):
            return stated
    return suspect
