"""What a table or a plot is about: some banners of one spec, or a plan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidSpec, quote, suggest
from oracle._rules.gacha.banner import Banner, unchecked_banner
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.solving.plan import BannerPlan
from oracle._rules.gacha.spec import Currency, Fields, GachaSpec
from oracle._rules.gacha.starts import left_out, read_whole_banner, refuse_half_said
from oracle._rules.gacha.work import Allowance
from oracle._specs.gacha import publishing
from oracle._specs.load import load_relative

MAX_PLAN_BANNERS = 30
_PLAN_KEYS = ("spec", "banner")


@dataclass(frozen=True)
class Subject:
    """The distributions that a table shows, and the specs behind them."""

    title: str
    specs: Sequence[GachaSpec]
    distributions: Sequence[Distribution]
    notes: Sequence[str] = ()
    advance: Callable[[int], None] = field(default=lambda _: None)
    """What is told of each distribution whose rows are done."""

    @property
    def currency(self) -> Currency | None:
        """The currency that all its specs share, if there is one."""
        currencies = {spec.currency for spec in self.specs}
        return currencies.pop() if len(currencies) == 1 else None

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


def read_plan(path: Path) -> Subject:
    document = read_document(path, "plan", top=list)
    if not 1 <= len(list(document)) <= MAX_PLAN_BANNERS:
        raise document.error(f"a plan lists from 1 to {MAX_PLAN_BANNERS} banners")
    loaded: dict[str, GachaSpec] = {}
    with Allowance():
        steps = [_step(entry, path.parent, loaded) for entry in document]
    notes = [f"Banner {k}: {spec.id}, {banner}." for k, (spec, banner) in enumerate(steps, 1)]
    notes.append("They are pulled one after another, and no counter carries over between them.")
    plan = BannerPlan([banner for _, banner in steps])
    return Subject(f"The plan {path.name}", list(loaded.values()), [plan], notes)


def _step(entry: Entry, folder: Path, loaded: dict[str, GachaSpec]) -> tuple[GachaSpec, Banner]:
    for key, child in entry.mapping().items():
        if key not in _PLAN_KEYS:
            raise child.error(f"a plan's entry has no {quote(key)}; {suggest(key, _PLAN_KEYS)}")
    if not isinstance(entry["spec"].value, str):
        raise entry.error("each entry of a plan needs a 'spec', which is a built-in id or a path")
    reference = entry["spec"].text()
    try:
        spec = loaded.get(reference) or load_relative(reference, folder)
    except InvalidSpec as error:
        raise entry["spec"].error(str(error)) from None
    if not isinstance(spec, GachaSpec):
        raise entry["spec"].error(f"{spec.id} is a {spec.game} spec, and a plan takes banners")
    loaded[reference] = spec
    banner = entry["banner"] or Entry({}, "banner", entry.place)
    return spec, banner.read(lambda value, _: read_whole_banner(spec, value))
