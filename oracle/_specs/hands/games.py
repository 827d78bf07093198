"""The reader of the family, which hands each spec to the reader of its game."""

from typing import Any

from oracle._core.document import Entry
from oracle._rules.hands.spec import HandSpec
from oracle._specs import keys
from oracle._specs.hands import baccarat, blackjack, hilo, poker, slot

_READERS = {
    "baccarat": (baccarat.SCHEMA, baccarat.build),
    "blackjack": (blackjack.SCHEMA, blackjack.build),
    "hilo": (hilo.SCHEMA, hilo.build),
    "poker": (poker.SCHEMA, poker.build),
    "slot": (slot.SCHEMA, slot.build),
}
SCHEMAS = [schema | {"title": game} for game, (schema, _) in _READERS.items()]


def schema_of(document: Entry) -> keys.Schema:
    return SCHEMAS[list(_READERS).index(document["game"].choice())]


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    _, read = _READERS[common["game"]]
    return read(document, common)
