"""Seeds and nonces that every seeded operation is tried on: ordinary, awkward and invalid."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from oracle._hashing.seeds import NONCE_LIMIT, Round, message
from oracle._operations import published
from oracle._operations.source import round_input
from oracle._specs.model import Spec
from oracle._vectors.drafts import Draft, core, edge, invalid, ordinary_round, scramble

_LONG = scramble("long") * 16

# No seed here has a NUL or a leading dash, so each can be a command's argument.
_TEXTS = {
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

_HEX_KEYS = {
    "letter-case": {"upper-case": _LONG[:64].upper(), "mixed-case": "DEADbeef"},
    "hex-key": {
        "one-byte": "7f",
        "all-zero": "00" * 32,
        "leading-zeros": "0000" + _LONG[:60],
        "leading-zero-digit": "0a" * 16,
        "inner-zero-byte": "ab00cd",
        "high-bytes": "ff80c3fe" * 8,
        "space-bytes": "20610a",
        "digits-only": "12345678901234567890123456789012",
        "exponent-like": "1e50",
    },
}
_KEY_BYTES = (16, 31, 32, 33, 63, 64, 65, 128, 129, 500)
_MESSAGE_BYTES = (55, 56, 63, 64, 65, 119, 120, 128, 300, 1000)

_NONCES: dict[str, dict[str, Any]] = {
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
_BAD_NONCES = {"negative": "-1", "fraction": "1.5", "text": "abc", "empty": "", "2p64": str(2**64)}
_BAD_HEX = {
    "not-hex": "zzz",
    "not-hex-even": "zzzz",
    "bad-tail": "abcdzz",
    "odd-length": "abc",
    "empty": "",
    "0x-prefix": "0xabcd",
    "inner-spaces": "ab cd ef",
    "padded": " abcd ",
}
_TRIES = 200


def awkward_server_seeds(spec: Spec) -> Iterator[tuple[str, str, str]]:
    """(name, flag, seed)."""
    is_hex = spec.seeds.key == "hex"
    for flag, seeds in (_HEX_KEYS if is_hex else _TEXTS).items():
        yield from ((f"server-{name}", flag, seed) for name, seed in seeds.items())
    for size in _KEY_BYTES:
        yield f"server-{size}-bytes", "key-length", _LONG[: size * (2 if is_hex else 1)]
    if not is_hex:
        yield "server-80-bytes-in-40-letters", "key-length", "é" * 40


def seeded_drafts(
    spec: Spec, op: str, is_telling: Callable[[Round], bool] = lambda _: True, **more: Any
) -> Iterator[Draft]:
    """`is_telling` picks rounds whose answer a mangled seed is unlikely to give by chance."""
    usual = Round(published.server_seed(spec), published.client_seed(spec), 1)

    def telling(round: Round) -> dict[str, str]:
        tries = (replace(round, nonce=nonce) for nonce in range(100, 100 + _TRIES))
        return round_input(spec.seeds, next(filter(is_telling, tries), replace(round, nonce=100)))

    for name, flag, seed in awkward_server_seeds(spec):
        yield edge(op, name, flag, **telling(replace(usual, server_seed=seed)), **more)
    for flag, seeds in _TEXTS.items():
        for name, seed in seeds.items():
            yield edge(
                op, f"client-{name}", flag, **telling(replace(usual, client_seed=seed)), **more
            )
    for size in _MESSAGE_BYTES:
        seed = _LONG[: max(0, size - len(message(spec.seeds, "", 100).encode()))]
        round = telling(replace(usual, client_seed=seed))
        yield edge(op, f"message-{size}-bytes", "message-length", **round, **more)

    short = {"server_seed": "aa" if spec.seeds.key == "hex" else "a", "client_seed": "a"}
    for flag, nonces in _NONCES.items():
        for name, nonce in nonces.items():
            draft = core if flag == "small-nonce" else edge
            yield draft(op, f"nonce-{name}", flag, **short, nonce=str(nonce), **more)
            clients = (f"{usual.client_seed}{suffix}" for suffix in range(_TRIES))
            rounds = (Round(usual.server_seed, client, int(nonce)) for client in clients)
            again = {
                **round_input(spec.seeds, next(filter(is_telling, rounds), usual)),
                "nonce": str(nonce),
            }
            yield draft(op, f"nonce-{name}-again", flag, **again, **more)

    for name, text in _BAD_NONCES.items():
        yield invalid(op, f"nonce-{name}", **short, nonce=text, **more)
    for name, seed in _bad_server_seeds(spec):
        yield invalid(op, name, "hex-key", server_seed=seed, client_seed="a", nonce="0", **more)


def seed_drafts(spec: Spec) -> Iterator[Draft]:
    cursor: dict[str, Any] = {"cursor": 0} if spec.seeds.has_cursor else {}
    for number in range(8):
        round = ordinary_round(spec.seeds, number)
        yield core("seed.commit", f"seed-{round.server_seed[:8]}", server_seed=round.server_seed)
        yield core(
            "seed.digest",
            f"seed-{round.server_seed[:8]}",
            **round_input(spec.seeds, round),
            **cursor,
        )
    for name, flag, seed in awkward_server_seeds(spec):
        yield edge("seed.commit", name, flag, server_seed=seed)
    if spec.seeds.commitment == "hex":
        for name, seed in _bad_server_seeds(spec):
            yield invalid("seed.commit", name, "hex-key", server_seed=seed)
    yield from seeded_drafts(spec, "seed.digest", **cursor)
    if cursor:
        first = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
        for value in (1, 9, 10, 23, 256, 1000):
            yield core("seed.digest", f"cursor-{value}", "cursor", **first, cursor=value)
        yield invalid("seed.digest", "cursor-negative", **first, cursor=-1)


def _bad_server_seeds(spec: Spec) -> Iterator[tuple[str, str]]:
    if spec.seeds.key == "hex":
        yield from ((f"server-{name}", seed) for name, seed in _BAD_HEX.items())
