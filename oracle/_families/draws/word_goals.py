"""Where the first word of a step can land, in any game that picks one among n."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._rules.draws.counting import Uncountable, listed_below, values_below
from oracle._rules.draws.picker import Picker, WordSource
from oracle._rules.draws.picking import digests_of, first_cursor
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._witness.goals import PREFIX_BITS, Goal, prefixes, within

QUICK_TO_FIND = Fraction(1, 600)
"""`generate` finds a goal that needs more than a prefix if more than this share of nonces hit."""
_HIGH_WORDS = 4
_MOST_BOUNDARIES = 20_000


def is_in_prefix(picker: Picker) -> bool:
    """Whether a digest's first word is the start of its prefix, on which a search can filter."""
    return picker.cut.starts_with_prefix and picker.bits <= PREFIX_BITS


def word_goal(
    picker: Picker,
    seeds: Seeds | None,
    name: str,
    summary: str,
    flag: str,
    words: Iterable[range],
    cursor: int,
) -> Goal:
    """A digest's first word is one of these. Beyond the prefix, only `seeds` can test that."""
    spans = [span for span in words if span.start < span.stop]
    if is_in_prefix(picker):
        return within(name, summary, flag, [prefixes(span, picker.bits) for span in spans], cursor)
    if seeds is None or not spans:
        return within(name, summary, flag, [])
    share = Fraction(sum(span.stop - span.start for span in spans), 1 << picker.bits)

    def holds(round: Round, _: int) -> bool:
        word = first_word(picker, seeds, round, cursor)
        return word is not None and any(word in span for span in spans)

    return Goal(name, summary, flag, holds, None, lambda: share, cursor, share > QUICK_TO_FIND)


def first_word(picker: Picker, seeds: Seeds, round: Round, cursor: int) -> int | None:
    with suppress(InvalidInput):
        if digest := digests_of(seeds, round)(cursor):
            return picker.cut.words(digest)[0]
    return None


def place_of(picker: Picker, step: int, n: int) -> tuple[int, int]:
    """The cursor of a step of the first row, and its word's position, if none is skipped."""
    match picker.words:
        case WordSource.STREAM | WordSource.PER_ROW:
            return divmod(step, picker.cut.per_digest)
        case WordSource.PER_STEP:
            return step, 0
        case WordSource.PER_SLOT:
            return n - 1, 0


def end_goals(picker: Picker, n: int = 2, seeds: Seeds | None = None) -> Iterator[Goal]:
    """`n` is the first step's, here and below."""
    words = 1 << picker.bits
    if picker.accept_below or picker.bits > 32:
        return
    for name, ends in (("lowest", range(2)), ("highest", range(words - 2, words))):
        summary, cursor = f"The first word is one of the two {name}.", first_cursor(picker, n)
        yield word_goal(picker, seeds, f"{name}-words", summary, "draw-end", [ends], cursor)


def skipping_goals(picker: Picker, n: int, seeds: Seeds | None = None) -> Iterator[Goal]:
    if not picker.accept_below:
        return
    every_word, first_limit = 1 << picker.bits, picker.limit(n)
    for name, word, summary in (
        ("at-limit", first_limit, "The first word is the lowest that is skipped."),
        ("under-limit", first_limit - 1, "The first word is the highest that is accepted."),
    ):
        spans, cursor = [range(word, min(word + 1, every_word))], first_cursor(picker, n)
        yield word_goal(picker, seeds, name, summary, "rejection-limit", spans, cursor)
    # Rival formulas for the limit part where n is a power of two.
    has_own_digests = picker.words in (WordSource.PER_STEP, WordSource.PER_SLOT)
    has_later_steps = n > 2 and has_own_digests and not (picker.repeats or picker.sorting)
    for step in sorted({0, 1, n - (1 << n.bit_length() - 1)} if has_later_steps else {0}):
        limit = picker.limit(n - step)
        between = range(*sorted((limit, first_limit)))
        cursor = n - step - 1 if picker.words is WordSource.PER_SLOT else step
        high = range(max(limit - _HIGH_WORDS, 0), limit)
        for name, flag, words, what in (
            ("skipped", "skipped-word", range(limit, every_word), "is skipped"),
            ("high", "rejection-limit", high, "is only just accepted"),
            ("own-limit", "rejection-limit", between, "lies between its limit and step 0's"),
        ):
            summary = f"The first word of step {step} {what}."
            yield word_goal(picker, seeds, f"{name}-step-{step}", summary, flag, [words], cursor)


@lru_cache(maxsize=64)
def first_words(picker: Picker, n: int, most: int = _MOST_BOUNDARIES) -> list[int]:
    """Where a scaled index steps up: every such word, or an even spread of them."""
    if not picker.scales:
        return []
    try:
        below = values_below(picker, n, picker.modulo) if picker.modulo else listed_below(picker, n)
    except Uncountable:
        return []
    firsts = map(below, range(1, n, -(-n // most)))
    return sorted({word for word in firsts if 0 < word < picker.limit(n)})


def boundary_goals(picker: Picker, n: int, noun: str, seeds: Seeds | None = None) -> Iterator[Goal]:
    if not picker.reads_words:
        return
    firsts, cursor = first_words(picker, n), first_cursor(picker, n)
    for name, offset in (("first", 0), ("last", -1)):
        spans = [range(w + offset, w + offset + 1) for w in firsts]
        summary = f"The first word is the {name} of those that give its pick."
        yield word_goal(
            picker, seeds, f"{name}-word-of-{noun}", summary, "draw-width", spans, cursor
        )
    if not picker.accept_below:
        words = 1 << picker.bits
        spans = [range(words - 1 - (words - 1) % n, words)]
        summary = f"The first word is one that other houses skip when they pick among {n:,}."
        yield word_goal(picker, seeds, f"top-word-of-{noun}", summary, "draw-end", spans, cursor)
