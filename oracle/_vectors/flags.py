"""Every flag, and what its cases are there to catch."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

FLAGS = {
    # Seeds and nonces
    "ordinary": "Catches a wrong scheme or formula, on input like that of real play.",
    "whitespace": "Catches a seed that is trimmed, split or has its spaces changed.",
    "letter-case": "Catches a seed whose letter case is changed, or matters where it should not.",
    "unicode": "Catches a seed that is normalised, or hashed as anything but the UTF-8 typed.",
    "special-characters": "Catches a seed that is escaped, unescaped or used as a template.",
    "looks-typed": "Catches a seed that is read as a number, a keyword, hex or Base64.",
    "empty-seed": "Catches an empty seed that is refused or replaced by a default.",
    "key-length": "Catches a key that is cut short, padded, or hashed at the wrong length.",
    "message-length": "Catches a message that is cut short, or padded wrongly at a block's edge.",
    "hex-key": "Catches a hex seed that is decoded as a number, as text or only in part.",
    "small-nonce": "Catches a nonce that is shifted, padded, grouped or dropped when 0.",
    "big-nonce": "Catches a nonce that passes through a double.",
    "wide-nonce": "Catches a nonce that overflows a narrow or signed integer.",
    "leading-zeros": "Catches a nonce that is hashed with its leading zeros.",
    "cursor": "Catches a cursor that is ignored, shifted or written in another base.",
    "other-salt": "Catches a salt that is ignored, in favour of the spec's own.",
    "default": "Catches a wrong value for an input that is left out.",
    # Draws
    "bucket": "Catches a formula that is wrong in one range of outcomes.",
    "lower-clamp": "Catches a missing or misplaced lower clamp.",
    "upper-clamp": "Catches a missing or misplaced cap on the number shown.",
    "clamp-boundary": "Catches a clamp that is off by one.",
    "overflow": "Catches an outcome that overflows an integer before it is shown.",
    "zero-division": "Catches a draw at which the formula divides by zero.",
    "draw-end": "Catches a draw at an end of its range, or one read as signed.",
    "draw-width": "Catches a draw that is shortened or rounded before use.",
    "boundary": "Catches any change to the draw at which the outcome steps.",
    "arithmetic": "Catches binary64 in place of exact arithmetic, the reverse, or reordered steps.",
    "near-step": "Catches an epsilon, or a rounding, before the floor.",
    "neighbour": "Catches the formula of a neighbouring spec.",
    "skipped-word": "Catches a word that should be skipped and is used, or a wrong next word.",
    "all-words-skipped": "Marks a digest whose words are all skipped.",
    "last-word": "Catches a wrong or missing word for when all the others are skipped.",
    "word-place": "Catches a window that is misplaced, at an odd digit or near the digest's end.",
    "sort-tie": "Catches a sort that does not keep equal keys in their order.",
    "rejection-limit": "Catches a wrong limit for skipping words.",
    "instant": "Catches an instant crash that is missing, added or made with another modulus.",
    "mine-count": "Catches a board that is right only for some numbers of mines.",
    "draw-count": "Catches an outcome that is right only for some values of the round's fields.",
    "label-edge": "Catches a wrong weight, or a candidate that gets its neighbour's label.",
    "outcome-end": "Catches a wrong lowest or highest outcome.",
    # Prices and money
    "paytable": "Catches a wrong, shifted or missing cell of the paytable.",
    "bet-range": "Catches a wrong range or grid of the bets that are offered.",
    "target-range": "Catches a wrong range or grid of targets.",
    "win-boundary": "Catches a tie that loses, or a comparison made on rounded or float values.",
    "rounding-tie": "Catches the wrong rounding rule, or a float that lands beside the tie.",
    "near-tie": "Catches an epsilon, or rounding twice.",
    "cap": "Catches a missing or misplaced cap on money.",
    "large-amount": "Catches a cap that the rules do not state, or an overflow.",
    "small-amount": "Catches a small or zero stake that is rounded, refused or raised.",
    "tiny-probability": "Catches a tiny probability that is rounded or flushed to 0.",
    "domain-end": "Catches an off-by-one at an end of what is allowed.",
    # Hands and reels
    "branch": "Catches a rule that is wrong in only one of the ways that a round can go.",
    "choice-refused": "Catches a choice of the player's that is not allowed and gets an answer.",
    "skipped-card": "Catches a skip that turns no card, or changes the multiplier.",
    "highest-card": "Catches wrong guesses or prices while the highest rank shows.",
    "insured": "Catches insurance that is not offered, or is paid wrongly.",
    "low-double": "Catches a double that is refused on a total below 8.",
    "split-hands": "Catches split hands that get their cards, or are played, in another order.",
    "split-21": "Catches a two-card 21 after a split that ends or is paid wrongly.",
    "split-doubled": "Catches a double after a split that is refused or paid wrongly.",
    "third-card": "Catches a wrong rule for when Player or Banker draws.",
    "royal-flush": "Catches a royal flush that is missed or priced wrongly.",
    "straight-flush": "Catches a straight flush that is missed or priced wrongly.",
    "four-of-a-kind": "Catches four of a kind that is missed or priced wrongly.",
    "full-house": "Catches a full house that is missed or priced wrongly.",
    "line-win": "Catches a wrong line, cell or wild in a slot.",
    "wild-run": "Catches a run of wilds that does not pay its own cell, or has it multiplied.",
    "scatter-win": "Catches scatters that are miscounted, or paid on one line's stake.",
    "free-spins": "Catches free spins that are missed, miscounted or not multiplied.",
    "retrigger": "Catches free spins that award no more, or start their count again.",
    "spin-cap": "Catches free spins that go on past the most that a round can have.",
    "free-wild-line": "Catches a line of wilds that is not multiplied in a free spin.",
    "bought": "Catches bought free spins that start elsewhere, or are played for their price.",
    # Gacha
    "several-items": "Catches duplicates counted as progress, or exchanges assigned in advance.",
    "several-without-duplicates": "Catches a share that shrinks for items that never repeat.",
    "exchange-step": "Catches an exchange or bonus that comes a pull early or late, or only once.",
    "pity-step": "Catches soft or hard pity that is off by one, or skips the wanted chance.",
    "starting-state": "Catches a starting state that is ignored, or kept after the first item.",
    "whole-budget": "Catches banners that each get the whole budget, or lose what is left over.",
    "income": "Catches pulls that arrive between banners and are ignored, early or late.",
    "any-of": "Catches a banner that goes on after enough of its wanted items are complete.",
    "other-spec": "Catches a later banner of a plan that is pulled under the first one's rules.",
    "copy-count": "Catches exactly or more than so many copies, in place of at least so many.",
    "quantile-tie": "Catches a quantile that is one late at a tie, or one early just past it.",
    "quantile-one": "Catches a wrong maximum at q = 1.",
    "sample-rank": "Catches a rank that is off by one, interpolated or computed in floats.",
    "distribution": "Catches a simulator whose pulls follow another distribution.",
    "bad-input": "Catches invalid input that gets an answer.",
}

BOUNDARY_FLAGS = frozenset({"rounding-tie", "zero-division"})
"""A case whose answer runs into one of these is `edge`, whatever it was planned as."""

_OF_A_SEED: dict[str, Callable[[str], object]] = {
    "whitespace": re.compile(r"[\s\ufeff]").search,  # JavaScript trims a byte-order mark too
    "letter-case": lambda seed: seed != seed.lower(),
    "unicode": lambda seed: not seed.isascii(),
    "special-characters": re.compile(r"[^\w\s\x80-\U0010ffff.-]").search,
    "empty-seed": lambda seed: not seed,
}
_OF_A_NONCE: dict[str, Callable[[str], object]] = {
    "wide-nonce": lambda digits: int(digits) >= 2**31,
    "big-nonce": lambda digits: int(digits) >= 2**53,
    "leading-zeros": lambda digits: digits != str(int(digits)),
}
EARNED = (*_OF_A_SEED, *_OF_A_NONCE)


def earned_flags(input: Mapping[str, Any], seed_names: Iterable[str]) -> Iterator[str]:
    """The flags that a case has by its seeds alone, whatever it was planned to catch."""
    for name in seed_names:
        value = input.get(name)
        if not isinstance(value, str):
            continue
        if name != "nonce":
            yield from (flag for flag, earns in _OF_A_SEED.items() if earns(value))
        elif value.isascii() and value.isdecimal():
            yield from (flag for flag, earns in _OF_A_NONCE.items() if earns(value))
