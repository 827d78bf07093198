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
from itertools import accumulate, chain

from oracle._core.errors import InvalidInput
from oracle._fast.availability import why_not_fast
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.player import SeededPlayer
from oracle._rules.gacha.work import long_job, too_large
from oracle._rules.source import bulk, seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round

MAX_DRAWS = 2_000_000
MAX_TRIALS = 10_000_000
MAX_SAMPLE_PULLS = 10**10
MAX_SIMULATED_PULLS = 10**8
FAST_FROM_PULLS = 1_200_000
"""The pulls below which loading the fast path saves too little."""
_REMEMBERED_TRIALS = 1_024
_REMEMBERED_PULLS = 8_192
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
    scheme: Seeds, banner: Banner, round: Round, trials: int, advance: Advance | None = None
) -> Sample:
    """That many trials with this round's seeds, and the nonces from its own on."""
    if round.nonce + trials > seeds.NONCE_LIMIT:
        raise InvalidInput(f"{trials:,} trials from nonce {round.nonce} run out of nonces")
    is_large = sample_pulls(banner, trials) >= FAST_FROM_PULLS
    counts: Counter[int] = Counter()
    with long_job():
        if is_large and not why_slow(scheme, banner):
            return fast_sample(scheme, banner, round, trials, advance)
        for number in range(trials):
            counts[trial(scheme, banner, _later(round, number))] += 1
            if advance:
                advance(1)
    return Sample(counts)


def _later(round: Round, trials: int) -> Round:
    return Round(round.server_seed, round.client_seed, round.nonce + trials, round.secrets)


def simulate(banner: Banner, trials: int, generator: random.Random) -> list[int]:
    """Trials from an ordinary generator, as a simulator would run them."""
    sample_pulls(banner, trials, MAX_SIMULATED_PULLS)
    player, endless = _player(banner), iter(lambda: generator.getrandbits(64), -1)
    return [player.play(endless) for _ in range(trials)]


def why_slow(scheme: Seeds, banner: Banner) -> str | None:
    """Why the fast path cannot take this banner's samples, or None if it can."""
    if bulk.around_nonce_and_cursor(scheme, "") is None:
        return "the fast path needs one HMAC-SHA256, with the nonce before the cursor"
    return why_not_fast() or _player(banner).why_no_table()


def fast_sample(
    scheme: Seeds, banner: Banner, round: Round, trials: int, advance: Advance | None = None
) -> Sample:
    """The same sample from the hash kernel, where `why_slow` has no objection."""
    import numpy as np

    from oracle._fast.trials import run_trials

    message = bulk.around_nonce_and_cursor(scheme, round.client_seed)
    assert message
    key, nonces = seeds.key(scheme, round.server_seed), range(round.nonce, round.nonce + trials)
    results = run_trials(key, *message, nonces, *_player(banner).table(), advance)
    # The kernel only proposes: replay both extremes and a spread of the other trials.
    spread = range(0, trials, -(-trials // _CONFIRMED_TRIALS))
    for number in {int(results.argmin()), int(results.argmax()), *spread}:
        if trial(scheme, banner, _later(round, number)) != banner.in_batches(int(results[number])):
            raise ArithmeticError(f"the fast path and the exact oracle disagree on trial {number}")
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
    digest_at = bulk.by_cursor(scheme, round)
    for pull in range(len(known), MAX_DRAWS):
        draw = int.from_bytes(digest_at(pull)[:8], "big")
        if pull == len(known) < _REMEMBERED_PULLS:
            known.append(draw)
        yield draw
    raise too_large(f"this trial takes more than {MAX_DRAWS:,} draws")


@lru_cache(maxsize=_REMEMBERED_TRIALS)
def _remembered(scheme: Seeds, round: Round) -> "array[int]":
    """A trial's draws so far. Published samples share their seeds, and so their draws."""
    return array("Q")


def sample_pulls(banner: Banner, trials: int, limit: int = MAX_SAMPLE_PULLS) -> Fraction:
    """The pulls that a sample is expected to take, which is what it costs."""
    with banner.allowance():
        pulls = trials * banner.moments()[0]
    if pulls > limit:
        raise InvalidInput(
            f"{trials:,} trials of this banner take about {round(pulls):,} pulls, and the limit "
            f"is {limit:,}"
        )
    return pulls
