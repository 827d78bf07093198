"""What a spec's `publish` section asks for, read as the operations read their inputs.

A bad entry in the spec's own file is an error. An inherited one that no longer fits, such as a
target above a lowered cap, is left out.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

from oracle._core.data import data_path
from oracle._core.errors import InvalidSpec
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._games.gacha.banner import Banner
from oracle._operations import fields
from oracle._specs.document import Entry, read_document
from oracle._specs.model import ExchangeSpec, GachaSpec, LimboSpec, MinesSpec, Spec

MAX_LOSSES = 200
_MAX_PUBLISHED_TRIALS = 100_000
_DEFAULT_SIMULATED_TRIALS = 10_000

T = TypeVar("T")


@cache
def _defaults() -> Entry:
    return read_document(data_path("spec", "publish-defaults.yaml"))


def _section(spec: Spec) -> Entry:
    defaults = _defaults()[spec.game]
    return spec.publish.over(defaults) if spec.publish else defaults


def _fitting(spec: Spec, entries: Entry | list[Entry], read: Callable[[Any, str], T]) -> list[T]:
    values = []
    for entry in entries:
        try:
            values.append(entry.read(read))
        except InvalidSpec:
            if entry.file == spec.document.file:
                raise
    return values


def _field(spec: Spec, field: fields.Field) -> Callable[[Any, str], Any]:
    return lambda value, _: field.read(spec, value, {})


def server_seed(spec: Spec) -> str:
    choices = [_section(spec)["server_seed"], _defaults()[spec.game]["server_seed"]]
    return str(_fitting(spec, choices, _field(spec, fields.SERVER_SEED))[0])


def client_seed(spec: Spec) -> str:
    return _section(spec)["client_seed"].read(fields.read_seed)


def stakes(spec: Spec) -> list[Fraction]:
    return list(
        dict.fromkeys(_fitting(spec, _section(spec)["stakes"], read_amount) or [Fraction(1)])
    )


def targets(spec: LimboSpec) -> list[Fraction]:
    listed = _fitting(spec, _section(spec)["targets"], _field(spec, fields.TARGET))
    return sorted({spec.target_min, *listed, spec.target_max})


def buckets(spec: LimboSpec) -> list[tuple[Fraction, Fraction | None]]:
    """(low, high) pairs that cover every number shown."""
    lowest = Fraction(spec.min, spec.scale)
    bounds = {lowest, *_fitting(spec, _section(spec)["buckets"], _field(spec, fields.LOW))}
    if spec.max is not None:
        cap = Fraction(spec.max, spec.scale)
        bounds = {bound for bound in bounds if bound < cap} | {cap}
    lows = sorted(bound for bound in bounds if bound >= lowest)
    return list(zip(lows, [*lows[1:], None], strict=True))


def chase_targets(spec: LimboSpec) -> list[Fraction]:
    listed = _fitting(spec, _section(spec)["chase"]["targets"], _field(spec, fields.TARGET))
    return sorted(set(listed)) or [spec.target_min]


def chase_rounds(spec: LimboSpec) -> list[int]:
    listed = _fitting(spec, _section(spec)["chase"]["rounds"], _field(spec, fields.ROUNDS))
    return sorted(set(listed)) or [1]


def martingale(spec: LimboSpec) -> tuple[Fraction, int]:
    """The target, and the longest losing run."""
    entry = _section(spec)["martingale"]
    target = _fitting(spec, [entry["target"]], _field(spec, fields.TARGET))
    losses = entry["losses"].read(read_count, 1, MAX_LOSSES) if entry else 1
    return target[0] if target else spec.target_min, losses


def rtps(spec: MinesSpec) -> list[Fraction]:
    """The spec's own RTP first. Only a spec that lists others itself publishes them."""
    own = [entry for entry in _section(spec)["rtps"] if entry.file == spec.document.file]
    return list(dict.fromkeys([spec.rtp, *_fitting(spec, own, read_share)]))


@lru_cache(maxsize=8)
def banners(spec: GachaSpec) -> list[Banner]:
    listed = _fitting(spec, _section(spec)["banners"], _field(spec, fields.BANNER))
    if not listed and isinstance(spec, ExchangeSpec):
        wishes = [*({item: 1} for item in spec.items), dict.fromkeys(spec.items, 1)]
        inputs = [{**wish, "player": player} for wish in wishes for player in spec.players]
        listed = [fields.read_banner(spec, banner) for banner in inputs]
    listed = listed or [fields.read_banner(spec, {"copies": copies}) for copies in (1, 2)]
    return list({tuple(banner.fields.values()): banner for banner in listed}.values())


def quantiles(spec: GachaSpec) -> list[Fraction]:
    return sorted(set(_fitting(spec, _section(spec)["quantiles"], read_share))) or [Fraction(1, 2)]


def trials(spec: GachaSpec) -> int:
    return _section(spec)["trials"].read(read_count, 1, _MAX_PUBLISHED_TRIALS)


def simulations(spec: GachaSpec) -> list[tuple[Banner, int]]:
    def read(value: Any, name: str) -> tuple[Banner, int]:
        count = read_count(value.get("trials"), f"{name}.trials", 1, _MAX_PUBLISHED_TRIALS)
        return fields.read_banner(spec, value.get("banner")), count

    listed = _fitting(spec, _section(spec)["simulate"], read)
    return listed or [(banners(spec)[0], _DEFAULT_SIMULATED_TRIALS)]
