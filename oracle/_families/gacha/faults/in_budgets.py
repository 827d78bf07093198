"""Faults in taking one budget through several banners, and in counting copies."""

from collections.abc import Mapping, Sequence
from typing import Any

from oracle._families.gacha.cases.budgets import next_banner
from oracle._families.gacha.second_model.operations import GachaModel
from oracle._families.gacha.second_model.states import BannerInput, Counts
from oracle._faults.fault import faults_in, unchecked
from oracle._rules.gacha.spec import START, Fields, GachaSpec

plan = faults_in("gacha.plan_cdf")
any_of = faults_in("gacha.plan_cdf", when=lambda s: not s.form.is_flat and len(s.book.items) > 1)
copies = faults_in("gacha.copies_in")

_CARRY = "Take each banner's pulls from the budget, and carry what is left on to the next."
_INCOME = "Add an entry's income just before its own banner, to what is left over."
_ANY = "End the banner once that many of its wanted items have all their copies."
_AT_LEAST = "Give the chance of that many copies or more, within all the pulls given."


def _all_at_start(_: GachaModel, stated: list[int]) -> list[int]:
    return [sum(stated)] + [0] * (len(stated) - 1)


def _shared_evenly(_: GachaModel, pulls: int, incomes: list[int]) -> list[int]:
    return [pulls // len(incomes) + income for income in incomes]


def _fresh_after_first(m: GachaModel, plan: Sequence[Mapping[str, Any]], position: int) -> Fields:
    banner, starts = GachaModel.entry_banner(m, plan, position), (START, *m.book.first_values)
    return {key: value for key, value in banner.items() if not position or key not in starts}


def _has_start(spec: GachaSpec) -> bool:
    return bool(spec.book.bonuses or spec.book.counters or len(spec.book.rare_chances) > 1)


def _any_copies(m: GachaModel, banner: BannerInput, missing: Counts, held: Counts) -> bool:
    if banner.any_of is None:
        return GachaModel.has_enough(m, banner, missing, held)
    return sum(banner.want.values()) - sum(missing) + sum(held) >= banner.any_of


def _exactly(m: GachaModel, banner: BannerInput, pulls: int, copies: int) -> float:
    here, beyond = (GachaModel.at_least(m, banner, pulls, each) for each in (copies, copies + 1))
    return max(here - beyond, 0)


FAULTS = [
    plan(
        "plan-chances-multiplied",
        "The banners' chances are multiplied, as if each had the whole budget.",
        _CARRY,
        left_over=lambda _, in_hand, spent: in_hand,
    ),
    plan(
        "plan-chances-multiplied-with-all-income",
        "The banners' chances are multiplied, as if each had the whole budget and all the income.",
        _CARRY,
        incomes=_all_at_start,
        left_over=lambda _, in_hand, spent: in_hand,
    ),
    plan(
        "leftover-pulls-lost",
        "The pulls left over from one banner are lost, so the next has only its own income.",
        _CARRY,
        left_over=lambda _, in_hand, spent: 0,
    ),
    plan(
        "leftover-pulls-lost-at-income",
        "An entry's income takes the place of the pulls left over, which are lost.",
        _INCOME,
        topped_up=lambda _, left, arriving: arriving or left,
    ),
    plan(
        "budget-split-evenly",
        "Each banner gets an equal share of the budget, and the pulls left over are lost.",
        _CARRY,
        arrivals=_shared_evenly,
        left_over=lambda _, in_hand, spent: 0,
    ),
    *(
        plan(
            f"leftover-one-too-{name}",
            f"One pull too {name} is carried from each banner to the next.",
            _CARRY,
            left_over=lambda _, in_hand, spent, more=more: in_hand - spent + more,
        )
        for name, more in (("few", -1), ("many", 1))
    ),
    plan(
        "plan-excludes-last-pull",
        "A plan that needs the very last pull in hand does not count as finished.",
        "Include the last pull.",
        in_hand_at_start=lambda _, pulls: pulls - 1,
    ),
    *(
        plan(f"income-{name}", cause, _INCOME, incomes=incomes)
        for name, cause, incomes in (
            ("ignored", "No income ever arrives.", lambda _, each: [0] * len(each)),
            (
                "all-at-start",
                "All the income is in hand from the start, so it pays for earlier banners.",
                _all_at_start,
            ),
            (
                "one-banner-early",
                "An entry's income arrives before the banner ahead of it.",
                lambda _, each: [sum(each[:2]), *each[2:], 0][: len(each)],
            ),
            (
                "one-banner-late",
                "An entry's income arrives only after its banner.",
                lambda _, each: [0, *each[:-1]],
            ),
        )
    ),
    plan(
        "later-starts-ignored",
        "Each banner after the first starts as for a new player.",
        "Start each entry from its own banner's counters.",
        only=_has_start,
        entry_banner=_fresh_after_first,
    ),
    plan(
        "first-spec-for-all",
        "Every entry is pulled under the first one's rules.",
        "Pull each entry under the spec that it names.",
        only=next_banner,
        entry_spec=lambda m, plan, _: GachaModel.entry_spec(m, plan, 0),
    ),
    plan(
        "plan-not-checked",
        "An impossible plan gets an answer.",
        "Reject an empty plan, an unknown spec and a negative income.",
        require=unchecked("plan"),
    ),
    any_of("any-ignored", "A banner with `any` needs all its items.", _ANY, any_of=lambda *_: None),
    any_of("any-counts-copies", "`any` counts copies, not items.", _ANY, has_enough=_any_copies),
    copies(
        "copies-exactly",
        "The chance is of exactly that many copies, not of at least that many.",
        _AT_LEAST,
        at_least=_exactly,
    ),
    copies(
        "copies-one-too-many",
        "The chance is of more than that many copies.",
        _AT_LEAST,
        copies_asked=lambda _, banner, copies: copies + 1,
    ),
    copies(
        "copies-one-too-few",
        "The chance is of one copy fewer than was asked.",
        _AT_LEAST,
        copies_asked=lambda _, banner, copies: max(copies - 1, 0),
    ),
    copies(
        "copies-from-the-banner",
        "The count that the banner wants is used in place of `copies`.",
        "The banner only names the item; take the count from `copies`.",
        copies_asked=lambda _, banner, copies: sum(banner.want.values()),
    ),
    copies(
        "copies-exclude-last-pull",
        "A copy from the last pull is not counted.",
        _AT_LEAST,
        pulls_counted=lambda _, pulls: max(pulls - 1, 0),
    ),
    copies(
        "copies-not-checked",
        "A count of copies that cannot be asked for gets an answer.",
        "Reject a negative count, and a banner that wants several items.",
        require=unchecked("copies"),
    ),
]
