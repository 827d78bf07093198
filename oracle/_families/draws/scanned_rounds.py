"""Real seeds for rounds that a scan finds: those that read the most words, and ties in a sort.

Code that gives up after a few tries, never goes on to a further digest, or does not keep equal
keys in their order is right in all others.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from heapq import nlargest
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._rules.draws.picker import Selection
from oracle._rules.draws.picking import Picks, digests_of, pick
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values
from oracle._rules.source.operations import round_input
from oracle._rules.source.scheme import ONCE
from oracle._specs import published
from oracle._vectors.drafts import Draft, edge, scramble
from oracle._witness.space import Space

# Work is counted in words read, so that the scan ends alike on every machine.
_WORK = 500_000
_WORK_OF_A_HASH = 10
_WORK_OF_REHASHING = 100
_LEAST_SKIPPED = Fraction(1, 500)
"""Where fewer words are skipped, the scan would hardly meet two together."""
_KEPT = 4
"""Of each kind, since one round can come out right by chance."""
_TIES_KEPT = 8
"""Code that orders equal keys by chance passes each with a half."""
_MOST_KEYS_THAT_TIE = 2**20
"""Among more, the scan would hardly meet a tie."""


class _Found(NamedTuple):
    number: int
    name: str
    flag: str


class _Length(NamedTuple):
    number: int
    words: int
    longest_skip: int


def scanned_round_drafts(spec: DrawSpec, op: str, urn: Urn, values: Values) -> Iterator[Draft]:
    """`values` are the inputs of the operation that give this urn."""
    space = Space(spec.seeds, published.server_seed(spec), published.client_seed(spec))
    for number, name, flag in (*_long_rounds(spec, space, urn), *_tied_rounds(spec, space, urn)):
        input = round_input(spec.seeds, space.round_at(number)) | values
        yield edge(op, f"{name}-{scramble(repr(input))[:8]}", flag, **input)


def _long_rounds(spec: DrawSpec, space: Space, urn: Urn) -> Iterator[_Found]:
    if not _often_passes_over(spec, urn):
        return
    lengths = []
    for number, picks in _scanned(spec, space, urn):
        skips = [skipped for _, skipped, _, _ in picks.steps]
        lengths.append(_Length(number, len(skips) + sum(skips), max(skips, default=0)))
    for measure in map(attrgetter, ("words", "longest_skip")):
        least = min(map(measure, lengths), default=0)
        for length in nlargest(_KEPT, lengths, key=measure):
            if measure(length) > least:
                yield _Found(length.number, f"{length.words}-words-read", "skipped-word")


def _tied_rounds(spec: DrawSpec, space: Space, urn: Urn) -> Iterator[_Found]:
    """The last pick has the key of the first that is left, or else of the pick before it."""
    picker, sorting = spec.picker, spec.picker.sorting
    rounded = 10 ** picker.rounding.places_for(Fraction(1, 2)) if picker.rounding else picker.span
    can_tie = min(picker.span, rounded) <= _MOST_KEYS_THAT_TIE
    if not sorting or sorting.rotates or not can_tie or urn.size < 2:
        return
    after = min(urn.count, urn.size - 1)

    def is_tied(picks: Picks) -> bool:
        last_pass = picks.choices[-urn.size :]
        keys = sorted(picker.sort_key(choice.word) for choice in last_pass)
        keys = keys[::-1] if sorting.is_descending else keys
        return keys[after - 1] == keys[after]

    tied = (number for number, picks in _scanned(spec, space, urn) if is_tied(picks))
    yield from (_Found(number, "tied-keys", "sort-tie") for number in islice(tied, _TIES_KEPT))


def _often_passes_over(spec: DrawSpec, urn: Urn) -> bool:
    picker = spec.picker
    if picker.selection is Selection.REDRAW and urn.count > 1:
        return True
    limits = map(picker.limit, set(picker.sizes(urn)) if picker.accept_below else ())
    return any(1 - Fraction(limit, 1 << picker.bits) >= _LEAST_SKIPPED for limit in limits)


def _scanned(spec: DrawSpec, space: Space, urn: Urn) -> Iterator[tuple[int, Picks]]:
    hashing = sum(
        _WORK_OF_A_HASH if step.times == ONCE else _WORK_OF_REHASHING for step in spec.seeds.steps
    )
    work = 0

    def digest_at(cursor: int) -> bytes | None:
        nonlocal work
        work += hashing
        return digests(cursor)

    for number in count(spec.seeds.first_nonce):
        if work > _WORK:
            return
        digests = digests_of(spec.seeds, space.round_at(number))
        with suppress(InvalidInput):  # its words run out
            picks = pick(spec.picker, urn, digest_at)
            work += sum(1 + skipped for _, skipped, _, _ in picks.steps)
            yield number, picks
