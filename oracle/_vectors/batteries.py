"""One spec of each scheme publishes the whole battery of odd seeds, and the others a short one."""

from oracle._rules.spec import Spec
from oracle._specs.load import load_spec, suite_settings


def full_battery(spec: Spec) -> Spec | None:
    """The spec that publishes the whole battery for this one; None if it has its own."""
    names = [entry.text() for entry in suite_settings()["full_batteries"]]
    if not spec.built_in or spec.id in names:
        return None
    alike = (load_spec(name) for name in names)
    return next((other for other in alike if other.seeds == spec.seeds), None)
