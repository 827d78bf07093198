"""Faults in how seeds become digests, and digests words."""

import hashlib
import hmac
import re

from oracle._families.source import nonce_faults, shared_faults, step_faults, text_faults
from oracle._families.source.nonce_faults import numbered
from oracle._families.source.text_faults import AS_TYPED, seeded, text_key
from oracle._faults import javascript as js
from oracle._faults.fault import SEEDED, faults_in, unchecked
from oracle._faults.numbers import signed
from oracle._faults.second_model import SecondModel
from oracle._rules.source.template import SERVER
from oracle._rules.spec import Spec

hex_key = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.key == "hex")
with_cursor = faults_in(SEEDED, "seed.digest", when=lambda s: "{cursor}" in s.seeds.message)
keyed = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.last_hmac is not None)
word = faults_in(SEEDED)
commit = faults_in("seed.commit", when=lambda s: s.seeds.commits_to_seed_alone)

_WHOLE_KEY = "Give the whole key to a standard HMAC."
_MESSAGE = "Build the message exactly as the spec's seeds.message does."


def _hmac_hash(spec: Spec) -> str:
    return spec.seeds.steps[spec.seeds.last_hmac or 0].hash


def _exchanged(template: str, one: str, other: str) -> str:
    """The template with two fields, or two characters outside its fields, in each other's place."""
    pieces = re.findall(r"\{\{|\{[^}]*\}|.", template, re.DOTALL)
    return "".join({one: other, other: one}.get(piece, piece) for piece in pieces)


FAULTS = [
    *text_faults.FAULTS,
    *(
        seeded(
            f"key-cut-to-{size}-bytes",
            f"Only the key's first {size} bytes are used.",
            _WHOLE_KEY,
            key=lambda m, seed, size=size: SecondModel.key(m, seed)[:size],
        )
        for size in (32, 64)
    ),
    keyed(
        "key-hashed-at-64-bytes",
        "A key of exactly one block is hashed first, as only longer ones should be.",
        _WHOLE_KEY,
        mac=lambda m, key, message: SecondModel.mac(
            m, hashlib.sha256(key).digest() if len(key) == 64 else key, message
        ),
    ),
    seeded(
        "key-is-commitment",
        "The commitment is used as the key.",
        "Key the HMAC with the revealed seed.",
        only=lambda s: not s.seeds.secrets,
        key=lambda m, seed: m.seed_commit(seed).encode(),
    ),
    text_key(
        "key-decoded-as-hex",
        "A server seed that looks like hex is decoded.",
        AS_TYPED,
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
        decode_hex=lambda m, seed: SecondModel.decode_hex(m, seed).lstrip(b"\0"),
    ),
    hex_key(
        "hex-ends-at-zero-byte",
        "The decoded key is treated as a C string.",
        "Pass the key with its length.",
        decode_hex=lambda m, seed: SecondModel.decode_hex(m, seed).partition(b"\0")[0],
    ),
    hex_key(
        "hex-through-text",
        "The decoded key passes through a string, which spoils bytes above 127.",
        "Keep the key as bytes.",
        decode_hex=lambda m, seed: SecondModel.decode_hex(m, seed).decode("latin-1").encode(),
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
        decode_hex=lambda _, seed: js.hex_buffer(seed),
        require=unchecked("hex"),
    ),
    keyed(
        "key-and-message-swapped",
        "The message is the key, and the server seed is hashed.",
        "Key the HMAC with the server seed.",
        mac=lambda m, key, message: SecondModel.mac(m, message, key),
    ),
    keyed(
        "hmac-sha512",
        "The HMAC uses SHA-512.",
        "Use HMAC-SHA256, or write seeds.hash: sha512 in a spec of your own.",
        only=lambda s: _hmac_hash(s) == "sha256",
        mac=lambda _, key, message: hmac.digest(key, message, "sha512")[:32],
    ),
    keyed(
        "hmac-sha256",
        "The HMAC uses SHA-256.",
        "Use HMAC-SHA512, as the spec's seeds.hash says.",
        only=lambda s: _hmac_hash(s) == "sha512",
        mac=lambda _, key, message: hmac.digest(key, message, "sha256"),
    ),
    keyed(
        "plain-sha256",
        "Key and message are joined and hashed, with no HMAC.",
        "Use an HMAC, with the hash that the spec names.",
        only=lambda s: _hmac_hash(s) in ("sha256", "sha512"),
        mac=lambda _, key, message: hashlib.sha256(key + message).digest(),
    ),
    keyed(
        "message-cut-to-one-block",
        "Only the 55 bytes that fit one block are hashed.",
        "Hash the whole message.",
        mac=lambda m, key, message: SecondModel.mac(m, key, message[:55]),
    ),
    seeded(
        "other-separator",
        "The message's dashes are colons, or its colons dashes.",
        _MESSAGE,
        template=lambda m: _exchanged(m.spec.seeds.message, "-", ":"),
    ),
    numbered(
        "nonce-before-client-seed",
        "The nonce and the client seed have changed places.",
        _MESSAGE,
        only=lambda s: "{nonce}" in s.seeds.message and "{client_seed}" in s.seeds.message,
        template=lambda m: _exchanged(m.spec.seeds.message, "{nonce}", "{client_seed}"),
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
    *nonce_faults.FAULTS,
    *shared_faults.FAULTS,
    *step_faults.FAULTS,
    commit(
        "commitment-of-other-encoding",
        "The commitment hashes the seed as text where it should be decoded, or the reverse.",
        "Follow the spec's seeds.commitment, which can differ from seeds.key.",
        committed=lambda m, s: (
            s.encode() if m.spec.seeds.committed[SERVER] == "hex" else js.hex_buffer(s)
        ),
    ),
    commit(
        "commitment-lower-cased",
        "The seed is put in lower case before it is committed to.",
        AS_TYPED,
        only=lambda s: s.seeds.committed[SERVER] == "text",
        committed=lambda _, seed: seed.lower().encode(),
    ),
    commit(
        "commitment-hashed-twice",
        "The commitment is SHA-256 applied twice.",
        "Hash the seed once.",
        committed=lambda m, seed: hashlib.sha256(SecondModel.committed(m, seed)).digest(),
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
        word=lambda m, digest, at, bits: SecondModel.word(
            m, digest, 8 * len(digest) // bits - 1 - at, bits
        ),
    ),
    word(
        "word-signed",
        "A word is read as signed, and its absolute value is used.",
        "Read words as unsigned.",
        word=lambda m, digest, at, bits: abs(signed(SecondModel.word(m, digest, at, bits), bits)),
    ),
    word(
        "word-sign-bit-cleared",
        "A word's top bit is masked away to keep it positive.",
        "Read words as unsigned.",
        word=lambda m, digest, at, bits: SecondModel.word(m, digest, at, bits) % 2 ** (bits - 1),
    ),
    word(
        "hex-digits-unpadded",
        "The digest passes through hex in which bytes below 16 have one digit.",
        "Write two hex digits for every byte.",
        word=lambda m, digest, at, bits: SecondModel.word(
            m,
            bytes.fromhex("".join(f"{byte:x}" for byte in digest).ljust(2 * len(digest), "0")),
            at,
            bits,
        ),
    ),
]
