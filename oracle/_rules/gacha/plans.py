"""A plan: banners that are pulled in turn, and the pulls that arrive before each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules.fields import refuse_unknown
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.solving.income import Shortfall
from oracle._rules.gacha.solving.plan import BannerPlan, at_entry
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.gacha.starts import read_whole_banner
from oracle._rules.gacha.work import Allowance, one_question
from oracle._rules.spec import Spec

MAX_ENTRIES = 30
MAX_INCOME = 1_000_000
ENTRY_KEYS = ["spec", "banner", "income"]

T = TypeVar("T")


class PlanEntry(NamedTuple):
    spec: GachaSpec
    banner: Banner
    income: int
    """The pulls that arrive before this banner."""


class Plan(NamedTuple):
    entries: list[PlanEntry]
    needed: Distribution
    """The pulls that must be in hand at the start, for every entry to be finished."""


class AskedSpec(str):
    """An entry's id that stands for whichever spec is asked, so that two can be compared."""


def plan_of(listed: Sequence[T], read_entry: Callable[[T], PlanEntry]) -> Plan:
    """The plan of these entries, however they are written. An error has its entry's number."""
    size = f"a plan lists from 1 to {MAX_ENTRIES} banners"
    if not listed:
        raise InvalidInput(size)
    if len(listed) > MAX_ENTRIES:
        with at_entry(MAX_ENTRIES + 1):
            raise InvalidInput(f"{size}, not {len(listed):,}")
    entries = []
    with one_question(), Allowance() as allowance:
        for number, each in enumerate(listed, 1):
            with at_entry(number):
                entries.append(read_entry(each))
    needed = _needed(entries)
    needed.steps_left = allowance.left
    return Plan(entries, needed)


def _needed(entries: Sequence[PlanEntry]) -> Distribution:
    """Lindley's recursion, from the last entry back to the first.

    Before an entry, a player needs its pulls and those for the later ones, less its income.
    """
    later: list[Distribution] = []
    for number, entry in reversed(list(enumerate(entries, 1))):
        later = [entry.banner, *later]
        if entry.income:
            later = [Shortfall(BannerPlan(later, number), entry.income)]
    return BannerPlan(later)


def read_plan(asked: GachaSpec, value: object) -> Plan:
    """An operation's plan. Its entries name built-in specs or the one asked, never files."""
    if not isinstance(value, list | tuple):
        raise InvalidInput(f'plan must be a list, such as [{{"spec": "{asked.id}"}}]')

    def read_entry(entry: Any) -> PlanEntry:
        if not isinstance(entry, Mapping) or not isinstance(name := entry.get("spec"), str):
            raise InvalidInput(
                f"each entry is an object with the id of a 'spec', not {quote(entry)}"
            )
        refuse_unknown(entry, ENTRY_KEYS, "a plan's entry")
        is_asked = name == asked.id or isinstance(name, AskedSpec)
        spec = asked if is_asked else banner_spec(asked.find_built_in(name, asked.game))
        banner, income = entry.get("banner"), entry.get("income")
        return PlanEntry(
            spec,
            read_whole_banner(spec, {} if banner is None else banner),
            0 if income is None else read_income(income),
        )

    return plan_of(value, read_entry)


def read_income(value: object, name: str = "income") -> int:
    return read_count(value, name, 0, MAX_INCOME)


def banner_spec(spec: Spec) -> GachaSpec:
    if not isinstance(spec, GachaSpec):
        raise InvalidInput(f"{spec.id} is a {spec.game} spec, and a plan takes banners")
    return spec
