"""Reading a Limbo spec, which is a curve with more to publish."""

from oracle._core.document import Entry
from oracle._specs import keys
from oracle._specs.common import spec_keys
from oracle._specs.curve import KEYS, OUTCOME, PUBLISHED, REQUIRED, build

__all__ = ["SCHEMAS", "build", "schema_of"]

_NUMBERS = keys.listed(keys.number(), 40)
_PUBLISHED = keys.section(
    **PUBLISHED,
    chase=keys.section(targets=_NUMBERS, rounds=_NUMBERS),
    martingale=keys.section(target=keys.number(), losses=keys.number()),
)
SCHEMAS = [spec_keys(*REQUIRED, **KEYS, outcome=keys.section(**OUTCOME), publish=_PUBLISHED)]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]
