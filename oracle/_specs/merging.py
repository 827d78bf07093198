"""Laying a spec's files over one another, less the inherited keys that its game cannot have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._rules.games import built_in_games
from oracle._rules.spec import Family
from oracle._specs import keys
from oracle._specs.effects import without
from oracle._specs.lineage import Lineage, SpecFile
from oracle._specs.readers import every_schema, family_of, schema_of
from oracle._specs.source import NAME, displacing
from oracle._specs.unknown import KeyPath, unknown_choice, unknown_key

_NOT_INHERITED = ("id", "title", "extends")
_NOT_RULES = ("sources", "assumptions", "publish")
_PART_OF_PAY = ("rtp", "targets")
_PLAYERS_FIELD = r"\{(server_seed|client_seed|nonce)\b"
_SHARED_FIELD = r"\{(secret|salt)\b"


def merged(lineage: Lineage) -> Entry:
    own = lineage.own.document
    if lineage.game is None:
        check_fragment(own)
        raise own.error(
            "this file neither names nor inherits a game, so it is a fragment, which can only be "
            f"extended, as in 'extends: [SPEC, {lineage.own.path.name}]'; "
            "a spec needs 'game', or 'extends' with a spec"
        ) from None
    *parents, _ = lineage.files
    layers = [_less(file.document, _NOT_INHERITED) for file in parents]
    whole = reduce(lambda under, layer: layer.over(under), [*layers, own])
    _check_game(whole)
    if not lineage.own.is_built_in:
        layers = [_fitted(file, layer, whole) for file, layer in zip(parents, layers, strict=True)]
    is_draws = family_of(whole) is Family.DRAWS
    document = Entry({}, "", own.place)
    for layer in (*layers, own):
        if is_draws and "pay" in layer.mapping() and not layer["pay"]:
            document = _less(document, _PART_OF_PAY)
        document = displacing(layer).over(document)
    return document


def misplaced_fragments(lineage: Lineage, document: Entry) -> Iterator[str]:
    """A warning for each key of a user's fragment that a built-in spec after it replaces."""
    for position, file in enumerate(lineage.files):
        if not file.is_fragment or file.is_built_in:
            continue
        later = {each.name for each in lineage.files[position:] if each.is_built_in}
        for ours, theirs in _differences(file.document, document):
            if theirs.file in later:
                yield (
                    f"{ours.place}: {ours.name} has no effect in {lineage.own.name}: a built-in "
                    f"spec replaces it; in 'extends', put {file.path.name} after that spec"
                )


def _differences(layer: Entry, document: Entry) -> Iterator[tuple[Entry, Entry]]:
    """Each value of the layer in whose place the document has another, and that other."""
    for key, ours in _less(layer, (*_NOT_INHERITED, *_NOT_RULES)).mapping().items():
        theirs = document[key]
        if ours.mapping():
            yield from _differences(ours, theirs)
        elif theirs and ours.plain() != theirs.plain():
            yield ours, theirs


def check_fragment(document: Entry) -> None:
    """Refuses a key or a choice that no game has."""
    _check_keys(document, (), every_schema())


def _check_keys(entry: Entry, path: KeyPath, schemas: list[keys.Schema]) -> None:
    if entry and all("enum" in each for each in schemas):
        valid = list(dict.fromkeys(name for each in schemas for name in each["enum"]))
        if entry.choice() not in valid:
            raise unknown_choice(entry, valid)
    for item in entry:
        _check_keys(item, path, [each["items"] for each in schemas if "items" in each] or [{}])
    for key, child in entry.mapping().items():
        inner = [found for each in schemas if (found := keys.under(each, key)) is not None]
        if not inner:
            raise unknown_key(child, (*path, key), every_schema())
        _check_keys(child, (*path, key), inner)


def _check_game(document: Entry) -> None:
    entry = document["game"]
    game = entry.choice()
    if "/" in game:
        raise entry.error(f"{quote(game)} cannot name a game; to start from a spec, use 'extends'")
    if game in built_in_games():
        return
    if not document["outcome"]["kind"]:
        raise entry.error(
            f"game cannot be {quote(game)}; {suggest(game, built_in_games())} "
            "(a game of your own needs outcome.kind)"
        )
    if not NAME.fullmatch(game.replace("-", "_")) or game == "seed":
        raise entry.error(f"{quote(game)} cannot name a game; use letters, digits, - and _")


def _fitted(file: SpecFile, layer: Entry, whole: Entry) -> Entry:
    """What this game takes from a fragment or a built-in file. Any other parent is taken whole."""
    if not (file.is_fragment or file.is_built_in):
        return layer
    schema = schema_of(whole)
    fitted = _allowed(layer, schema)
    if not whole["pay"]["kind"] and fitted["pay"] and family_of(whole) is not Family.HANDS:
        fitted = _less(fitted, ["pay"])
    if not file.is_fragment:
        return fitted
    if fitted != layer:
        check_fragment(layer)
    return without(fitted, _for_other_rounds(fitted, _allowed(whole, schema)))


def _for_other_rounds(fragment: Entry, whole: Entry) -> Iterator[Entry]:
    """The keys that the game's family has, but that speak of inputs which its round lacks."""
    seeds, limit = fragment["seeds"], fragment["draw"]["accept_below"]
    if whole["seeds"]["secret"]:
        own, foreign, foreign_key = _SHARED_FIELD, _PLAYERS_FIELD, "(?i)^(text|hex)$"
    else:
        own, foreign, foreign_key = _PLAYERS_FIELD, _SHARED_FIELD, "(?i)^(secret|salt)$"
        yield from (seeds["salt"], seeds["chain"])
    # A template with fields of both kinds suits no round, so it stays for its reader to refuse.
    yield from (
        each for each in seeds.children() if _holds(each, foreign) and not _holds(each, own)
    )
    if _holds(seeds["key"], foreign_key):
        yield seeds["key"]
    is_curve = family_of(whole) in (Family.LIMBO, Family.CURVE)
    if is_curve and _holds(limit, r"\bn\b") and not whole["draw"]["modulo"]:
        yield limit


def _holds(entry: Entry, pattern: str) -> bool:
    return any(re.search(pattern, leaf.text()) for leaf in entry.leaves())


def _allowed(entry: Entry, schema: keys.Schema) -> Entry:
    if not entry.mapping():
        return entry
    kept = {}
    for key, child in entry.mapping().items():
        if (inner := keys.under(schema, key)) is not None:
            allowed = _allowed(child, inner)
            if allowed.mapping() or not child.mapping():
                kept[key] = allowed
    return replace(entry, value=kept)


def _less(section: Entry, names: Sequence[str]) -> Entry:
    return replace(section, value={k: v for k, v in section.mapping().items() if k not in names})
