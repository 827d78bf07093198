"""What a change of a banner's rules does to its cost."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._core.numbers import published
from oracle._diagnosis.diff.returns import BetChange
from oracle._rules.fields import Values
from oracle._rules.gacha.banner import read_banner
from oracle._rules.gacha.plans import AskedSpec
from oracle._rules.gacha.spec import EXCHANGE, GachaSpec
from oracle._rules.gacha.work import Allowance
from oracle._specs.gacha import publishing


def mean_costs(old: GachaSpec, new: GachaSpec) -> Iterator[BetChange]:
    """The mean pulls, before and after, of each published banner that both specs have."""
    for banner in publishing.banners(old):
        fields = without_constants(old, {"banner": banner.fields})["banner"]
        with suppress(InvalidInput), Allowance():
            before, after = (each.moments()[0] for each in (banner, read_banner(new, fields)))
            yield BetChange(str(banner), Fraction(published(before)), Fraction(published(after)))


def without_constants(spec: GachaSpec, input: Values) -> Values:
    def plain(holder: Values) -> Values:
        if "spec" in holder:
            holder = {**holder, "spec": AskedSpec(spec.id)}
        banner = holder.get("banner")
        if not spec.form.exchange or not isinstance(banner, dict):
            return holder
        kept = {k: v for k, v in banner.items() if (k, v) != (EXCHANGE, spec.form.exchange)}
        return {**holder, "banner": kept}

    return with_own_banners(spec, input, plain)


def with_own_banners(spec: GachaSpec, input: Values, change: Callable[[Values], Values]) -> Values:
    """The input after a change to what holds each banner of the spec: itself, or a plan's entry."""
    if "plan" not in input:
        return change(input)
    return {**input, "plan": [change(e) if e["spec"] == spec.id else e for e in input["plan"]]}
