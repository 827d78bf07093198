"""Seeds and nonces that every seeded operation is tried on: ordinary, awkward and invalid."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from oracle._families.source import odd_seeds
from oracle._families.source.chain_cases import chain_drafts
from oracle._rules.source.operations import round_input
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round, hashed, input_name, seeds_of
from oracle._rules.source.template import CLIENT, SERVER
from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._vectors.batteries import full_battery
from oracle._vectors.drafts import Draft, core, edge, invalid, ordinary_round
from oracle._witness.space import usable_salt

_TRIES = 200
_SHORT_BATTERY = 2
"""Cases for each flag, where another spec has them all."""


def awkward_server_seeds(spec: Spec) -> Iterator[tuple[str, str, str]]:
    """(name, flag, seed)."""
    return _awkward_keys(spec.seeds, "server", spec.seeds.key)


def _awkward_secrets(scheme: Seeds, secret: str) -> Iterator[tuple[str, str, str]]:
    is_hex = "hex" in (scheme.encodings.get(secret), scheme.committed.get(secret))
    return _awkward_keys(scheme, secret, "hex" if is_hex else "text")


def _awkward_keys(scheme: Seeds, owner: str, encoding: str) -> Iterator[tuple[str, str, str]]:
    for name, flag, seed in _awkward(scheme, encoding):
        yield f"{owner}-{name}", flag, seed
    digits = 2 if encoding == "hex" else 1
    for size in odd_seeds.KEY_BYTES:
        yield f"{owner}-{size}-bytes", "key-length", odd_seeds.LONG[: size * digits]
    if encoding == "text" and not scheme.is_ascii_only:
        yield f"{owner}-80-bytes-in-40-letters", "key-length", "é" * 40


def _awkward(scheme: Seeds, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    """The odd values of a seed that is read in this way; none if no step reads it."""
    if encoding is None:
        return
    for name, flag, seed in _listed(odd_seeds.TEXTS if encoding == "text" else odd_seeds.HEX_KEYS):
        if seed.isascii() or not scheme.is_ascii_only:
            yield name, flag, seed


def seeded_drafts(
    spec: Spec,
    op: str,
    has_rare_outcome: Callable[[Round], bool] = lambda _: True,
    repeats: int = 1,
    /,
    **more: Any,
) -> Iterator[Draft]:
    """`has_rare_outcome` picks rounds whose answer a mangled seed is unlikely to give by chance.

    Where a game has so few outcomes that it still might, each seed is tried `repeats` times.
    """
    scheme = spec.seeds
    drafts = _numbered_drafts if scheme.has_nonce else _unnumbered_drafts
    yield from drafts(spec, op, has_rare_outcome, repeats, more)
    rounds = [ordinary_round(scheme, number) for number in range(_TRIES if scheme.secrets else 0)]
    for secret in scheme.secrets:
        for name, flag, seed in _awkward_secrets(scheme, secret):
            tries = [_with_further(scheme, round, secret, seed) for round in rounds]
            for suffix, round in _with_rare_outcomes(tries, has_rare_outcome, repeats, tries[0]):
                yield edge(op, name + suffix, flag, **round_input(scheme, round), **more)
        for name, seed in _bad_hex(scheme.encodings.get(secret)):
            given = round_input(scheme, rounds[0]) | {secret: seed}
            yield invalid(op, f"{secret}-{name}", "hex-key", **given, **more)


def _numbered_drafts(
    spec: Spec,
    op: str,
    has_rare_outcome: Callable[[Round], bool],
    repeats: int,
    more: dict[str, Any],
) -> Iterator[Draft]:
    scheme, first = spec.seeds, spec.seeds.first_nonce
    client_as = scheme.encodings.get(CLIENT)
    client_seed = usable_salt(scheme, published.client_seed(spec))
    usual = Round(published.server_seed(spec), client_seed, max(1, first))
    odd = [
        (n, flag, usual._replace(server_seed=seed)) for n, flag, seed in awkward_server_seeds(spec)
    ]
    odd += [
        (f"client-{n}", flag, usual._replace(client_seed=seed))
        for n, flag, seed in _awkward(scheme, client_as)
    ]
    odd += [
        (f"message-{size}-bytes", "message-length", usual._replace(client_seed=seed))
        for size, seed in _filling_blocks(scheme, usual._replace(nonce=100))
    ]
    odd += [
        (f"key-{size}-bytes", "key-length", round)
        for size, round in _filling_keys(scheme, usual._replace(nonce=100))
    ]
    nonces = range(max(100, first), max(100, first) + _TRIES)
    for name, flag, round in odd:
        tries = (round._replace(nonce=nonce) for nonce in nonces)
        for suffix, chosen in _with_rare_outcomes(
            tries, has_rare_outcome, repeats, round._replace(nonce=nonces[0])
        ):
            yield edge(op, name + suffix, flag, **round_input(scheme, chosen), **more)

    shortest = Round("aa" if scheme.key == "hex" else "a", "aa" if client_as == "hex" else "a", 0)
    short = round_input(scheme, shortest)
    for name, flag, nonce in _listed(odd_seeds.NONCES):
        if int(nonce) < first:
            continue  # a verifier may answer for it or refuse it
        draft = core if flag == "small-nonce" else edge
        yield draft(op, f"nonce-{name}", flag, **short | {"nonce": str(nonce)}, **more)
        rounds = _alike(scheme, usual._replace(nonce=int(nonce)))
        for suffix, chosen in _with_rare_outcomes(rounds, has_rare_outcome, repeats, usual):
            again = {**round_input(scheme, chosen), "nonce": str(nonce)}
            yield draft(op, f"nonce-{name}-again{suffix}", flag, **again, **more)

    for name, text in odd_seeds.BAD_NONCES.items():
        yield invalid(op, f"nonce-{name}", **short | {"nonce": text}, **more)
    short["nonce"] = str(first)
    for name, seed in _bad_server_seeds(spec):
        yield invalid(op, name, "hex-key", **short | {SERVER: seed}, **more)
    for name, seed in _bad_hex(client_as):
        yield invalid(op, f"client-{name}", "hex-key", **short | {CLIENT: seed}, **more)


def _alike(scheme: Seeds, round: Round) -> Iterator[Round]:
    """Other rounds with the same nonce."""
    for number in range(_TRIES):
        if scheme.encodings.get(CLIENT) == "text":
            yield round._replace(client_seed=f"{round.client_seed}{number}")
        else:
            yield round._replace(server_seed=ordinary_round(scheme, number).server_seed)


def _filling_blocks(scheme: Seeds, round: Round) -> Iterator[tuple[int, str]]:
    """Client seeds that bring the key or message that holds them to each awkward length."""
    encoding = scheme.encodings.get(CLIENT)
    if encoding == "hex":
        yield from ((size, odd_seeds.LONG[: 2 * size]) for size in odd_seeds.MESSAGE_BYTES)
    if encoding != "text":
        return

    def lengths(client_seed: str) -> list[int]:
        steps = hashed(scheme, scheme.steps, round._replace(client_seed=client_seed))
        return [len(text or b"") for step in steps for text in (step.message, step.key)]

    pairs = zip(lengths(""), lengths("a"), strict=True)
    rest = next((empty for empty, longer in pairs if empty != longer), 0)
    for size in odd_seeds.MESSAGE_BYTES:
        yield size, odd_seeds.LONG[: max(0, size - rest)]


def _filling_keys(scheme: Seeds, round: Round) -> Iterator[tuple[int, Round]]:
    """Rounds in which a key that holds the server seed and more has each awkward length."""
    if scheme.last_hmac is None or scheme.key != "text":
        return

    def length(server_seed: str) -> int:
        steps = hashed(scheme, scheme.steps, round._replace(server_seed=server_seed))
        return len(steps[scheme.last_hmac or 0].key or b"")

    rest = length("")
    for size in odd_seeds.KEY_BYTES:
        if 0 < rest < size and length(seed := odd_seeds.LONG[: size - rest]) == size:
            yield size, round._replace(server_seed=seed)


def seed_drafts(spec: Spec) -> Iterator[Draft]:
    """The cases of the operations that need only seeds."""
    if spec.seeds.link:
        yield from chain_drafts(spec)
        return
    drafts = [*_commitments(spec), *(() if spec.seeds.shared else _digests(spec))]
    if not full_battery(spec):
        yield from drafts
        return
    met: Counter[tuple[object, ...]] = Counter()
    for draft in drafts:
        met[draft.op, draft.flags] += 1
        if met[draft.op, draft.flags] <= _SHORT_BATTERY:
            yield draft


def _commitments(spec: Spec) -> Iterator[Draft]:
    scheme = spec.seeds
    further = [name for name in scheme.secrets if name in scheme.committed]

    def given(round: Round) -> dict[str, str]:
        return {name: seeds_of(scheme, round)[name] for name in (SERVER, *further)}

    rounds = [ordinary_round(scheme, number) for number in range(8)]
    for round in rounds:
        yield core("seed.commit", f"seed-{round.server_seed[:8]}", **given(round))
    usual = given(rounds[0])
    for name, flag, seed in awkward_server_seeds(spec):
        yield edge("seed.commit", name, flag, **usual | {SERVER: seed})
    for secret in further:
        for name, flag, seed in _awkward_secrets(scheme, secret):
            yield edge("seed.commit", name, flag, **usual | {secret: seed})
    if scheme.committed[SERVER] == "hex":
        for name, seed in _bad_server_seeds(spec):
            yield invalid("seed.commit", name, "hex-key", **usual | {SERVER: seed})


def _digests(spec: Spec) -> Iterator[Draft]:
    cursor: dict[str, Any] = {"cursor": 0} if spec.seeds.has_cursor else {}
    rounds = [round_input(spec.seeds, ordinary_round(spec.seeds, number)) for number in range(8)]
    for round in rounds:
        yield core("seed.digest", f"seed-{round['server_seed'][:8]}", **round, **cursor)
    yield from seeded_drafts(spec, "seed.digest", **cursor)
    if cursor:
        yield core("seed.digest", "cursor-left-out", "default", **rounds[0])
        for value in (1, 10, 9, 23, 256, 1000):
            yield core("seed.digest", f"cursor-{value}", "cursor", **rounds[0], cursor=value)
        yield invalid("seed.digest", "cursor-negative", **rounds[0], cursor=-1)


def _unnumbered_drafts(
    spec: Spec,
    op: str,
    has_rare_outcome: Callable[[Round], bool],
    repeats: int,
    more: dict[str, Any],
) -> Iterator[Draft]:
    """For a shared round, or any other without a nonce."""
    scheme = spec.seeds
    secret_name, salt_name = input_name(scheme, SERVER), input_name(scheme, CLIENT)
    salt_as = scheme.encodings.get(CLIENT)
    rounds = [ordinary_round(scheme, number) for number in range(_TRIES)]
    usual = round_input(scheme, rounds[0])

    def tried(
        name: str, flags: tuple[str, ...], change: Callable[[Round], Round]
    ) -> Iterator[Draft]:
        for suffix, round in _with_rare_outcomes(
            map(change, rounds), has_rare_outcome, repeats, change(rounds[0])
        ):
            spelt = round_input(scheme, round)
            if "other-salt" in flags:
                spelt[salt_name] = round.client_seed
            yield edge(op, name + suffix, *flags, **spelt, **more)

    other = ("other-salt",) if scheme.shared and scheme.shared.default_salt is not None else ()
    salts = list(_awkward(scheme, salt_as))
    if salt_as == "hex-then-utf8":
        salts += _listed(odd_seeds.BROKEN_UTF8)
    if salt_as:
        salts += [
            (f"{size}-bytes", "message-length", odd_seeds.LONG[: 2 * size])
            for size in (32, 33, 64, 150)
        ]
    for name, flag, salt in salts:
        yield from tried(f"{salt_name}-{name}", (flag, *other), partial(_with_salt, salt))
    if scheme.link:
        for name, change in odd_seeds.ODD_HASHES.items():
            # As text, a hash in upper case is on no chain, and people may well put it right.
            if scheme.key == "hex" or name != "upper-case":
                yield from tried(f"hash-{name}", ("hex-key",), partial(_with_secret, change))
    else:
        for name, flag, seed in awkward_server_seeds(spec):
            yield from tried(name, (flag,), partial(_with_server_seed, seed))

    bad_secrets = odd_seeds.BAD_HASHES.items() if scheme.link else _bad_server_seeds(spec)
    for name, seed in bad_secrets:
        yield invalid(op, name, "hex-key", **usual | {secret_name: seed}, **more)
    for name, salt in _bad_hex(salt_as):
        yield invalid(op, f"{salt_name}-{name}", "hex-key", **usual | {salt_name: salt}, **more)


def _with_salt(salt: str, round: Round) -> Round:
    return round._replace(client_seed=salt)


def _with_server_seed(seed: str, round: Round) -> Round:
    return round._replace(server_seed=seed)


def _with_secret(change: Callable[[str], str], round: Round) -> Round:
    return round._replace(server_seed=change(round.server_seed))


def _with_further(scheme: Seeds, round: Round, secret: str, seed: str) -> Round:
    named = seeds_of(scheme, round) | {secret: seed}
    return round._replace(secrets=tuple(named[name] for name in scheme.secrets))


def _with_rare_outcomes(
    tries: Iterable[Round], has_rare_outcome: Callable[[Round], bool], repeats: int, fallback: Round
) -> Iterator[tuple[str, Round]]:
    """The first rounds that have a rare outcome, each after the suffix of its case's name."""
    found = list(islice(filter(has_rare_outcome, tries), repeats)) or [fallback]
    return (
        (f"-try-{number}" if number > 1 else "", round) for number, round in enumerate(found, 1)
    )


def _listed(groups: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, str, Any]]:
    """(name, flag, value)."""
    return ((name, flag, value) for flag, named in groups.items() for name, value in named.items())


def _bad_server_seeds(spec: Spec) -> Iterator[tuple[str, str]]:
    return ((f"server-{name}", seed) for name, seed in _bad_hex(spec.seeds.key))


def _bad_hex(encoding: str | None) -> Iterable[tuple[str, str]]:
    """What a seed that is read in this way cannot be, by name."""
    return () if encoding in (None, "text") else odd_seeds.BAD_HEX.items()
