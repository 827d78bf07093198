"""What spec/faults.yaml asks for."""

from dataclasses import replace
from functools import cache
from typing import Any

from oracle._core.data import data_path
from oracle._core.document import read_document
from oracle._rules.spec import Spec
from oracle._specs.load import load_spec
from oracle._specs.variant import variant

_FILE = data_path("spec", "faults.yaml")


@cache
def settings() -> Any:
    return read_document(_FILE).plain()


def is_money(spec: Spec, key: str) -> bool:
    """Whether this key at the top of the spec changes only what a bet pays, and never a round."""
    money = settings()["money"]
    return key in (*money["every_family"], *money.get(spec.family.value, ()))


def unusual_specs() -> list[Spec]:
    """Specs with the rules that no built-in one has."""

    def made(name: str, extends: str, **changes: Any) -> Spec:
        spec = variant(load_spec(extends), changes)
        # As under `extends`, a parent's witnesses are kept only where they still hold.
        return replace(spec, id=f"{extends}+{name}", lineage=(_FILE, *spec.lineage))

    return [made(name, **rules) for name, rules in settings()["specs"].items()]
