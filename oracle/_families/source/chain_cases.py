"""The cases of a hash chain."""

from collections.abc import Iterator

from oracle._families.source.odd_seeds import BAD_HASHES, ODD_HASHES
from oracle._rules.spec import Spec
from oracle._vectors.drafts import Draft, core, edge, invalid, scramble

_STEPS = (1, 1, 1, 2, 3, 10, 100, 257, 1_000)


def chain_drafts(spec: Spec) -> Iterator[Draft]:
    assert spec.seeds.shared
    op, field = f"{spec.game}.previous", spec.seeds.shared.secret
    for number, steps in enumerate(_STEPS):
        start = scramble(f"link {number}")
        yield core(op, f"{start[:8]}-steps-{steps}", **{field: start}, steps=steps)
    start = scramble("link")
    yield edge(op, "steps-0", "domain-end", **{field: start}, steps=0)
    for name, change in ODD_HASHES.items():
        if spec.seeds.link == "hex" or name != "upper-case":
            yield edge(op, f"hash-{name}", "hex-key", **{field: change(start)}, steps=2)
    for name, text in BAD_HASHES.items():
        yield invalid(op, name, "hex-key", **{field: text}, steps=1)
    yield invalid(op, "steps-negative", **{field: start}, steps=-1)
