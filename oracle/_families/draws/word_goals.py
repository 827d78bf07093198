"""Where the first word of a step can land, in any game that picks one among n."""

from collections.abc import Iterator

from oracle._rules.draws.counting import Uncountable, words_below
from oracle._rules.draws.picker import Picker
from oracle._witness.goals import Goal, limit_goals, prefixes, within

_HIGH_WORDS = 4
_MOST_BOUNDARIES = 20_000


def end_goals(picker: Picker) -> Iterator[Goal]:
    bits = picker.bits
    if picker.accept_below or bits > 32:
        return
    for name, words in (("lowest", range(2)), ("highest", range((1 << bits) - 2, 1 << bits))):
        summary = f"The first word is one of the two {name}."
        yield within(f"{name}-words", summary, "draw-end", [prefixes(words, bits)])


def skipping_goals(picker: Picker, n: int) -> Iterator[Goal]:
    """`n` is the first step's."""
    if not picker.accept_below:
        return
    yield from limit_goals(picker.limit(n), picker.bits)
    # Rival formulas for the limit part where n is a power of two.
    has_later_steps = n > 2 and picker.words == "per-step" and not picker.repeats
    for step in sorted({0, 1, n - (1 << n.bit_length() - 1)} if has_later_steps else {0}):
        limit = picker.limit(n - step)
        between = range(*sorted((limit, picker.limit(n))))
        for name, flag, words, what in (
            ("skipped", "skipped-word", range(limit, 1 << picker.bits), "is skipped"),
            ("high", "rejection-limit", range(limit - _HIGH_WORDS, limit), "is only just accepted"),
            ("own-limit", "rejection-limit", between, "lies between its limit and step 0's"),
        ):
            summary = f"The first word of step {step} {what}."
            yield within(f"{name}-step-{step}", summary, flag, [prefixes(words, picker.bits)], step)


def first_words(picker: Picker, n: int) -> list[int]:
    """Where a scaled index steps up: every such word, or an even spread of them."""
    if not picker.scales:
        return []
    try:
        below = words_below(picker, n)
    except Uncountable:
        return []
    firsts = map(below, range(1, n, -(-n // _MOST_BOUNDARIES)))
    return sorted({word for word in firsts if 0 < word < picker.limit(n)})


def boundary_goals(picker: Picker, n: int, noun: str) -> Iterator[Goal]:
    firsts = first_words(picker, n)
    for name, offset in (("first", 0), ("last", -1)):
        spans = [prefixes(range(w + offset, w + offset + 1), picker.bits) for w in firsts]
        summary = f"The first word is the {name} of those that give its pick."
        yield within(f"{name}-word-of-{noun}", summary, "draw-width", spans)
    if not picker.accept_below:
        words = 1 << picker.bits
        spans = [prefixes(range(words - 1 - (words - 1) % n, words), picker.bits)]
        summary = f"The first word is one that other houses skip when they pick among {n:,}."
        yield within(f"top-word-of-{noun}", summary, "draw-end", spans)
