"""An export's format, from its YAML to quick readers. docs/formats.md describes the keys."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from oracle._audit.game import game_of
from oracle._audit.precision import Precision, read_precision
from oracle._audit.reading.cells import (
    Condition,
    Lookup,
    allow,
    read_again,
    read_fields,
    read_lookups,
    texts,
)
from oracle._audit.reading.columns import names_under
from oracle._audit.reading.paths import Getter, getter
from oracle._audit.revealed import SeedEntry
from oracle._audit.values import is_blank
from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import OracleError, quote, suggest
from oracle._core.numbers import read_number
from oracle._rules.spec import Spec
from oracle._specs.load import load_relative

_RULE_KEYS = (
    "spec",
    "fields",
    "parts",
    "again",
    "product",
    "total_stake",
    "precision",
    "booked_under",
    "note",
)
_KEYS = (
    "title",
    "recognise",
    "says",
    "refuse",
    "only",
    "under",
    "ignore",
    "seeds",
    "first_nonce",
    "games",
    *_RULE_KEYS,
)
_MOST_REMEMBERED = 1_000
_MEASURED = ("outcome", "multiplier", "payout", "booked")


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """How one game's bets are read, or why they are not checked."""

    when: Condition
    skip: str | None
    is_finished: bool
    note: str | None
    fields: dict[str, Getter]
    lookups: dict[str, Lookup]
    again: list[tuple[str, str, Getter]]
    """The second records of fields: each one's field, path and reader."""
    has_product: bool
    """Whether a payout is the stake times the recorded multiplier, even where no spec covers it."""
    has_total_stake: bool
    """Whether `stake` is all that was staked, as after a double, and the multiplier is of that."""
    precision: dict[str, Precision]
    spec: Callable[[], Spec | None]
    booked_under: Callable[[], Spec | None]


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    title: str
    refusal: str | None
    only: Condition
    unwrap: Getter
    ignored: list[Getter]
    recognises: Callable[[Any], bool]
    """Whether an entry is one of its bets."""
    is_denied_by: Callable[[Any], bool]
    """Whether a document says that it holds something else."""
    seed: Callable[[Any], SeedEntry | None] | None
    first_nonce: int | None
    """Set where each bet has a nonce of its own: the greatest with which a pair may start."""
    rules: list[Rule]
    rule_for: Callable[[Any], Rule]


@cache
def _built_in_paths() -> dict[str, Path]:
    paths = sorted(data_path("spec", "formats").glob("*.yaml"))
    return {path.stem: path for path in paths if path.stem != "plain"}


@cache
def built_in_formats() -> list[Format]:
    return [_read(path, name, ()) for name, path in _built_in_paths().items()]


def load_format(reference: str, other_fields: Sequence[str] = ()) -> Format:
    """A built-in format's name, or the path of a YAML file."""
    if reference.lower() in _built_in_paths():
        return next(each for each in built_in_formats() if each.name == reference.lower())
    if not Path(reference).is_file():
        hint = suggest(reference, _built_in_paths())
        raise OracleError(f"no format file or built-in format {quote(reference)}; {hint}")
    chosen = _read(Path(reference), Path(reference).name, other_fields)
    for rule in chosen.rules:  # so that a wrong name is reported even if no bet needs it
        rule.spec(), rule.booked_under()
    return chosen


def _read(path: Path, name: str, other_fields: Sequence[str]) -> Format:
    root = allow(read_document(path, "format"), _KEYS)
    if root["games"] and not isinstance(root["games"].value, list):
        raise root["games"].error("games is a list, with '- ' before each game")
    games = [allow(each, ("when", "skip", "finished", *_RULE_KEYS)) for each in root["games"]]
    last = Entry({} if games else {key: root[key] for key in _RULE_KEYS}, "", root.place)
    rules = [_rule(root, each, path.parent, other_fields) for each in games or [last]]
    if games:
        rules.append(_rule(root, last, path.parent, other_fields, "no spec covers it"))
    if not (root["refuse"] or any(rule.fields for rule in rules)):
        raise root.error("a format needs 'fields', such as 'fields: {nonce: bet.number}'")
    unwrap = _unwrapper(root["under"])
    return Format(
        name,
        _text(root["title"]) or name,
        _text(root["refuse"]),
        Condition(root["only"]),
        unwrap,
        list(map(getter, texts(root["ignore"]))),
        _recogniser(root["recognise"], rules, unwrap),
        _denier(root["says"]),
        _seed_reader(root["seeds"]) if root["seeds"] else None,
        int(root["first_nonce"].read(read_number)) if root["first_nonce"] else None,
        rules,
        _chooser(rules),
    )


def _rule(
    root: Entry,
    game: Entry,
    folder: Path,
    other_fields: Sequence[str],
    skip: str | None = None,
) -> Rule:
    def merged(key: str) -> Entry:
        for each in (root[key], game[key]):
            allow(each, list(each.mapping()))
        return Entry(root[key].mapping() | game[key].mapping(), key, game.place)

    def valid_fields() -> list[str]:
        """Those of any built-in game, and those that the format's own spec declares."""
        return [*names_under("names"), *other_fields, *_declared_fields(spec())]

    spec = _spec_at(game["spec"] or root["spec"], folder)
    fields = read_fields(merged("fields"), game["parts"] or root["parts"], valid_fields)
    precision = allow(merged("precision"), _MEASURED).mapping()
    return Rule(
        Condition(game["when"]),
        _text(game["skip"]) or skip,
        _choice(game["finished"], ("true", "false")) == "true",
        _text(game["note"] or root["note"]),
        fields,
        read_lookups(merged("fields")),
        read_again(merged("again"), list(fields)),
        _choice(game["product"] or root["product"], ("false", "true")) == "true",
        _choice(game["total_stake"] or root["total_stake"], ("false", "true")) == "true",
        {field: entry.read(read_precision) for field, entry in precision.items()},
        spec,
        _spec_at(game["booked_under"] or root["booked_under"], folder),
    )


def _choice(entry: Entry, words: Sequence[str]) -> str:
    word = (_text(entry) or words[0]).lower()
    if word not in words:
        raise entry.error(f"{entry.name} cannot be {quote(word)}; {suggest(word, words)}")
    return word


def _seed_reader(seeds: Entry) -> Callable[[Any], SeedEntry | None]:
    keys = ("seed", "hash", "next_hash", "client_seed")
    allow(seeds, (*keys, "reveals"))
    reveals = _choice(seeds["reveals"], ("own", "previous", "closed"))
    paths = [seeds["seed"].text(), *(_text(seeds[key]) for key in keys[1:])]
    getters = [getter(path) if path else lambda _: None for path in paths]

    def read(entry: Any) -> SeedEntry | None:
        cells = (get(entry) for get in getters)
        seed, hashed, promised, client = (c if c and isinstance(c, str) else None for c in cells)
        seed = None if is_blank(seed) else seed
        if seed or promised or (hashed and client):
            return SeedEntry(seed, hashed, promised, client, reveals != "own", reveals == "closed")
        return None

    return read


def _declared_fields(spec: Spec | None) -> list[str]:
    return sorted(game_of(spec).names) if spec else []


def _spec_at(entry: Entry, folder: Path) -> Callable[[], Spec | None]:
    @cache
    def load() -> Spec | None:
        try:
            return game_of(load_relative(entry.text(), folder)).spec if entry else None
        except OracleError as error:
            raise entry.error(str(error)) from None

    return load


def _text(entry: Entry) -> str | None:
    if isinstance(entry.value, dict | list):
        raise entry.error(f"{entry.name} must be a single value")
    return entry.text() if entry else None


def _unwrapper(entry: Entry) -> Getter:
    get = getter(_text(entry) or "")
    return lambda outer: inner if isinstance(inner := get(outer), dict) else outer


def _chooser(rules: list[Rule]) -> Callable[[Any], Rule]:
    """Bets that agree on every path that the rules ask about have the same rule."""
    getters = list(map(getter, dict.fromkeys(path for rule in rules for path in rule.when.paths)))
    chosen: dict[tuple[Any, ...], Rule] = {}

    def rule_for(bet: Any) -> Rule:
        key = tuple([get(bet) for get in getters])
        try:
            rule = chosen.get(key)
        except TypeError:  # a list or an object
            rule = chosen.get(key := (repr(key), None))
        if rule is None:
            rule = next(each for each in rules if each.when.holds(bet))
            if len(chosen) < _MOST_REMEMBERED:
                chosen[key] = rule
        return rule

    return rule_for


def _recogniser(entry: Entry, rules: list[Rule], unwrap: Getter) -> Callable[[Any], bool]:
    is_nested = any(isinstance(each.value, list) for each in entry)
    choices = [list(map(getter, texts(each))) for each in (entry if is_nested else [entry])]

    def has_paths(outer: Any) -> bool:
        bet = unwrap(outer)
        return any(all(get(bet) is not None for get in paths) for paths in choices)

    def has_most_fields(outer: Any) -> bool:
        bet = unwrap(outer)
        return any(
            2 * sum(read(bet) is not None for read in rule.fields.values()) > len(rule.fields)
            for rule in rules
        )

    return has_paths if entry else has_most_fields


def _denier(entry: Entry) -> Callable[[Any], bool]:
    checks = [
        (getter(re.sub(r"\..*", "", path)), getter(path), each.text().lower())
        for path, each in allow(entry, list(entry.mapping())).mapping().items()
    ]
    return lambda document: any(
        holder(document) is not None and not fnmatchcase(str(get(document)).lower(), pattern)
        for holder, get, pattern in checks
    )
