"""Seeds, salts and nonces that implementations get wrong, by the flag of their cases."""

from collections.abc import Callable
from typing import Any

from oracle._rules.source.seeds import NONCE_LIMIT
from oracle._vectors.drafts import scramble

LONG = scramble("long") * 16

# No seed here has a NUL or a leading dash, so each can be a command's argument.
TEXTS = {
    "whitespace": {
        "leading-space": " seed",
        "trailing-space": "seed ",
        "inner-spaces": "my  lucky seed",
        "only-space": " ",
        "tabs": "\tse\ted\t",
        "trailing-newline": "seed\n",
        "crlf": "se\r\ned\r\n",
        "no-break-space": "\u00a0se\u00a0ed\u00a0",
    },
    "letter-case": {"upper-case": "SEED", "mixed-case": "LuckySeed", "dotted-i": "İıß"},
    "unicode": {
        "e-acute": "é",
        "e-acute-decomposed": "e\u0301",
        "compatibility-forms": "ﬁ①Ａ",
        "euro-and-quotes": "€“’”",
        "cjk": "幸运の씨앗",
        "astral": "🎲🍀",
        "byte-order-mark": "\ufeffseed",
        "zero-width": "se\u200bed\u2028",
    },
    "special-characters": {
        "separators": "a:b-c,d;e|f_g.h",
        "ends-like-a-nonce": "seed-1:2-",
        "quotes": '"it\'s"',
        "backslashes": "a\\n\\u00e9\\",
        "markup": "<b>&amp;</b>",
        "url-escapes": "a+b%20c/d?e=f#g",
        "templates": "{nonce}{cursor}{0}%s%d$&$1${x}",
        "control": "se\x01e\x7fd",
    },
    "looks-typed": {
        "zero": "0",
        "octal-like": "010",
        "exponent-like": "1e5",
        "decimal-like": "1.50",
        "long-digits": "12345678901234567890123",
        "0x-like": "0x1f",
        "hex-like": "DEADbeef",
        "base64-like": "c2VlZA==",
        "null": "null",
        "false": "false",
    },
    "empty-seed": {"empty": ""},
}

HEX_KEYS = {
    "letter-case": {"upper-case": LONG[:64].upper(), "mixed-case": "DEADbeef"},
    "hex-key": {
        "one-byte": "7f",
        "all-zero": "00" * 32,
        "leading-zeros": "0000" + LONG[:60],
        "leading-zero-digit": "0a" * 16,
        "inner-zero-byte": "ab00cd",
        "high-bytes": "ff80c3fe" * 8,
        "space-bytes": "20610a",
        "digits-only": "12345678901234567890123456789012",
        "exponent-like": "1e50",
    },
}
KEY_BYTES = (16, 31, 32, 33, 63, 64, 65, 128, 129, 500)
MESSAGE_BYTES = (55, 56, 63, 64, 65, 119, 120, 128, 300, 1000)

NONCES: dict[str, dict[str, Any]] = {
    "small-nonce": {str(n): n for n in (0, 1, 9, 10, 255, 256, 1000, 65_536, 1_000_000)},
    "wide-nonce": {
        "2p24-plus-1": 2**24 + 1,
        "2p31-minus-1": 2**31 - 1,
        "2p31": 2**31,
        "2p32-minus-1": 2**32 - 1,
        "2p32": 2**32,
        "1e15-plus-1": 10**15 + 1,
        "2p53-minus-1": 2**53 - 1,
    },
    "big-nonce": {
        "2p53": 2**53,
        "2p53-plus-1": 2**53 + 1,
        "2p63-minus-1": 2**63 - 1,
        "2p63": 2**63,
        "1e19": 10**19,
        "2p64-minus-1": NONCE_LIMIT - 1,
    },
    "leading-zeros": {"007": "007", "010": "010", "00": "00"},
}
BAD_NONCES = {"negative": "-1", "fraction": "1.5", "text": "abc", "empty": "", "2p64": str(2**64)}
BAD_HEX = {
    "not-hex": "zzz",
    "not-hex-even": "zzzz",
    "bad-tail": "abcdzz",
    "odd-length": "abc",
    "empty": "",
    "0x-prefix": "0xabcd",
    "inner-spaces": "ab cd ef",
    "padded": " abcd ",
}

# Decoders differ in how many replacement characters they give for a bad sequence.
BROKEN_UTF8 = {
    "unicode": {
        "cut-short": "61e28262f09f8e63",
        "overlong": "c0afe080af",
        "surrogate": "eda080edb080",
        "beyond-unicode": "f4908080",
        "byte-order-mark": "efbbbf61",
        "valid-text": "c3a9e282acf09f8eb2",
    }
}
ODD_HASHES: dict[str, Callable[[str], str]] = {
    "leading-zeros": lambda text: "0000" + text[4:],
    "inner-zero-byte": lambda text: text[:10] + "00" + text[12:],
    "digits-only": lambda text: str(int(text, 16)).zfill(64)[:64],
    "upper-case": str.upper,
}
BAD_HASHES = {
    "hash-not-hex": "z" * 64,
    "hash-bad-tail": LONG[:62] + "zz",
    "hash-odd-length": LONG[:63],
    "hash-empty": "",
    "hash-0x-prefix": "0x" + LONG[:64],
}
