"""Faults in featured items and their exchange."""

from oracle._families.gacha.faults.makers import OF_RULES
from oracle._families.gacha.model.exchange import ExchangeModel
from oracle._families.gacha.model.walk import Banner, State
from oracle._faults.fault import faults_in
from oracle._rules.gacha.spec import Band, ExchangeSpec

exchange = faults_in(*OF_RULES, when=lambda s: isinstance(s, ExchangeSpec))

_EXCHANGE = "A player is done once floor(pulls ÷ exchange) covers all that is missing."


def _bands(spec: ExchangeSpec) -> list[Band]:
    return [band for player in spec.players.values() for band in player.bands.values()]


def _assigned_in_advance(m: ExchangeModel, banner: Banner, state: State, left: int) -> bool:
    """The exchanges go to the last kinds of item, whether or not those are still missing."""
    for item, missing in reversed(list(zip(m.spec.items, state, strict=True))):
        if missing > min(left, banner[item]):
            return False
        left -= min(left, banner[item])
    return True


FAULTS = [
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
    exchange(
        "default-exchange-one-late",
        "A banner that names no exchange gets one that is a pull later than the spec's.",
        "Use the spec's exchange where the banner gives none.",
        defaults=lambda m: {**ExchangeModel.defaults(m), "exchange": m.spec.exchange + 1},
    ),
    faults_in("gacha.trial")(
        "bands-in-other-order",
        "The bands of the kinds of item are in another order.",
        "Keep the order of the spec's items.",
        only=lambda s: isinstance(s, ExchangeSpec) and len(s.items) > 1,
        bands=lambda m, *state: dict(reversed(list(ExchangeModel.bands(m, *state).items()))),
    ),
]
