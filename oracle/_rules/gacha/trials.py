"""Seeded trials and samples: players whom any implementation can follow to the last pull."""

import math
import random
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain, count

from oracle._core.errors import InvalidInput
from oracle._fast.availability import why_not_fast
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.player import SeededPlayer
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round

MAX_TRIALS = 10_000_000
MAX_SAMPLE_PULLS = 10**10
MAX_SIMULATED_PULLS = 10**8
FAST_FROM_PULLS = 3_000_000
"""The pulls below which importing the fast path takes longer than hashing."""
_REMEMBERED_TRIALS = 1_024
_REMEMBERED_PULLS = 2_048
_CONFIRMED_TRIALS = 16

Advance = Callable[[int], None]


@dataclass(frozen=True)
class Sample:
    """The results of some seeded trials."""

    counts: Counter[int]
    """How many trials needed each number of pulls."""

    def quantile(self, q: Fraction) -> int:
        """The sorted sample's entry number max(1, floor(trials × q)), counting from 1."""
        rank = max(1, math.floor(self.counts.total() * q))
        values = sorted(self.counts)
        return values[bisect_left(list(accumulate(self.counts[v] for v in values)), rank)]

    def moments(self) -> tuple[Fraction, Fraction]:
        """The mean, and the variance with `trials` as its divisor."""
        mean, square = (
            Fraction(sum(pulls**k * n for pulls, n in self.counts.items()), self.counts.total())
            for k in (1, 2)
        )
        return mean, square - mean**2


def trial(scheme: Seeds, banner: Banner, round: Round) -> int:
    return _player(banner).play(draws(scheme, round))


def first_limits(banner: Banner) -> list[int]:
    """The ends of the bands that decide the first pull."""
    return _player(banner).bands[0][0]


def sample(
    scheme: Seeds,
    banner: Banner,
    server_seed: str,
    client_seed: str,
    trials: int,
    advance: Advance | None = None,
) -> Sample:
    """The trials with nonces 0 to `trials` - 1."""
    is_large = sample_pulls(banner, trials) >= FAST_FROM_PULLS
    if is_large and not why_slow(scheme, banner):
        return fast_sample(scheme, banner, server_seed, client_seed, trials, advance)
    counts: Counter[int] = Counter()
    for nonce in range(trials):
        counts[trial(scheme, banner, Round(server_seed, client_seed, nonce))] += 1
        if advance:
            advance(1)
    return Sample(counts)


def simulate(banner: Banner, trials: int, generator: random.Random) -> list[int]:
    """Trials from an ordinary generator, as a simulator would run them."""
    sample_pulls(banner, trials, MAX_SIMULATED_PULLS)
    player, endless = _player(banner), iter(lambda: generator.getrandbits(64), -1)
    return [player.play(endless) for _ in range(trials)]


def why_slow(scheme: Seeds, banner: Banner) -> str | None:
    """Why the fast path cannot take this banner's samples, or None if it can."""
    nonce_first = scheme.message.index("{nonce}") < scheme.message.index("{cursor}")
    if not nonce_first or scheme.hash != "sha256":
        return "the fast path needs SHA-256, and the nonce before the cursor"
    return why_not_fast() or _player(banner).why_no_table()


def fast_sample(
    scheme: Seeds,
    banner: Banner,
    server_seed: str,
    client_seed: str,
    trials: int,
    advance: Advance | None = None,
) -> Sample:
    import numpy as np

    from oracle._fast.trials import run_trials

    head, rest = scheme.message.split("{nonce}")
    parts = (p.format(client_seed=client_seed).encode() for p in (head, *rest.split("{cursor}")))
    before, between, after = parts
    table = _player(banner).table()
    results = run_trials(
        seeds.key(scheme, server_seed),
        before,
        between,
        after,
        range(trials),
        table.limits,
        table.targets,
        table.done_from,
        advance,
    )
    # The kernel only proposes: replay both extremes and a spread of the other trials.
    spread = range(0, trials, -(-trials // _CONFIRMED_TRIALS))
    for nonce in {int(results.argmin()), int(results.argmax()), *spread}:
        if trial(scheme, banner, Round(server_seed, client_seed, nonce)) != banner.in_batches(
            int(results[nonce])
        ):
            raise ArithmeticError(f"the fast path and the exact oracle disagree on trial {nonce}")
    values, counts = np.unique(results, return_counts=True)
    found: Counter[int] = Counter()
    for pulls, times in zip(values.tolist(), counts.tolist(), strict=True):
        found[banner.in_batches(pulls)] += times
    return Sample(found)


@lru_cache(maxsize=16)
def _player(banner: Banner) -> SeededPlayer:
    return SeededPlayer(banner)


def draws(scheme: Seeds, round: Round) -> Iterator[int]:
    """A trial's draws: number i is the first 8 bytes of the digest for cursor i."""
    known = _remembered(scheme, round)
    return chain(known, _more_draws(scheme, round, known))


def _more_draws(scheme: Seeds, round: Round, known: "array[int]") -> Iterator[int]:
    sign = _signer(scheme, round.server_seed)
    for pull in count(len(known)):
        text = seeds.message(scheme, round.client_seed, round.nonce, pull)
        draw = int.from_bytes(sign(text.encode())[:8], "big")
        if pull == len(known) < _REMEMBERED_PULLS:
            known.append(draw)
        yield draw


@lru_cache(maxsize=_REMEMBERED_TRIALS)
def _remembered(scheme: Seeds, round: Round) -> "array[int]":
    """A trial's draws so far. Published samples share their seeds, and so their draws."""
    return array("Q")


@lru_cache(maxsize=8)
def _signer(scheme: Seeds, server_seed: str) -> Callable[[bytes], bytes]:
    return seeds.signer(seeds.key(scheme, server_seed), scheme.hash)


def sample_pulls(banner: Banner, trials: int, limit: int = MAX_SAMPLE_PULLS) -> Fraction:
    """The pulls that a sample is expected to take, which is what it costs."""
    pulls = trials * banner.moments()[0]
    if pulls > limit:
        raise InvalidInput(
            f"{trials:,} trials of this banner take about {round(pulls):,} pulls, and the limit "
            f"is {limit:,}"
        )
    return pulls
