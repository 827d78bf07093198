"""Faults of a curve: its draw, formula, clamps and wins."""

import math
from fractions import Fraction
from itertools import count
from typing import Any

from oracle._core.formula import Formula, Step
from oracle._faults import javascript
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.model import HALF, as_float32
from oracle._kinds.curve.goals import RIVAL_INSTANTS
from oracle._kinds.curve.model import CurveModel as Right
from oracle._kinds.curve.rules import CurveSpec
from oracle._kinds.money import faults as money
from oracle._kinds.source import faults as source

curve = faults_in("*.round")
capped = faults_in("*.round", when=lambda s: s.max)
edged = faults_in("*.round", when=lambda s: "rtp" in s.formula.parts())
fraction = faults_in("*.round", when=lambda s: "u" in s.formula.parts())
skipping = faults_in("*.round", when=lambda s: s.draw.skip_from < 2**s.draw.bits)
payout = faults_in("*.payout")

_WHOLE_DRAW = "Use every bit of the draw, as the spec's formula does."
_ONE_FLOOR = "Floor the formula's value once, as it is."
_AS_WRITTEN = "Evaluate the formula in the spec's arithmetic and in its written order."
_INSTANT = "End a round at once only if the spec's outcome.instant divides the whole digest."
_SKIP = "Take the digest's first word below the spec's draw.skip_from."


def _scaled_last(spec: CurveSpec) -> Formula | None:
    """A formula of the form floor(x * 100), without those two steps."""
    term = spec.formula.unrounded().term
    if isinstance(term, Step) and term.operator == "*" and term.operands[1] == spec.scale:
        return Formula(spec.formula.text, term.operands[0])
    return None


def _rehash_on_skip(m: Right, server_seed: str, client_seed: str, nonce: str) -> bytes:
    digests = (m.digest(server_seed, client_seed, nonce, cursor) for cursor in count())
    return next(each for each in digests if m.accepts(m.word(each, 0, m.spec.draw.bits)))


def _first_accepted_of(m: Right, digest: bytes, tries: int) -> int:
    words = [m.word(digest, position, m.spec.draw.bits) for position in range(tries)]
    return next(filter(m.accepts, words), words[-1])


def _instant_in_doubles(m: Right, digest: bytes) -> bool:
    return Right.is_instant(m, int(float(int(digest.hex(), 16))).to_bytes(len(digest) + 1, "big"))


def _edge_after_floor(m: Right, value: Any) -> int:
    return int(math.floor(value) * m.spec.rtp)


def _hundredths_in_floats(value: Fraction) -> int:
    return math.floor(float(value) * 100)


FAULTS = [
    *source.FAULTS,
    *money.FAULTS,
    *(
        curve(
            f"draw-cut-to-{kept}-bits",
            f"Only the draw's top {kept} bits are used.",
            _WHOLE_DRAW,
            only=lambda s, kept=kept: s.draw.size == 2**s.draw.bits > 2**kept,
            draw_bits=lambda m, draw, kept=kept: draw & -(m.spec.draw.size >> kept),
        )
        for kept in (16, 24, 32, 40, 48, 52, 53, 56)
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
        _AS_WRITTEN,
        draw=lambda m, word: m.spec.draw.size - 1 - Right.draw(m, word),
    ),
    curve(
        "draw-plus-one",
        "One is added to the draw, as a neighbouring formula does to avoid zero.",
        _AS_WRITTEN,
        draw_bits=lambda _, draw: draw + 1,
    ),
    curve(
        "draw-minus-one",
        "The formula lacks its + 1, or takes one from the draw.",
        _AS_WRITTEN,
        draw_bits=lambda _, draw: max(draw - 1, 0),
    ),
    curve(
        "draw-scaled-not-reduced",
        "The word is scaled down to the draw's range, not taken modulo it.",
        "Take the word modulo the spec's draw.modulo.",
        only=lambda s: s.draw.size < 2**s.draw.bits,
        draw=lambda m, word: word * m.spec.draw.size // m.spec.draw.skip_from,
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
        _AS_WRITTEN,
        u=lambda m, draw: Fraction(draw * 10**8 // m.spec.draw.size + 1, 10**8),
    ),
    fraction(
        "u-over-largest-draw",
        "The draw is divided by its largest value, not by the number of draws.",
        "Divide by 2^bits.",
        u=lambda m, draw: Fraction(draw, m.spec.draw.size - 1),
    ),
    curve(
        "exact-for-binary64",
        "The formula is evaluated exactly, where the spec rounds each step to binary64.",
        _AS_WRITTEN,
        only=lambda s: s.arithmetic == "binary64",
        arithmetic=lambda _: "exact",
    ),
    curve(
        "binary64-for-exact",
        "The formula is evaluated in doubles, where the spec is exact.",
        "Use integers or fractions.",
        only=lambda s: s.arithmetic == "exact",
        arithmetic=lambda _: "binary64",
    ),
    curve(
        "scaled-in-floats",
        "The multiplier is found as a double, then scaled and floored.",
        "Use integer division.",
        only=lambda s: s.arithmetic == "exact",
        whole=lambda m, value: math.floor(float(value / m.spec.scale) * m.spec.scale),
    ),
    edged(
        "scale-folded-into-rtp",
        "The RTP and the scale are multiplied first, as in floor(99 / (1 - u)).",
        _AS_WRITTEN,
        only=_scaled_last,
        formula=lambda m: _scaled_last(m.spec),
        rtp=lambda m: m.spec.rtp * m.spec.scale,
    ),
    curve(
        "floored-twice",
        "The floored multiplier is scaled and floored again, in doubles.",
        _ONE_FLOOR,
        whole=lambda m, value: math.floor(math.floor(value) / m.spec.scale * m.spec.scale),
    ),
    curve(
        "scale-lost",
        "The factor that turns the multiplier into its smallest unit is missing.",
        "Multiply by the scale before the floor, and divide after it.",
        only=lambda s: s.decimals,
        whole=lambda m, value: math.floor(value / m.spec.scale),
    ),
    curve(
        "outcome-rounded",
        "The outcome is rounded to nearest, as by toFixed.",
        _ONE_FLOOR,
        whole=lambda _, value: math.floor(Fraction(value) + HALF),
    ),
    *(
        curve(
            f"floor-by-{name}",
            f"The floor is JavaScript's {written}, which wraps a large outcome at 32 bits.",
            "Use Math.floor.",
            whole=lambda _, value, wrap=wrap: wrap(math.floor(value)),
            on_zero=lambda _: 0,
        )
        for name, written, wrap in (
            ("or-zero", "x | 0", javascript.int32),
            ("unsigned-shift", "x >>> 0", javascript.uint32),
        )
    ),
    curve(
        "outcome-ceiled", "The outcome is rounded up.", _ONE_FLOOR, whole=lambda _, v: math.ceil(v)
    ),
    *(
        curve(
            f"epsilon-1e-{places}-before-floor",
            f"1e-{places} of a unit is added before the floor.",
            _ONE_FLOOR,
            whole=lambda m, value, gap=gap: math.floor(value + m.number(gap)),
        )
        for places in (3, 6, 9)
        for gap in [Fraction(1, 10**places)]
    ),
    edged(
        "edge-left-out", "The outcome has no house edge.", _AS_WRITTEN, rtp=lambda _: Fraction(1)
    ),
    edged(
        "edge-after-floor",
        "The edge is taken from an outcome that is already floored.",
        _AS_WRITTEN,
        rtp=lambda _: Fraction(1),
        whole=_edge_after_floor,
    ),
    curve(
        "extra-edge",
        "The RTP is applied to the outcome once more than the formula says.",
        _AS_WRITTEN,
        only=lambda s: s.rtp < 1,
        whole=lambda m, value: math.floor(value * m.number(m.spec.rtp)),
    ),
    curve(
        "no-lower-clamp",
        "Outcomes below the minimum are shown as they are.",
        "Raise the outcome to the spec's min.",
        lowest=lambda _: 0,
    ),
    curve(
        "lower-clamp-one-high",
        "The lower clamp is one unit too high.",
        "Raise the outcome to the spec's min, and no further.",
        lowest=lambda m: m.spec.min + 1,
    ),
    *(
        capped(name, cause, "Hold the outcome to the spec's max.", highest=highest)
        for name, cause, highest in (
            ("no-cap", "The outcome has no cap.", lambda _: math.inf),
            ("cap-one-low", "The cap is one unit too low.", lambda m: m.spec.max - 1),
            ("cap-one-high", "The cap is one unit too high.", lambda m: m.spec.max + 1),
            ("cap-in-wrong-unit", "The cap is 100 times too low.", lambda m: m.spec.max // 100),
        )
    ),
    capped(
        "cap-before-edge",
        "The cap is applied before the edge.",
        "Clamp last.",
        only=lambda s: s.rtp < 1 and s.edge == "formula",
        highest=lambda m: int(m.spec.max * m.spec.rtp),
    ),
    capped(
        "cap-reached-early",
        "The nearest outcome under the cap is shown as the cap.",
        "Show the cap only from the cap up.",
        whole=lambda m, value: math.floor(value) + (math.floor(value) == m.spec.max - 1),
    ),
    curve(
        "outcome-capped-at-a-million",
        "The outcome is held to 1,000,000, a cap that the rules do not state.",
        "Remove the cap, or describe it in a spec of your own.",
        highest=lambda m: min(Right.highest(m), 10**6 * m.spec.scale),
    ),
    capped(
        "division-by-zero-loses",
        "The draw that divides by zero shows the minimum.",
        "Show the cap.",
        on_zero=lambda _: 0,
    ),
    curve(
        "outcome-left-uncut",
        "The outcome is given with all its digits.",
        _ONE_FLOOR,
        whole=lambda _, value: value,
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
    payout(
        "tie-loses",
        "An outcome equal to the target loses.",
        "A tie wins: compare with >=.",
        wins=lambda m, shown, target: m.worth(shown) > target,
    ),
    payout(
        "win-in-float-hundredths",
        "The outcome is turned into hundredths by flooring a double, and the target by rounding.",
        "Compare whole units, or exact decimals.",
        wins=lambda m, shown, target: _hundredths_in_floats(m.worth(shown)) >= target * 100,
    ),
    payout(
        "win-without-edge",
        "The outcome is compared with the target before the edge is taken.",
        "A bet wins when outcome × RTP ≥ target.",
        only=lambda s: s.edge == "comparison" and s.rtp < 1,
        worth=lambda _, shown: shown,
    ),
    payout(
        "pays-the-outcome",
        "A win pays the number shown.",
        "Pay stake × target.",
        factor=lambda _, shown, target: shown,
    ),
    payout(
        "edge-on-payout",
        "The edge is taken from the payout too.",
        "Pay stake × target.",
        only=lambda s: s.rtp < 1,
        factor=lambda m, shown, target: target * m.spec.rtp,
    ),
    *(
        faults_in("*.payout", "*.win_chance", "*.rtp", "*.swing", "*.chase")(
            f"{rule}-not-checked",
            f"A target {what} gets an answer.",
            "Reject a target that the spec does not allow.",
            require=unchecked(rule),
        )
        for rule, what in (("target-range", "out of range"), ("target-grid", "between two steps"))
    ),
]
