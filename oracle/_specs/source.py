"""Reading a spec's `seeds` section."""

import re
from dataclasses import replace

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._core.numbers import read_count
from oracle._rules.source.scheme import HASH_BITS, ChainGap, HashStep, Seeds, Shared
from oracle._rules.source.template import CLIENT, SERVER, CountPart, SeedPart, Template
from oracle._specs import keys
from oracle._specs.assumptions import is_from_built_in
from oracle._specs.hash_steps import NAME as NAME
from oracle._specs.hash_steps import STEPS_KEYS, Vocabulary, read_steps, read_template

_ENCODINGS = ("text", "hex")
_MAX_SECRETS = 4
_MAX_FIRST_NONCE = 1_000
_MAX_GAME_NUMBER = 10**15
_TAKEN_NAMES = (
    *(SERVER, CLIENT, "nonce", "cursor", "digest", "secret", "salt", "server_seed_hash", "steps"),
    *("outcome", "target", "stake", "payout", "multiplier", "mines", "tiles", "picks", "banner"),
    *("trials", "qs", "goal", "id", "game", "time", "currency", "kind"),
    *("spec", "hash", "commitment", "explain", "help", "end"),
)
"""Those of other inputs, of a record's columns and of the options of `verify`."""

_COMMON_KEYS = {
    "message": keys.text("The text that the HMAC signs, with fields such as {nonce}."),
    "hash": keys.choice(*HASH_BITS, description="The HMAC's hash; sha256 by default."),
    "steps": STEPS_KEYS | {"description": "In place of key and message: hashes, in order."},
    "secrets": keys.listed(keys.text("The input that gives a further secret."), _MAX_SECRETS),
    "commitment": STEPS_KEYS
    | {
        "type": ["string", "array"],
        "description": "What the commitment hashes: the seed as text or hex, or else its steps.",
    },
    "commitment_hash": keys.choice(*HASH_BITS, description="sha256 by default."),
    "first_nonce": keys.number("The least nonce; 0 by default."),
    "open": keys.choice("non-ascii", description="Seeds that no case may have."),
}
SEED_KEYS = keys.section(
    key=keys.choice(*_ENCODINGS, description="How the server seed becomes the HMAC key."),
    **_COMMON_KEYS,
)
_GAP_KEYS = keys.section(
    "reason",
    reason=keys.text("Why the spec's rules do not hold for these games."),
    **{"from": keys.number("The first such game."), "to": keys.number("The last such game.")},
    unless=keys.choice("other-salt", description="They are covered when a salt is given."),
    salt=keys.text("The salt that these games had, which an audit then uses."),
)
SHARED_SEED_KEYS = keys.section(
    key=keys.choice(*_ENCODINGS, "secret", "salt", description="What keys the HMAC."),
    secret=keys.section(**{"field": keys.text(), "as": keys.choice(*_ENCODINGS)}),
    salt=keys.section(
        **{
            "field": keys.text(),
            "as": keys.choice(*_ENCODINGS, "hex-then-utf8"),
            "default": keys.number("The salt of a round that gives none."),
            "byte_order_mark": keys.choice(
                "kept", "dropped", description="One at the start of a salt read as hex-then-utf8."
            ),
        }
    ),
    chain=keys.section(
        "link",
        link=keys.choice(*_ENCODINGS, description="What each link of the chain hashes."),
        end=keys.number("The hash that was published before the first game."),
        first_game=keys.number(
            "The number of the game that is one link from the end; 1 by default."
        ),
        uncovered=keys.listed(_GAP_KEYS, 100),
    ),
    **_COMMON_KEYS,
)


def displacing(document: Entry) -> Entry:
    """One file, with `none` for each inherited key that its own keys outdate.

    `steps` and the short way remove each other, and another chain has none of the old one's gaps.
    """
    section = document["seeds"]
    removed: list[str] = []
    if section["steps"]:
        removed += ["key", "message", "hash"]
    if section["message"]:
        removed += ["steps"]
    if isinstance(section["commitment"].value, list):
        removed += ["commitment_hash"]
    entries = {key: section[key] for key in removed}
    chain = section["chain"]
    if {"end", "link"} & chain.mapping().keys():
        outdated = {key: chain[key] for key in ("first_game", "uncovered")}
        entries["chain"] = replace(chain, value=chain.mapping() | outdated)
    if not entries:
        return document
    seeds = replace(section, value=section.mapping() | entries)
    return replace(document, value=document.mapping() | {"seeds": seeds})


def read_seeds(entry: Entry) -> Seeds:
    shared = _shared(entry) if entry["secret"] else None
    for extra in (entry["salt"], entry["chain"]):
        if extra and not shared:
            raise extra.error(f"{extra.name} belongs to a shared round, so add seeds.secret")
    secrets = _secrets(entry["secrets"], shared)
    vocabulary = _vocabulary(shared, secrets)
    steps = _steps(entry, vocabulary) if entry["steps"] else (_one_hmac(entry, vocabulary, shared),)
    is_ascii_only = entry["open"].choice("nothing") == "non-ascii"
    seeds = Seeds(steps, (), shared=shared, is_ascii_only=is_ascii_only)
    if SERVER not in seeds.encodings:
        raise entry["steps"].error(
            f"no step holds {{{'secret' if shared else SERVER}}}; a step without a key is a plain "
            "hash of its message alone"
        )
    seeds = replace(seeds, commitment=_commitment(entry, seeds.key, vocabulary))
    if SERVER not in seeds.committed:
        raise entry["commitment"].error(f"no step holds {{{'secret' if shared else SERVER}}}")
    if not seeds.has_client_seed:
        entry["salt"].has_no_effect("no step holds {salt}")
    if not seeds.has_nonce:
        entry["first_nonce"].has_no_effect("no step holds {nonce}")
    used = [name for name in secrets if name in seeds.encodings or name in seeds.committed]
    for name, each in zip(secrets, entry["secrets"], strict=True):
        if name not in used:
            each.has_no_effect(f"no step holds {{{name}}}")
    first = entry["first_nonce"]
    first_nonce = first.read(read_count, 0, _MAX_FIRST_NONCE) if first and seeds.has_nonce else 0
    return replace(seeds, secrets=tuple(used), first_nonce=first_nonce)


def require_cursor(document: Entry, seeds: Seeds) -> None:
    if seeds.has_cursor:
        return
    if steps := document["seeds"]["steps"]:
        raise steps.error("this game takes several digests, so a step must use the cursor")
    raise document["seeds"]["message"].error("the message must hold {cursor} once")


def _secrets(entry: Entry, shared: Shared | None) -> list[str]:
    taken = [*_TAKEN_NAMES, *((shared.secret, shared.salt) if shared else ())]
    names: list[str] = []
    for each in entry:
        name = each.text()
        if not NAME.fullmatch(name):
            raise each.error(f"{quote(name)} cannot name a secret; use small letters, digits and _")
        if name in (*taken, *names):
            raise each.error(f"{quote(name)} cannot name a further secret, as it is in use")
        names.append(name)
    return names


def _vocabulary(shared: Shared | None, secrets: list[str]) -> Vocabulary:
    further = {name: SeedPart(name, "text") for name in secrets}
    if shared is None:
        own = {name: SeedPart(name, "text") for name in (SERVER, CLIENT)}
        return Vocabulary(own | further, ("nonce", "cursor"))
    secret = SeedPart(SERVER, shared.secret_as)
    own = {"secret": secret, "salt": SeedPart(CLIENT, shared.salt_as)}
    return Vocabulary(own | further, ("cursor",))


def _steps(entry: Entry, vocabulary: Vocabulary) -> tuple[HashStep, ...]:
    for short in (entry["message"], entry["key"]):
        short.has_no_effect("each of seeds.steps has its own")
    if all(step["hash"] for step in entry["steps"]):
        entry["hash"].has_no_effect("each of seeds.steps has its own")
    return read_steps(entry["steps"], vocabulary, entry["hash"].choice("sha256"))


def _one_hmac(entry: Entry, vocabulary: Vocabulary, shared: Shared | None) -> HashStep:
    """The short way, whose message holds each of the round's inputs once."""
    if not entry["message"]:
        raise entry.error("seeds needs a message, or else steps")
    if shared:
        keyed_by = shared.keyed_by or "secret"
        key = Template((vocabulary.seeds[keyed_by],), f"{{{keyed_by}}}")
        needed = ["salt" if keyed_by == "secret" else "secret"]
    else:
        if entry["key"].choice("text") not in _ENCODINGS:
            raise entry["key"].error("seeds.key must be text or hex where there is no seeds.secret")
        key, needed = _seed_alone(SERVER, entry["key"].choice("text")), [CLIENT, "nonce"]
    if not entry["message"].text().isprintable():
        raise entry["message"].error("a message is printable text; for any other, use seeds.steps")
    message = read_template(entry["message"], vocabulary)
    for name in dict.fromkeys((*needed, *vocabulary.names)):
        if not int(name in needed) <= _uses(message, name, vocabulary) <= 1:
            raise entry["message"].error(
                f"the message must hold {{{name}}} once; for any other, use seeds.steps"
            )
    return HashStep(entry["hash"].choice("sha256"), key, message)


def _uses(template: Template, name: str, vocabulary: Vocabulary) -> int:
    counts = [part for part in template.parts if isinstance(part, CountPart)]
    if name in vocabulary.counts:
        return sum(count.has_nonce if name == "nonce" else count.has_cursor for count in counts)
    seed = vocabulary.seeds[name].name
    return sum(isinstance(part, SeedPart) and part.name == seed for part in template.parts)


def _seed_alone(name: str, encoding: str) -> Template:
    text = f"{{{name}:bytes}}" if encoding == "hex" else f"{{{name}}}"
    return Template((SeedPart(name, encoding),), text)


def _commitment(entry: Entry, usual_encoding: str, vocabulary: Vocabulary) -> tuple[HashStep, ...]:
    given, hash = entry["commitment"], entry["commitment_hash"].choice("sha256")
    if entry["chain"]:
        for moot in (given, entry["commitment_hash"]):
            moot.has_no_effect("a chain has no other commitment")
        return (HashStep("sha256", None, _seed_alone(SERVER, usual_encoding)),)
    if not isinstance(given.value, list):
        encoding = given.choice(usual_encoding)
        if encoding not in _ENCODINGS:
            raise given.error(
                f"{given.name} cannot be {quote(encoding)}; it is text, hex or a list of steps"
            )
        return (HashStep(hash, None, _seed_alone(SERVER, encoding)),)
    if all(step["hash"] for step in given):
        entry["commitment_hash"].has_no_effect("each of the commitment's steps has its own")
    secrets = {name: part for name, part in vocabulary.seeds.items() if part.name != CLIENT}
    return read_steps(given, Vocabulary(secrets), hash)


def _shared(entry: Entry) -> Shared:
    secret, salt, chain = entry["secret"], entry["salt"], entry["chain"]
    names = secret["field"].choice("game_hash"), salt["field"].choice("salt")
    for name, owner in zip(names, (secret, salt), strict=True):
        if not NAME.fullmatch(name) or names[0] == names[1]:
            raise owner["field"].error(f"{quote(name)} cannot name this field")
    keyed_by = None if entry["steps"] else entry["key"].choice("secret")
    if keyed_by in _ENCODINGS:
        raise entry["key"].error("in a shared round, seeds.key is secret or salt")
    salt_as = salt["as"].choice("text")
    default = salt["default"].text() if salt["default"] else None
    if default is not None and salt_as != "text" and not re.fullmatch("([0-9a-fA-F]{2})+", default):
        raise salt["default"].error("seeds.salt.default must be hex, as seeds.salt.as says")
    end = chain["end"].choice() if chain["end"] else None
    if end is not None and not re.fullmatch("[0-9a-f]{64}", end):
        raise chain["end"].error("seeds.chain.end must be 64 hex digits")
    link = chain["link"].choice() if chain else None
    shared = Shared(*names, secret["as"].choice("text"), salt_as, default, keyed_by, link, end)
    if salt_as != "hex-then-utf8":
        salt["byte_order_mark"].has_no_effect("the salt is not read as hex-then-utf8")
    elif salt["byte_order_mark"].choice("kept") == "dropped":
        shared = replace(shared, drops_byte_order_mark=True)
    listed = chain["uncovered"]
    if listed and is_from_built_in(listed) and not is_from_built_in(salt["default"]):
        return shared  # a house with its own salt does not have the built-in one's games
    gaps = tuple(_gap(each, default) for each in listed)
    if not (gaps and end):
        chain["first_game"].has_no_effect("it needs seeds.chain.end and seeds.chain.uncovered")
    return replace(shared, first_game=_game_number(chain["first_game"], 1) or 1, uncovered=gaps)


def _gap(entry: Entry, default_salt: str | None) -> ChainGap:
    first = _game_number(entry["from"], 1) or 1
    last = _game_number(entry["to"], first)
    if not (entry["from"] or entry["to"]):
        raise entry.error("say which games are not covered, with 'from', 'to' or both")
    if entry["unless"] and default_salt is None:
        raise entry["unless"].error("unless: other-salt needs seeds.salt.default")
    if entry["salt"] and not entry["unless"]:
        raise entry["salt"].error("the salt of a stretch needs unless: other-salt")
    reason = entry["reason"].text().strip().removesuffix(".")
    salt = entry["salt"].text() if entry["salt"] else None
    return ChainGap(first, last, reason, entry["unless"].choice("nothing") == "other-salt", salt)


def _game_number(entry: Entry, least: int) -> int | None:
    return entry.read(read_count, least, _MAX_GAME_NUMBER) if entry else None
