"""What a round hashes, in words for a trace or for `verify --explain`."""

from collections.abc import Iterator

from oracle._rules.source import seeds
from oracle._rules.source.scheme import ONCE, Seeds
from oracle._rules.source.seeds import Round


def message_shown(scheme: Seeds, round: Round, cursor: int = 0) -> str:
    """The message that the round's inputs go into first, as text or, if it is no text, as hex."""
    if scheme.is_usual:
        return seeds.message(scheme, round.client_seed, round.nonce, cursor)
    return _shown(seeds.hashed(scheme, scheme.steps[:1], round, cursor)[0].message)


def explained(scheme: Seeds, round: Round) -> Iterator[tuple[str, str]]:
    """The name and result of each step from the round's inputs to its first digest, without it."""
    commitment = [] if scheme.link else [("commitment", seeds.commitment_of(scheme, round).hex())]
    done = seeds.hashed(scheme, scheme.steps, round)
    keyed_by = scheme.shared.keyed_by if scheme.shared else None
    if scheme.is_usual or keyed_by:
        made_of = f"the {keyed_by}" if keyed_by else f"seed as {scheme.key}"
        yield "key", f"{(done[0].key or b'').hex()} ({made_of})"
        yield from commitment
        yield "message", repr(message_shown(scheme, round))
        return
    yield from commitment
    for number, (step, hashed) in enumerate(zip(scheme.steps, done, strict=True), 1):
        what = step.hash.upper() if step.key is None else f"HMAC-{step.hash.upper()}"
        times = step.times.value(round.nonce, 0)
        if step.times != ONCE and times != 1:
            what += f", {times} times; the last is shown" if times else ", not run at cursor 0"
        yield f"step {number}", what
        if hashed.key is not None:
            yield "key", repr(_shown(hashed.key))
        if times:
            yield "message", repr(_shown(hashed.message))
        if number < len(done):
            yield "gives", hashed.digest.hex()


def why_open(scheme: Seeds, round: Round) -> str | None:
    """Why honest implementations may differ on these seeds; None if they may not."""
    for name, seed in seeds.seeds_of(scheme, round).items():
        if scheme.is_ascii_only and not seed.isascii():
            field = seeds.input_name(scheme, name)
            return f"{field} has characters beyond ASCII, and how the house hashes those is open"
    return None


def _shown(data: bytes) -> str:
    is_text = data.isascii() and data.decode().isprintable()
    return data.decode() if is_text else f"hex {data.hex()}"
