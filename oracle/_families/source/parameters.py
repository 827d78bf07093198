"""Other ways to hash the seeds, as a diagnosis tries them."""

import re
from collections.abc import Iterator

from oracle._diagnosis.constants import Clues, borrowed, choices
from oracle._diagnosis.suspects import Suspect

_SEPARATORS = (":", "-", "", ",", "|", "_", ".", " ")


def parameters(clues: Clues) -> Iterator[Suspect]:
    if not clues.is_seeded:
        return
    seeds, encodings = clues.spec.seeds, ("text", "hex")
    yield from choices(clues, ("seeds", "hash"), {"sha256", "sha512"} - {seeds.hash})
    if seeds.shared:
        yield from borrowed(clues, *(("seeds", key) for key in ("key", "message")))
        yield from borrowed(clues, ("seeds", "salt", "default"), ("seeds", "chain", "link"))
        return
    for key in ("key", "commitment"):
        yield from choices(clues, ("seeds", key), set(encodings) - {getattr(seeds, key)})
    fields = re.findall(r"\{\w+\}", seeds.message)
    orders = [fields, [each for each in fields if each != "{cursor}"]]
    joined = (separator.join(order) for order in orders for separator in _SEPARATORS)
    yield from choices(clues, ("seeds", "message"), joined)
