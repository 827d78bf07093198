"""Nonces that are hashed as anything but their plain digits."""

from oracle._faults import javascript as js
from oracle._faults.fault import SEEDED, faults_in, unchecked
from oracle._faults.numbers import as_float32, signed

numbered = faults_in(SEEDED, "seed.digest", when=lambda s: s.seeds.has_nonce)

_AS_DIGITS = "Keep the nonce as text or a 64-bit unsigned integer, and hash its plain digits."

FAULTS = [
    *(
        numbered(
            f"nonce-{name}", cause, _AS_DIGITS, nonce_text=lambda _, n, write=write: write(int(n))
        )
        for name, cause, write in (
            ("through-double", "The nonce passes through a double.", lambda n: f"{float(n):.0f}"),
            (
                "through-js-number",
                "The nonce passes through a JavaScript number, which prints its shortest digits.",
                lambda n: js.string(float(n)),
            ),
            (
                "through-float32",
                "The nonce passes through a 32-bit float.",
                lambda n: f"{as_float32(n):.0f}",
            ),
            ("as-int32", "The nonce wraps as a signed 32-bit integer.", lambda n: signed(n, 32)),
            ("or-zero", "The nonce passes through JavaScript's | 0.", lambda n: js.int32(float(n))),
            ("as-uint32", "The nonce wraps at 2^32.", lambda n: n % 2**32),
            ("as-int64", "The nonce wraps as a signed 64-bit integer.", lambda n: signed(n, 64)),
            ("plus-one", "The nonce is raised by one before it is hashed.", lambda n: n + 1),
            ("zero-is-one", "A nonce of 0 is taken as missing, and becomes 1.", lambda n: n or 1),
            ("zero-is-empty", "A nonce of 0 is taken as missing, and left out.", lambda n: n or ""),
            ("in-hex", "The nonce is written in hex.", "{:x}".format),
            ("grouped", "The nonce is written with thousands separators.", "{:,}".format),
            ("padded", "The nonce is padded with zeros.", "{:02}".format),
        )
    ),
    numbered(
        "nonce-keeps-leading-zeros",
        "The nonce is hashed as typed, leading zeros included.",
        "Drop the nonce's leading zeros.",
        nonce_text=lambda _, nonce: nonce,
    ),
    numbered(
        "nonce-not-checked",
        "A negative, fractional or oversized nonce gets an answer.",
        "Reject a nonce unless it is a whole number from 0 to 2^64 - 1.",
        require=unchecked("nonce"),
    ),
]
