"""How rarely a rival way of picking parts from the spec's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oracle._families.draws.word_goals import first_words, place_of
from oracle._families.source.word_places import as_stored, digest_with
from oracle._faults.fault import Fault, faultless
from oracle._faults.probes import Word
from oracle._faults.second_model import Rejected, SecondModel
from oracle._rules.draws.counting import first_where
from oracle._rules.draws.measures import SINGLE
from oracle._rules.draws.picker import Selection
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Values
from oracle._rules.games import seeded_operation
from oracle._rules.source.words import WordCut
from oracle._rules.spec import Spec

_FIRST_STEPS = slice(52)
_MOST_BOUNDARIES = 40
_FILLERS = 3
_FEW_STEPS = 32
_NARROW_SPAN = 2**16
_WORD_STEPS = frozenset({"index", "limit", "number_type", "u", "narrowed", "last_word"})


def share(spec: DrawSpec, rival: Fault | Spec, _: Sequence[int]) -> tuple[Fraction, bool]:
    """(the share of rounds that differ, or 0 if unknown; whether that is only an upper bound)."""
    if not isinstance(rival, Fault) or set(rival.steps) != {"limit"}:
        return Fraction(0), False
    return _between_limits(spec, rival.model(spec)), True


def _between_limits(spec: DrawSpec, model: SecondModel[Any]) -> Fraction:
    """At most this share of rounds has a word that just one of the spec and the model skips."""
    urn = spec.largest_urn
    models: list[Any] = [faultless(spec), model]
    right, wrong = models
    for each in models:
        each.first_n = spec.picker.sizes(urn)[0]
    words = sum(abs(right.limit(n) - wrong.limit(n)) for n in spec.picker.sizes(urn))
    return Fraction(words * (urn.rows or 1), right.W)


def measure(
    spec: DrawSpec, model: SecondModel[Any], is_known: bool, _: bool
) -> tuple[Fraction, bool]:
    """(an estimate of the share of rounds that differ, or 0 if unknown; False: none is counted).

    `is_known` says that some digest does differ. It measures the runs of words that differ around
    each place where the pick changes, which is where a rival that real seeds miss goes wrong.
    """
    picker, urn, right = spec.picker, spec.largest_urn, faultless(spec)
    if is_known and picker.sorting and model.replaced == ("limit",):
        return min(_between_limits(spec, model), Fraction(1)), False
    if not (is_known and picker.index and _WORD_STEPS.issuperset(model.replaced)):
        return Fraction(0), False
    n = picker.sizes(urn)[0]
    every_word = 1 << picker.bits
    limit = picker.limit(n)
    if "last_word" in model.replaced or model.spec.picker.cut.last_word != picker.cut.last_word:
        return Fraction(every_word - limit, every_word) ** picker.cut.per_digest, False

    def differs(word: int) -> bool:
        # One pick among few can agree by chance, so each word is tried with several others.
        digests = (digest_with(picker.cut, [word], f"rest {k}") for k in range(_FILLERS))
        return any(_first_pick(model, d, n) != _first_pick(right, d, n) for d in digests if d)

    def around(edge: int) -> int:
        above = _run(lambda k: differs(edge + k), every_word - edge)
        return above + _run(lambda k: differs(edge - 1 - k), edge)

    firsts = first_words(picker, n, _MOST_BOUNDARIES)
    differing = Fraction(sum(map(around, firsts)) * (n - 1), max(len(firsts), 1))
    differing *= every_word // picker.span
    differing += sum(map(around, {0, limit, every_word}))
    return min(differing * picker.steps(urn) / every_word, Fraction(1)), False


def _run(holds: Callable[[int], bool], stop: int) -> int:
    """For how many numbers from 0 on `holds` stays true."""
    reach = 1
    while reach <= stop and holds(reach - 1):
        reach *= 2
    known = reach // 2
    return known + first_where(lambda k: not holds(known + k), min(reach - 1, stop) - known)


def _first_pick(model: Any, digest: bytes, n: int) -> int | None:
    with suppress(Rejected, ArithmeticError):
        return int(model.rows_of_ranges(lambda _: digest, [n])[0][0])
    return None


def words(spec: DrawSpec, steps: slice = _FIRST_STEPS) -> Iterator[tuple[Values, Word]]:
    """Words at the ends and limits of later steps, which no goal covers, each with its round."""
    picker, urn, usual = spec.picker, spec.largest_urn, seeded_operation(spec).usual
    assert usual
    if not picker.reads_words:
        return
    top, sizes = (1 << picker.bits) - 1, picker.sizes(urn)
    for step, n in list(enumerate(sizes))[steps]:
        is_like_an_earlier = picker.repeats and n in sizes[:step]
        cursor, position = place_of(picker, step, n)
        limit = picker.limit(n)
        for value in [] if is_like_an_earlier else sorted({0, top, limit - 1, min(limit, top)}):
            if word := _placed(picker.cut, value, cursor, position):
                yield usual(), word


def has_narrow_words(spec: DrawSpec) -> bool:
    return spec.picker.span <= _NARROW_SPAN


def unlisted_picks(spec: DrawSpec) -> int:
    urn = spec.largest_urn
    steps = spec.picker.steps(urn)
    if spec.picker.selection is Selection.REDRAW and steps > _FEW_STEPS:
        return sum(urn.size // (urn.size - taken) for taken in range(urn.count)) * (urn.rows or 1)
    is_long_fold = steps > _FEW_STEPS and spec.draw.outcomes.kind in SINGLE
    return steps if spec.picker.shuffles_all or is_long_fold else 0


def _placed(cut: WordCut, value: int, cursor: int, position: int) -> Word | None:
    if cut.window is None:
        stored = as_stored(cut, value << (cut.bits_read - cut.bits))
        return Word(stored, cut.bits_read, cursor, cut.starts[position])
    digest = digest_with(cut, [value] * (position + 1), "probe")
    return Word(int.from_bytes(digest, "big"), cut.digest_bits, cursor) if digest else None
