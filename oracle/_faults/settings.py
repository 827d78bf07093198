"""What spec/faults.yaml asks for."""

from dataclasses import replace
from functools import cache
from typing import Any

from oracle._core.data import data_path
from oracle._specs.document import read_document
from oracle._specs.load import load_spec
from oracle._specs.model import Spec
from oracle._specs.variant import variant


@cache
def settings() -> Any:
    return read_document(data_path("spec", "faults.yaml")).plain()


def unusual_specs() -> list[Spec]:
    """Specs with the rules that no built-in one has."""

    def made(name: str, extends: str, **changes: Any) -> Spec:
        return replace(variant(load_spec(extends), changes), id=f"{extends}+{name}")

    return [made(name, **rules) for name, rules in settings()["specs"].items()]
