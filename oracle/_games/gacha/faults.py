"""Gacha: exchanges, pity, quantiles, ranks and seeded draws."""

import math
from decimal import Decimal
from fractions import Fraction

from oracle._faults.fault import faults_in, unchecked
from oracle._faults.model import text
from oracle._games.gacha.model import Banner, ExchangeModel, GachaModel, PityModel, State
from oracle._games.gacha.rules import Band, ExchangeSpec, PitySpec
from oracle._kinds.source import faults as source

_RULES = ("gacha.cdf", "gacha.quantile", "gacha.mean", "gacha.variance", "gacha.sample_quantiles")

exchange = faults_in(*_RULES, when=lambda s: isinstance(s, ExchangeSpec))
pity = faults_in(*_RULES, when=lambda s: isinstance(s, PitySpec))
guarantee = faults_in(*_RULES, when=lambda s: isinstance(s, PitySpec) and s.guarantee)
quantile = faults_in("gacha.quantile")
trial = faults_in("gacha.trial", "gacha.sample_quantiles")
sample = faults_in("gacha.sample_quantiles")

_EXCHANGE = "A player is done once floor(pulls ÷ exchange) covers all that is missing."
_RATE = "The k-th pull since a rare item has the chance base + step × max(0, k - first + 1)."
_RESET = "Every rare item resets the counter to 0."
_START = "Start from the banner's pity and guarantee, for the first rare item only."
_LEAST = "Give the least number of pulls whose CDF is at least q."
_RANK = "Take entry max(1, floor(trials × q)) of the sorted sample, from 1, in exact arithmetic."


def _bands(spec: ExchangeSpec) -> list[Band]:
    return [band for player in spec.players.values() for band in player.bands.values()]


def _assigned_in_advance(m: ExchangeModel, banner: Banner, state: State, pulls: int) -> bool:
    """The exchanges go to the last kinds of item, whether or not those are still missing."""
    left = m.exchanges(banner, pulls)
    for item, missing in reversed(list(zip(m.spec.items, state, strict=True))):
        if missing > min(left, banner[item]):
            return False
        left -= min(left, banner[item])
    return True


FAULTS = [
    *source.FAULTS,
    exchange(
        "duplicates-are-progress",
        "Any featured item counts as progress, even one that the player has.",
        "Scale the featured share by missing ÷ wanted.",
        only=lambda s: any(band.duplicates for band in _bands(s)),
        progress=lambda _, band, missing, wanted: band.rate * band.featured,
    ),
    exchange(
        "everything-repeats",
        "Items that cannot repeat have their share scaled as if they could.",
        "Keep the whole featured share for items without duplicates.",
        only=lambda s: not all(band.duplicates for band in _bands(s)),
        progress=lambda _, band, missing, wanted: band.rate * band.featured * missing / wanted,
    ),
    exchange(
        "exchanges-assigned-in-advance",
        "Each exchange is set aside for a certain item before pulling.",
        _EXCHANGE,
        only=lambda s: len(s.items) > 1,
        is_done=_assigned_in_advance,
    ),
    *(
        exchange(f"exchange-{name}", f"The exchange {what}.", _EXCHANGE, exchanges=count)
        for name, what, count in (
            ("one-late", "comes a pull late", lambda _, b, pulls: (pulls - 1) // b["exchange"]),
            ("one-early", "comes a pull early", lambda _, b, pulls: (pulls + 1) // b["exchange"]),
            ("only-once", "is used only once", lambda _, b, pulls: int(pulls >= b["exchange"])),
            ("missed", "is never used", lambda _, b, pulls: 0),
            ("fixed", "ignores the banner's own", lambda m, b, pulls: pulls // m.spec.exchange),
        )
    ),
    exchange(
        "player-ignored",
        "Every player is treated as the spec's first.",
        "Use the bands of the banner's player.",
        only=lambda s: len(s.players) > 1,
        player=lambda m, _: next(iter(m.spec.players)),
    ),
    exchange(
        "pool-never-changes",
        "The rates stay as they are when a kind of item is complete.",
        "Switch to the player's once_complete bands.",
        only=lambda s: any(player.once_complete for player in s.players.values()),
        bands=lambda m, banner, _: m.spec.players[banner["player"]].bands,
    ),
    *(
        pity(
            f"soft-pity-one-{name}",
            f"Soft pity starts one pull {name}.",
            _RATE,
            only=lambda s: s.step,
            raised_pulls=lambda m, pull, shift=shift: PityModel.raised_pulls(m, pull + shift),
        )
        for name, shift in (("late", -1), ("early", 1))
    ),
    pity(
        "soft-pity-left-out",
        "The chance stays at its base until the certain pull.",
        _RATE,
        only=lambda s: s.step,
        raised_pulls=lambda _, pull: 0,
    ),
    pity(
        "hard-pity-one-early",
        "The certain pull comes one pull early.",
        "Only the spec's certain pull is certain.",
        certain=lambda m: m.spec.certain - 1,
    ),
    pity(
        "hard-pity-one-late",
        "The certain pull comes one pull late.",
        "The spec's certain pull is certain.",
        only=lambda s: s.base + s.step * (s.certain - s.first_raised + 1) < 1,
        certain=lambda m: m.spec.certain + 1,
    ),
    pity(
        "hard-pity-gives-wanted",
        "The certain pull always gives the wanted item.",
        "The certain pull gives a rare item, which can still miss.",
        only=lambda s: s.wanted < 1,
        wanted=lambda m, pull, sure: PityModel.wanted(m, pull, sure or pull >= m.spec.certain),
    ),
    pity(
        "wanted-is-half",
        "The wanted chance is taken to be 50%.",
        "Use the spec's wanted chance.",
        only=lambda s: s.wanted != Fraction(1, 2),
        wanted=lambda _, pull, guaranteed: Fraction(1, 1 if guaranteed else 2),
    ),
    pity(
        "counter-survives-a-miss",
        "A rare item that misses leaves the counter running.",
        _RESET,
        only=lambda s: s.wanted < 1,
        after_miss=lambda m, s: (s[0], min(s[1] + 1, m.spec.certain), m.spec.guarantee),
    ),
    pity(
        "counter-restarts-at-one",
        "After a wanted item the counter starts at 1.",
        _RESET,
        after_hit=lambda _, banner, state: (state[0] - 1, 1, False),
    ),
    pity(
        "starting-pity-for-every-copy",
        "Every copy starts from the banner's pity.",
        _START,
        after_hit=lambda _, banner, state: (state[0] - 1, banner["pity"], False),
    ),
    pity(
        "starting-pity-ignored",
        "The banner's pity is ignored.",
        _START,
        start=lambda m, banner: (PityModel.start(m, banner)[0], 0, banner["guaranteed"]),
    ),
    guarantee(
        "starting-guarantee-ignored",
        "The banner's guarantee is ignored.",
        _START,
        start=lambda m, banner: PityModel.start(m, {**banner, "guaranteed": False}),
    ),
    guarantee(
        "guarantee-left-out",
        "A miss does not guarantee the next rare item.",
        "Set the guarantee after a miss.",
        after_miss=lambda _, state: (state[0], 0, False),
    ),
    guarantee(
        "guarantee-never-spent",
        "The guarantee stays after it has been used.",
        "Clear the guarantee with each wanted item.",
        after_hit=lambda _, banner, state: (state[0] - 1, 0, state[2]),
    ),
    pity(
        "guarantee-added",
        "A miss guarantees the next rare item, on a banner that has no guarantee.",
        "Give every rare item the same wanted chance.",
        only=lambda s: not s.guarantee and s.wanted < 1,
        after_miss=lambda _, state: (state[0], 0, True),
    ),
    faults_in("gacha.cdf", "gacha.quantile", "gacha.mean", "gacha.trial")(
        "banner-not-checked",
        "An impossible banner gets an answer.",
        "Reject negative counts, unknown players and impossible starting states.",
        require=unchecked("banner", "pity", "guaranteed"),
    ),
    faults_in("gacha.cdf")(
        "cdf-excludes-last-pull",
        "The CDF is the chance of needing fewer pulls than given.",
        "Include the last pull.",
        within=lambda m, walk, pulls: GachaModel.within(m, walk, max(pulls - 1, 0)),
    ),
    faults_in("gacha.cdf")(
        "cdf-rounded",
        "The CDF is rounded to 9 places.",
        "Round only for display.",
        within=lambda m, walk, pulls: round(GachaModel.within(m, walk, pulls), 9),
    ),
    quantile(
        "quantile-late-at-tie",
        "A CDF equal to q does not count as reaching it.",
        _LEAST,
        reaches=lambda _, cdf, q: cdf > q,
    ),
    quantile(
        "quantile-with-loose-epsilon",
        "A CDF within 1e-8 of q counts as reaching it.",
        _LEAST,
        reaches=lambda _, cdf, q: cdf + Decimal("1e-8") >= q,
    ),
    quantile(
        "quantile-late-at-one",
        "At q = 1 the search runs one past the maximum, as when a float CDF never reaches 1.",
        "Answer q = 1 with the largest possible number of pulls.",
        only=lambda s: isinstance(s, ExchangeSpec) or s.guarantee,
        maximum=lambda m, walk: GachaModel.maximum(m, walk) + 1,
    ),
    quantile(
        "maximum-where-none-is",
        "q = 1 gets an answer on a banner that has no maximum.",
        "Reject q = 1 where there is no guarantee.",
        only=lambda s: isinstance(s, PitySpec) and not s.guarantee and s.wanted < 1,
        require=unchecked("maximum"),
    ),
    faults_in("gacha.variance")(
        "variance-is-deviation",
        "The standard deviation is given.",
        "Give its square.",
        answer_variance=lambda m, banner: text(
            Decimal(GachaModel.answer_variance(m, banner)).sqrt()
        ),
    ),
    faults_in("gacha.mean")(
        "mean-rounded",
        "The mean is rounded to whole pulls.",
        "Round only for display.",
        answer_mean=lambda m, banner: round(Decimal(GachaModel.answer_mean(m, banner))),
    ),
    trial(
        "progress-at-end-of-band",
        "Progress is the end of its band, not the start.",
        "Within a band, the lowest draws give the wanted item.",
        stretches=lambda _, hit, miss: [miss, hit],
    ),
    faults_in("gacha.trial")(
        "bands-in-other-order",
        "The bands of the kinds of item are in another order.",
        "Keep the order of the spec's items.",
        only=lambda s: isinstance(s, ExchangeSpec) and len(s.items) > 1,
        bands=lambda m, *state: dict(reversed(list(ExchangeModel.bands(m, *state).items()))),
    ),
    *(
        faults_in("gacha.trial")(
            f"pull-cut-to-{kept}-bits",
            f"Only the top {kept} bits of a pull's draw are used.",
            "Use the digest's first 8 bytes.",
            pull_draw=lambda m, *at, kept=kept: GachaModel.pull_draw(m, *at) & -(2**64 >> kept),
        )
        for kept in (16, 24, 32)
    ),
    sample(
        "sample-nonces-from-1",
        "A sample's nonces start at 1.",
        "Use nonces 0 to trials - 1.",
        sample_nonces=lambda _, trials: range(1, trials + 1),
    ),
    *(
        sample(f"rank-{name}", f"A sample's rank is {what}.", _RANK, rank=rank)
        for name, what, rank in (
            ("ceiled", "rounded up", lambda _, n, q: math.ceil(n * q)),
            ("from-zero", "counted from 0", lambda _, n, q: min(math.floor(n * q) + 1, n)),
            ("in-floats", "floored as a double", lambda _, n, q: max(1, math.floor(n * float(q)))),
            ("can-be-zero", "allowed to be 0", lambda _, n, q: math.floor(n * q)),
        )
    ),
]
