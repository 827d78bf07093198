"""The keys that every spec has."""

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._specs import assumptions, keys
from oracle._specs.source import SEED_KEYS

_EXTENDS = {
    "type": ["string", "array"],
    "items": keys.text(),
    "description": "A built-in id or a path from this file, or a list of them, applied in order.",
}
PUBLISHED_SEEDS = {"server_seed": keys.number(), "client_seed": keys.number()}


def spec_keys(*required: str, **own: keys.Schema) -> keys.Schema:
    """The schema of a whole spec, from the keys that are a game's own."""
    common = {
        "id": keys.text("The spec's id; local/<the file's stem> by default."),
        "extends": _EXTENDS,
        "game": keys.text("The game's name, with which its operations begin."),
        "title": keys.text(),
        "sources": keys.listed(keys.text(), 200),
        "assumptions": assumptions.KEYS,
        "seeds": SEED_KEYS,
    }
    return keys.section("game", "seeds", *required, **(common | own))


def one_of(entry: Entry, valid: list[str]) -> str:
    value = entry.choice()
    if value not in valid:
        raise entry.error(f"{entry.name} cannot be {quote(value)}; {suggest(value, valid)}")
    return value
