"""Inputs beyond the published cases, which tell a rival that is missed from one that is right."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, product
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput, TooLarge
from oracle._faults.fault import faultless, with_steps
from oracle._faults.second_model import Garbage, Rejected, SecondModel
from oracle._rules.compare import Tolerance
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
_FIRST_PLAIN_ROUND = 1_000
_NOT_LENT = ("ordinary", "default")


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
    is_sampled = operations_of(spec)[op].shape.is_statistical
    most = 0 if is_sampled else toolkit_of(spec.family).made_up_inputs * effort
    cases = (answered(spec, op, input) for input in islice(_inputs(op, maker, {}), most))
    return [Probe(case) for case in cases if case]


def _inputs(op: str, maker: Spec, kept: Values) -> Iterator[Values]:
    generator = random.Random(op)

    def choose(low: int, high: int) -> int:
        is_end = generator.random() < 1 / 4
        return generator.choice((low, high)) if is_end else generator.randint(low, high)

    def keep(name: str) -> Callable[..., Any]:
        return lambda *_: kept[name]

    fields = [
        field._replace(make=keep(field.name)) if field.name in kept else field
        for field in operations_of(maker)[op].fields
        if field.default is None or field.name in kept
    ]
    optional = operations_of(maker)[op].defaults.items()
    defaults = {name: value for name, value in optional if value is not None}
    while True:
        yield make_fields(choose, maker, fields, defaults)


def plain_inputs(spec: Spec, op: str, maker: Spec, kept: Values) -> Iterator[Values]:
    """Endless made-up inputs that keep these values, with seeds like those of real play."""
    for number, input in enumerate(_inputs(op, maker, kept), _FIRST_PLAIN_ROUND):
        seeds = round_input(spec.seeds, ordinary_round(spec.seeds, number))
        yield input | {name: seeds[name] for name in input if name in seeds and name not in kept}


def lent_inputs(spec: Spec, op: str, lender: Case) -> Iterator[Values]:
    """Plain inputs that keep the values of another operation's case, or some of its seeds."""
    theirs = {field.name: field.schema for field in operations_of(spec)[lender.op].fields}
    alike = [f.name for f in operations_of(spec)[op].fields if theirs.get(f.name) == f.schema]
    kept = {name: lender.input[name] for name in alike if name in lender.input}
    # A game with few outcomes can be right by chance on one round, so the other seeds vary.
    seeds = [field.name for field in seed_fields(spec.seeds) if field.name in kept]
    parts = [{name: value for name, value in kept.items() if name != free} for free in seeds]
    sources = [plain_inputs(spec, op, spec, part) for part in parts or [kept]] if kept else []
    return chain.from_iterable(zip(*sources, strict=False))


def flagged_like(lender: Case, case: Case) -> Case:
    """A case with another's unusual values has its flags too, so the same limits leave both out."""
    flags = {flag: text for flag, text in lender.flags.items() if flag not in _NOT_LENT}
    return replace(case, flags=flags)


def answered(spec: Spec, op: str, input: Values) -> Case | None:
    """The input with the oracle's answer; None where that is left open, or too much work."""
    try:
        answer = operations_of(spec)[op].answer(spec, input)
    except TooLarge:
        return None
    except InvalidInput as reason:
        return _case(spec, op, input, None, str(reason))
    return None if OPEN in answer.flags else _case(spec, op, input, answer.output)


def left_open(spec: Spec, setting: Values) -> Iterator[Case]:
    """Rounds that have several right answers, as cases that each of those passes."""
    for input, output, leeway in toolkit_of(spec.family).open_rounds(spec, setting):
        case = _case(spec, seeded_operation(spec).name, input, output)
        yield replace(case, tolerance=Tolerance("0", leeway))


def injected(spec: Spec, cases: Sequence[Case]) -> list[Probe]:
    """Rounds with a word at each boundary. The cases lend the inputs that are not seeds."""
    right = Injector(faultless(spec))
    pairs = [
        *product(settings_of(spec, cases), _goal_words(spec)),
        *toolkit_of(spec.family).probe_words(spec),
    ]
    return list(filter(None, (with_word(spec, right, setting, word) for setting, word in pairs)))


def with_word(
    spec: Spec, right: Injector, setting: Values, word: Word, again: int = 0
) -> Probe | None:
    """A round that has this word, with the faultless model's answer, if it has just one."""
    op = seeded_operation(spec).name
    # Models may remember a round's draws, so each word has seeds that nothing else uses.
    number = int(scramble(repr((setting, word))), 16) + again
    input = round_input(spec.seeds, ordinary_round(spec.seeds, number)) | setting
    with suppress(Rejected, Garbage):
        output = right.with_word(word).answer(op, input)
        if not right.digests or not _is_open(spec, right.digests[0], setting):
            return Probe(_case(spec, op, input, output), word)
    return None


def _goal_words(spec: Spec) -> Iterator[Word]:
    for goal in goals_of(spec).values():
        if isinstance(goal.where, Sequence):
            for prefix in (goal.where[0].start, goal.where[-1].stop - 1):
                yield Word(prefix, PREFIX_BITS, goal.cursor)


def setting_of(spec: Spec, case: Case) -> Values:
    """A round's inputs that are not seeds."""
    seeds = {field.name for field in seed_fields(spec.seeds)}
    return {name: value for name, value in case.input.items() if name not in seeds}


def settings_of(spec: Spec, cases: Sequence[Case]) -> list[Values]:
    given = (setting_of(spec, case) for case in cases)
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
