"""Turning a resolved document into a spec: what all specs share here, the rest in their home."""

from pathlib import Path

from oracle._core.errors import quote, suggest
from oracle._specs import keys, registry
from oracle._specs.document import Entry
from oracle._specs.model import Assumption, Spec
from oracle._specs.source import SEED_KEYS, read_seeds

_ASSUMPTION = keys.section(
    "text",
    text=keys.text(),
    applies_to=keys.listed(keys.text("An operation or flag whose cases rest on it."), 200),
) | {"type": ["string", "object"]}
PUBLISHED_SEEDS = {"server_seed": keys.number(), "client_seed": keys.number()}


def spec_keys(*required: str, **own: keys.Schema) -> keys.Schema:
    """The schema of a whole spec, from the keys that are a game's own."""
    common = {
        "id": keys.text("The spec's id; local/<the file's stem> by default."),
        "extends": keys.text("A built-in id, or a path from this file."),
        "game": keys.text("The game's name, with which its operations begin."),
        "title": keys.text(),
        "sources": keys.listed(keys.text(), 200),
        "assumptions": keys.named(_ASSUMPTION, 100),
        "seeds": SEED_KEYS,
    }
    return keys.section("game", "seeds", *required, **(common | own))


def home_of(document: Entry) -> str:
    game = document["game"].choice()
    declared = registry.declared_home(document["outcome"]["kind"].choice("one"))
    return registry.coded_games().get(game, declared)


def build_spec(name: str, document: Entry, lineage: tuple[Path, ...], *, built_in: bool) -> Spec:
    home = home_of(document)
    common = {
        "id": name,
        "game": document["game"].choice(),
        "title": document["title"].text() if document["title"] else name,
        "sources": tuple(source.text() for source in document["sources"]),
        "assumptions": {
            key: _assumption(entry)
            for key, entry in document["assumptions"].mapping().items()
            if entry
        },
        "seeds": read_seeds(document["seeds"]),
        "document": document,
        "lineage": lineage,
        "built_in": built_in,
        "home": home,
    }
    spec: Spec = registry.part(home, "rules").build(document, common)
    return spec


def one_of(entry: Entry, valid: list[str]) -> str:
    value = entry.choice()
    if value not in valid:
        raise entry.error(f"{entry.name} cannot be {quote(value)}; {suggest(value, valid)}")
    return value


def _assumption(entry: Entry) -> Assumption:
    if isinstance(entry.value, str):
        return Assumption(entry.value, ())
    return Assumption(entry["text"].text(), tuple(e.choice() for e in entry["applies_to"]))
