"""Inputs beyond the published cases, which tell a rival that is missed from one that is right."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._faults.fault import faultless, with_steps
from oracle._faults.second_model import Rejected, SecondModel
from oracle._rules.fields import Values, make_fields
from oracle._rules.games import operations_of, seeded_operation
from oracle._rules.operation import OPEN
from oracle._rules.source.operations import round_input, seed_fields
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import ordinary_round, scramble
from oracle._vectors.model import Case
from oracle._witness.goals import PREFIX_BITS, goals_of

_MOST_SETTINGS = 4


class Word(NamedTuple):
    """A value that is put into the digest at a cursor, so many bits from its start."""

    value: int
    bits: int
    cursor: int = 0
    start: int = 0

    def put_into(self, digest: bytes) -> bytes:
        shift = 8 * len(digest) - self.start - self.bits
        rest = int.from_bytes(digest, "big") & ~((1 << self.bits) - 1 << shift)
        return (rest | self.value << shift).to_bytes(len(digest), "big")


@dataclass(frozen=True)
class Probe:
    case: Case
    word: Word | None = None


class Injector:
    """A second model like the given one, into one of whose digests a word can be put."""

    def __init__(self, model: SecondModel[Any]) -> None:
        self._word: Word | None = None
        self.digests: list[bytes] = []
        """Those that were made since the word was last given."""

        def digest(
            m: SecondModel[Any], server_seed: str, client_seed: str, nonce: str, cursor: int
        ) -> bytes:
            found = type(model).digest(m, server_seed, client_seed, nonce, cursor)
            word = self._word
            self.digests.append(word.put_into(found) if word and word.cursor == cursor else found)
            return self.digests[-1]

        self._model = with_steps(model, digest=digest)

    def with_word(self, word: Word | None) -> SecondModel[Any]:
        """The model, which has this word until another is given."""
        self._word, self.digests = word, []
        return self._model


@lru_cache(maxsize=32)
def made_up(spec: Spec, op: str, maker: Spec, effort: int = 1) -> list[Probe]:
    """Inputs that `maker` would offer, with the spec's answers. Those left open are dropped.

    An input with a default is left out, as another value, such as an RTP, makes other rules.
    """
    generator = random.Random(op)

    def choose(low: int, high: int) -> int:
        is_end = generator.random() < 1 / 4
        return generator.choice((low, high)) if is_end else generator.randint(low, high)

    operation, probes = operations_of(spec)[op], []
    needed = [field for field in operations_of(maker)[op].fields if field.default is None]
    count = 0 if operation.shape.is_statistical else toolkit_of(spec.family).made_up_inputs
    for _ in range(count * effort):
        input = make_fields(choose, maker, needed)
        try:
            answer = operation.answer(spec, input)
        except InvalidInput as reason:
            probes.append(Probe(_case(spec, op, input, None, str(reason))))
        else:
            if OPEN not in answer.flags:
                probes.append(Probe(_case(spec, op, input, answer.output)))
    return probes


def injected(spec: Spec, cases: Sequence[Case]) -> list[Probe]:
    """Rounds with a word at each boundary. The cases lend the inputs that are not seeds."""
    op, right = seeded_operation(spec).name, Injector(faultless(spec))
    pairs = [
        *product(_settings(spec, cases), _goal_words(spec)),
        *toolkit_of(spec.family).probe_words(spec),
    ]
    probes = []
    for setting, word in pairs:
        # Models may remember a round's draws, so each word has seeds that nothing else uses.
        number = int(scramble(repr((setting, word))), 16)
        input = round_input(spec.seeds, ordinary_round(spec.seeds, number)) | setting
        with suppress(Rejected):
            output = right.with_word(word).answer(op, input)
            if not right.digests or not _is_open(spec, right.digests[0], setting):
                probes.append(Probe(_case(spec, op, input, output), word))
    return probes


def _goal_words(spec: Spec) -> Iterator[Word]:
    for goal in goals_of(spec).values():
        if isinstance(goal.where, Sequence):
            for prefix in (goal.where[0].start, goal.where[-1].stop - 1):
                yield Word(prefix, PREFIX_BITS, goal.cursor)


def _settings(spec: Spec, cases: Sequence[Case]) -> list[Values]:
    seeds = {field.name for field in seed_fields(spec.seeds)}
    given = ({k: v for k, v in case.input.items() if k not in seeds} for case in cases)
    distinct = list({repr(each): each for each in given}.values())
    return distinct[:: -(-len(distinct) // _MOST_SETTINGS) or 1]


def _is_open(spec: Spec, digest: bytes, setting: Values) -> bool:
    operation = operations_of(spec).get(f"{spec.game}.from_digest")
    with suppress(InvalidInput):
        given = {"digest": digest.hex(), **setting}
        return operation is not None and OPEN in operation.answer(spec, given).flags
    return True


def _case(spec: Spec, op: str, input: Values, output: Any, reject: str | None = None) -> Case:
    known = operations_of(spec)[op]
    return Case(
        "", spec.id, op, "edge", {}, input, output, reject, {}, {}, known.tolerance, (), known.shape
    )
