"""Seeds that are mangled as text, before they are hashed."""

import html
import json
import math
import re
import unicodedata
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, unquote_plus

from oracle._faults import javascript as js
from oracle._faults.fault import SEEDED, faults_in

seeded = faults_in(SEEDED, "seed.digest")
text_key = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.key == "text")

AS_TYPED = "Hash the seed's UTF-8 bytes exactly as typed."


def _as_number(seed: str) -> str:
    return f"{float(seed):.17g}" if re.fullmatch(r"[0-9.]+(e[0-9])?", seed) else seed


def _number_if_numeric(seed: str) -> str:
    return seed if math.isnan(js.number(seed)) else js.string(js.number(seed))


def _surrogates_apart(text: str) -> bytes:
    units = memoryview(text.encode("utf-16-le")).cast("H")
    return "".join(map(chr, units)).encode("utf-8", "surrogatepass")


_MANGLINGS: dict[str, tuple[str, Callable[[str], str]]] = {
    "trimmed": ("loses the white space at its ends", str.strip),
    "trimmed-by-javascript": ("passes through JavaScript's trim()", js.trim),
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
    "uri-component": ("passes through encodeURIComponent", js.encode_uri_component),
    "url-decoded": ("is URL-decoded", unquote_plus),
    "html-escaped": ("is escaped for HTML", html.escape),
    "json-escaped": ("keeps its JSON escapes", lambda s: json.dumps(s)[1:-1]),
    "stringified": ("passes through JSON.stringify", js.stringify),
    "stringified-unquoted": (
        "keeps the escapes of JSON.stringify",
        lambda s: js.stringify(s)[1:-1],
    ),
    "through-number": ("passes through JavaScript's Number()", lambda s: js.string(js.number(s))),
    "number-if-numeric": ("passes through Number() unless that gives NaN", _number_if_numeric),
    "read-as-number": ("is read as a number if it looks like one", _as_number),
    "cut-to-64": ("is cut to 64 characters", lambda s: s[:64]),
    "cut-to-255": ("is cut to 255 characters", lambda s: s[:255]),
    "empty-replaced": ("is replaced by a default when empty", lambda s: s or "default"),
}

FAULTS = [
    *(
        make(f"{who}-seed-{name}", f"The {who} seed {what}.", AS_TYPED, **{f"{who}_text": step})
        for who, make in (("client", seeded), ("server", text_key))
        for name, (what, mangle) in _MANGLINGS.items()
        for step in [lambda _, seed, mangle=mangle: mangle(seed)]
    ),
    *(
        text_key(
            f"both-seeds-{name}",
            f"Each seed {what}.",
            AS_TYPED,
            server_text=step,
            client_text=step,
        )
        for name in ("trimmed", "trimmed-by-javascript")
        for what, mangle in [_MANGLINGS[name]]
        for step in [lambda _, seed, mangle=mangle: mangle(seed)]
    ),
    seeded(
        "text-as-latin-1",
        "Each character is hashed as one byte, as by Node's 'binary' encoding.",
        AS_TYPED,
        encode=lambda _, text: text.encode("utf-16-le")[::2],
    ),
    seeded(
        "text-as-latin-1-or-question-marks",
        "Each character is hashed as one byte, and one beyond Latin-1 as a question mark.",
        AS_TYPED,
        encode=lambda _, text: text.encode("latin-1", "replace"),
    ),
    seeded(
        "text-as-ascii",
        "Characters beyond ASCII are hashed as question marks.",
        AS_TYPED,
        encode=lambda _, text: text.encode("ascii", "replace"),
    ),
    seeded(
        "text-as-utf-16",
        "Text is hashed as UTF-16.",
        AS_TYPED,
        encode=lambda _, text: text.encode("utf-16-le"),
    ),
    seeded(
        "surrogates-encoded-apart",
        "A character beyond U+FFFF is encoded as two halves.",
        AS_TYPED,
        encode=lambda _, text: _surrogates_apart(text),
    ),
    seeded(
        "length-in-characters",
        "The message's length is counted in characters, which cuts its bytes short.",
        "Count the bytes after encoding.",
        encode=lambda _, text: text.encode()[: len(text)],
    ),
]
