"""Faults in soft and hard pity, and in the guarantee."""

from fractions import Fraction

from oracle._families.gacha.faults.applicability import OF_RULES, SIMULATED, chain_faults
from oracle._families.gacha.second_model.chain import BannerChain

# A spec with players states each kind's rate, and no rare item.
fault = chain_faults(*OF_RULES, when=lambda s: not s.form.players)
plain_to_see = chain_faults(*OF_RULES, *SIMULATED, when=lambda s: not s.form.players)
of_guarantee = chain_faults(*OF_RULES, when=lambda s: s.form.switches)
of_guarantee_plain_to_see = chain_faults(*OF_RULES, *SIMULATED, when=lambda s: s.form.switches)

_RATE = "The k-th pull since a rare item has the chance base + step × max(0, k - first + 1)."
_RESET = "Every rare item resets the counter to 0."
_START = "Start from the banner's pity and guarantee, for the first rare item only."

FAULTS = [
    *(
        plain_to_see(
            f"soft-pity-one-{name}",
            f"Soft pity starts one pull {name}.",
            _RATE,
            rise=lambda m, pull, shift=shift: BannerChain.rise(m, pull + shift),
        )
        for name, shift in (("late", -1), ("early", 1))
    ),
    plain_to_see(
        "soft-pity-left-out",
        "The chance stays at its base until the certain pull.",
        _RATE,
        rise=lambda _, pull: 0,
    ),
    fault(
        "hard-pity-one-early",
        "The certain pull comes one pull early.",
        "Only the spec's certain pull is certain.",
        is_certain=lambda m, pull: BannerChain.is_certain(m, pull + 1),
    ),
    fault(
        "hard-pity-one-late",
        "The certain pull comes one pull late.",
        "The spec's certain pull is certain.",
        is_certain=lambda m, pull: BannerChain.is_certain(m, pull - 1),
    ),
    plain_to_see(
        "hard-pity-gives-wanted",
        "The certain pull always gives the wanted item.",
        "The certain pull gives a rare item, which can still miss.",
        skips_the_rules=BannerChain.is_certain,
    ),
    plain_to_see(
        "wanted-is-half",
        "The wanted chance is taken to be 50%.",
        "Use the spec's wanted chance.",
        share=lambda _, chance, values: Fraction(1, 2),
    ),
    fault(
        "counter-survives-a-miss",
        "A rare item that misses leaves the counter running.",
        _RESET,
        pity_after_miss=lambda m, pull: min(pull, m.last_rise - 1),
    ),
    fault(
        "counter-restarts-at-one",
        "After a wanted item the counter starts at 1.",
        _RESET,
        pity_after_item=lambda m, _: int(m.last_rise > 1),
    ),
    fault(
        "starting-pity-for-every-copy",
        "Every copy starts from the banner's pity.",
        _START,
        pity_after_item=lambda _, banner: banner.start["pity"],
    ),
    plain_to_see(
        "starting-pity-ignored",
        "The banner's pity is ignored.",
        _START,
        starting_pity=lambda _, banner: 0,
    ),
    of_guarantee(
        "starting-guarantee-ignored",
        "The banner's guarantee is ignored.",
        _START,
        starting_counter=lambda _, banner, name: 0,
    ),
    of_guarantee_plain_to_see(
        "guarantee-left-out",
        "A miss does not guarantee the next rare item.",
        "Set the guarantee after a miss.",
        set_by_miss=lambda _, rule, values: {},
    ),
    of_guarantee(
        "guarantee-never-spent",
        "The guarantee stays after it has been used.",
        "Clear the guarantee with each wanted item.",
        set_by_item=lambda _, rule, values: {},
    ),
    of_guarantee_plain_to_see(
        "guarantee-added",
        "A miss guarantees the next rare item, on a banner that has no guarantee.",
        "Give every rare item the same wanted chance.",
        set_by_miss=lambda m, rule, values: dict.fromkeys(m.form.switches, 1),
    ),
]
