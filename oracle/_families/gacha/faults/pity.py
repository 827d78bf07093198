"""Faults in soft and hard pity, and in the guarantee."""

from fractions import Fraction

from oracle._families.gacha.faults.makers import OF_RULES, SIMULATED, in_chain
from oracle._families.gacha.model.rare import RareModel

fault = in_chain(*OF_RULES)
plain_to_see = in_chain(*OF_RULES, *SIMULATED)

_RATE = "The k-th pull since a rare item has the chance base + step × max(0, k - first + 1)."
_RESET = "Every rare item resets the counter to 0."
_START = "Start from the banner's pity and guarantee, for the first rare item only."

FAULTS = [
    *(
        plain_to_see(
            f"soft-pity-one-{name}",
            f"Soft pity starts one pull {name}.",
            _RATE,
            rise=lambda m, pull, shift=shift: RareModel.rise(m, pull + shift),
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
        is_certain=lambda m, pull: RareModel.is_certain(m, pull + 1),
    ),
    fault(
        "hard-pity-one-late",
        "The certain pull comes one pull late.",
        "The spec's certain pull is certain.",
        is_certain=lambda m, pull: RareModel.is_certain(m, pull - 1),
    ),
    plain_to_see(
        "hard-pity-gives-wanted",
        "The certain pull always gives the wanted item.",
        "The certain pull gives a rare item, which can still miss.",
        skips_the_rules=RareModel.is_certain,
    ),
    plain_to_see(
        "wanted-is-half",
        "The wanted chance is taken to be 50%.",
        "Use the spec's wanted chance.",
        share=lambda _, chance: Fraction(1, 2),
    ),
    fault(
        "counter-survives-a-miss",
        "A rare item that misses leaves the counter running.",
        _RESET,
        pity_after_miss=lambda m, pull: min(pull, len(m.spec.book.rare_chances) - 1),
    ),
    fault(
        "counter-restarts-at-one",
        "After a wanted item the counter starts at 1.",
        _RESET,
        pity_after_item=lambda m, _: int(len(m.spec.book.rare_chances) > 1),
    ),
    fault(
        "starting-pity-for-every-copy",
        "Every copy starts from the banner's pity.",
        _START,
        pity_after_item=lambda m, banner: m.given_pity(banner),
    ),
    plain_to_see(
        "starting-pity-ignored",
        "The banner's pity is ignored.",
        _START,
        starting_pity=lambda _, banner: 0,
    ),
    fault(
        "starting-guarantee-ignored",
        "The banner's guarantee is ignored.",
        _START,
        starting_guarantee=lambda _, banner: False,
    ),
    plain_to_see(
        "guarantee-left-out",
        "A miss does not guarantee the next rare item.",
        "Set the guarantee after a miss.",
        guarantee_after_miss=lambda _: False,
    ),
    fault(
        "guarantee-never-spent",
        "The guarantee stays after it has been used.",
        "Clear the guarantee with each wanted item.",
        guarantee_after_item=lambda _, guaranteed: guaranteed,
    ),
    plain_to_see(
        "guarantee-added",
        "A miss guarantees the next rare item, on a banner that has no guarantee.",
        "Give every rare item the same wanted chance.",
        guarantee_after_miss=lambda _: True,
    ),
]
