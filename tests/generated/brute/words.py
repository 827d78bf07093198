"""From digests to words, and from words to picks (docs/words.md)."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count, pairwise, product
from math import prod

from generated.brute.arithmetic import Rejected, calculate, rounded

LISTED_BITS = 12
"""The widest words that are all tried."""


class Words:
    """How a spec's `draw` cuts a digest, and what it makes of one word."""

    def __init__(self, draw):
        self.draw = draw
        self.bits = int(draw.get("bits", 4 * int(draw.get("digits", 8))))
        self.size = 2**self.bits
        self.width = 4 * int(draw["digits"]) if "digits" in draw else self.bits
        self.stride = 4 * int(draw["stride"]) if "stride" in draw else self.width
        self.is_window = "digits(" in draw.get("at", "")
        self.modulo = int(draw.get("modulo", self.size))

    def starts(self, digest):
        """The bit at which each word starts."""
        at = self.draw.get("at", "0")
        if isinstance(at, list):
            return [4 * (int(start) % len(digest)) for start in at]

        def digits(start, length):
            return int(digest[int(start) % len(digest) :][: int(length)], 16)

        first = 4 * (int(calculate(at, {"digits": digits})) % len(digest))
        if self.is_window and "stride" not in self.draw:
            return [first]
        return list(range(first, 4 * len(digest) - self.width + 1, self.stride))

    def cut(self, digest):
        binary, words = f"{int(digest, 16):0{4 * len(digest)}b}", []
        for start in self.starts(digest):
            read = binary[start : start + self.width]
            if self.draw.get("byte_order") == "little-endian":
                read = "".join(re.findall(".{8}", read)[::-1])
            words.append(int(read[: self.bits], 2))
        return words

    def last_word(self, digest):
        place = self.draw["last_word"]
        return int(digest[int(place["at"]) :][: int(place["digits"])], 16)

    def are_independent(self, digest):
        used = self.width if "byte_order" in self.draw else self.bits
        overlap = any(b - a < used for a, b in pairwise(sorted(self.starts(digest))))
        return not (overlap or self._meets_its_selector(len(digest)) or "last_word" in self.draw)

    def _meets_its_selector(self, length):
        """Whether some window holds a digit that placed it. They have at most two."""
        for at, size in re.findall(r"digits\((-?\d+), (\d+)\)", str(self.draw.get("at"))):
            first, last = int(at) % length, int(at) % length + int(size)
            for selector in range(16 ** int(size)):
                digest = "0" * first + f"{selector:0{size}x}" + "0" * (length - last)
                if any(4 * first - self.width < start < 4 * last for start in self.starts(digest)):
                    return True
        return False

    def limit(self, n):
        """The first word that is skipped."""
        return calculate(self.draw.get("accept_below", "W"), {"n": n, "W": self.size})

    def variables(self, word, doubles):
        w = word % self.modulo
        u = w / self.modulo if doubles else Fraction(w, self.modulo)
        if "round" in self.draw:
            u = rounded(Fraction(w, self.modulo), self.draw["round"])
        return {"w": w, "u": u, "W": self.size}


class Picker:
    """The picks of a draw. `sizes` has the number of candidates at each step of a row."""

    def __init__(self, draw, doubles):
        self.draw, self.words = draw, Words(draw)
        self.doubles = draw["arithmetic"] == "binary64" if "arithmetic" in draw else doubles
        self.selection = draw.get("selection", "repeat")
        self.word_source = draw.get("words", "stream")
        self.index_chances = cache(self._index_chances)

    def index(self, word, n):
        variables = self.words.variables(word, self.doubles) | {"n": n}
        return int(calculate(self.draw["index"], variables, self.doubles))

    def play(self, digest_at, has_cursor, sizes, rows):
        """The candidates picked in each row."""
        steps, passes = count(), count()
        reader = _Reader(self.words, digest_at, 0, has_cursor)

        def next_word(n):
            nonlocal reader
            if self.word_source in ("per-step", "per-slot"):
                cursor = next(steps) if self.word_source == "per-step" else n - 1
                reader = _Reader(self.words, digest_at, cursor, has_cursor)
            return reader.accepted(n)

        def next_keys(n):
            if self.draw.get("sort", {}).get("keys") != "rotations":
                return [self.words.variables(next_word(n), False)["u"] for _ in range(n)]
            digest = digest_at(next(passes))
            return [digest[at:] + digest[:at] for at in range(n)]

        picked = []
        for row in range(rows):
            if self.word_source == "per-row":
                reader = _Reader(self.words, digest_at, row, goes_on=False)
            if self.selection == "sort":
                picked.append(self._sorted(sizes, next_keys))
            else:
                picked.append(self.select(sizes, lambda n: self.index(next_word(n), n)))
        return picked

    def _sorted(self, sizes, next_keys):
        sort, order = self.draw.get("sort", {}), list(range(sizes[0]))
        for _ in range(int(sort.get("passes", 1))):
            keys = dict(zip(order, next_keys(len(order)), strict=True))
            order.sort(key=keys.get, reverse=sort.get("order") == "descending")
        return order[: len(sizes)]

    def select(self, sizes, next_index):
        n, slots, picked = sizes[0], list(range(sizes[0])), []
        match self.selection:
            case "repeat":
                return [next_index(size) for size in sizes]
            case "redraw":
                while len(picked) < len(sizes):
                    picked = list(dict.fromkeys([*picked, next_index(n)]))
                return picked
            case "remove":
                return [slots.pop(next_index(len(slots))) for _ in sizes]
            case "swap-from-start":
                for step in range(len(sizes)):
                    other = step + next_index(n - step)
                    slots[step], slots[other] = slots[other], slots[step]
            case "swap-from-end":
                for last in range(n - 1, 0, -1):
                    other = next_index(last + 1)
                    slots[last], slots[other] = slots[other], slots[last]
        return slots[: len(sizes)]

    def _index_chances(self, n):
        accepted = range(int(self.words.limit(n)))
        counts = Counter(self.index(word, n) for word in accepted)
        return {index: Fraction(count, len(accepted)) for index, count in counts.items()}

    def ranges(self, sizes):
        """The `n` of each step of a row."""
        if self.selection in ("repeat", "redraw"):
            return sizes
        if self.selection == "swap-from-end":
            return list(range(sizes[0], 1, -1))
        return [sizes[0] - step for step in range(len(sizes))]

    def has_true_odds(self, digest, sizes, rows):
        """Whether each step's word is uniform and its own, so that words can be counted."""
        if self.selection == "sort" or not self.words.are_independent(digest):
            return False
        steps = self.ranges(sizes) * rows
        has_one_step = len(steps) == 1 and self.selection != "redraw"
        if self.word_source not in ("per-step", "per-slot") or has_one_step:
            return True
        skipped = max(1 - self.words.limit(n) / self.words.size for n in steps)
        return skipped ** len(self.words.starts(digest)) < Fraction(1, 10**30)

    def true_sequences(self, sizes):
        """Each sequence of picks in a row with its chance, from every word at every step."""
        steps = [self.index_chances(n) for n in self.ranges(sizes)]
        for indexes in product(*steps):
            chances = [step[index] for step, index in zip(steps, indexes, strict=True)]
            if self.selection != "redraw":
                left = list(indexes)
                yield self.select(sizes, lambda _, left=left: left.pop(0)), prod(chances)
            elif len(set(indexes)) == len(indexes):
                untaken = prod(1 - sum(chances[:step]) for step in range(len(chances)))
                yield indexes, prod(chances) / untaken


class _Reader:
    """A run of words from one cursor on."""

    def __init__(self, words, digest_at, cursor, goes_on):
        self.words, self.digest_at, self.cursor, self.goes_on = words, digest_at, cursor, goes_on
        self.left = words.cut(digest_at(cursor))

    def accepted(self, n):
        while True:
            if not self.left:
                if not self.goes_on:
                    raise Rejected
                self.cursor += 1
                self.left = self.words.cut(self.digest_at(self.cursor))
            word = self.left.pop(0)
            if word < self.words.limit(n):
                return word
            if not self.left and "last_word" in self.words.draw:
                return self.words.last_word(self.digest_at(self.cursor))
