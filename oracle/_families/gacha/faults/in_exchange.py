"""Faults in featured items and their exchange."""

from dataclasses import replace
from fractions import Fraction

from oracle._families.gacha.faults.applicability import OF_RULES
from oracle._families.gacha.second_model.chain import BannerChain
from oracle._families.gacha.second_model.states import BannerInput, Counts, Shares, Variables
from oracle._faults.fault import faults_in
from oracle._rules.gacha.rulebook import BannerRule, Expression
from oracle._rules.gacha.spec import GachaSpec

exchange = faults_in(*OF_RULES, when=lambda s: s.form.exchange)

_EXCHANGE = "A player is done once floor(pulls ÷ exchange) covers all that is missing."


def _rules(spec: GachaSpec) -> list[BannerRule]:
    return [rule for rules in spec.form.players.values() for rule in rules]


def _duplicates(spec: GachaSpec) -> list[bool]:
    """For each kind of item in each player's first pool, whether it has duplicates."""
    return [rule.has_duplicates for rule in _rules(spec) if rule.item and not rule.condition]


def _share_of_all_featured(m: BannerChain, chance: Expression, values: Variables) -> Fraction:
    as_if_none_were_got = {f"missing.{item}": values[f"wanted.{item}"] for item in m.book.items}
    return BannerChain.share(m, chance, values | as_if_none_were_got)


def _with_duplicates(
    _: BannerChain, width: Fraction, rule: BannerRule, values: Variables
) -> Shares:
    if not rule.item or rule.has_duplicates:
        return [(width, rule)]
    progress = width * values[f"missing.{rule.item}"] / max(values[f"wanted.{rule.item}"], 1)
    return [(progress, rule), (width - progress, replace(rule, item=None))]


def _assigned_in_advance(
    _: BannerChain, banner: BannerInput, missing: Counts, held: Counts
) -> bool:
    """Whether a player is done whose exchanges go to the last kinds of item, missing or not."""
    left = sum(held)
    for wanted, count in reversed(list(zip(banner.want.values(), missing, strict=True))):
        if count > min(left, wanted):
            return False
        left -= min(left, wanted)
    return True


FAULTS = [
    exchange(
        "duplicates-are-progress",
        "Any featured item counts as progress, even one that the player has.",
        "Scale the featured share by missing ÷ wanted.",
        only=lambda s: any(_duplicates(s)),
        share=_share_of_all_featured,
    ),
    exchange(
        "everything-repeats",
        "Items that cannot repeat have their share scaled as if they could.",
        "Keep the whole featured share for items without duplicates.",
        only=lambda s: not all(_duplicates(s)),
        parts=_with_duplicates,
    ),
    exchange(
        "exchanges-assigned-in-advance",
        "Each exchange is set aside for a certain item before pulling.",
        _EXCHANGE,
        only=lambda s: len(s.book.items) > 1,
        can_buy=_assigned_in_advance,
    ),
    *(
        exchange(f"exchange-{name}", f"The exchange {what}.", _EXCHANGE, times=times)
        for name, what, times in (
            ("one-late", "comes a pull late", lambda _, bonus, pulls: (pulls - 1) // bonus.at),
            ("one-early", "comes a pull early", lambda _, bonus, pulls: (pulls + 1) // bonus.at),
            ("only-once", "is used only once", lambda _, bonus, pulls: int(pulls >= bonus.at)),
            ("missed", "is never used", lambda _, bonus, pulls: 0),
        )
    ),
    exchange(
        "exchange-fixed",
        "The exchange ignores the banner's own.",
        _EXCHANGE,
        period=lambda m, _: m.form.exchange,
    ),
    exchange(
        "player-ignored",
        "Every player is treated as the spec's first.",
        "Use the bands of the banner's player.",
        only=lambda s: len(s.form.players) > 1,
        player=lambda m, _: next(iter(m.form.players)),
    ),
    exchange(
        "pool-never-changes",
        "The rates stay as they are when a kind of item is complete.",
        "Switch to the player's once_complete bands.",
        only=lambda s: any(rule.condition for rule in _rules(s)),
        rules=lambda m, player: [rule for rule in m.form.players[player] if not rule.condition],
    ),
    exchange(
        "default-exchange-one-late",
        "A banner that names no exchange gets one that is a pull later than the spec's.",
        "Use the spec's exchange where the banner gives none.",
        default_exchange=lambda m: m.form.exchange + 1,
    ),
    faults_in("gacha.trial")(
        "bands-in-other-order",
        "The bands of the kinds of item are in another order.",
        "Keep the order of the spec's items.",
        only=lambda s: s.form.exchange and len(s.book.items) > 1,
        order_of_kinds=lambda _, kinds: kinds[::-1],
    ),
]
