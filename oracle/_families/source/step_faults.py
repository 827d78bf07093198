"""Faults that only a source of several steps, or of a plain hash, invites."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from oracle._faults.fault import SEEDED, faults_in
from oracle._faults.second_model import SecondModel
from oracle._rules.source.scheme import ONCE, HashStep, Seeds
from oracle._rules.source.template import SERVER, CountPart, DigestPart, Template

in_round = faults_in(SEEDED, "seed.digest")
anywhere = faults_in(SEEDED, "seed.digest", "seed.commit")

_STEPS = "Follow the spec's steps, which verify --explain shows one by one."


def _digest_forms(seeds: Seeds) -> set[str]:
    parts = (part for step in (*seeds.steps, *seeds.commitment) for part in step.parts)
    return {part.form for part in parts if isinstance(part, DigestPart)}


def _has_offset(seeds: Seeds) -> bool:
    return any(isinstance(p, CountPart) and p.plus for step in seeds.steps for p in step.parts)


def _keyed_by_seeds(seeds: Seeds) -> list[int]:
    """The places of the steps whose keys need no earlier digest."""
    return [
        at
        for at, step in enumerate(seeds.steps)
        if step.key and not any(isinstance(part, DigestPart) for part in step.key.parts)
    ]


def _with_keys_exchanged(model: SecondModel[Any]) -> Sequence[HashStep]:
    steps = list(model.spec.seeds.steps)
    inner, outer = _keyed_by_seeds(model.spec.seeds)[:2]
    steps[inner], steps[outer] = (
        replace(steps[inner], key=steps[outer].key),
        replace(steps[outer], key=steps[inner].key),
    )
    return steps


def _with_hmacs_alone(model: SecondModel[Any]) -> Sequence[HashStep]:
    key = Template((), f"{{{SERVER}}}")
    return [replace(step, key=step.key or key) for step in model.spec.seeds.steps]


def _exchanged_secrets(model: SecondModel[Any], packed: str) -> dict[str, str]:
    secrets = SecondModel.secrets(model, packed)
    names = list(secrets)[:2]
    return secrets | {name: secrets[other] for name, other in zip(names, names[::-1], strict=True)}


FAULTS = [
    *(
        anywhere(
            f"inner-digest-as-{name}",
            f"An earlier step's digest is passed on as {wrong}, where it should be {right}.",
            f"Pass it on as {right}.",
            only=lambda s, form=form: form in _digest_forms(s.seeds),
            digest_bytes=lambda m, digest, given, spelt=spelt, used=used: SecondModel.digest_bytes(
                m, digest, used if given == spelt else given
            ),
        )
        for name, form, spelt, used, wrong, right in (
            ("bytes", "text", "", "bytes", "raw bytes", "lower-case hex text"),
            ("upper-case", "text", "", "upper", "upper-case hex text", "lower-case hex text"),
            ("text", "bytes", "bytes", "", "hex text", "raw bytes"),
            ("lower-case", "upper", "upper", "", "lower-case hex text", "upper-case hex text"),
        )
    ),
    in_round(
        "steps-exchanged",
        "The inner and the outer HMAC have each other's keys.",
        _STEPS,
        only=lambda s: len(_keyed_by_seeds(s.seeds)) > 1,
        round_steps=_with_keys_exchanged,
    ),
    in_round(
        "hmac-for-plain-hash",
        "A plain hash is made as an HMAC, keyed with the server seed.",
        "Hash the message alone, with no key.",
        only=lambda s: not all(step.key for step in s.seeds.steps),
        round_steps=_with_hmacs_alone,
    ),
    anywhere(
        "secrets-exchanged",
        "The server seed and the house's further secret have changed places.",
        _STEPS,
        only=lambda s: s.seeds.secrets,
        secrets=_exchanged_secrets,
    ),
    *(
        in_round(
            f"rehashed-once-too-{name}",
            f"A repeated step is run once too {name}.",
            _STEPS,
            only=lambda s: any(step.times != ONCE for step in s.seeds.steps),
            repeats=lambda m, step, cursor, more=more: (
                SecondModel.repeats(m, step, cursor) + (0 if step.times == ONCE else more)
            ),
        )
        for name, more in (("seldom", -1), ("often", 1))
    ),
    in_round(
        "offset-left-out",
        "The nonce or the cursor is hashed without the number that the spec adds to it.",
        "Add it, as the spec's template says.",
        only=lambda s: _has_offset(s.seeds),
        offset=lambda _, number: 0,
    ),
]
