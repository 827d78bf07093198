"""Faults in how a curve takes its draw from a digest."""

from fractions import Fraction
from itertools import count

from oracle._families.curve.goals import RIVAL_INSTANTS
from oracle._families.curve.second_model import CurveModel as Right
from oracle._families.curve.step_goals import KEPT_BITS
from oracle._faults.fault import faults_in
from oracle._faults.numbers import as_float32

curve = faults_in("*.round")
fraction = faults_in("*.round", when=lambda s: "u" in s.formula.parts())
skipping = faults_in("*.round", when=lambda s: s.draw.skips)

_WHOLE_DRAW = "Use every bit of the draw, as the spec's formula does."
AS_WRITTEN = "Evaluate the formula in the spec's arithmetic and in its written order."
_INSTANT = "End a round at once only if the spec's outcome.instant divides the whole digest."
_SKIP = "Take the digest's first word below the spec's draw.accept_below."


def _rehash_on_skip(m: Right, server_seed: str, client_seed: str, nonce: str) -> bytes:
    digests = (m.digest(server_seed, client_seed, nonce, cursor) for cursor in count())
    return next(each for each in digests if m.accepts(m.words_of(each)[0]))


def _first_accepted_of(m: Right, digest: bytes, tries: int) -> int:
    words = m.words_of(digest)[:tries]
    return next(filter(m.accepts, words), words[-1])


def _instant_in_doubles(m: Right, digest: bytes) -> bool:
    return Right.is_instant(m, int(float(int(digest.hex(), 16))).to_bytes(len(digest) + 1, "big"))


FAULTS = [
    *(
        curve(
            f"draw-cut-to-{kept}-bits",
            f"Only the draw's top {kept} bits are used.",
            _WHOLE_DRAW,
            only=lambda s, kept=kept: s.draw.size == 2**s.draw.bits > 2**kept,
            draw_bits=lambda m, draw, kept=kept: draw & -(m.spec.draw.size >> kept),
        )
        for kept in KEPT_BITS
    ),
    curve(
        "low-word-signed",
        "The draw's lower four bytes are added as a signed integer.",
        "Read both halves as unsigned.",
        only=lambda s: s.draw.bits == 64,
        draw_bits=lambda _, draw: draw - (draw & 2**31) * 2,
    ),
    curve(
        "draw-mirrored",
        "The formula is given 1 - u in place of u.",
        AS_WRITTEN,
        draw=lambda m, word: m.spec.draw.size - 1 - Right.draw(m, word),
    ),
    curve(
        "draw-plus-one",
        "One is added to the draw, as a neighbouring formula does to avoid zero.",
        AS_WRITTEN,
        draw_bits=lambda _, draw: draw + 1,
    ),
    curve(
        "draw-minus-one",
        "The formula lacks its + 1, or takes one from the draw.",
        AS_WRITTEN,
        draw_bits=lambda _, draw: max(draw - 1, 0),
    ),
    curve(
        "draw-scaled-not-reduced",
        "The word is scaled down to the draw's range, not taken modulo it.",
        "Take the word modulo the spec's draw.modulo.",
        only=lambda s: not s.draw.is_whole_word,
        draw=lambda m, word: word * m.spec.draw.size // m.spec.draw.accept_below,
    ),
    fraction(
        "u-as-float32",
        "u is held in a 32-bit float.",
        _WHOLE_DRAW,
        u=lambda m, draw: as_float32(draw / m.spec.draw.size),
    ),
    *(
        fraction(
            f"u-rounded-to-{places}-places",
            f"u is rounded to {places} decimal places before use.",
            _WHOLE_DRAW,
            u=lambda m, draw, places=places: round(draw / m.spec.draw.size, places),
        )
        for places in (8, 12)
    ),
    fraction(
        "u-in-hundred-millionths",
        "u is raised to the next multiple of 1e-8, as in a neighbouring formula.",
        AS_WRITTEN,
        u=lambda m, draw: Fraction(draw * 10**8 // m.spec.draw.size + 1, 10**8),
    ),
    fraction(
        "u-over-largest-draw",
        "The draw is divided by its largest value, not by the number of draws.",
        "Divide by 2^bits.",
        u=lambda m, draw: Fraction(draw, m.spec.draw.size - 1),
    ),
    curve(
        "u-left-unrounded",
        "u is used as it is, without the spec's rounding.",
        "Round u as the spec's draw.round says.",
        only=lambda s: s.draw.rounding,
        u=lambda m, draw: Fraction(draw, m.spec.draw.size),
    ),
    curve(
        "no-instant-crash",
        "No round ends at once.",
        _INSTANT,
        only=lambda s: s.instant,
        instant=lambda _: None,
    ),
    curve(
        "instant-crash-in-doubles",
        "The digest is read as a double, as by parseInt, to test for an instant crash.",
        "Take the remainder of the whole digest, as a big integer.",
        only=lambda s: s.instant,
        is_instant=_instant_in_doubles,
    ),
    *(
        curve(
            f"instant-crash-1-in-{modulus}",
            f"A digest that is divisible by {modulus} ends the round at once, as at another house.",
            _INSTANT,
            instant=lambda _, modulus=modulus: modulus,
        )
        for modulus in RIVAL_INSTANTS
    ),
    faults_in("*.win_chance", "*.rtp", when=lambda s: s.instant)(
        "return-without-instant-crash",
        "The odds leave out the rounds that end at once.",
        "Multiply by the share of digests that the spec's outcome.instant does not divide.",
        survives_instant=lambda _: Fraction(1),
    ),
    skipping("no-word-skipped", "Every word is accepted.", _SKIP, accepts=lambda _, __: True),
    skipping(
        "skip-limit-accepted",
        "A word equal to the limit is accepted.",
        _SKIP,
        accepts=lambda m, word: word <= m.limit(),
    ),
    skipping(
        "skip-limit-one-low",
        "The highest acceptable word is skipped.",
        _SKIP,
        accepts=lambda m, word: word < m.limit() - 1,
    ),
    skipping(
        "skip-hashes-again",
        "A skipped word leads to the next cursor, not to the digest's next word.",
        _SKIP,
        only=lambda s: s.seeds.has_cursor,
        round_digest=_rehash_on_skip,
    ),
    *(
        skipping(
            f"skip-gives-up-after-{tries}",
            f"Word {tries} is used even if it should be skipped.",
            _SKIP,
            accepted_word=lambda m, digest, tries=tries: _first_accepted_of(m, digest, tries),
        )
        for tries in (2, 4)
    ),
]
