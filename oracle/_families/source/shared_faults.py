"""Faults in a shared round's salt, and in its chain of hashes."""

import hashlib

from oracle._faults import javascript as js
from oracle._faults.fault import SEEDED, faults_in, unchecked
from oracle._faults.second_model import SecondModel

shared = faults_in(SEEDED, when=lambda s: s.seeds.shared)
chain = faults_in("*.previous")

FAULTS = [
    shared(
        "salt-ignored",
        "The salt that is given is ignored, in favour of the spec's own.",
        "Use the round's salt where one is given.",
        only=lambda s: s.seeds.shared.default_salt is not None,
        salt_bytes=lambda m, _: SecondModel.salt_bytes(m, m.default_salt()),
    ),
    shared(
        "salt-of-other-encoding",
        "The salt is hashed as text where it should be decoded from hex, or the reverse.",
        "Read the salt as the spec's seeds.salt.as says.",
        salt_bytes=lambda m, s: (
            js.hex_buffer(s) if m.spec.seeds.shared.salt_as == "text" else s.encode()
        ),
    ),
    *(
        shared(
            f"salt-{name}",
            cause,
            "Read the decoded bytes as UTF-8, with U+FFFD for each bad sequence, and encode again.",
            only=lambda s: s.seeds.shared.salt_as == "hex-then-utf8",
            as_utf8=lambda _, raw, read=read: read(raw),
        )
        for name, cause, read in (
            ("kept-as-bytes", "The decoded salt is hashed as it is.", bytes),
            (
                "bad-bytes-dropped",
                "Bad sequences are dropped.",
                lambda r: r.decode(errors="ignore").encode(),
            ),
            (
                "as-latin-1",
                "The decoded salt is read as Latin-1.",
                lambda r: r.decode("latin-1").encode(),
            ),
        )
    ),
    chain(
        "link-of-other-encoding",
        "A link hashes the text of the hash where it should hash its bytes, or the reverse.",
        "Follow the spec's seeds.chain.link.",
        link=lambda m, text: hashlib.sha256(
            bytes.fromhex(text) if m.spec.seeds.link == "text" else text.encode()
        ).hexdigest(),
    ),
    *(
        chain(
            f"chain-one-link-{name}",
            f"The walk is one link too {name}.",
            "Hash once for each step.",
            links=lambda _, steps, step=step: steps + step,
        )
        for name, step in (("short", -1), ("long", 1))
    ),
    faults_in(SEEDED, "*.previous", when=lambda s: s.seeds.link)(
        "game-hash-not-checked",
        "A game's hash that is not 64 hex digits gets an answer.",
        "Reject it.",
        require=unchecked("game-hash"),
    ),
]
