"""What a table or a plot is about: some banners of one spec, or a plan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidInput, InvalidSpec, counted, quote, suggest
from oracle._rules.gacha.banner import Banner, unchecked_banner
from oracle._rules.gacha.plans import ENTRY_KEYS, PlanEntry, banner_spec, plan_of, read_income
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.spec import Currency, Fields, GachaSpec
from oracle._rules.gacha.starts import left_out, read_whole_banner, refuse_half_said
from oracle._specs.gacha import publishing
from oracle._specs.load import load_relative

_WITH_INCOME = (
    "The pulls and costs are those in hand at the start. Income arrives before its banner, and "
    "what is left over carries on."
)


@dataclass(frozen=True)
class Subject:
    """The distributions that a table shows, and the specs behind them."""

    title: str
    specs: Sequence[GachaSpec]
    distributions: Sequence[Distribution]
    notes: Sequence[str] = ()
    advance: Callable[[int], None] = field(default=lambda _: None)
    """What is told of each distribution whose rows are done."""
    shows_costs: bool = True

    @property
    def currency(self) -> Currency | None:
        """The currency that all its specs share, if there is one."""
        currencies = {spec.currency for spec in self.specs}
        return currencies.pop() if len(currencies) == 1 else None

    @property
    def shown_currency(self) -> Currency | None:
        return self.currency if self.shows_costs else None

    @property
    def banners(self) -> list[Banner]:
        return [each for each in self.distributions if isinstance(each, Banner)]

    @property
    def quantiles(self) -> list[Fraction]:
        return publishing.quantiles(self.specs[0])


def labels_of(distribution: Distribution) -> Mapping[str, int | str | bool]:
    return distribution.labels if isinstance(distribution, Banner) else {}


def typed_subject(spec: GachaSpec, typed: Sequence[Fields]) -> Subject:
    """The banners that a user typed, with notes on what their counters stand for."""
    banners = [unchecked_banner(spec, fields) for fields in typed]
    notes = [f"The counter {name} is {text}." for name, text in spec.book.meanings.items()]
    for banner, fields in zip(banners, typed, strict=True):
        refuse_half_said(banner, fields)
        if unsaid := left_out(banner, fields):
            names = " or ".join(unsaid)
            notes.append(f"The start does not give {names}, which is taken as for a new player.")
    return Subject(spec.title, [spec], banners, list(dict.fromkeys(notes)))


def plan_subject(path: Path) -> Subject:
    """The plan in a file, whose entries may name other files."""
    document = read_document(path, "plan", top=list)
    loaded: dict[str, GachaSpec] = {}
    try:
        plan = plan_of(list(document), lambda entry: _plan_entry(entry, path.parent, loaded))
    except InvalidInput as error:
        raise document.error(str(error)) from None
    notes = []
    for number, (spec, banner, income) in enumerate(plan.entries, 1):
        arriving = f", after an income of {counted(income, 'pull')}" if income else ""
        notes.append(f"Banner {number}: {spec.id}, {banner}{arriving}.")
    notes.append("They are pulled one after another, and no counter carries over between them.")
    if any(entry.income for entry in plan.entries):
        notes.append(_WITH_INCOME)
    return Subject(f"The plan {path.name}", list(loaded.values()), [plan.needed], notes)


def _plan_entry(entry: Entry, folder: Path, loaded: dict[str, GachaSpec]) -> PlanEntry:
    for key, child in entry.mapping().items():
        if key not in ENTRY_KEYS:
            raise child.error(f"a plan's entry has no {quote(key)}; {suggest(key, ENTRY_KEYS)}")
    if not isinstance(entry["spec"].value, str):
        raise entry.error("each entry of a plan needs a 'spec', which is a built-in id or a path")
    reference = entry["spec"].text()
    try:
        spec = loaded.get(reference) or banner_spec(load_relative(reference, folder))
    except (InvalidSpec, InvalidInput) as error:
        raise entry["spec"].error(str(error)) from None
    loaded[reference] = spec
    banner = entry["banner"] or Entry({}, "banner", entry.place)
    income = entry["income"].read(read_income) if "income" in entry.mapping() else 0
    return PlanEntry(spec, banner.read(lambda value, _: read_whole_banner(spec, value)), income)
