"""Mangled seeds, keys, messages and nonces."""

import hashlib
import hmac
import html
import json
import re
import struct
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from urllib.parse import quote, unquote_plus

from oracle._faults.fault import SEEDED, faults_in, unchecked
from oracle._faults.model import Model

seeded = faults_in(SEEDED, "seed.digest")
text_key = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.key == "text")
hex_key = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.key == "hex")
with_cursor = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.has_cursor)
word = faults_in(SEEDED)
commit = faults_in("seed.commit")
shared = faults_in(SEEDED, when=lambda s: s.seeds.shared)
chain = faults_in("*.previous")

_AS_TYPED = "Hash the seed's UTF-8 bytes exactly as typed."
_AS_DIGITS = "Keep the nonce as text or a 64-bit unsigned integer, and hash its plain digits."
_WHOLE_KEY = "Give the whole key to a standard HMAC-SHA256."
_MESSAGE = "Build the message exactly as the spec's seeds.message does."


def _as_number(seed: str) -> str:
    return f"{float(seed):.17g}" if re.fullmatch(r"[0-9.]+(e[0-9])?", seed) else seed


def _signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def _surrogates_apart(text: str) -> bytes:
    units = memoryview(text.encode("utf-16-le")).cast("H")
    return "".join(map(chr, units)).encode("utf-8", "surrogatepass")


def _hex_prefix(seed: str) -> bytes:
    """As Node's Buffer.from(seed, "hex"): whatever pairs come before the first bad digit."""
    return bytes.fromhex(re.findall("^(?:[0-9a-fA-F]{2})*", seed)[0])


_MANGLINGS: dict[str, tuple[str, Callable[[str], str]]] = {
    "trimmed": ("loses the white space at its ends", str.strip),
    "newline-dropped": ("loses a final line break", lambda s: s.rstrip("\r\n")),
    "spaces-collapsed": ("has its runs of spaces collapsed", lambda s: re.sub(" +", " ", s)),
    "first-word-only": ("is cut at its first space", lambda s: s.split(" ")[0]),
    "lower-cased": ("is put in lower case", str.lower),
    "upper-cased": ("is put in upper case", str.upper),
    "nfc": ("is normalised to NFC", partial(unicodedata.normalize, "NFC")),
    "nfd": ("is normalised to NFD", partial(unicodedata.normalize, "NFD")),
    "nfkc": ("is normalised to NFKC", partial(unicodedata.normalize, "NFKC")),
    "bom-dropped": ("loses a leading byte-order mark", lambda s: s.removeprefix("\ufeff")),
    "url-encoded": ("is URL-encoded", quote),
    "url-decoded": ("is URL-decoded", unquote_plus),
    "html-escaped": ("is escaped for HTML", html.escape),
    "json-escaped": ("keeps its JSON escapes", lambda s: json.dumps(s)[1:-1]),
    "read-as-number": ("is read as a number if it looks like one", _as_number),
    "cut-to-64": ("is cut to 64 characters", lambda s: s[:64]),
    "cut-to-255": ("is cut to 255 characters", lambda s: s[:255]),
    "empty-replaced": ("is replaced by a default when empty", lambda s: s or "default"),
}

FAULTS = [
    *(
        make(f"{who}-seed-{name}", f"The {who} seed {what}.", _AS_TYPED, **{f"{who}_text": step})
        for who, make in (("client", seeded), ("server", text_key))
        for name, (what, mangle) in _MANGLINGS.items()
        for step in [lambda _, seed, mangle=mangle: mangle(seed)]
    ),
    seeded(
        "text-as-latin-1",
        "Each character is hashed as one byte, as by Node's 'binary' encoding.",
        _AS_TYPED,
        encode=lambda _, text: text.encode("utf-16-le")[::2],
    ),
    seeded(
        "text-as-ascii",
        "Characters beyond ASCII are hashed as question marks.",
        _AS_TYPED,
        encode=lambda _, text: text.encode("ascii", "replace"),
    ),
    seeded(
        "text-as-utf-16",
        "Text is hashed as UTF-16.",
        _AS_TYPED,
        encode=lambda _, text: text.encode("utf-16-le"),
    ),
    seeded(
        "surrogates-encoded-apart",
        "A character beyond U+FFFF is encoded as two halves.",
        _AS_TYPED,
        encode=lambda _, text: _surrogates_apart(text),
    ),
    seeded(
        "length-in-characters",
        "The message's length is counted in characters, which cuts its bytes short.",
        "Count the bytes after encoding.",
        encode=lambda _, text: text.encode()[: len(text)],
    ),
    *(
        seeded(
            f"key-cut-to-{size}-bytes",
            f"Only the key's first {size} bytes are used.",
            _WHOLE_KEY,
            key=lambda m, seed, size=size: Model.key(m, seed)[:size],
        )
        for size in (32, 64)
    ),
    seeded(
        "key-hashed-at-64-bytes",
        "A key of exactly one block is hashed first, as only longer ones should be.",
        _WHOLE_KEY,
        mac=lambda m, key, message: Model.mac(
            m, hashlib.sha256(key).digest() if len(key) == 64 else key, message
        ),
    ),
    seeded(
        "key-is-commitment",
        "The commitment is used as the key.",
        "Key the HMAC with the revealed seed.",
        key=lambda m, seed: m.seed_commit(seed).encode(),
    ),
    text_key(
        "key-decoded-as-hex",
        "A server seed that looks like hex is decoded.",
        _AS_TYPED,
        key=lambda _, s: bytes.fromhex(s) if re.fullmatch("([0-9a-fA-F]{2})+", s) else s.encode(),
    ),
    hex_key(
        "key-not-decoded",
        "The hex seed's digits are used as text.",
        "Decode the server seed from hex.",
        key=lambda _, seed: seed.encode(),
    ),
    hex_key(
        "hex-read-as-number",
        "The hex seed passes through an integer and loses its leading zero bytes.",
        "Decode the seed byte by byte.",
        decode_hex=lambda m, seed: Model.decode_hex(m, seed).lstrip(b"\0"),
    ),
    hex_key(
        "hex-ends-at-zero-byte",
        "The decoded key is treated as a C string.",
        "Pass the key with its length.",
        decode_hex=lambda m, seed: Model.decode_hex(m, seed).partition(b"\0")[0],
    ),
    hex_key(
        "hex-through-text",
        "The decoded key passes through a string, which spoils bytes above 127.",
        "Keep the key as bytes.",
        decode_hex=lambda m, seed: Model.decode_hex(m, seed).decode("latin-1").encode(),
    ),
    hex_key(
        "hex-lower-case-only",
        "Upper-case hex digits are refused.",
        "Accept hex in either case.",
        server_text=lambda _, seed: seed if seed == seed.lower() else "refused",
    ),
    hex_key(
        "hex-not-checked",
        "A seed that is not hex is decoded as far as it goes.",
        "Reject a seed unless it is a non-empty, even run of hex digits.",
        decode_hex=lambda _, seed: _hex_prefix(seed),
        require=unchecked("hex"),
    ),
    seeded(
        "key-and-message-swapped",
        "The message is the key, and the server seed is hashed.",
        "Key the HMAC with the server seed.",
        mac=lambda m, key, message: Model.mac(m, message, key),
    ),
    seeded(
        "hmac-sha512",
        "The HMAC uses SHA-512.",
        "Use HMAC-SHA256, or write seeds.hash: sha512 in a spec of your own.",
        only=lambda s: s.seeds.hash == "sha256",
        mac=lambda _, key, message: hmac.digest(key, message, "sha512")[:32],
    ),
    seeded(
        "hmac-sha256",
        "The HMAC uses SHA-256.",
        "Use HMAC-SHA512, as the spec's seeds.hash says.",
        only=lambda s: s.seeds.hash == "sha512",
        mac=lambda _, key, message: hmac.digest(key, message, "sha256"),
    ),
    seeded(
        "plain-sha256",
        "Key and message are joined and hashed, with no HMAC.",
        "Use HMAC-SHA256.",
        mac=lambda _, key, message: hashlib.sha256(key + message).digest(),
    ),
    seeded(
        "message-cut-to-one-block",
        "Only the 55 bytes that fit one block are hashed.",
        "Hash the whole message.",
        mac=lambda m, key, message: Model.mac(m, key, message[:55]),
    ),
    seeded(
        "other-separator",
        "The message's dashes are colons, or its colons dashes.",
        _MESSAGE,
        only=lambda s: {"-", ":"} & set(s.seeds.message),
        template=lambda m: m.spec.seeds.message.translate(str.maketrans("-:", ":-")),
    ),
    seeded(
        "nonce-before-client-seed",
        "The nonce and the client seed have changed places.",
        _MESSAGE,
        template=lambda m: m.spec.seeds.message.format(
            client_seed="{nonce}", nonce="{client_seed}", cursor="{cursor}"
        ),
    ),
    seeded(
        "message-ends-in-newline",
        "A line break follows the message, as after echo.",
        _MESSAGE,
        template=lambda m: m.spec.seeds.message + "\n",
    ),
    with_cursor(
        "cursor-left-out",
        "The message has no cursor.",
        _MESSAGE,
        template=lambda m: re.sub(r"[^}]?\{cursor\}", "", m.spec.seeds.message),
    ),
    with_cursor(
        "cursor-from-1",
        "The cursor starts at 1.",
        "Start the cursor at 0.",
        cursor_text=lambda _, cursor: str(cursor + 1),
    ),
    faults_in("seed.digest", when=lambda s: s.seeds.has_cursor)(
        "cursor-in-hex",
        "The cursor is written in hex.",
        "Write it in decimal.",
        cursor_text=lambda _, cursor: f"{cursor:x}",
    ),
    seeded(
        "cursor-added",
        "The message ends in a cursor that this spec does not have.",
        _MESSAGE,
        only=lambda s: not s.seeds.has_cursor,
        template=lambda m: m.spec.seeds.message + ":0",
    ),
    *(
        seeded(
            f"nonce-{name}", cause, _AS_DIGITS, nonce_text=lambda _, n, write=write: write(int(n))
        )
        for name, cause, write in (
            ("through-double", "The nonce passes through a double.", lambda n: f"{float(n):.0f}"),
            (
                "through-js-number",
                "The nonce passes through a JavaScript number, which prints its shortest digits.",
                lambda n: int(Decimal(repr(float(n)))),
            ),
            (
                "through-float32",
                "The nonce passes through a 32-bit float.",
                lambda n: f"{as_float32(n):.0f}",
            ),
            ("as-int32", "The nonce wraps as a signed 32-bit integer.", lambda n: _signed(n, 32)),
            ("as-uint32", "The nonce wraps at 2^32.", lambda n: n % 2**32),
            ("as-int64", "The nonce wraps as a signed 64-bit integer.", lambda n: _signed(n, 64)),
            ("plus-one", "The nonce is raised by one before it is hashed.", lambda n: n + 1),
            ("zero-is-one", "A nonce of 0 is taken as missing, and becomes 1.", lambda n: n or 1),
            ("zero-is-empty", "A nonce of 0 is taken as missing, and left out.", lambda n: n or ""),
            ("in-hex", "The nonce is written in hex.", "{:x}".format),
            ("grouped", "The nonce is written with thousands separators.", "{:,}".format),
            ("padded", "The nonce is padded with zeros.", "{:02}".format),
        )
    ),
    seeded(
        "nonce-keeps-leading-zeros",
        "The nonce is hashed as typed, leading zeros included.",
        "Drop the nonce's leading zeros.",
        nonce_text=lambda _, nonce: nonce,
    ),
    seeded(
        "nonce-not-checked",
        "A negative, fractional or oversized nonce gets an answer.",
        "Reject a nonce unless it is a whole number from 0 to 2^64 - 1.",
        require=unchecked("nonce"),
    ),
    shared(
        "salt-ignored",
        "The salt that is given is ignored, in favour of the spec's own.",
        "Use the round's salt where one is given.",
        only=lambda s: s.seeds.shared.default_salt is not None,
        salt_bytes=lambda m, _: Model.salt_bytes(m, m.default_salt()),
    ),
    shared(
        "salt-of-other-encoding",
        "The salt is hashed as text where it should be decoded from hex, or the reverse.",
        "Read the salt as the spec's seeds.salt.as says.",
        salt_bytes=lambda m, s: (
            _hex_prefix(s) if m.spec.seeds.shared.salt_as == "text" else s.encode()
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
    commit(
        "commitment-of-other-encoding",
        "The commitment hashes the seed as text where it should be decoded, or the reverse.",
        "Follow the spec's seeds.commitment, which can differ from seeds.key.",
        committed=lambda m, s: s.encode() if m.spec.seeds.commitment == "hex" else _hex_prefix(s),
    ),
    commit(
        "commitment-lower-cased",
        "The seed is put in lower case before it is committed to.",
        _AS_TYPED,
        only=lambda s: s.seeds.commitment == "text",
        committed=lambda _, seed: seed.lower().encode(),
    ),
    commit(
        "commitment-hashed-twice",
        "The commitment is SHA-256 applied twice.",
        "Hash the seed once.",
        committed=lambda m, seed: hashlib.sha256(Model.committed(m, seed)).digest(),
    ),
    word(
        "words-little-endian",
        "Words are read from the digest little-endian.",
        "Read the digest's bytes big-endian.",
        word=lambda _, digest, at, bits: int.from_bytes(
            digest[at * bits // 8 : (at + 1) * bits // 8], "little"
        ),
    ),
    word(
        "words-from-the-end",
        "Words are taken from the end of the digest.",
        "Start at the digest's first byte.",
        word=lambda m, digest, at, bits: Model.word(
            m, digest, 8 * len(digest) // bits - 1 - at, bits
        ),
    ),
    word(
        "word-signed",
        "A word is read as signed, and its absolute value is used.",
        "Read words as unsigned.",
        word=lambda m, digest, at, bits: abs(_signed(Model.word(m, digest, at, bits), bits)),
    ),
    word(
        "word-sign-bit-cleared",
        "A word's top bit is masked away to keep it positive.",
        "Read words as unsigned.",
        word=lambda m, digest, at, bits: Model.word(m, digest, at, bits) % 2 ** (bits - 1),
    ),
    word(
        "hex-digits-unpadded",
        "The digest passes through hex in which bytes below 16 have one digit.",
        "Write two hex digits for every byte.",
        word=lambda m, digest, at, bits: Model.word(
            m,
            bytes.fromhex("".join(f"{byte:x}" for byte in digest).ljust(2 * len(digest), "0")),
            at,
            bits,
        ),
    ),
]
