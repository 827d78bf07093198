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


def unusual_specs() -> list[Spec]:
    """Specs with the rules that no built-in one has."""

    def made(name: str, extends: str, **changes: Any) -> Spec:
        spec = variant(load_spec(extends), changes)
        # As under `extends`, a parent's witnesses are kept only where they still hold.
        return replace(spec, id=f"{extends}+{name}", lineage=(_FILE, *spec.lineage))

    return [made(name, **rules) for name, rules in settings()["specs"].items()]
