"""The keys of a banner's spec, and which reader takes each model."""

from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_amount
from oracle._rules.gacha.spec import Currency, Fields, GachaSpec
from oracle._rules.source.scheme import NO_SEEDS, Seeds
from oracle._specs import keys
from oracle._specs.common import PUBLISHED_SEEDS, one_of, spec_keys
from oracle._specs.gacha.full_form import MAX_ITEMS, check_rulebook, read_rules
from oracle._specs.gacha.idle_keys import note_idle_keys
from oracle._specs.gacha.short_forms import read_exchange, read_pity
from oracle._specs.source import require_cursor

_MAX_COUNTERS = 12
_MAX_RULES = 40
_MAX_BONUSES = 8

_COUNTS = keys.named(keys.SCALAR, _MAX_COUNTERS + 2)
_BANNER = keys.named({**_COUNTS, "type": [*keys.SCALAR["type"], "object"]}, 12)
_SIMULATED = keys.section("banner", "trials", banner=_BANNER, trials=keys.number())
_COMMON = {
    "currency": keys.section("name", "per_pull", name=keys.text(), per_pull=keys.number()),
    "publish": keys.section(
        **PUBLISHED_SEEDS,
        trials=keys.number(),
        quantiles=keys.listed(keys.number(), 20),
        banners=keys.listed(_BANNER, 100),
        simulate=keys.listed(_SIMULATED, 20),
    ),
}
_BANDS = keys.named(
    keys.section(
        rate=keys.number("This kind's share of all pulls."),
        featured=keys.number("The featured items' share of that."),
        duplicates=keys.FLAG,
    ),
    MAX_ITEMS,
)
_RARE = keys.section(
    "base",
    base=keys.number("The chance of a rare item before any raise."),
    certain=keys.number("The pull that always gives a rare item."),
    certain_if=keys.SCALAR,
    **{"raise": keys.named(keys.number("The step for each pull from this one on."), 200)},
)
_RULE = keys.section(
    **{"if": keys.SCALAR},
    chance=keys.number("Its share of the rare item; all that is left by default."),
    get=keys.text("The item that it gives."),
    set=_COUNTS,
)
_BONUS = keys.section(
    "get",
    get={**keys.listed(keys.text(), MAX_ITEMS, 1), "type": ["string", "array"]},
    at=keys.number("The pull after which it first comes."),
    every=keys.number("The pulls after which it comes again."),
    tries=keys.number("How many free tries it is."),
    chance=keys.number("The chance of each free try."),
)


def _spec_keys(*required: str, **own: keys.Schema) -> keys.Schema:
    """As for any game, but a banner needs no seeds."""
    return spec_keys(*required, **own) | {"required": ["game", *required]}


_MODELS = {
    "exchange": _spec_keys(
        *("model", "items", "players", "exchange"),
        model=keys.choice("exchange"),
        items=_BANDS,
        players=keys.named(keys.section(items=_BANDS, once_complete=keys.named(_BANDS, 8)), 8),
        exchange=keys.number("Pulls that buy one featured item."),
        **_COMMON,
    ),
    "pity": _spec_keys(
        *("model", "base", "certain", "wanted", "guarantee"),
        model=keys.choice("pity"),
        base=keys.number("The chance of a rare item before soft pity."),
        first_raised=keys.number("The first pull whose chance is raised."),
        step=keys.number("The rise at each pull from there."),
        certain=keys.number("The pull that always gives a rare item."),
        wanted=keys.number("The chance that a rare item is the wanted one."),
        guarantee=keys.FLAG,
        **_COMMON,
    ),
    "rules": _spec_keys(
        *("model", "rules"),
        model=keys.choice("rules"),
        counters=keys.named(keys.SCALAR, _MAX_COUNTERS),
        meanings=keys.named(keys.text("What this counter stands for."), _MAX_COUNTERS + 2),
        each_pull=_COUNTS,
        rare=_RARE,
        rules=keys.listed(_RULE, _MAX_RULES, 1),
        bonus=keys.listed(_BONUS, _MAX_BONUSES),
        batch=keys.number("The player stops only after a multiple of this many pulls."),
        **_COMMON,
    ),
}
SCHEMAS = list(_MODELS.values())


def schema_of(document: Entry) -> keys.Schema:
    return _MODELS[one_of(document["model"], list(_MODELS))]


def build(document: Entry, common: dict[str, Any]) -> GachaSpec:
    _check_seeds(document, common["seeds"])
    readers = {"exchange": read_exchange, "pity": read_pity, "rules": read_rules}
    model, currency = one_of(document["model"], list(_MODELS)), _currency(document["currency"])
    book, form = readers[model](document)
    if model == "rules" and not common["built_in"]:  # a test checks those, so they load quickly
        check_rulebook(book)
        note_idle_keys(document, book)
    return GachaSpec(**common, book=book, form=form, currency=currency, usual_banner=_usual_banner)


def _check_seeds(document: Entry, seeds: Seeds) -> None:
    if seeds is NO_SEEDS:
        for key in (*PUBLISHED_SEEDS, "trials"):
            document["publish"][key].has_no_effect("without seeds there is no seeded sample")
        return
    require_cursor(document, seeds)
    if not seeds.has_nonce:
        raise document["seeds"].error("the nonce numbers a banner's trials, so a step must use it")


def _usual_banner(spec: GachaSpec) -> Fields:
    from oracle._specs.gacha import publishing  # it brings in the solvers

    return publishing.banners(spec)[0].fields


def _currency(entry: Entry) -> Currency | None:
    if not entry:
        return None
    per_pull = entry["per_pull"].read(read_amount)
    if per_pull == 0:
        raise entry["per_pull"].error("currency.per_pull must be above 0")
    return Currency(entry["name"].text(), per_pull)
