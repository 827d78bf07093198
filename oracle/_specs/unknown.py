"""The messages for a key or a choice that a spec cannot have, which say what it can."""

from collections.abc import Iterator, Sequence

from oracle._core.document import Entry
from oracle._core.errors import InvalidSpec, listing, quote, suggest
from oracle._rules.spec import Family
from oracle._specs import keys
from oracle._specs.readers import reader_of

KeyPath = tuple[str, ...]

_GAMES = {
    Family.GACHA: "banners",
    Family.LIMBO: "Limbo",
    Family.MINES: "Mines",
    Family.CURVE: "curves",
    Family.DRAWS: "games of draws",
    Family.HANDS: "hands and reels",
}
_NAMES_OF_THE_EDGE = ("edge", "house_edge", "house-edge", "house edge", "houseedge", "margin")
_EDGE_IS_RTP = "a spec gives the edge as the return to the player: an edge of 1% is 'rtp: 99%'"


def unknown_key(entry: Entry, path: KeyPath, forms: Sequence[keys.Schema]) -> InvalidSpec:
    """`entry` stands at `path`, where none of these schemas of a whole spec allows it."""
    while len(moved := list(entry.mapping().items())) == 1 and _is_moved(moved[0][1], entry):
        path, entry = (*path, moved[0][0]), moved[0][1]
    key = path[-1] if entry.name.endswith(path[-1]) else entry.name.rpartition(".")[2]
    return entry.error(f"unknown key {quote(key)}; {_hint(path, forms)}")


def unknown_choice(entry: Entry, valid: Sequence[str]) -> InvalidSpec:
    value = entry.text()
    hint = suggest(value, valid)
    if entry.name == "edge" and any(map(str.isdigit, value)):
        hint = _EDGE_IS_RTP
    elif hint.endswith("?"):  # the nearest name can mean something else, as half-down does for down
        hint += f" (valid: {listing(valid)})"
    return entry.error(f"{entry.name} cannot be {quote(value)}; {hint}")


def _is_moved(child: Entry, section: Entry) -> bool:
    """Whether the file has the child in another spelling, and so has no such section."""
    return not child.name.startswith(f"{section.name}.")


def _hint(path: KeyPath, forms: Sequence[keys.Schema]) -> str:
    from difflib import get_close_matches

    *section, key = path
    valid = list(dict.fromkeys(n for f in forms for n in _at(f, section).get("properties", ())))
    listed = f" (valid: {', '.join(valid)})" if valid else ""
    dotted = (*section, *key.split("."))
    if "." in key and any(_has(form, dotted) for form in forms):
        *outer, last = key.split(".")
        nested = "".join(f"{name}: {{" for name in outer) + f"{last}: ..." + "}" * len(outer)
        return f"write it as {nested}"
    if key in _NAMES_OF_THE_EDGE and any(_has(form, ("rtp",)) for form in forms):
        return _EDGE_IS_RTP
    hints = []
    if owners := list(dict.fromkeys(_owners(path))):
        ours = [name for name, form in _forms() if form in forms]
        hints.append(f"{'.'.join(path)} is a key of {_series(owners, 'and')}, not of {ours[0]}")
    places = dict.fromkeys(p[:-1] for form in forms for p in _paths(form) if p[-1] == key)
    if places:
        wheres = [f"under {'.'.join(place)}" if place else "at the top" for place in places]
        hints.append(f"'{key}' can stand {_series(wheres, 'or')}")
    if not hints and valid:
        hints.append(f"the nearest is '{get_close_matches(key[:100], valid, n=1, cutoff=0)[0]}'")
    return ("; ".join(hints) or "this section takes no keys") + listed


def _series(names: list[str], conjunction: str) -> str:
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _forms() -> Iterator[tuple[str, keys.Schema]]:
    """Each schema of a whole spec, with a name for its games."""
    for family, games in _GAMES.items():
        for form in reader_of(family).SCHEMAS:
            models = form["properties"].get("model", {}).get("enum")
            name = f"{games} with 'model: {models[0]}'" if models else games
            yield form.get("title", name), form


def _owners(path: KeyPath) -> Iterator[str]:
    return (name for name, form in _forms() if _has(form, path))


def _has(form: keys.Schema, path: KeyPath) -> bool:
    return path[-1] in _at(form, path[:-1]).get("properties", ())


def _at(schema: keys.Schema, path: Sequence[str]) -> keys.Schema:
    """The schema of a section, or of the items of a list; empty where there is none."""
    for key in path:
        schema = keys.under(schema, key) or {}
        if "properties" not in schema:
            schema = schema.get("items", schema)
    return schema


def _paths(schema: keys.Schema) -> Iterator[KeyPath]:
    for key, inner in schema.get("properties", {}).items():
        yield (key,)
        yield from ((key, *path) for path in _paths(inner))
