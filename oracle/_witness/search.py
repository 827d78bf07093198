"""Searching a range of nonces for witnesses. The fast path proposes; the exact oracle confirms."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec
from oracle._witness.goals import PREFIX_BITS, Goal
from oracle._witness.space import Batch, Space

if TYPE_CHECKING:
    from oracle._witness.sieve import Sieve

_PLAIN_CHUNK = 1 << 12
_FAST_CHUNK = 1 << 20
_FILTER_BATCH = 1 << 13
"""Small enough for the filter's arrays to stay in the processor's cache."""

Candidates = Iterable[tuple[int, int]]
"""(nonce, prefix) pairs, in nonce order."""


@dataclass(frozen=True)
class Witness:
    goal: Goal
    round: Round


@dataclass(frozen=True)
class Stretch:
    """Every nonce from the last stretch's `stop` up to this one has been searched."""

    stop: int
    found: list[Witness]


def search(
    spec: Spec,
    goals: Sequence[Goal],
    server_seed: str,
    client_seed: str,
    nonces: range,
    count: int,
    threads: int = 0,
) -> Iterator[Stretch]:
    """The first `count` witnesses of each goal. With threads, it runs on the fast path."""
    space = Space(spec.seeds, server_seed, client_seed)
    nonces = range(max(nonces.start, spec.seeds.first_nonce), nonces.stop)
    threads = threads if space.is_fast else 0
    hits: dict[str, set[object]] = {goal.name: set() for goal in goals}

    def open_goals() -> dict[int, tuple[Goal, ...]]:
        wanted = [goal for goal in goals if len(hits[goal.name]) < count]
        cursors = sorted({goal.cursor for goal in wanted})
        return {cursor: tuple(g for g in wanted if g.cursor == cursor) for cursor in cursors}

    @lru_cache(maxsize=32)
    def sieve(names: tuple[str, ...]) -> "Sieve":
        from oracle._witness.sieve import Sieve

        return Sieve([goal for goal in goals if goal.name in names])

    @lru_cache(maxsize=32)
    def plain_sieve(names: tuple[str, ...]) -> bytearray:
        return _plain_sieve(goal for goal in goals if goal.name in names)

    def propose(chunk: range, wanted: dict[int, tuple[Goal, ...]]) -> dict[int, Candidates]:
        proposals: dict[int, Candidates] = {}
        for cursor, group in wanted.items():
            batch = space.batch(cursor)
            if batch and threads:
                passes = sieve(tuple(goal.name for goal in group))
                proposals[cursor] = _propose_fast(batch, chunk, passes)
            else:
                heads = plain_sieve(tuple(goal.name for goal in group))
                digests = zip(chunk, space.digests(chunk, cursor), strict=True)
                proposals[cursor] = [
                    (n, int.from_bytes(d[:8], "big")) for n, d in digests if heads[d[0] << 8 | d[1]]
                ]
        return proposals

    def confirm(goal: Goal, candidates: Candidates) -> Iterator[tuple[int, Witness]]:
        seen = hits[goal.name]
        for nonce, prefix in candidates:
            if not goal.might_hold(prefix):
                continue
            round = space.round_at(nonce)
            if goal.holds(round, prefix) and goal.identity(prefix) not in seen:
                if not goal.is_hit(spec, round):
                    raise ArithmeticError(f"the fast path hashed nonce {nonce} wrongly")
                seen.add(goal.identity(prefix))
                yield nonce, Witness(goal, round)
                if len(seen) == count:
                    return

    size = _FAST_CHUNK if threads else _PLAIN_CHUNK
    starts = range(nonces.start, nonces.stop, size)
    chunks = (range(start, min(start + size, nonces.stop)) for start in starts)
    for chunk, proposals in _in_order(lambda c: propose(c, open_goals()), chunks, threads):
        found = [
            numbered
            for cursor, group in open_goals().items()
            for goal in group
            for numbered in confirm(goal, proposals[cursor])
        ]
        # A shared round has no nonce, so only its number gives an order that no chunk changes.
        yield Stretch(chunk.stop, [witness for _, witness in sorted(found, key=itemgetter(0))])
        if not open_goals():
            return


def _in_order(
    work: Callable[[range], dict[int, Candidates]], chunks: Iterable[range], threads: int
) -> Iterator[tuple[range, dict[int, Candidates]]]:
    if not threads:
        yield from ((chunk, work(chunk)) for chunk in chunks)
        return
    running: deque[tuple[range, Future[dict[int, Candidates]]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for chunk in chunks:
            running.append((chunk, pool.submit(work, chunk)))
            if len(running) > 2 * threads:
                done, future = running.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in running)


def _plain_sieve(goals: Iterable[Goal]) -> bytearray:
    """For each value of a prefix's top 16 bits, whether it might hit any of the goals."""
    heads, shift = bytearray(1 << 16), PREFIX_BITS - 16
    for goal in goals:
        for span in goal.where if isinstance(goal.where, Sequence) else [range(1 << PREFIX_BITS)]:
            first, stop = span.start >> shift, (span.stop - 1 >> shift) + 1
            heads[first:stop] = b"\1" * (stop - first)
    return heads


def _propose_fast(batch: Batch, chunk: range, sieve: "Sieve") -> Candidates:
    from oracle._fast.scan import scan

    ends = chunk.start + batch.offset, chunk.stop + batch.offset
    numbers, prefixes = scan(batch.key, batch.before, batch.after, *ends, sieve.heads)
    nonces = numbers - numbers.dtype.type(batch.offset)
    candidates: list[tuple[int, int]] = []
    for start in range(0, len(nonces), _FILTER_BATCH):
        some = slice(start, start + _FILTER_BATCH)
        passed = sieve.might_hit(prefixes[some], prefixes[some])
        candidates += zip(
            nonces[some][passed].tolist(), prefixes[some][passed].tolist(), strict=True
        )
    return candidates
