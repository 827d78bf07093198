"""Reading a spec's `seeds` section."""

import re

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._rules.source.scheme import HASH_BITS, Seeds, Shared
from oracle._specs import keys

NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")

_ENCODINGS = ("text", "hex")
_COMMON_KEYS = {
    "commitment": keys.choice(*_ENCODINGS, description="What the commitment hashes."),
    "message": keys.text("The text that the HMAC signs, with fields such as {nonce}."),
    "hash": keys.choice(*HASH_BITS, description="The HMAC's hash; sha256 by default."),
    "commitment_hash": keys.choice(*HASH_BITS, description="sha256 by default."),
}
SEED_KEYS = keys.section(
    "message",
    key=keys.choice(*_ENCODINGS, description="How the server seed becomes the HMAC key."),
    **_COMMON_KEYS,
)
SHARED_SEED_KEYS = keys.section(
    "message",
    key=keys.choice(*_ENCODINGS, "secret", "salt", description="What keys the HMAC."),
    secret=keys.section(**{"field": keys.text(), "as": keys.choice(*_ENCODINGS)}),
    salt=keys.section(
        **{
            "field": keys.text(),
            "as": keys.choice(*_ENCODINGS, "hex-then-utf8"),
            "default": keys.number("The salt of a round that gives none."),
        }
    ),
    chain=keys.section(
        "link",
        link=keys.choice(*_ENCODINGS, description="What each link of the chain hashes."),
        end=keys.number("The hash that was published before the first game."),
    ),
    **_COMMON_KEYS,
)


def read_seeds(entry: Entry) -> Seeds:
    shared = _shared(entry) if entry["secret"] else None
    if shared:
        key = entry["secret"]["as"].choice("text")
        fields = ["salt" if shared.keyed_by == "secret" else "secret"]
    else:
        for extra in (entry["salt"], entry["chain"]):
            if extra:
                raise extra.error(f"{extra.name} belongs to a shared round, so add seeds.secret")
        key, fields = entry["key"].choice("text"), ["client_seed", "nonce"]
        if key not in _ENCODINGS:
            raise entry["key"].error("seeds.key must be text or hex where there is no seeds.secret")
    return Seeds(
        key,
        entry["commitment"].choice(key),
        _message(entry["message"], fields, others=["secret", "salt"] if shared else []),
        entry["hash"].choice("sha256"),
        entry["commitment_hash"].choice("sha256"),
        shared,
    )


def require_cursor(document: Entry, seeds: Seeds) -> None:
    if not seeds.has_cursor:
        raise document["seeds"]["message"].error("the message must hold {cursor} once")


def _message(entry: Entry, needed: list[str], others: list[str]) -> str:
    message = leftover = entry.text()
    fields = [f"{{{name}}}" for name in dict.fromkeys((*needed, *others, "cursor"))]
    for field in fields:
        leftover = leftover.replace(field, "")
    if "{" in leftover or "}" in leftover or not message.isprintable():
        raise entry.error(
            f"a message is printable text whose only fields are {', '.join(fields[:-1])} and "
            f"{fields[-1]}"
        )
    for field in fields:
        if not int(field[1:-1] in needed) <= message.count(field) <= 1:
            raise entry.error(f"the message must hold {field} once")
    return message


def _shared(entry: Entry) -> Shared:
    secret, salt, chain = entry["secret"], entry["salt"], entry["chain"]
    names = secret["field"].choice("game_hash"), salt["field"].choice("salt")
    for name, owner in zip(names, (secret, salt), strict=True):
        if not NAME.fullmatch(name) or names[0] == names[1]:
            raise owner["field"].error(f"{quote(name)} cannot name this field")
    keyed_by, salt_as = entry["key"].choice("secret"), salt["as"].choice("text")
    if keyed_by in _ENCODINGS:
        raise entry["key"].error("in a shared round, seeds.key is secret or salt")
    default = salt["default"].text() if salt["default"] else None
    if default is not None and salt_as != "text" and not re.fullmatch("([0-9a-fA-F]{2})+", default):
        raise salt["default"].error("seeds.salt.default must be hex, as seeds.salt.as says")
    end = chain["end"].choice() if chain["end"] else None
    if end is not None and not re.fullmatch("[0-9a-f]{64}", end):
        raise chain["end"].error("seeds.chain.end must be 64 hex digits")
    link = chain["link"].choice() if chain else None
    return Shared(*names, salt_as, default, keyed_by, link, end)
