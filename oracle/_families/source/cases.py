"""Seeds and nonces that every seeded operation is tried on: ordinary, awkward and invalid."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from oracle._families.source import odd_seeds
from oracle._families.source.chain_cases import chain_drafts
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round, message
from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._vectors.batteries import full_battery
from oracle._vectors.drafts import Draft, core, edge, invalid, ordinary_round

_TRIES = 200
_SHORT_BATTERY = 2
"""Cases for each flag, where another spec has them all."""


def awkward_server_seeds(spec: Spec) -> Iterator[tuple[str, str, str]]:
    """(name, flag, seed)."""
    is_hex = spec.seeds.key == "hex"
    for flag, seeds in (odd_seeds.HEX_KEYS if is_hex else odd_seeds.TEXTS).items():
        yield from ((f"server-{name}", flag, seed) for name, seed in seeds.items())
    for size in odd_seeds.KEY_BYTES:
        yield f"server-{size}-bytes", "key-length", odd_seeds.LONG[: size * (2 if is_hex else 1)]
    if not is_hex:
        yield "server-80-bytes-in-40-letters", "key-length", "é" * 40


def seeded_drafts(
    spec: Spec,
    op: str,
    is_telling: Callable[[Round], bool] = lambda _: True,
    repeats: int = 1,
    /,
    **more: Any,
) -> Iterator[Draft]:
    """`is_telling` picks rounds whose answer a mangled seed is unlikely to give by chance.

    Where a game has so few outcomes that it still might, each seed is tried `repeats` times.
    """
    if spec.seeds.shared:
        yield from _shared_drafts(spec, op, is_telling, repeats, more)
        return
    usual = Round(published.server_seed(spec), published.client_seed(spec), 1)
    odd = [
        (n, flag, replace(usual, server_seed=seed)) for n, flag, seed in awkward_server_seeds(spec)
    ]
    odd += [
        (f"client-{n}", flag, replace(usual, client_seed=seed))
        for n, flag, seed in _listed(odd_seeds.TEXTS)
    ]
    for size in odd_seeds.MESSAGE_BYTES:
        seed = odd_seeds.LONG[: max(0, size - len(message(spec.seeds, "", 100).encode()))]
        odd.append((f"message-{size}-bytes", "message-length", replace(usual, client_seed=seed)))
    for name, flag, round in odd:
        tries = (replace(round, nonce=nonce) for nonce in range(100, 100 + _TRIES))
        for suffix, chosen in _telling(tries, is_telling, repeats, replace(round, nonce=100)):
            yield edge(op, name + suffix, flag, **round_input(spec.seeds, chosen), **more)

    short = {"server_seed": "aa" if spec.seeds.key == "hex" else "a", "client_seed": "a"}
    for name, flag, nonce in _listed(odd_seeds.NONCES):
        draft = core if flag == "small-nonce" else edge
        yield draft(op, f"nonce-{name}", flag, **short, nonce=str(nonce), **more)
        clients = (f"{usual.client_seed}{suffix}" for suffix in range(_TRIES))
        rounds = (Round(usual.server_seed, client, int(nonce)) for client in clients)
        for suffix, chosen in _telling(rounds, is_telling, repeats, usual):
            again = {**round_input(spec.seeds, chosen), "nonce": str(nonce)}
            yield draft(op, f"nonce-{name}-again{suffix}", flag, **again, **more)

    for name, text in odd_seeds.BAD_NONCES.items():
        yield invalid(op, f"nonce-{name}", **short, nonce=text, **more)
    for name, seed in _bad_server_seeds(spec):
        yield invalid(op, name, "hex-key", server_seed=seed, client_seed="a", nonce="0", **more)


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
    for number in range(8):
        seed = ordinary_round(spec.seeds, number).server_seed
        yield core("seed.commit", f"seed-{seed[:8]}", server_seed=seed)
    for name, flag, seed in awkward_server_seeds(spec):
        yield edge("seed.commit", name, flag, server_seed=seed)
    if spec.seeds.commitment == "hex":
        for name, seed in _bad_server_seeds(spec):
            yield invalid("seed.commit", name, "hex-key", server_seed=seed)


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


def _shared_drafts(
    spec: Spec, op: str, is_telling: Callable[[Round], bool], repeats: int, more: dict[str, Any]
) -> Iterator[Draft]:
    scheme, shared = spec.seeds, spec.seeds.shared
    assert shared
    rounds = [ordinary_round(scheme, number) for number in range(_TRIES)]
    usual = round_input(scheme, rounds[0])

    def tried(
        name: str, flags: tuple[str, ...], change: Callable[[Round], Round]
    ) -> Iterator[Draft]:
        for suffix, round in _telling(map(change, rounds), is_telling, repeats, change(rounds[0])):
            given = {shared.secret: round.server_seed, shared.salt: round.client_seed}
            spelt = given if "other-salt" in flags else round_input(scheme, round)
            yield edge(op, name + suffix, *flags, **spelt, **more)

    other = ("other-salt",) if shared.default_salt is not None else ()
    salts = list(_listed(odd_seeds.TEXTS if shared.salt_as == "text" else odd_seeds.HEX_KEYS))
    if shared.salt_as == "hex-then-utf8":
        salts += _listed(odd_seeds.BROKEN_UTF8)
    salts += [
        (f"{size}-bytes", "message-length", odd_seeds.LONG[: 2 * size])
        for size in (32, 33, 64, 150)
    ]
    for name, flag, salt in salts:
        yield from tried(
            f"{shared.salt}-{name}", (flag, *other), partial(replace, client_seed=salt)
        )
    if scheme.link:
        for name, change in odd_seeds.ODD_HASHES.items():
            # As text, a hash in upper case is on no chain, and people may well put it right.
            if scheme.key == "hex" or name != "upper-case":
                yield from tried(f"hash-{name}", ("hex-key",), partial(_with_secret, change))
    else:
        for name, flag, seed in awkward_server_seeds(spec):
            yield from tried(name, (flag,), partial(replace, server_seed=seed))

    bad_secrets = odd_seeds.BAD_HASHES.items() if scheme.link else _bad_server_seeds(spec)
    for name, seed in bad_secrets:
        yield invalid(op, name, "hex-key", **usual | {shared.secret: seed}, **more)
    for name, salt in odd_seeds.BAD_HEX.items() if shared.salt_as != "text" else ():
        yield invalid(op, f"{shared.salt}-{name}", "hex-key", **usual | {shared.salt: salt}, **more)


def _with_secret(change: Callable[[str], str], round: Round) -> Round:
    return replace(round, server_seed=change(round.server_seed))


def _telling(
    tries: Iterable[Round], is_telling: Callable[[Round], bool], repeats: int, fallback: Round
) -> Iterator[tuple[str, Round]]:
    """(the end of a name, a round)."""
    found = list(islice(filter(is_telling, tries), repeats)) or [fallback]
    return (
        (f"-try-{number}" if number > 1 else "", round) for number, round in enumerate(found, 1)
    )


def _listed(groups: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, str, Any]]:
    """(name, flag, value)."""
    return ((name, flag, value) for flag, named in groups.items() for name, value in named.items())


def _bad_server_seeds(spec: Spec) -> Iterator[tuple[str, str]]:
    if spec.seeds.key == "hex":
        yield from ((f"server-{name}", seed) for name, seed in odd_seeds.BAD_HEX.items())
