"""Real seeds for the rounds that pass over the most words, as skipped ones or as repeats.

Code that gives up after a few tries, or never goes on to a further digest, is right in all others.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from heapq import nlargest
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._rules.draws.picker import Selection
from oracle._rules.draws.picking import digests_of, pick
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


class _Length(NamedTuple):
    number: int
    words: int
    longest_skip: int


def long_round_drafts(spec: DrawSpec, op: str, urn: Urn, values: Values) -> Iterator[Draft]:
    """`values` are the inputs of the operation that give this urn."""
    if not _often_passes_over(spec, urn):
        return
    space = Space(spec.seeds, published.server_seed(spec), published.client_seed(spec))
    lengths = list(_scanned(spec, space, urn))
    for measure in map(attrgetter, ("words", "longest_skip")):
        least = min(map(measure, lengths), default=0)
        for length in nlargest(_KEPT, lengths, key=measure):
            if measure(length) > least:
                round = space.round_at(length.number)
                input = round_input(spec.seeds, round) | values
                name = f"{length.words}-words-read-{scramble(repr(input))[:8]}"
                yield edge(op, name, "skipped-word", **input)


def _often_passes_over(spec: DrawSpec, urn: Urn) -> bool:
    picker = spec.picker
    if picker.selection is Selection.REDRAW and urn.count > 1:
        return True
    limits = map(picker.limit, set(picker.sizes(urn)) if picker.accept_below else ())
    return any(1 - Fraction(limit, 1 << picker.bits) >= _LEAST_SKIPPED for limit in limits)


def _scanned(spec: DrawSpec, space: Space, urn: Urn) -> Iterator[_Length]:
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
            skips = [skipped for _, skipped, _, _ in pick(spec.picker, urn, digest_at).steps]
            words = len(skips) + sum(skips)
            work += words
            yield _Length(number, words, max(skips, default=0))
